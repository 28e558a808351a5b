/** Files and the clipboard. */

/** @import {Stage} from "./stage.js" */
/** @import {Ask, Connection, Report} from "./types.js" */

import { make, setText } from "./dom.js";

// A file goes in base 64, which is a third longer.
const SHARE_FOR_A_FILE = 0.75;

export class Exchange {
  #stage;
  #ask;
  #warn;

  /**
   * It opens a file that is chosen or dropped, and text that is pasted.
   * @param {Stage} stage
   * @param {Ask} ask
   * @param {(text: string) => void} warn
   */
  constructor(stage, ask, warn) {
    this.#stage = stage;
    this.#ask = ask;
    this.#warn = warn;
    const chooser = /** @type {HTMLInputElement} */ (stage.byId("file"));
    chooser.onchange = () => {
      this.#open(chooser.files?.[0]);
      chooser.value = "";
    };
    stage.byId("frame").ondragover = (event) => event.preventDefault();
    stage.byId("frame").ondrop = (event) => {
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    };
    this.listenForPasting();
  }

  /** A browser aims this event at the selection, which may be anywhere in the table's document. */
  listenForPasting() {
    this.#stage.root.ownerDocument.addEventListener("paste", this.#pasted, { signal: this.#stage.signal });
  }

  /** Whether a message is within the table's limit. If not, the player is told. @param {string} message */
  fits(message) {
    return message.length < 1000 || this.#isWithin(new Blob([message]).size, 1);
  }

  /**
   * @param {Report} report
   * @param {Connection} connection
   */
  runErrands(report, connection) {
    for (const { kind, text } of report.view.events) {
      if (kind === "copy") this.#copy(text);
      if (kind === "paste") this.#paste();
      if (kind === "open") this.#stage.byId("file").click();
      if (kind === "save")
        make("a", { href: connection.addressOfSave?.(text) ?? addressOf(report.save), download: text }).click();
    }
    if (report.link) this.#copy(new URL(report.link, location.href).href);
    if (report.visit?.startsWith("?")) location.assign(report.visit);
  }

  /**
   * @param {number} bytes
   * @param {number} share Of the limit on a message.
   */
  #isWithin(bytes, share) {
    const most = this.#stage.look.sent.messageBytes * share;
    if (bytes > most) this.#warn(this.#stage.say("tooLarge", { count: most / 1e6 }));
    return bytes <= most;
  }

  /** @param {File | undefined} file */
  #open(file) {
    if (!file || !this.#stage.look.sent || !this.#isWithin(file.size, SHARE_FOR_A_FILE)) return;
    const reader = new FileReader();
    reader.onload = () => this.#ask("open", { content: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => this.#warn(String(reader.error?.message));
    reader.readAsDataURL(file);
  }

  /** @param {ClipboardEvent} event */
  #pasted = (event) => {
    const stage = this.#stage;
    if (!stage.hasFocus || !stage.isInSight || stage.root.querySelector("dialog[open]:not([data-name=menu])")) return;
    this.#ask("paste", { text: event.clipboardData?.getData("text/plain") ?? "" });
  };

  /**
   * A browser may withhold its clipboard, as it does from a plain address on the local network.
   * @param {string} text
   */
  async #copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      await this.#byHand("copyByHand", text, "close");
    }
  }

  async #paste() {
    let text;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      text = await this.#byHand("pasteByHand", "", "open");
      if (!text) return;
    }
    this.#ask("paste", { text });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {string} label
   * @returns {Promise<string>} What the box holds when its button is pressed.
   */
  #byHand(title, text, label) {
    const stage = this.#stage;
    const box = /** @type {HTMLTextAreaElement} */ (stage.byId("by-hand-text"));
    setText(stage.byId("by-hand-title"), stage.say(title));
    setText(stage.byId("by-hand-done"), stage.say(label));
    box.value = text;
    stage.showDialog("by-hand", true);
    box.focus();
    box.select();
    return new Promise((resolve) => {
      /** @param {string} result */
      const end = (result) => {
        stage.showDialog("by-hand", false);
        resolve(result);
      };
      stage.byId("by-hand-done").onclick = () => end(box.value);
      stage.byId("by-hand").onkeydown = (event) => {
        event.stopPropagation();
        if (event.key === "Escape") end("");
      };
    });
  }
}

/** @param {string | undefined} save */
function addressOf(save) {
  return URL.createObjectURL(new Blob([save ?? ""], { type: "application/json" }));
}
