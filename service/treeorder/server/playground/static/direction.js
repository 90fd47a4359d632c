// Which way a text runs. Its first letter, which is all that dir="auto" reads, may be that of a foreign name.

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}]/u;
const LANGUAGES = ["ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"];

export function directionOf(text, language) {
  const words = text.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  const found = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  return found > (LANGUAGES.includes(language) ? 0 : words.length / 2) ? "rtl" : "ltr";
}
