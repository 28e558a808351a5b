/** The author's code, kept in the browser: what is in the editor, and what a recipe or a link has replaced. */

const DRAFT = `spidercore draft ${location.pathname}`;
const EARLIER = `spidercore earlier drafts ${location.pathname}`;
const MOST_EARLIER = 20;

/** A browser that stores nothing still keeps them until the page is left. @type {Map<string, string>} */
const inMemory = new Map();

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(key) ?? inMemory.get(key);
  } catch {
    return inMemory.get(key);
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function write(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    inMemory.set(key, text);
  }
}

/** The stored draft as this tab last saw it. @type {string | undefined} */
let lastSeen;

export function draft() {
  return (lastSeen = read(DRAFT));
}

/** If another tab has stored a draft meanwhile, that one is put aside and not lost. @param {string} code */
export function keepDraft(code) {
  const stored = read(DRAFT);
  if (stored?.trim() && stored !== lastSeen && stored !== code) putAside(stored);
  write(DRAFT, (lastSeen = code));
}

/** @returns {string[]} The latest first. */
export function earlierDrafts() {
  return JSON.parse(read(EARLIER) ?? "[]");
}

/** @param {string} code */
export function putAside(code) {
  write(EARLIER, JSON.stringify([...new Set([code, ...earlierDrafts()])].slice(0, MOST_EARLIER)));
}
