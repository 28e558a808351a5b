/** The line to a table that runs in this page, in a worker. */

/** @import {Line, Listener, Report} from "../types.js" */
/** @import {FromTable, ToTable} from "./messages.js" */

import { byId, drawCurtain, liftCurtain } from "../dom.js";
import { say } from "../look.js";
import { Jobs } from "./jobs.js";

/** @implements {Line} */
export class WorkerLine {
  /** @type {Worker | null} */
  #worker = null;
  #jobs = new Jobs((number, reply) => this.tell({ kind: "answer", number, reply }));
  #listener;
  #hear;

  /**
   * @param {Listener} listener
   * @param {(message: FromTable) => void} hear It hears everything that the worker says.
   */
  constructor(listener, hear) {
    this.#listener = listener;
    this.#hear = hear;
    this.restart();
  }

  restart() {
    this.stop();
    this.#worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = (event) => this.#take({ kind: "failed", text: event.message ?? "A file is missing." });
    this.tell({ kind: "start", languages: navigator.languages.join(":").replaceAll("-", "_") });
  }

  stop() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#worker = null;
    this.#jobs.stop();
  }

  /** @param {ToTable} message */
  tell(message) {
    this.#worker?.postMessage(message);
  }

  /**
   * @param {number} _number
   * @param {string} text
   */
  send(_number, text) {
    this.tell({ kind: "obey", text });
  }

  /**
   * @param {string} _name
   * @param {Report} report
   */
  addressOfSave(_name, report) {
    return URL.createObjectURL(new Blob([report.save ?? ""], { type: "application/json" }));
  }

  quit() {
    drawCurtain(say("closed"), { label: say("playHere"), run: liftCurtain });
  }

  /** @param {FromTable} message */
  #take(message) {
    if (message.kind === "report") this.#listener.report(JSON.parse(message.text));
    if (message.kind === "progress") /** @type {HTMLProgressElement} */ (byId("progress")).value = message.share;
    if (message.kind === "job") this.#jobs.start(message);
    if (message.kind === "cancel") this.#jobs.cancel(message.number);
    this.#hear(message);
  }
}
