/** One Python, in a worker, with the workers that do its jobs. */

/** @import {Failure, FromWorker, ToWorker} from "./messages.js" */

import { workerApart } from "./apart.js";
import { Trouble } from "./download.js";
import { Jobs } from "./jobs.js";

// `spider site` fills this in. By it, the service worker knows not to give these scripts an older Python.
const VERSION = "__VERSION__";

export class Engine {
  #worker;
  #jobs;
  #hear;

  /**
   * @param {(message: FromWorker) => void} hear
   * @param {boolean} isApart Whether its workers are kept away from all that the site has stored.
   */
  constructor(hear, isApart = false) {
    /** @param {string} name */
    const startWorker = (name) =>
      isApart
        ? workerApart(name, (share) => hear({ kind: "progress", share: 0.8 * share }))
        : new Worker(new URL(`${name}?version=${VERSION}`, import.meta.url), { type: "module" });
    this.#hear = hear;
    this.#worker = startWorker("table-worker.js");
    this.#jobs = new Jobs(startWorker, (number, reply) => this.tell({ kind: "answer", number, reply }));
    this.#worker.onmessage = ({ data }) => this.#take(data);
    this.#worker.onerror = ({ message, error }) => {
      // An error with no message is a script that would not load.
      const trouble = error instanceof Trouble ? error : message ? null : new Trouble("script", "table-worker.js");
      this.#take({ kind: "failed", text: message ?? "", word: trouble?.word, file: trouble?.file });
    };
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
  if (/Content.Security.Policy|\bCSP\b/i.test(text)) return stage.say("failed", { why: stage.say("policy") });
  return stage.say("failed", { why: word ? stage.say(word, { file }) : (text.trim().split("\n").at(-1) ?? "") });
}

/**
 * @param {number} share
 * @param {import("../stage.js").Stage} stage
 */
export function showProgress(share, stage) {
  /** @type {HTMLProgressElement} */ (stage.byId("progress")).value = share;
}
