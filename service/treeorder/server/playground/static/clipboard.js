// The button that copies the sentence as a template, or the tree as a curl command.

import { byId } from "./dom.js";
import { state } from "./state.js";

const LABELS = { sentence: "Copy as a template", tree: "Copy as curl" };
const showLabel = () => (byId("copy").textContent = LABELS[state.mode]);

export function offerCopy(snippet) {
  byId("snippet").textContent = snippet;
  byId("copy").disabled = !snippet;
  showLabel();
}

export async function copy() {
  try {
    await navigator.clipboard.writeText(byId("snippet").textContent);
  } catch {
    // Over plain HTTP from another host, a browser offers only the older way.
    byId("command").open = true;
    getSelection().selectAllChildren(byId("snippet"));
    if (!document.execCommand("copy")) return;
  }
  byId("copy").textContent = "Copied";
  setTimeout(showLabel, 1500);
}
