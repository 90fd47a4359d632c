// Finds and makes elements. Text only ever goes into textContent.

export const byId = (id) => document.getElementById(id);

export function make(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text, ...properties });
}
