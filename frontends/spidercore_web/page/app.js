/** The page: it draws each view that a table reports, and sends commands back. It holds no rule. */

/** @import {Ask, Line, Listener, Report, View} from "./types.js" */

import { buildBars, drawBars, drawMessage } from "./bars.js";
import { Board } from "./board.js";
import { Panel } from "./dialog.js";
import { byId } from "./dom.js";
import { playEffects } from "./effects.js";
import { chooseAFile, copy, download, listenForFiles, paste, tooLarge } from "./exchange.js";
import { listenToKeys } from "./keys.js";
import { applySettings, look, takeLook } from "./look.js";
import { drawPlaces } from "./places.js";
import { Pointer } from "./pointer.js";
import { speak } from "./speech.js";

export class App {
  /** @type {View | undefined} */
  view;
  #sent = 0;
  /** Who waits for each command that the table has not yet confirmed. @type {Map<number, () => void>} */
  #waiting = new Map();
  /** A warning of the page's own, which stays until the player does something. */
  #warning = "";
  #board = new Board();
  #line;
  #panel;
  #pointer;

  /**
   * @param {(listener: Listener) => Line} connect
   * @param {(ask: Ask) => void} begin What to do when the first view has come.
   */
  constructor(connect, begin) {
    this.#panel = new Panel(this.ask);
    this.#pointer = new Pointer(this.#board, this.ask, () => /** @type {View} */ (this.view));
    buildBars(this.ask);
    listenToKeys(this.ask, () => this.view);
    listenForFiles(this.ask, (text) => this.#warn(text));
    new ResizeObserver(() => requestAnimationFrame(() => this.#drawCards())).observe(byId("board"));
    const minding = () => this.#send("pause", { paused: document.hidden });
    document.addEventListener("visibilitychange", minding);
    this.#line = connect({
      report: (report) => {
        const first = !this.view;
        this.#take(report);
        if (first) begin(this.ask);
      },
      warn: (text) => this.#warn(text),
      connected: minding,
    });
  }

  /** Send a command. The promise is kept once its view has been drawn. @type {Ask} */
  ask = (command, details = {}) => {
    this.#warning = "";
    return this.#send(command, details);
  };

  /** @type {Ask} */
  async #send(command, details = {}) {
    if (!this.view) return;
    const number = ++this.#sent;
    const message = JSON.stringify({ number, command, arguments: details });
    if (message.length > 1000 && new Blob([message]).size > look.messageBytes) return this.#warn(tooLarge());
    const began = performance.now();
    byId("game").dataset.waiting = "";
    await new Promise((resolve) => {
      this.#waiting.set(number, () => resolve(null));
      this.#line.send(number, message);
    });
    // This shows in the browser's own tools, and the benchmark reads it.
    performance.measure(command, { start: began });
    performance.clearMeasures(command);
  }

  /** @param {Report} report */
  #take(report) {
    const [before, view] = [this.view, report.view];
    this.view = view;
    if (report.look) takeLook(report.look);
    applySettings(view.settings);
    [byId("loading").hidden, byId("game").hidden] = [true, false];
    drawBars(view);
    this.#panel.draw(view.dialog);
    this.#drawCards();
    drawMessage(this.#warning || view.message, Boolean(this.#warning) || view.tone !== "news");
    speak(view, before);
    playEffects(view);
    const confirmed = [...this.#waiting].filter(([number]) => number <= report.done);
    // Other pages may be showing the same table, and a file or the clipboard is only for the one that asked.
    if (confirmed.length) this.#runErrands(report);
    for (const [number, resolve] of confirmed) {
      this.#waiting.delete(number);
      resolve();
    }
    if (!this.#waiting.size) delete byId("game").dataset.waiting;
    if (view.events.some((event) => event.kind === "quit")) this.#line.quit();
  }

  #drawCards() {
    if (!this.view) return;
    if (this.#board.draw(this.view) || this.view.dialog) this.#pointer.cancel();
    drawPlaces(this.view, this.#board);
  }

  /** @param {Report} report */
  #runErrands(report) {
    for (const { kind, text } of report.view.events) {
      if (kind === "copy") copy(text);
      if (kind === "paste") paste(this.ask);
      if (kind === "open") chooseAFile();
      if (kind === "save") download(this.#line.addressOfSave(text, report), text);
    }
    if (report.link) copy(new URL(report.link, location.href).href);
    if (report.visit) location.assign(report.visit);
  }

  /** @param {string} text */
  #warn(text) {
    this.#warning = text;
    drawMessage(text, true);
  }
}
