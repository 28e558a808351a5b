/** The connection to a table on a server. Commands that were not confirmed are sent again, and obeyed once. */

/** @import {Stage} from "./stage.js" */
/** @import {Connection, Listener, Report} from "./types.js" */

const FIRST_RETRY_MILLISECONDS = 250;
const LONGEST_RETRY_MILLISECONDS = 3000;
// A network can drop a connection and tell nobody. Then a command's silence is the only sign.
const SILENCE_MILLISECONDS = 8000;
// The codes with which a service says why it hangs up, and our words for each.
/** @type {Record<number, string>} */
const FAREWELLS = { 4000: "idle", 4001: "full", 4002: "broken" };

/** @implements {Connection} */
export class ServerConnection {
  #name = crypto.getRandomValues(new Uint32Array(4)).join("-");
  /** @type {Map<number, string>} */
  #unconfirmed = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = FIRST_RETRY_MILLISECONDS;
  #timer = 0;
  #timesTurnedAway = 0;
  #listener;
  #stage;
  #server;
  #fetchesPictures;

  /**
   * @param {Listener} listener
   * @param {Stage} stage
   * @param {string} server
   * @param {boolean} fetchesPictures Whether the pictures must come by their addresses, and not in the messages.
   */
  constructor(listener, stage, server, fetchesPictures) {
    this.#fetchesPictures = fetchesPictures;
    this.#listener = listener;
    this.#stage = stage;
    this.#server = new URL(server.replace(/^ws/, "http"), document.baseURI);
    this.#server.pathname = this.#server.pathname.replace(/\/?$/, "/");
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
    return new URL(`save/${encodeURIComponent(name)}`, this.#server).href;
  }

  quit() {
    this.close();
    this.#stage.drawCurtain(this.#stage.say("closed"));
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  #connect() {
    // The host's own query goes with it, since that may say who the visitor is.
    const address = new URL(`socket${this.#server.search}`, this.#server);
    address.searchParams.set("page", this.#name);
    if (this.#fetchesPictures) address.searchParams.set("pictures", new URL("picture", this.#server).href);
    const socket = (this.#socket = new WebSocket(address.href.replace(/^http/, "ws")));
    let greeted = false;
    this.#expectAnAnswer();
    socket.onopen = () => this.#unconfirmed.forEach((message) => socket.send(message));
    socket.onclose = ({ code }) => (code in FAREWELLS ? this.#giveUp(FAREWELLS[code]) : this.#lose(greeted));
    socket.onmessage = ({ data }) => {
      /** @type {Report | {error: string}} */
      const report = JSON.parse(data);
      if ("error" in report) return this.#listener.remark(report.error, true);
      for (const number of this.#unconfirmed.keys()) if (number <= report.done) this.#unconfirmed.delete(number);
      clearTimeout(this.#timer);
      if (this.#unconfirmed.size) this.#expectAnAnswer();
      if (!greeted) this.#stage.liftCurtain();
      this.#listener.report(report);
      if (!greeted) this.#listener.connected();
      [greeted, this.#retry, this.#timesTurnedAway] = [true, FIRST_RETRY_MILLISECONDS, 0];
    };
  }

  #expectAnAnswer() {
    if (!this.#socket) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(true), SILENCE_MILLISECONDS);
  }

  /** @param {boolean} wasLetIn */
  async #lose(wasLetIn) {
    const stage = this.#stage;
    this.close();
    if (stage.look.sent) stage.drawCurtain(stage.say("lost"));
    // A browser does not say why a socket failed, so ask whether the server is there.
    const signal = AbortSignal.timeout(LONGEST_RETRY_MILLISECONDS);
    const answer = await fetch(this.#server, { method: "HEAD", signal }).catch(() => null);
    if (stage.signal.aborted) return;
    // A local server that was started afresh has another secret, and trying again would never do.
    if (answer?.status === 403 && stage.look.sent) return stage.drawCurtain(stage.say("refused"));
    const isThere = answer && answer.status < 500;
    this.#timesTurnedAway = isThere && !wasLetIn ? this.#timesTurnedAway + 1 : 0;
    if (this.#timesTurnedAway > 1) return this.#giveUp("notLetIn");
    if (!isThere && !stage.look.sent) stage.drawCurtain(stage.say("noAnswer"));
    this.#timer = setTimeout(() => this.#connect(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MILLISECONDS);
  }

  /** @param {string} why */
  #giveUp(why) {
    const stage = this.#stage;
    this.close();
    stage.drawCurtain(stage.say(why), {
      label: stage.say(why === "idle" ? "playHere" : "tryAgain"),
      run: stage.startAgain,
    });
  }
}
