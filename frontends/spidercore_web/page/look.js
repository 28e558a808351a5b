/** The pictures, colours and words that the table has sent. */

/** @import {Look, Settings} from "./types.js" */

import { isStale, make } from "./dom.js";

const pictures = new CSSStyleSheet();
const back = new CSSStyleSheet();
document.adoptedStyleSheets = [pictures, back];

/** It is set before the first view is drawn. @type {Look} */
export let look;

/** @param {Look} sent */
export function takeLook(sent) {
  look = sent;
  document.documentElement.lang = look.language;
  const rules = [];
  for (const [card, { classic, large, index }] of Object.entries(look.cards)) {
    rules.push(
      `[data-card="${card}"] { background-image: ${url(classic)} }`,
      `.large [data-card="${card}"] { background-image: ${url(large)} }`,
      `.card.covered[data-card="${card}"] { background-image: ${url(index)} }`,
    );
  }
  for (const [name, picture] of Object.entries(look.icons)) {
    rules.push(`[data-icon="${name}"] { mask: ${url(picture)} center / contain }`);
  }
  pictures.replaceSync(rules.join("\n"));
}

/** @param {Settings} settings */
export function applySettings(settings) {
  const root = document.documentElement;
  if (!isStale(root, settings)) return;
  const theme = look.themes[settings.table];
  for (const [name, colour] of Object.entries(theme)) root.style.setProperty(`--${name.replace("_", "-")}`, colour);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme.bar);
  root.classList.toggle("still", !settings.motion);
  root.classList.toggle("dimmed", settings.dim);
  back.replaceSync(`.card.down { background-image: ${url(look.backs[settings.back])} }`);
}

/** @param {Settings} settings */
export function mayMove(settings) {
  return settings.motion && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * One of the page's own sentences, in the player's language.
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function say(name, values = {}) {
  return look.words[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/** @param {string} picture */
export function url(picture) {
  return `url("data:image/svg+xml,${encodeURIComponent(picture)}")`;
}

/** @param {string} name */
export function icon(name) {
  return make("span", { class: "icon", "data-icon": name });
}

/** @param {string} card */
export function isFaceDown(card) {
  return !(card in look.cards);
}

/**
 * @param {string} card
 * @param {HTMLElement} element
 */
export function showCard(card, element = make("div", { class: "card" })) {
  element.dataset.card = card;
  element.classList.toggle("down", isFaceDown(card));
  return element;
}
