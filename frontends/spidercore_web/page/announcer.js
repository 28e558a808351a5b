/** The DOM events that tell a host's page what happens at its table. */

/** @import {View} from "./types.js" */

const MOVES = ["moved", "dealt", "finished", "undone"];

export class Announcer {
  /** @type {boolean | undefined} */
  #hasEnded;
  #element;

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {View} view */
  announce(view) {
    const before = this.#hasEnded;
    // While a replay is on show, the view's status is that of the replay.
    const hasEnded = view.dialog?.docked ? Boolean(before) : view.status !== "playing" || view.dialog?.name === "lost";
    this.#hasEnded = hasEnded;
    /** @param {string} name */
    const tell = (name) =>
      this.#element.dispatchEvent(new CustomEvent(name, { detail: view, bubbles: true, composed: true }));
    if (before === undefined) tell("spider-ready");
    else if (view.events.some((event) => MOVES.includes(event.kind))) tell("spider-move");
    if (hasEnded && before === false) tell("spider-end");
  }
}
