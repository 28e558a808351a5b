/** One table's part of a page: its elements, its look, its words, and what covers it. It touches nothing outside. */

import { STYLES } from "./bundled.js";
import { setText } from "./dom.js";
import { Look } from "./look.js";
import { skeleton } from "./skeleton.js";
import { filledIn, wordsFor } from "./words.js";

export class Stage {
  /** A table that is scrolled out of sight takes no keys, even if it still has the focus. */
  isInSight = true;
  #ending = new AbortController();
  #earlyWords;

  /**
   * @param {ShadowRoot} root
   * @param {string} languages
   * @param {() => void} startAgain It replaces this stage and its table with new ones.
   */
  constructor(root, languages, startAgain) {
    this.root = root;
    this.startAgain = startAgain;
    this.#earlyWords = wordsFor(languages);
    root.replaceChildren(skeleton());
    this.look = new Look(this.byId("box"));
    this.putOnTheStyles();
    this.byId("progress").ariaLabel = this.say("loading");
    const watcher = new IntersectionObserver((changes) => (this.isInSight = Boolean(changes.at(-1)?.isIntersecting)));
    watcher.observe(root.host);
    this.signal.addEventListener("abort", () => watcher.disconnect());
  }

  /** Do this again whenever the table has moved to another document. */
  putOnTheStyles() {
    const Sheet = this.root.ownerDocument.defaultView?.CSSStyleSheet;
    if (!Sheet) return; // A document that is not shown, such as a template's.
    const styles = new Sheet();
    styles.replaceSync(STYLES);
    this.root.adoptedStyleSheets = [styles, ...this.look.sheetsMadeBy(Sheet)];
  }

  /** Listeners outside the table take this, and so end with it. */
  get signal() {
    return this.#ending.signal;
  }

  get hasFocus() {
    return this.root.activeElement !== null;
  }

  /** @param {string} id */
  byId(id) {
    return /** @type {HTMLElement} */ (this.root.getElementById(id));
  }

  /**
   * One of the page's own sentences, in the player's language.
   * @param {string} name
   * @param {Record<string, string | number>} values
   */
  say(name, values = {}) {
    return filledIn((this.look.sent?.words ?? this.#earlyWords)[name], values);
  }

  /**
   * Show or hide a dialog. The browser's own modal dialogs would block all of the host's page, and take its focus.
   * @param {string} id
   * @param {boolean} isOpen
   */
  showDialog(id, isOpen) {
    const hadFocus = this.hasFocus;
    this.byId(id).toggleAttribute("open", isOpen);
    const front = ["curtain", "by-hand", "dialog"]
      .map((each) => this.byId(each))
      .find((each) => each.matches("[open]"));
    const covers = Boolean(front && !front.matches(".docked"));
    for (const part of ["commands", "counters", "board", "tray", "dialog", "by-hand"].map((each) => this.byId(each))) {
      part.inert = covers && part !== front;
    }
    this.byId("shade").hidden = !covers;
    if (hadFocus) this.keepTheFocus();
  }

  /** Take the focus back from something of ours that has gone, or is now covered. */
  keepTheFocus() {
    const focus = this.root.activeElement;
    if (!focus || focus.closest("[inert], [hidden], dialog:not([open])"))
      this.byId("frame").focus({ preventScroll: true });
  }

  /**
   * Cover the table with a notice that cannot be dismissed, but may offer a way on.
   * @param {string} text
   * @param {{label: string, run: () => void}} [wayOn]
   */
  drawCurtain(text, wayOn) {
    const button = this.byId("curtain-button");
    setText(this.byId("curtain-text"), text);
    Object.assign(button, { hidden: !wayOn, textContent: wayOn?.label ?? "", onclick: wayOn?.run ?? null });
    this.byId("loading").hidden = true;
    this.showDialog("curtain", true);
    if (this.hasFocus) button.focus({ preventScroll: true });
  }

  liftCurtain() {
    this.showDialog("curtain", false);
  }

  close() {
    this.#ending.abort();
  }
}
