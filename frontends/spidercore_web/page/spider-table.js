/** The element `<spider-table>`. `docs/mounting.md` describes it, and `spider-table.d.ts` has its types. */

/** @import {Shell, View} from "./types.js" */

import { App } from "./app.js";
import { allowsDataPictures } from "./look.js";
import { Stage } from "./stage.js";

export class SpiderTable extends HTMLElement {
  static observedAttributes = ["variant", "rules", "deal", "position", "replay", "lang", "server", "store"];

  /** What our own page, the playground and the notebook put round it. It is not public. @type {Shell} */
  shell = {};
  #root = this.attachShadow({ mode: "open" });
  /** @type {App | null} */
  #app = null;
  #source = "";
  #isDue = false;

  /** All that is on show, or `null` before `spider-ready`. */
  get view() {
    return this.#app?.view ?? null;
  }

  /**
   * Obey a command of the table, once it is ready. A refusal rejects the promise, with its reason.
   * @param {string} command
   * @param {Record<string, unknown>} details
   * @returns {Promise<View>}
   */
  async do(command, details = {}) {
    this.#bringIntoStep();
    if (!this.#app) throw new Error("The table is not in a page.");
    return this.#app.do(command, details);
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    this.#bringIntoStep();
    this.#root.getElementById("frame")?.focus(options);
  }

  connectedCallback() {
    this.#soon();
  }

  disconnectedCallback() {
    this.#soon();
  }

  adoptedCallback() {
    this.#app?.settleInAnotherDocument();
  }

  attributeChangedCallback() {
    this.#soon();
  }

  /** A framework sets attributes one by one, and moves an element by taking it out and putting it back. */
  #soon() {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#bringIntoStep();
    });
  }

  #bringIntoStep() {
    const source = JSON.stringify([this.getAttribute("server"), this.getAttribute("store")]);
    if (!this.isConnected || source !== this.#source) this.#close();
    if (!this.isConnected) return;
    this.#source = source;
    this.#app ??= this.#open();
    this.#app.want({
      variant: this.getAttribute("variant"),
      rules: this.getAttribute("rules")?.split(/\s+/).filter(Boolean) ?? null,
      deal: this.getAttribute("deal"),
      position: this.getAttribute("position"),
      replay: this.getAttribute("replay"),
      language: this.#languages(),
    });
  }

  #languages() {
    return this.getAttribute("lang") ?? navigator.languages.join(",");
  }

  #open() {
    const stage = new Stage(this.#root, this.#languages() || navigator.language, () => {
      const hadFocus = stage.hasFocus;
      this.#close();
      this.#bringIntoStep();
      if (hadFocus) this.focus();
    });
    const [server, store] = [this.getAttribute("server"), this.getAttribute("store")];
    return new App(stage, this.shell, async (listener) => {
      if (this.shell.connect) return this.shell.connect(listener, stage);
      const hasPictures = await allowsDataPictures();
      if (server !== null)
        return new (await import("./server-connection.js")).ServerConnection(listener, stage, server, !hasPictures);
      if (!hasPictures) throw new Error(stage.say("policy"));
      return new (await import("./standalone/worker-connection.js")).WorkerConnection(
        listener,
        stage,
        store,
        this.shell,
      );
    });
  }

  #close() {
    this.#app?.close();
    this.#app = null;
    this.#root.replaceChildren();
  }
}

if (!customElements.get("spider-table")) customElements.define("spider-table", SpiderTable);
