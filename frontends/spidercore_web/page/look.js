/** The pictures and colours that a table has sent. */

/** @import {SentLook, Settings} from "./types.js" */

import { isStale, make } from "./dom.js";

export class Look {
  #pictures = new CSSStyleSheet();
  #back = new CSSStyleSheet();
  #box;
  sheets = [this.#pictures, this.#back];
  /** It comes with the first view. */
  sent = /** @type {SentLook} */ (/** @type {unknown} */ (undefined));

  /** @param {HTMLElement} box What holds the whole table. */
  constructor(box) {
    this.#box = box;
  }

  /** @param {SentLook} sent */
  take(sent) {
    this.sent = sent;
    this.#box.lang = sent.language;
    const rules = [];
    for (const [card, { classic, large, index, side }] of Object.entries(sent.cards)) {
      rules.push(
        `[data-card="${card}"] { background-image: ${url(classic)} }`,
        `.large [data-card="${card}"] { background-image: ${url(large)} }`,
        `.card.covered[data-card="${card}"] { background-image: ${url(index)} }`,
        `.card[data-side][data-card="${card}"] { background-image: ${url(side)} }`,
      );
    }
    for (const [name, picture] of Object.entries(sent.icons)) {
      rules.push(`[data-icon="${name}"] { mask: ${url(picture)} center / contain }`);
    }
    this.#pictures.replaceSync(rules.join("\n"));
  }

  /** @param {Settings} settings */
  apply(settings) {
    const box = this.#box;
    if (!isStale(box, settings)) return;
    const theme = this.sent.themes[settings.table];
    for (const [name, colour] of Object.entries(theme)) box.style.setProperty(`--${name.replace("_", "-")}`, colour);
    box.classList.toggle("still", !settings.motion);
    box.classList.toggle("dimmed", settings.dim);
    box.classList.toggle("large-print", settings.large_print);
    this.#back.replaceSync(`.card.down { background-image: ${url(this.sent.backs[settings.back])} }`);
  }
}

/** @param {Settings} settings */
export function mayMove(settings) {
  return settings.motion && !matchMedia("(prefers-reduced-motion: reduce)").matches;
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
  return card.startsWith("<");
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
