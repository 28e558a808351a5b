/** The page's own words, for the time before a table has said which language the player has chosen. */

import { WORDS } from "./bundled.js";

/** @param {string} languages Such as "fr-CA,en". */
export function wordsFor(languages) {
  const codes = languages.split(",").map((each) => each.trim().split(/[-_]/)[0].toLowerCase());
  return WORDS[codes.find((code) => Object.hasOwn(WORDS, code)) ?? "en"];
}

/**
 * @param {string} sentence
 * @param {Record<string, string | number>} values
 */
export function filledIn(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}
