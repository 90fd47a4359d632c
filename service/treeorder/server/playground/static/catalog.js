// What this server offers: its languages, their parsers and their examples.

import { byId } from "./dom.js";
import { call } from "./server.js";
import { draft, replaceDraft, state } from "./state.js";

let catalog = null;

export const examples = () => catalog?.examples[state.language]?.[state.mode] ?? [];
export const hasParser = () => Boolean(catalog?.models[state.language]?.parser);

function nameOf(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code; // A user's own bundle may have any code.
  }
}

export async function loadCatalog(signal) {
  if (catalog) return;
  const { languages, models } = (await call("info", undefined, signal)).answer;
  catalog = { models, examples: (await call("playground/examples", undefined, signal)).answer };
  const options = languages.map((code) => new Option(nameOf(code), code));
  byId("language").replaceChildren(...options.sort((a, b) => a.text.localeCompare(b.text)));
  if (!languages.includes(state.language)) state.language = languages[0];
}

// An example gives way to one in the chosen language. Typed text stays.
export function followLanguage() {
  const { typed, language, name } = draft();
  if (typed) draft().language = state.language;
  else if (catalog && language !== state.language) {
    replaceDraft(examples().find((each) => each.name === name) ?? examples()[0] ?? { text: "" });
  }
}
