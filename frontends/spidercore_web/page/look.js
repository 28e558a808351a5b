/** The pictures and colours that a table has sent. */

/** @import {SentLook, Settings} from "./types.js" */

import { isStale, make } from "./dom.js";

export class Look {
  /** Style rules for the faces and icons, and for the back. */
  #rules = { pictures: "", back: "" };
  /** @type {Record<string, CSSStyleSheet>} */
  #sheets = {};
  #box;
  /** It comes with the first view. */
  sent = /** @type {SentLook} */ (/** @type {unknown} */ (undefined));

  /** @param {HTMLElement} box What holds the whole table. */
  constructor(box) {
    this.#box = box;
  }

  /** A style sheet belongs to one document, so they are made again if the table moves to another. @param {typeof CSSStyleSheet} Sheet */
  sheetsMadeBy(Sheet) {
    for (const [name, rules] of Object.entries(this.#rules)) (this.#sheets[name] = new Sheet()).replaceSync(rules);
    return Object.values(this.#sheets);
  }

  /** @param {SentLook} sent */
  take(sent) {
    this.sent = sent;
    this.#box.lang = sent.language;
    const rules = [];
    for (const [card, { classic, large, index, side, own }] of Object.entries(sent.cards)) {
      rules.push(
        `[data-card="${card}"] { background-image: ${url(classic)} }`,
        `.large [data-card="${card}"] { background-image: ${url(large)} }`,
        `.card.covered[data-card="${card}"] { background-image: ${url(index)} }`,
        `.card[data-side][data-card="${card}"] { background-image: ${url(side)} }`,
      );
      // A card set's face is used whole, whatever part of it shows. The blend lets a tint or a dimming through.
      const whole = "background-size: 100% 100%; background-position: 0 0; background-blend-mode: multiply";
      if (own) rules.push(`#box:not(.large-print) [data-card="${card}"] { background-image: ${url(own)}; ${whole} }`);
      // Pictures that have to be fetched would otherwise show late when their cards first turn up.
      for (const picture of own ? [own] : [classic, large, index]) if (/^http/.test(picture)) new Image().src = picture;
    }
    if (sent.table) rules.push(`#box #board { background: ${url(sent.table)} center / cover var(--felt) }`);
    for (const [name, picture] of Object.entries(sent.icons)) {
      rules.push(`[data-icon="${name}"] { mask: ${url(picture)} center / contain }`);
    }
    this.#sheets.pictures.replaceSync((this.#rules.pictures = rules.join("\n")));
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
    this.#rules.back = `.card.down { background-image: ${url(this.sent.backs[settings.back])} }`;
    this.#sheets.back.replaceSync(this.#rules.back);
  }
}

/** @param {Settings} settings */
export function mayMove(settings) {
  return settings.motion && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {string} picture The text of an SVG file, or an address. */
export function url(picture) {
  return `url(${JSON.stringify(picture.startsWith("<") ? `data:image/svg+xml,${encodeURIComponent(picture)}` : picture)})`;
}

/** @type {Promise<boolean> | undefined} */
let allowed;

/** Whether the page's Content-Security-Policy allows a picture with a `data:` address, as those in a look have. */
export function allowsDataPictures() {
  return (allowed ??= new Promise((resolve) =>
    Object.assign(new Image(), {
      onload: () => resolve(true),
      onerror: () => resolve(false),
      src: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>",
    }),
  ));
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
