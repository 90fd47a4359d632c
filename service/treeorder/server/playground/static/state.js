// What has been typed and chosen. It outlives a reload, and ends with the tab. The API key is no part of it.

const NAME = `treeorder playground 2 ${location.pathname}`;
const MOST_KEPT = 12;

function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME));
  } catch {
    return null; // Storage may be switched off.
  }
}

// A draft is `{text, slots, language, typed}`. An example that nobody has edited has a `name` instead of `typed`.
export const state = {
  mode: "sentence",
  language: "en",
  contractions: "never",
  complete: false,
  drafts: { sentence: { text: "", slots: {} }, tree: { text: "", slots: {} } },
  kept: { sentence: [], tree: [] },
  ...restore(),
};

export const draft = () => state.drafts[state.mode];

export function save() {
  try {
    sessionStorage.setItem(NAME, JSON.stringify(state));
  } catch {
    // Storage is off or full. The page works without it.
  }
}

// Whatever was typed is kept, to be brought back with a click.
export function replaceDraft(next) {
  const old = draft();
  const others = state.kept[state.mode].filter((each) => each !== next && each.text !== old.text);
  state.kept[state.mode] = [...(old.typed && old.text.trim() ? [old] : []), ...others].slice(0, MOST_KEPT);
  state.drafts[state.mode] = { slots: {}, language: state.language, ...next };
  state.language = draft().language;
  if (state.mode === "tree") state.complete = Boolean(next.complete);
}
