/** Each kind of section of a dialog, as elements. `dialog.js` answers the buttons among them. */

/** @import {Item, Section, SentLook} from "./types.js" */

import { make } from "./dom.js";
import { icon, showCard, url } from "./look.js";

/** @type {Record<string, (items: Item[], look: SentLook) => HTMLElement>} */
const KINDS = {
  heading,
  facts,
  chart,
  menu: lines,
  list: lines,
  entry,
  search: entry,
  slider,
  calendar,
  picture,
  swatches,
  keypad,
};

/**
 * A kind that this page does not know is shown as text.
 * @param {Section} section
 * @param {SentLook} look
 */
export function drawSection({ kind, items }, look) {
  const element = (KINDS[kind] ?? paragraphs)(items, look);
  element.classList.add(kind);
  return element;
}

/**
 * @param {Item} item
 * @param {SentLook} look
 */
export function drawButton(item, look) {
  const button = pressable(item, item.mark in look.icons ? icon(item.mark) : item.label);
  button.removeAttribute("aria-current");
  button.classList.toggle("default", item.selected);
  if (item.mark in look.icons) button.title = button.ariaLabel = item.label;
  return button;
}

/**
 * @param {Item} item
 * @param {(Node | string)[]} content
 */
function pressable(item, ...content) {
  const button = make("button", { "data-number": item.number ?? "" }, ...content);
  if (item.selected) button.ariaCurrent = "true";
  if (item.turns) button.dataset.turns = "";
  return button;
}

/** @param {Item[]} items */
function paragraphs(items) {
  return make("div", {}, ...items.map((item) => make("p", {}, `${item.label} ${item.value}`.trim())));
}

/** @param {Item[]} items */
function heading(items) {
  return make("div", {}, ...items.map((item) => make("h3", {}, item.label)));
}

/** @param {Item[]} items */
function facts(items) {
  return make(
    "dl",
    {},
    ...items.map((item) => make("div", {}, make("dt", {}, item.label), make("dd", {}, item.value))),
  );
}

/**
 * @param {Item[]} items
 * @param {SentLook} look
 */
function lines(items, look) {
  const rows = items.map((item) => {
    if (item.number === null) return make("h3", {}, item.label);
    const button = pressable(item, make("span", {}, item.label));
    if (item.mark === "on" || item.mark === "off") {
      Object.assign(button, { role: "switch", ariaChecked: String(item.mark === "on") });
      button.append(make("span", { class: "switch" }));
    } else {
      button.append(item.mark in look.icons ? icon(item.mark) : make("span", { class: "value" }, item.value));
    }
    return button;
  });
  return make("div", {}, ...rows);
}

/** @param {Item[]} items */
function entry([{ label, value }]) {
  /** @type {Record<string, string>} */
  const name = label ? { "aria-label": label, placeholder: label } : { "aria-labelledby": "dialog-title" };
  return make("div", {}, make("input", { value, autocomplete: "off", spellcheck: false, maxlength: 200, ...name }));
}

/** @param {Item[]} items */
function slider([{ label, value, mark }]) {
  return make("label", {}, make("span", {}, label), make("input", { type: "range", min: 0, max: mark, value }));
}

/** @param {Item[]} items */
function chart(items) {
  const tallest = Math.max(1, ...items.flatMap((item) => [Number(item.value), Number(item.mark)]).filter(isFinite));
  /** @param {string} value */
  const share = (value) => `${(97 * Number(value)) / tallest}%`;
  const labelEvery = Math.ceil(items.length / 10);
  const bars = items.map((item, index) => {
    const [bar, tick] = [make("div", { class: "bar" }), make("div", { class: "tick" })];
    [bar.style.height, tick.style.bottom, tick.hidden] = [share(item.value), share(item.mark), !item.mark];
    const words = `${item.label}: ${item.value}${item.mark && ` (${item.mark})`}`;
    const attributes = { role: "img", "aria-label": words, title: words, class: item.faint ? "faint" : "" };
    const label = make("span", {}, index % labelEvery ? "" : item.label);
    return make("div", attributes, make("div", { class: "track" }, bar, tick), label);
  });
  return make("div", {}, ...bars);
}

/**
 * @param {Item[]} items
 * @param {SentLook} look
 */
function calendar(items, look) {
  const days = items.map((item) => {
    if (item.number === null) return make("span", { class: "faint" }, item.label);
    const button = pressable(item, item.label);
    if (item.value) button.title = button.ariaLabel = `${item.label}, ${item.value}`;
    if (item.mark) button.className = item.mark in look.medals ? "medal" : item.mark;
    button.style.setProperty("--medal", look.medals[item.mark] ?? "");
    return button;
  });
  return make("div", {}, ...days);
}

/**
 * @param {Item[]} items
 * @param {SentLook} look
 */
function keypad(items, look) {
  const keys = items.map((item) => {
    const button = pressable(item, item.value, item.mark in look.icons ? icon(item.mark) : "");
    Object.assign(button, { ariaLabel: item.label, title: item.label, disabled: item.number === null });
    button.classList.toggle("faint", item.faint);
    return button;
  });
  return make("div", { class: keys.length > 8 ? "long" : "" }, ...keys);
}

/** @param {Item[]} items */
function picture(items) {
  if (items[0]?.label) return shape(items);
  const columns = items.filter((item) => item.mark === "column");
  const piles = items.filter((item) => item.mark !== "column");
  /** @type {(places: Item[], first: number) => HTMLElement} */
  const row = (places, first) => {
    const cardsOf = places.map((item) => item.value.split(" ").filter(Boolean).slice(first));
    return make("div", {}, ...cardsOf.map((cards) => make("div", {}, ...cards.map((card) => showCard(card)))));
  };
  const element = make("div", { class: "large", "aria-hidden": true });
  if (piles.length) element.append(row(piles, -1));
  if (columns.length) element.append(row(columns, 0));
  element.style.setProperty("--across", String(Math.max(columns.length, Math.min(piles.length, 16))));
  return element;
}

/** Such as a pyramid. Each label says where its card lies, in card widths and heights. @param {Item[]} items */
function shape(items) {
  const [xs, ys] = [0, 1].map((axis) => items.map((item) => Number(item.label.split(" ")[axis])));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const cards = items.map((item, index) => {
    const card = showCard(item.value.split(" ").at(-1) || "<??>");
    card.style.transform = `translate(${100 * (xs[index] - left)}%, ${100 * (ys[index] - top)}%)`;
    return card;
  });
  const holder = make("div", { class: "shape" }, ...cards);
  holder.style.setProperty("--across", String(Math.max(...xs) - left + 1));
  holder.style.setProperty("--down", String(Math.max(...ys) - top + 1));
  return make("div", { class: "large", "aria-hidden": true }, holder);
}

/**
 * @param {Item[]} items
 * @param {SentLook} look
 */
function swatches(items, look) {
  const buttons = items.map((item) => {
    const [what, ...words] = item.mark.split(" ");
    const [name, sample] = [words.join(" "), make("span", { class: "sample" })];
    if (what === "table") sample.style.background = look.themes[name].felt;
    for (const drawing of (what === "back" ? [look.backs[name]] : look.samples[name]) ?? []) {
      sample.appendChild(make("span", { class: "card" })).style.backgroundImage = url(drawing);
    }
    return pressable(item, sample, item.label);
  });
  return make("div", {}, ...buttons);
}
