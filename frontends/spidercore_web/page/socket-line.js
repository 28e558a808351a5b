/** The line to a table on the local server. Commands that were not confirmed are sent again, and obeyed once. */

/** @import {Line, Listener, Report} from "./types.js" */

import { drawCurtain, liftCurtain } from "./dom.js";
import { look, say } from "./look.js";

const FIRST_RETRY_MILLISECONDS = 250;
const LONGEST_RETRY_MILLISECONDS = 3000;
// A network can drop a connection and tell nobody. Then a command's silence is the only sign.
const SILENCE_MILLISECONDS = 8000;

/** @implements {Line} */
export class SocketLine {
  #name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Map<number, string>} */
  #unconfirmed = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = FIRST_RETRY_MILLISECONDS;
  #silence = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
  }

  /**
   * @param {number} number
   * @param {string} message
   */
  send(number, message) {
    this.#unconfirmed.set(number, message);
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
    if (this.#unconfirmed.size === 1) this.#expectAnAnswer();
  }

  /** @param {string} name */
  addressOfSave(name) {
    return `save/${encodeURIComponent(name)}`;
  }

  quit() {
    this.#hangUp();
    drawCurtain(say("closed"));
  }

  #connect() {
    const address = new URL(`socket?page=${this.#name}`, location.href);
    address.protocol = "ws";
    const socket = (this.#socket = new WebSocket(address));
    let greeted = false;
    this.#expectAnAnswer();
    socket.onopen = () => this.#unconfirmed.forEach((message) => socket.send(message));
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      /** @type {Report | {error: string}} */
      const report = JSON.parse(data);
      if ("error" in report) return this.#listener.warn(report.error);
      for (const number of this.#unconfirmed.keys()) if (number <= report.done) this.#unconfirmed.delete(number);
      clearTimeout(this.#silence);
      if (this.#unconfirmed.size) this.#expectAnAnswer();
      if (!greeted) liftCurtain();
      this.#listener.report(report);
      if (!greeted) this.#listener.connected();
      [greeted, this.#retry] = [true, FIRST_RETRY_MILLISECONDS];
    };
  }

  #expectAnAnswer() {
    clearTimeout(this.#silence);
    if (this.#socket) this.#silence = setTimeout(() => this.#lose(), SILENCE_MILLISECONDS);
  }

  #hangUp() {
    clearTimeout(this.#silence);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  async #lose() {
    this.#hangUp();
    drawCurtain(look ? say("lost") : "The game does not answer. Trying again.");
    // A server that was started afresh has another secret, and trying again would never do.
    const signal = AbortSignal.timeout(LONGEST_RETRY_MILLISECONDS);
    const answer = await fetch(".", { method: "HEAD", signal }).catch(() => null);
    if (answer?.status === 403 && look) return drawCurtain(say("refused"));
    setTimeout(() => this.#connect(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MILLISECONDS);
  }
}
