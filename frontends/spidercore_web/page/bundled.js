/** `assets.py` fills these in, so that the element needs no other request before it can draw and speak. */

/** The text of the element's style sheets. */
export const STYLES = "__STYLES__";

/** The page's own words in each language that we ship. @type {Record<string, Record<string, string>>} */
export const WORDS = JSON.parse("__WORDS__");
