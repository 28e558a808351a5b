/** Files and the clipboard. */

/** @import {Ask} from "./types.js" */

import { byId, dialogById, make, setText } from "./dom.js";
import { look, say } from "./look.js";

/**
 * Open a file that is chosen or dropped, and text that is pasted.
 * @param {Ask} ask
 * @param {(text: string) => void} warn
 */
export function listenForFiles(ask, warn) {
  const chooser = /** @type {HTMLInputElement} */ (byId("file"));
  /** @param {File | undefined} file */
  const open = (file) => {
    if (!file) return;
    // A file goes in base 64, which is a third longer.
    if (file.size > look.messageBytes * 0.75) return warn(tooLarge(0.75));
    const reader = new FileReader();
    reader.onload = () => ask("open", { content: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => warn(String(reader.error?.message));
    reader.readAsDataURL(file);
  };
  chooser.onchange = () => {
    open(chooser.files?.[0]);
    chooser.value = "";
  };
  byId("frame").ondragover = (event) => event.preventDefault();
  byId("frame").ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  document.addEventListener("paste", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea");
    if (!typing && !document.querySelector("dialog[open]:not([data-name=menu])")) {
      ask("paste", { text: event.clipboardData?.getData("text/plain") ?? "" });
    }
  });
}

/** @param {number} share Of the limit on a message. */
export function tooLarge(share = 1) {
  return say("tooLarge", { count: (look.messageBytes * share) / 1e6 });
}

export function chooseAFile() {
  byId("file").click();
}

/**
 * @param {string} address
 * @param {string} name
 */
export function download(address, name) {
  make("a", { href: address, download: name }).click();
}

/**
 * A browser may withhold its clipboard, as it does from a plain address on the local network.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    await byHand(say("copyByHand"), text, say("close"));
  }
}

/** @param {Ask} ask */
export async function paste(ask) {
  let text;
  try {
    text = await navigator.clipboard.readText();
  } catch {
    text = await byHand(say("pasteByHand"), "", say("open"));
    if (!text) return;
  }
  ask("paste", { text });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} label
 * @returns {Promise<string>} What the box holds when its button is pressed.
 */
function byHand(title, text, label) {
  const [dialog, box] = [dialogById("by-hand"), /** @type {HTMLTextAreaElement} */ (byId("by-hand-text"))];
  setText(byId("by-hand-title"), title);
  setText(byId("by-hand-done"), label);
  [box.value, dialog.returnValue] = [text, ""];
  dialog.showModal();
  box.select();
  byId("by-hand-done").onclick = () => dialog.close(box.value);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}
