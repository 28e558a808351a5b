/** From a mouse, a finger or a pen to the table's commands. */

/** @import {Board} from "./board.js" */
/** @import {Ask, Cards, View} from "./types.js" */

import { byId } from "./dom.js";
import { placesUnder } from "./geometry.js";

// A press that wanders no further than this is a tap.
const JITTER = { mouse: 6, finger: 10 };
// The second half of a double tap must not move the card that the first half uncovered.
const DOUBLE_TAP_MILLISECONDS = 280;
// A card carried this near to an edge scrolls a wide table.
const EDGE = 28;
const SCROLL_STEP = 9;

/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {Cards} cards
 * @property {{x: number, y: number}} start On the table, which may scroll.
 * @property {PointerEvent} latest
 * @property {Promise<void> | null} held It is set when a drag begins, and done when the view has its targets.
 */

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  #lastTap = { time: -Infinity, x: 0, y: 0 };
  #board;
  #ask;
  #view;

  /**
   * @param {Board} board
   * @param {Ask} ask
   * @param {() => View} view
   */
  constructor(board, ask, view) {
    this.#board = board;
    this.#ask = ask;
    this.#view = view;
    const felt = byId("felt");
    felt.addEventListener("pointerdown", (event) => this.#press(event));
    felt.addEventListener("pointermove", (event) => this.#move(event));
    felt.addEventListener("pointerup", (event) => this.#release(event));
    felt.addEventListener("pointercancel", (event) => event.pointerId === this.#grip?.pointer && this.cancel());
    // Or the browser takes a quick drag for a fling, and swallows the next tap in order to stop it.
    const keepTheTouch = (/** @type {Event} */ event) => this.#grip?.held && event.cancelable && event.preventDefault();
    felt.addEventListener("touchmove", keepTheTouch, { passive: false });
    felt.addEventListener("contextmenu", (event) => this.#grip && event.preventDefault());
    byId("places").addEventListener("click", (event) => this.#pressPlace(event));
  }

  /** Put back any cards that are pressed or carried. */
  cancel() {
    const grip = this.#grip;
    this.#grip = null;
    if (grip) this.#putBack(grip.cards);
    if (grip?.held && this.#view().held) this.#ask("let-go");
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const cards = this.#board.cardsAt(event.target);
    const tap = this.#lastTap;
    const nearLastTap = Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < JITTER.finger;
    if (!cards || this.#grip || event.button !== 0 || this.#view().dialog) return;
    if (nearLastTap && event.timeStamp - tap.time < DOUBLE_TAP_MILLISECONDS) return;
    this.#grip = { pointer: event.pointerId, cards, start: onTheTable(event), latest: event, held: null };
    byId("felt").setPointerCapture(event.pointerId);
    for (const element of this.#board.elementsOf(cards)) element.classList.toggle("pressed", !element.matches(".down"));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    grip.latest = event;
    const { x, y } = offsetOf(grip);
    if (!grip.held && Math.hypot(x, y) > (event.pointerType === "mouse" ? JITTER.mouse : JITTER.finger)) {
      grip.held = this.#ask("hold", { source: grip.cards.place, count: grip.cards.count });
      grip.held.then(() => this.#grip === grip && !this.#view().held && this.cancel());
      requestAnimationFrame(() => this.#scrollAtTheEdges(grip));
    }
    if (grip.held) this.#board.carry(grip.cards, { x, y });
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    this.#move(event);
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    this.#grip = null;
    const { place: source, count } = grip.cards;
    if (grip.held) {
      const places = this.#placesUnder(grip);
      await grip.held;
      const { held, targets } = this.#view();
      // Any place that takes the cards will do. Failing that, the nearest says why it does not.
      const target = places.find((place) => targets.some((each) => each.place === place)) ?? places[0];
      if (held)
        await (target && target !== source ? this.#ask("drop", { source, target, count }) : this.#ask("let-go"));
    } else {
      this.#lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
      await this.#ask("send", { source, count });
    }
    if (!this.#grip) this.#putBack(grip.cards);
  }

  /**
   * A screen reader presses a place's button: once to pick up, and then another to put down.
   * @param {MouseEvent} event
   */
  #pressPlace(event) {
    const place = /** @type {HTMLElement} */ (event.target).dataset.place;
    const { held, dialog } = this.#view();
    if (!place || dialog) return;
    if (!held) this.#ask("hold", { source: place });
    else if (held.place === place) this.#ask("send", { source: place });
    else this.#ask("drop", { source: held.place, target: place });
  }

  /** @param {Grip} grip */
  #placesUnder(grip) {
    const { layout } = this.#board;
    const [spot, { x, y }] = [layout.spots.get(grip.cards.place), offsetOf(grip)];
    if (!spot) return [];
    const top = (spot.tops.at(-grip.cards.count) ?? spot.top) + y;
    return placesUnder(layout, { left: spot.left + x, top, width: layout.cardWidth, height: layout.cardHeight });
  }

  /** @param {Grip} grip */
  #scrollAtTheEdges(grip) {
    if (this.#grip !== grip || !byId("felt").classList.contains("scrolls")) return;
    const { left, right, top, bottom } = byId("board").getBoundingClientRect();
    /** @type {(at: number, low: number, high: number) => number} */
    const step = (at, low, high) => (at < low + EDGE ? -SCROLL_STEP : at > high - EDGE ? SCROLL_STEP : 0);
    byId("board").scrollBy(step(grip.latest.clientX, left, right), step(grip.latest.clientY, top, bottom));
    this.#board.carry(grip.cards, offsetOf(grip));
    requestAnimationFrame(() => this.#scrollAtTheEdges(grip));
  }

  /** @param {Cards} cards */
  #putBack(cards) {
    const elements = this.#board.elementsOf(cards);
    if (elements.some((element) => element.matches(".carried"))) this.#board.carry(cards);
    for (const element of elements) element.classList.remove("pressed");
  }
}

/** @param {PointerEvent} event */
function onTheTable(event) {
  const { left, top } = byId("felt").getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {Grip} grip */
function offsetOf(grip) {
  const { x, y } = onTheTable(grip.latest);
  return { x: x - grip.start.x, y: y - grip.start.y };
}
