/** All round the table: the commands, the counters, the finished runs, the message and the stock. */

/** @import {Stage} from "./stage.js" */
/** @import {Ask, View} from "./types.js" */

import { isStale, make, setText } from "./dom.js";
import { icon, showCard } from "./look.js";
import { DOUBLE_TAP_MILLISECONDS } from "./pointer.js";

const COMMANDS = "menu new variants calendar undo redo hint coach follow preview".split(" ");
// These show only while they can be used. Their room is kept for them, so that no button ever moves.
const FOR_A_HINT = ["follow", "preview"];
const IN_THE_TRAY = ["finish", "actions"];
// Where room is short, these lose their labels, in this order.
const LABELS_TO_DROP = "calendar redo preview menu variants undo new follow coach hint".split(" ");
const MOST_DEALS_DRAWN = 10;
// The second half of a double tap must not play these again.
const ONCE_ONLY = ["deal", "actions", "finish"];

export class Bars {
  #clock = 0;
  #stage;

  /**
   * @param {Stage} stage
   * @param {Ask} ask
   */
  constructor(stage, ask) {
    this.#stage = stage;
    for (const name of COMMANDS) {
      const button = make("button", { "data-command": name }, icon(name), make("span", { class: "label" }));
      stage.byId("commands").append(button);
    }
    for (const button of this.#buttons()) {
      const name = button.dataset.command ?? "";
      let lastTap = -Infinity;
      button.onclick = (event) => {
        if (event.detail) {
          // After a click, Space and Enter go on meaning what they do on the table.
          stage.byId("frame").focus({ preventScroll: true });
          const isTwice = event.timeStamp - lastTap < DOUBLE_TAP_MILLISECONDS;
          if (isTwice && ONCE_ONLY.includes(name) && !button.classList.contains("quick")) return;
          lastTap = event.timeStamp;
        }
        ask("choose", { button: name });
      };
    }
    document.fonts.addEventListener("loadingdone", () => this.fitLabels(), { signal: stage.signal });
    stage.signal.addEventListener("abort", () => clearTimeout(this.#clock));
  }

  /** @param {View} view */
  draw(view) {
    const stage = this.#stage;
    setText(stage.byId("subtitle"), `${view.title} · ${view.subtitle}`);
    stage.byId("board").ariaLabel = stage.say("table");
    stage.byId("commands").ariaLabel = stage.say("commands");
    const counters = view.counters.map(({ name, label }) => [name, label]);
    const hasOtherCounters = isStale(stage.byId("counters"), counters);
    if (hasOtherCounters) {
      const made = counters.map(([name, label]) =>
        make("div", { "data-counter": name }, make("dt", {}, label), make("dd")),
      );
      // An undo brings one more counter, after Moves. Until then its room is kept.
      if (!counters.some(([name]) => name === "line")) made.splice(1, 0, make("div", { class: "kept" }));
      stage.byId("counters").replaceChildren(...made);
    }
    stage.root.querySelectorAll("#counters dd").forEach((each, index) => setText(each, view.counters[index].value));
    this.#countOn(view.seconds);
    if (this.#drawCommands(view) || hasOtherCounters) this.fitLabels();
    const runs = view.runs.map((run) => run[0]);
    this.#drawStack("runs", runs, stage.say("runs", { count: runs.length }));
    this.#drawStock(view);
  }

  /**
   * @param {string} text
   * @param {boolean} serious
   */
  drawMessage(text, serious) {
    const inDialog = this.#stage.byId("dialog").hasAttribute("open");
    setText(this.#stage.byId(inDialog ? "message" : "dialog-message"), "");
    const element = this.#stage.byId(inDialog ? "dialog-message" : "message");
    setText(element, text);
    element.classList.toggle("serious", serious);
  }

  /** A label is shown whole or not at all. */
  fitLabels() {
    const bar = this.#stage.byId("commands");
    const buttons = LABELS_TO_DROP.map((name) => bar.children[COMMANDS.indexOf(name)]);
    for (const button of buttons) button.classList.remove("bare");
    for (const button of buttons) button.classList.toggle("bare", bar.scrollWidth > bar.clientWidth);
  }

  #buttons() {
    return /** @type {NodeListOf<HTMLElement>} */ (this.#stage.root.querySelectorAll("[data-command]"));
  }

  /** Run the clock between one report and the next. @param {number | null} seconds */
  #countOn(seconds) {
    clearTimeout(this.#clock);
    const dial = this.#stage.root.querySelector("[data-counter=time] dd");
    if (seconds === null || !dial) return;
    const began = performance.now() - 1000 * seconds;
    const tick = () => {
      const milliseconds = performance.now() - began;
      setText(dial, duration(milliseconds / 1000));
      this.#clock = setTimeout(tick, 1005 - (milliseconds % 1000));
    };
    tick();
  }

  /**
   * @param {View} view
   * @returns {boolean} Whether any label has come, gone or changed.
   */
  #drawCommands(view) {
    const labels = [];
    for (const button of this.#buttons()) {
      const name = button.dataset.command ?? "";
      const offer = view.commands.find((each) => each.name === name);
      if (name === "deal") continue;
      const isIdle = FOR_A_HINT.includes(name) ? !view.hint : IN_THE_TRAY.includes(name) && !offer?.enabled;
      labels.push(offer?.label);
      if (!isStale(button, [offer, isIdle])) continue;
      button.hidden = !offer || (isIdle && name === "finish");
      button.classList.toggle("idle", isIdle);
      if (!offer) continue;
      // A button that is not enabled still answers, with the reason.
      button.ariaDisabled = String(!offer.enabled);
      button.title = button.ariaLabel = offer.label;
      setText(button.querySelector(".label") ?? button, offer.label);
    }
    return isStale(this.#stage.byId("commands"), labels);
  }

  /** @param {View} view */
  #drawStock(view) {
    const [stock, most] = [this.#stage.byId("stock"), view.stock_spot ? 1 : MOST_DEALS_DRAWN];
    const action = view.deals_left ? undefined : view.actions.find((each) => each.place === "stock");
    const deals = Array(Math.min(view.deals_left, most)).fill("<??>");
    this.#drawStack("stock", deals, action?.label ?? this.#stage.say("stock", { count: view.stock }));
    stock.hidden = !view.has_stock && !action;
    stock.classList.toggle("quick", view.deals_quickly);
    stock.classList.toggle("has-action", Boolean(action));
    stock.dataset.deals = view.deals_left > most ? String(view.deals_left) : "";
    stock.classList.toggle("hinted", ["deal", action?.move].includes(view.hint?.moves[0] ?? ""));
  }

  /**
   * @param {string} id
   * @param {string[]} cards
   * @param {string} label
   */
  #drawStack(id, cards, label) {
    const element = this.#stage.byId(id);
    if (!isStale(element, [cards, label])) return;
    element.ariaLabel = label;
    element.replaceChildren(...cards.map((card) => make("div", { class: "stacked large" }, showCard(card))));
  }
}

/** As the table writes it. @param {number} seconds */
function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const [twoOfMinutes, twoOfRest] = [minutes, rest].map((each) => String(each).padStart(2, "0"));
  return hours ? `${hours}:${twoOfMinutes}:${twoOfRest}` : `${minutes}:${twoOfRest}`;
}
