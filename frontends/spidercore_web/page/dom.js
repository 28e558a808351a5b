/** Small helpers for the document. Text always goes in as text, and never as markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Change an element's text only if it differs, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Whether an element has yet to be drawn from this data. The answer is yes only once.
 * @param {Element} element
 * @param {unknown} data
 */
export function isStale(element, data) {
  const text = JSON.stringify(data);
  const stale = drawnFrom.get(element) !== text;
  drawnFrom.set(element, text);
  return stale;
}
