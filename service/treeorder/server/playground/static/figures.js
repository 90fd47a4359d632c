// A tree's alternatives and stage times, as bars.

import { directionOf } from "./direction.js";
import { byId, make } from "./dom.js";

function bar(label, figure, share, dir = "ltr") {
  const row = make("li");
  const track = make("span", "", { className: "track" });
  track.appendChild(make("span")).style.width = `${100 * share}%`;
  row.append(make("span", label, { className: "name", dir }), make("span", figure, { className: "figure" }), track);
  return row;
}

export function percent(confidence) {
  if (confidence === null) return "unknown";
  return confidence < 0.005 ? "<1%" : `${Math.round(100 * confidence)}%`;
}

export function showAlternatives(alternatives, language) {
  const rows = alternatives.map(({ text, confidence }) =>
    bar(text, percent(confidence), confidence, directionOf(text, language)),
  );
  byId("alternatives").replaceChildren(...(rows.length ? rows : [make("li", "No other order.", { className: "none" })]));
}

export function showStages(timing) {
  const stages = [...timing.matchAll(/(\w+);dur=([\d.]+)/g)].map(([, name, ms]) => [name, Number(ms)]);
  const total = stages.find(([name]) => name === "total")?.[1];
  const parts = stages.filter(([name]) => name !== "total");
  const longest = Math.max(...parts.map(([, ms]) => ms));
  byId("total").textContent = total ? `${total.toFixed(2)} ms in all` : "";
  byId("stages").replaceChildren(...parts.map(([name, ms]) => bar(name, `${ms.toFixed(2)} ms`, ms / longest)));
}
