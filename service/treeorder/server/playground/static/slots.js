// A field for each slot of the sentence.

import { byId, make } from "./dom.js";
import { draft } from "./state.js";

// A list, a stated value, or a number that is more than digits. Digits are a count as they are.
const JSON_LIKE = /^\s*([[{]|-?\d+\.\d+\s*$|-\d+\s*$)/;

function valueOf(typed) {
  try {
    return JSON_LIKE.test(typed) ? JSON.parse(typed) : typed;
  } catch {
    return typed;
  }
}

// The value of a slot that has left the sentence is kept for its return, but not sent.
export function slotValues() {
  const { text, slots } = draft();
  const used = Object.entries(slots).filter(([name]) => text.includes(name));
  return Object.fromEntries(used.map(([name, typed]) => [name, valueOf(typed)]));
}

function field(name) {
  const label = make("label", name, { className: "field" });
  const input = make("input", "", { name, dir: "auto", autocomplete: "off", spellcheck: false });
  input.setAttribute("autocapitalize", "off");
  label.append(input);
  return label;
}

export function showFields(names, faults) {
  const inputs = () => [...byId("slots").querySelectorAll("input")];
  // New fields only for new names, or the one that is being typed in would lose the focus.
  if (inputs().map((input) => input.name).join() !== names.join()) byId("slots").replaceChildren(...names.map(field));
  const { slots } = draft();
  for (const input of inputs()) {
    const typed = Object.hasOwn(slots, input.name) ? slots[input.name] : "";
    if (input.value !== typed) input.value = typed;
    input.ariaInvalid = Object.hasOwn(faults, input.name);
  }
}
