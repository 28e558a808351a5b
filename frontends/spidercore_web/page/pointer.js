/** From a mouse, a finger or a pen to the table's commands. */

/** @import {Board} from "./board.js" */
/** @import {Corner} from "./geometry.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Ask, Cards, View} from "./types.js" */

import { placesUnder } from "./geometry.js";

// A press that wanders no further than this is a tap.
const JITTER = { mouse: 6, finger: 10 };
// The second half of a double tap must not move the card that the first half uncovered.
export const DOUBLE_TAP_MILLISECONDS = 500;
// Cards that are dropped with this much of them still over their own place go back.
const STILL_AT_HOME = 0.6;

/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {Cards} cards
 * @property {Corner} start Where the press was.
 * @property {Corner} corner Where the first of the cards was.
 * @property {boolean} mayDrag
 * @property {boolean} isASecondTap If so, it can still begin a drag.
 * @property {Promise<unknown> | null} held It is set when a drag begins, and done when the view has its targets.
 */

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  #lastTap = { time: -Infinity, x: 0, y: 0 };
  #felt;
  #board;
  #ask;
  #view;
  #redraw;

  /**
   * @param {Stage} stage
   * @param {Board} board
   * @param {Ask} ask
   * @param {() => View} view
   * @param {() => void} redraw
   */
  constructor(stage, board, ask, view, redraw) {
    const felt = (this.#felt = stage.byId("felt"));
    this.#board = board;
    this.#ask = ask;
    this.#view = view;
    this.#redraw = redraw;
    felt.addEventListener("pointerdown", (event) => this.#press(event));
    felt.addEventListener("pointermove", (event) => this.#move(event));
    felt.addEventListener("pointerup", (event) => this.#release(event));
    felt.addEventListener("pointercancel", (event) => event.pointerId === this.#grip?.pointer && this.cancel());
    // Or the browser takes a quick drag for a fling, and swallows the next tap in order to stop it.
    const keepTheTouch = (/** @type {Event} */ event) => this.#grip?.held && event.cancelable && event.preventDefault();
    felt.addEventListener("touchmove", keepTheTouch, { passive: false });
    felt.addEventListener("contextmenu", (event) => (this.#grip || this.#canSendUp()) && event.preventDefault());
    stage.byId("places").addEventListener("click", (event) => this.#pressPlace(event));
    stage.byId("frame").addEventListener("keydown", (event) => this.#closeByKey(event), { capture: true });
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
    const [board, cards] = [this.#board, this.#board.cardsAt(event.target)];
    if (this.#view().dialog?.points && event.button === 0) return this.#pointAt(cards, event);
    if (event.button === 2 && this.#canSendUp()) return void this.#ask("choose", { button: "send-up" });
    if (this.#grip || event.button !== 0 || this.#view().dialog) return;
    const arrow = /** @type {HTMLElement} */ (event.target).closest(".opener");
    const isASecondTap = this.#followsATap(event);
    if (isASecondTap && (arrow || board.opened)) return;
    if (arrow) {
      this.#noteATap(event);
      return this.#openOut(arrow.parentElement?.dataset.place ?? null);
    }
    if (board.opened && cards?.place !== board.opened) {
      this.#noteATap(event);
      return this.#openOut(null);
    }
    const corner = cards && board.layout.spots.get(cards.place)?.cards.at(-cards.count);
    if (!cards || !corner) return;
    // A finger that strokes a buried card is scrolling, and one on a sliver cannot have aimed.
    const mayDrag = event.pointerType === "mouse" || !board.elementsOf(cards)[0].matches(".buried, .sliver");
    const start = this.#onTheTable(event);
    this.#grip = { pointer: event.pointerId, cards, start, corner, mayDrag, isASecondTap, held: null };
    this.#felt.setPointerCapture(event.pointerId);
    for (const element of board.elementsOf(cards))
      element.classList.toggle("pressed", mayDrag && !element.matches(".down"));
  }

  /** Is a right click ours? In a game with no foundations, it is left to the browser. */
  #canSendUp() {
    const { dialog, commands } = this.#view();
    return !dialog && commands.some((offer) => offer.name === "send-up");
  }

  /**
   * Tell a dialog which card it is to be about, or else which place.
   * @param {Cards | null} cards
   * @param {PointerEvent} event
   */
  #pointAt(cards, event) {
    const [layout, finger] = [this.#board.layout, this.#onTheTable(event)];
    const corner = { left: finger.left - layout.cardWidth / 2, top: finger.top - layout.cardHeight / 2 };
    const source = cards?.place ?? placesUnder(layout, corner, finger)[0]?.place;
    if (source) this.#ask("hold", { source, count: cards?.count });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    const at = this.#onTheTable(event);
    const distance = Math.hypot(at.left - grip.start.left, at.top - grip.start.top);
    if (!grip.held && distance > (event.pointerType === "mouse" ? JITTER.mouse : JITTER.finger)) {
      if (!grip.mayDrag) return this.cancel();
      this.#openOut(null);
      grip.held = this.#ask("hold", { source: grip.cards.place, count: grip.cards.count });
      grip.held.then(() => this.#grip === grip && !this.#view().held && this.cancel());
    }
    if (grip.held) this.#board.carry(grip.cards, carriedTo(grip, at));
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    this.#move(event);
    const grip = this.#grip;
    if (grip?.pointer !== event.pointerId) return;
    this.#grip = null;
    if (grip.held) await this.#drop(grip, this.#onTheTable(event));
    else if (!grip.isASecondTap) await this.#tap(grip.cards, event);
    if (!this.#grip) this.#putBack(grip.cards);
  }

  /**
   * @param {Grip} grip
   * @param {Corner} finger
   */
  async #drop(grip, finger) {
    const { place: source, count } = grip.cards;
    const under = placesUnder(this.#board.layout, carriedTo(grip, finger), finger);
    await grip.held;
    const { held, targets } = this.#view();
    if (!held) return;
    const isAtHome = under.some(({ place, share }) => place === source && share > STILL_AT_HOME);
    const others = under.map(({ place }) => place).filter((place) => place !== source);
    // Any place that takes the cards will do. Failing that, the nearest says why it does not.
    const target = others.find((place) => targets.some((each) => each.place === place)) ?? others[0];
    await (target && !isAtHome ? this.#ask("drop", { source, target, count }) : this.#ask("let-go"));
  }

  /**
   * @param {Cards} cards
   * @param {PointerEvent} event
   */
  async #tap({ place, count }, event) {
    this.#noteATap(event);
    const isLit = this.#view().targets.some((target) => target.place === place);
    const needsRoom = count > 1 && !isLit && !this.#board.opened && this.#board.layout.spots.get(place)?.squeezed;
    this.#openOut(needsRoom ? place : null);
    if (!needsRoom) await this.#ask("send", { source: place, count });
  }

  /**
   * A screen reader presses a place's button: once to pick up, and then another to put down.
   * @param {MouseEvent} event
   */
  #pressPlace(event) {
    const place = /** @type {HTMLElement} */ (event.target).dataset.place;
    const { held, dialog } = this.#view();
    if (place && dialog?.points && !event.detail) this.#ask("hold", { source: place });
    if (!place || dialog || (event.detail && this.#followsATap(event))) return;
    if (!held) this.#ask("hold", { source: place });
    else if (held.place === place) this.#ask("send", { source: place });
    else this.#ask("drop", { source: held.place, target: place });
  }

  /** @param {KeyboardEvent} event */
  #closeByKey(event) {
    if (!this.#board.opened) return;
    this.#openOut(null);
    if (event.key === "Escape") event.preventDefault();
  }

  /** @param {string | null} place */
  #openOut(place) {
    if (this.#board.opened === place) return;
    this.#board.opened = place;
    this.#redraw();
  }

  /** @param {MouseEvent} event */
  #noteATap(event) {
    this.#lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  }

  /** @param {MouseEvent} event */
  #followsATap(event) {
    const { time, x, y } = this.#lastTap;
    const isNear = Math.hypot(event.clientX - x, event.clientY - y) < JITTER.finger;
    return isNear && event.timeStamp - time < DOUBLE_TAP_MILLISECONDS;
  }

  /** @param {Cards} cards */
  #putBack(cards) {
    const elements = this.#board.elementsOf(cards);
    if (elements.some((element) => element.matches(".carried"))) this.#board.putBack(cards.place);
    for (const element of elements) element.classList.remove("pressed");
  }

  /** A host may have scaled the table, as a slide show does. @param {PointerEvent} event */
  #onTheTable(event) {
    const { left, top, width } = this.#felt.getBoundingClientRect();
    const scale = this.#felt.offsetWidth / width;
    return { left: (event.clientX - left) * scale, top: (event.clientY - top) * scale };
  }
}

/**
 * @param {Grip} grip
 * @param {Corner} finger
 */
function carriedTo({ corner, start }, finger) {
  return { left: corner.left + finger.left - start.left, top: corner.top + finger.top - start.top };
}
