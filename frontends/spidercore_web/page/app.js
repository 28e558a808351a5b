/** One table in a page: it draws each view that is reported, and sends commands back. It holds no rule. */

/** @import {Stage} from "./stage.js" */
/** @import {Ask, Connection, Listener, Report, Shell, View, Attributes} from "./types.js" */

import { Announcer } from "./announcer.js";
import { Bars } from "./bars.js";
import { Board } from "./board.js";
import { Panel } from "./dialog.js";
import { playEffects } from "./effects.js";
import { Exchange } from "./exchange.js";
import { listenToKeys } from "./keys.js";
import { drawPlaces } from "./places.js";
import { Pointer } from "./pointer.js";
import { speak } from "./speech.js";

export class App {
  /** @type {View | undefined} */
  view;
  #sent = 0;
  /** Who waits for each message that the table has not yet confirmed. @type {Map<number, (view: View | null) => void>} */
  #waiting = new Map();
  /** The page's own words: a remark lasts until the player does something, and a worry until it is over. */
  #remark = { text: "", serious: false };
  #worry = "";
  #wanted = { game: "", language: "" };
  /** It is kept once the table has heard what the element's attributes ask for. @type {Promise<unknown>} */
  #begun = Promise.resolve();
  #stage;
  #shell;
  #connection;
  #announcer;
  #bars;
  #board;
  #exchange;
  #panel;
  #pointer;

  /**
   * @param {Stage} stage
   * @param {Shell} shell
   * @param {(listener: Listener) => Promise<Connection>} connect
   */
  constructor(stage, shell, connect) {
    this.#stage = stage;
    this.#shell = shell;
    this.#announcer = new Announcer(stage.root.host);
    this.#board = new Board(stage);
    this.#bars = new Bars(stage, this.#ask);
    this.#panel = new Panel(stage, this.#ask);
    this.#exchange = new Exchange(stage, this.#ask, (text) => this.#say(text, true));
    const view = () => /** @type {View} */ (this.view);
    this.#pointer = new Pointer(stage, this.#board, this.#ask, view, () => this.#drawCards());
    listenToKeys(stage, this.#ask, () => this.view);
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#resize()));
    resizing.observe(stage.byId("board"));
    stage.signal.addEventListener("abort", () => resizing.disconnect());
    const minding = () => this.#send({ command: "pause", arguments: { paused: document.hidden } });
    document.addEventListener("visibilitychange", () => this.view && minding(), { signal: stage.signal });
    this.#connection = connect({
      report: (report) => stage.signal.aborted || this.#take(report),
      remark: (text, serious) => this.#say(text, serious),
      worry: (word) => (this.#worry = word),
      connected: () => {
        this.#send({ wanted: { language: this.#wanted.language } }); // The table may be a new one.
        minding();
      },
    });
    this.#connection.catch(
      (error) => stage.signal.aborted || stage.drawCurtain(stage.say("failed", { why: error.message })),
    );
  }

  /** Ask for what the element's attributes say, if that has changed. @param {Attributes} wanted */
  want({ language, ...game }) {
    const before = this.#wanted;
    this.#wanted = { game: JSON.stringify(game), language };
    if (this.#wanted.game !== before.game) this.#begun = this.#send({ wanted: { language, ...game } });
    else if (language !== before.language) this.#begun = this.#send({ wanted: { language } });
  }

  /**
   * @param {string} command
   * @param {Record<string, unknown>} details
   */
  async do(command, details) {
    await this.#begun;
    const view = await this.#ask(command, details);
    if (!view) throw new Error(this.#remark.text || "The table has closed.");
    if (view.events.some((event) => event.kind === "refused")) throw new Error(view.message);
    return view;
  }

  settleInAnotherDocument() {
    this.#stage.putOnTheStyles();
    this.#exchange.listenForPasting();
    this.#resize();
  }

  close() {
    this.#stage.close();
    this.#connection.then((connection) => connection.close()).catch(() => {});
    for (const resolve of this.#waiting.values()) resolve(null);
  }

  /** @type {Ask} */
  #ask = async (command, details = {}) => {
    this.#remark = { text: "", serious: false };
    const began = performance.now();
    const view = await this.#send({ command, arguments: details });
    // This shows in the browser's own tools, and the benchmark reads it.
    performance.measure(`spider ${command}`, { start: began });
    performance.clearMeasures(`spider ${command}`);
    return view;
  };

  /**
   * @param {object} content
   * @returns {Promise<View | null>} It is kept once the view that answers has been drawn.
   */
  async #send(content) {
    if (this.#stage.signal.aborted) return null;
    const number = ++this.#sent;
    const message = JSON.stringify({ number, ...content });
    if (this.view && !this.#exchange.fits(message)) return null;
    this.#stage.byId("game").dataset.waiting = "";
    return new Promise((resolve) => {
      this.#waiting.set(number, resolve);
      this.#connection.then((connection) => connection.send(number, message)).catch(() => resolve(null));
    });
  }

  /** @param {Report} report */
  #take(report) {
    const [stage, before, view] = [this.#stage, this.view, report.view];
    if (report.look) stage.look.take(report.look);
    if (!before && !report.done) return; // This is not yet the game that the attributes ask for.
    this.view = view;
    this.#draw(view);
    speak(stage, view, before);
    playEffects(stage, view);
    const confirmed = [...this.#waiting].filter(([number]) => number <= report.done);
    for (const [number, resolve] of confirmed) {
      this.#waiting.delete(number);
      resolve(view);
    }
    if (!this.#waiting.size) delete stage.byId("game").dataset.waiting;
    // Other pages may be showing the same table, and a file or the clipboard is only for the one that asked.
    if (confirmed.length) this.#connection.then((connection) => this.#exchange.runErrands(report, connection));
    if (view.events.some((event) => event.kind === "quit")) this.#connection.then((connection) => connection.quit?.());
    this.#shell.shown?.(view, stage);
    this.#announcer.announce(view);
  }

  /** @param {View} view */
  #draw(view) {
    const [stage, hadFocus] = [this.#stage, this.#stage.hasFocus];
    stage.look.apply(view.settings);
    [stage.byId("loading").hidden, stage.byId("game").hidden] = [true, false];
    this.#bars.draw(view);
    this.#panel.draw(view.dialog);
    this.#drawCards();
    this.#drawMessage();
    if (hadFocus) stage.keepTheFocus();
  }

  #drawCards() {
    if (!this.view) return;
    if (this.#board.draw(this.view) || this.view.dialog) this.#pointer.cancel();
    drawPlaces(this.#stage, this.view, this.#board);
  }

  #drawMessage() {
    const view = this.view;
    if (!view) return;
    const serious = this.#remark.text ? this.#remark.serious : view.tone !== "news";
    // A dialog says its own news.
    const text = serious || !view.dialog || view.dialog.docked ? this.#remark.text || view.message : "";
    this.#bars.drawMessage(
      `${text} ${this.#worry && this.#stage.say(this.#worry)}`.trim(),
      serious || Boolean(this.#worry),
    );
  }

  #resize() {
    if (this.#stage.signal.aborted) return;
    this.#drawCards();
    this.#bars.fitLabels();
    this.#panel.markTheFolds();
  }

  /**
   * @param {string} text
   * @param {boolean} serious
   */
  #say(text, serious) {
    this.#remark = { text, serious };
    this.#drawMessage();
  }
}
