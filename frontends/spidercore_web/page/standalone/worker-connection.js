/** The connection to a table that runs in this page. All such tables share one Python, which ends with the last of them. */

/** @import {Stage} from "../stage.js" */
/** @import {Connection, Listener, Report, Shell} from "../types.js" */
/** @import {FromWorker} from "./messages.js" */

import { SITE } from "./download.js";
import { Engine, inWords, showProgress } from "./engine.js";
import { askToKeep } from "./persistence.js";

// Python outlasts its last table by this long, since a framework may be about to put in another.
const LINGER_MILLISECONDS = 1000;

/** @type {Engine | null} */
let engine = null;
/** What each table does with the worker's messages. @type {Map<number, (message: FromWorker) => void>} */
const hearers = new Map();
let tablesOpened = 0;
/** The stores that this page's tables have open. @type {Set<string>} */
const storesInUse = new Set();

/**
 * Several sites can share a host, and each has games of its own. So does each table of a page that names the same store.
 * @param {string} store
 */
function takeAStore(store) {
  const first = `spidercore ${SITE.pathname}${store && ` ${store}`}`;
  let name = first;
  for (let number = 2; storesInUse.has(name); number++) name = `${first} #${number}`;
  storesInUse.add(name);
  return name;
}

/** @param {FromWorker} message */
function passOn(message) {
  if (message.kind === "failed") stopPython();
  for (const [table, hear] of [...hearers]) if (!("table" in message) || message.table === table) hear(message);
}

function stopPython() {
  engine?.stop();
  engine = null;
}

/** @implements {Connection} */
export class WorkerConnection {
  #table = ++tablesOpened;
  #engine = (engine ??= new Engine(passOn));
  /** By this, a table that has opened the same store says so. @type {BroadcastChannel | undefined} */
  #others;
  #isOpen = false;
  #hasMoved = false;
  #store;
  #listener;
  #stage;
  #shell;

  /**
   * @param {Listener} listener
   * @param {Stage} stage
   * @param {string | null} store
   * @param {Shell} shell
   */
  constructor(listener, stage, store, shell) {
    this.#listener = listener;
    this.#stage = stage;
    this.#shell = shell;
    const name = (this.#store = store === null ? null : takeAStore(store));
    if (name)
      this.#others = Object.assign(new BroadcastChannel(name), { onmessage: () => this.#isOpen && this.#giveWay() });
    hearers.set(this.#table, (message) => this.#hear(message));
    this.#engine.tell({ kind: "open", table: this.#table, store: name, isOurPage: Boolean(shell.isOurPage) });
  }

  /**
   * @param {number} _number
   * @param {string} text
   */
  send(_number, text) {
    if (hearers.has(this.#table)) this.#engine.tell({ kind: "obey", table: this.#table, text });
  }

  quit() {
    const stage = this.#stage;
    stage.drawCurtain(stage.say("closed"), { label: stage.say("playHere"), run: () => stage.liftCurtain() });
  }

  close() {
    if (!hearers.delete(this.#table)) return;
    this.#others?.close();
    if (this.#store) storesInUse.delete(this.#store);
    this.#engine.tell({ kind: "close", table: this.#table });
    setTimeout(() => hearers.size || stopPython(), LINGER_MILLISECONDS);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    const stage = this.#stage;
    if (message.kind === "progress") showProgress(message.share, stage);
    if (message.kind === "report") this.#report(JSON.parse(message.text), message.isLost);
    if (message.kind === "taken") this.#giveWay();
    if (message.kind === "failed") {
      this.close();
      stage.drawCurtain(inWords(message, stage), {
        label: stage.say("tryAgain"),
        run: this.#shell.tryAgain ?? stage.startAgain,
      });
    }
  }

  /**
   * @param {Report} report
   * @param {boolean} isLost Whether the browser has failed to store it.
   */
  #report(report, isLost) {
    if (!this.#isOpen) this.#others?.postMessage("opened");
    this.#isOpen = true;
    this.#listener.worry(isLost ? "notStored" : "");
    this.#listener.report(report);
    if (this.#hasMoved || !this.#others || !report.view.events.some((event) => event.kind === "moved")) return;
    this.#hasMoved = true;
    if (askToKeep()) this.#listener.remark(this.#stage.say("safari"), false);
  }

  #giveWay() {
    const stage = this.#stage;
    this.close();
    stage.drawCurtain(stage.say("taken"), { label: stage.say("playHere"), run: stage.startAgain });
  }
}
