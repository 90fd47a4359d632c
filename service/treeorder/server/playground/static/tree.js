// A tree: has it read, sends it to /realize as a program would, and shows the answer.

import { byId } from "./dom.js";
import { percent, showAlternatives, showStages } from "./figures.js";
import { lockMenus } from "./form.js";
import { showAnswer } from "./result.js";
import { call } from "./server.js";
import { draft, state } from "./state.js";

const N_BEST = 4;

function asCurl(request) {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  return [
    `curl ${quoted(new URL("realize", location.href).href)}`,
    "-H 'Content-Type: application/json'",
    // The key stays out of the clipboard.
    ...(byId("key").value ? ['-H "X-API-Key: $TREEORDER_API_KEY"'] : []),
    `-d ${quoted(JSON.stringify(request))}`,
  ].join(" \\\n  ");
}

// A warning or an error, after the place of its token.
function placed({ message, token }, arcs) {
  const place = arcs.find((arc) => arc.id === token)?.place;
  return place ? `${place}: ${message}` : message;
}

function notesOn(answer, typed) {
  const notes = [...typed.notes, ...answer.warnings.map((warning) => placed(warning, typed.arcs))];
  if (answer.fallback === "timeout") notes.push("The time limit cut the search short.");
  if (answer.violated.length) notes.push(`These constraints are broken: ${JSON.stringify(answer.violated)}`);
  return notes;
}

export async function showTree(signal) {
  const { language, contractions, complete } = state;
  const body = { text: draft().text, language, contractions, complete };
  const { answer: typed } = await call("playground/read", body, signal).catch((error) => {
    if (!signal.aborted) lockMenus({});
    throw error;
  });
  lockMenus(typed.stated);
  const request = { n_best: N_BEST, ...typed.request };
  const { answer, timing } = await call("realize", request, signal).catch((error) => {
    throw error.cause ? new Error(placed(error.cause, typed.arcs)) : error;
  });
  showAnswer({
    text: answer.text,
    tokens: answer.tokens.map((token) => ({ ...token, marked: answer.added.includes(token.id), caption: `${token.id}` })),
    arcs: typed.arcs,
    about: `confidence ${percent(answer.confidence)} · ${answer.model}`,
    notes: notesOn(answer, typed),
  });
  byId("added").hidden = !answer.added.length;
  showAlternatives(answer.alternatives, state.language);
  showStages(timing);
  return asCurl(request);
}
