/** One Python, in a worker, with the workers that do its jobs. */

/** @import {Failure, FromWorker, ToWorker} from "./messages.js" */

import { Jobs } from "./jobs.js";

export class Engine {
  #worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
  #jobs = new Jobs((number, reply) => this.tell({ kind: "answer", number, reply }));
  #hear;

  /** @param {(message: FromWorker) => void} hear */
  constructor(hear) {
    this.#hear = hear;
    this.#worker.onmessage = ({ data }) => this.#take(data);
    // An error with no message is a script that would not load.
    this.#worker.onerror = ({ message }) =>
      this.#take({
        kind: "failed",
        text: message ?? "",
        word: message ? undefined : "script",
        file: "table-worker.js",
      });
    this.tell({ kind: "start" });
  }

  /** @param {ToWorker} message */
  tell(message) {
    this.#worker.postMessage(message);
  }

  stop() {
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#jobs.stop();
  }

  /** @param {FromWorker} message */
  #take(message) {
    if (message.kind === "job") this.#jobs.start(message);
    else if (message.kind === "cancel") this.#jobs.cancel(message.number);
    else this.#hear(message);
  }
}

/**
 * @param {Failure} failure
 * @param {import("../stage.js").Stage} stage
 */
export function inWords({ text, word, file = "" }, stage) {
  return stage.say("failed", { why: word ? stage.say(word, { file }) : (text.trim().split("\n").at(-1) ?? "") });
}

/**
 * @param {number} share
 * @param {import("../stage.js").Stage} stage
 */
export function showProgress(share, stage) {
  /** @type {HTMLProgressElement} */ (stage.byId("progress")).value = share;
}
