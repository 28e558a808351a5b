/** The playground's editor and its buttons. */

/** @import {Fault} from "./messages.js" */

import { make, setText } from "../dom.js";
import { draft, earlierDrafts, keepDraft, putAside } from "./drafts.js";
import { MOST_PRINTED } from "./printer.js";

/** @typedef {{title: string, file: string, code: string}} Recipe */
/** @typedef {(name: string, values?: Record<string, string | number>) => string} Say */

export class Editor {
  #code = make("textarea", { id: "code", spellcheck: false, autocapitalize: "off" });
  #numbers = make("pre", { id: "numbers", "aria-hidden": true });
  #list = make("select", { id: "recipes" });
  #outcome = make("p", { id: "outcome", role: "status", tabindex: 0 });
  #printed = make("pre", { id: "printed", tabindex: 0, hidden: "" });
  #recipes;
  #say;

  /**
   * @param {Recipe[]} recipes
   * @param {Say} say
   * @param {Record<"play" | "stop" | "share", () => void>} actions
   */
  constructor(recipes, say, actions) {
    this.#recipes = recipes;
    this.#say = say;
    [this.#code.ariaLabel, this.#list.ariaLabel] = [say("code"), say("cookbook")];
    const [play, stop, share] = Object.entries(actions).map(([id, onclick]) =>
      Object.assign(make("button", { id }, say(id)), { onclick }),
    );
    play.className = "default";
    const tools = make(
      "div",
      { class: "tools" },
      play,
      stop,
      this.#list,
      share,
      make("a", { href: "." }, say("leave")),
    );
    document.body.prepend(
      make(
        "aside",
        { "aria-label": say("playground") },
        tools,
        make("div", { id: "editor" }, this.#numbers, this.#code),
        this.#outcome,
        this.#printed,
      ),
    );
    this.#code.value = draft() ?? recipes[0]?.code ?? "";
    this.#listWhatCanBeOpened();
    this.#list.onchange = () => this.#list.selectedIndex && this.replace(this.#list.value);
    addEventListener("storage", () => this.#listWhatCanBeOpened());
    this.#code.oninput = () => this.#keep();
    this.#code.onscroll = () => this.#numberTheLines();
    this.#numberTheLines();
    this.#code.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (event.ctrlKey || event.metaKey) actions.play();
      else this.#newLine();
    };
  }

  get code() {
    return this.#code.value;
  }

  /**
   * Put other code in the editor. What the author had there stays in the list.
   * @param {string} code
   * @param {boolean} isFromALink Such code stays in the address, with its warning, until the author changes it.
   */
  replace(code, isFromALink = false) {
    const isOwn = this.code.trim() && this.code !== code && !this.#recipes.some((recipe) => recipe.code === this.code);
    if (isOwn) putAside(this.code);
    this.#code.value = code;
    this.#numberTheLines();
    if (isFromALink) this.#listWhatCanBeOpened();
    else this.#keep();
    this.show(this.#say(isOwn ? "putAside" : "invitation"));
  }

  /**
   * @param {string} text
   * @param {boolean} serious
   */
  show(text, serious = false) {
    setText(this.#outcome, text);
    this.#outcome.classList.toggle("serious", serious);
  }

  /** Show an error, and select the line that it came from. @param {Fault} fault */
  blame({ text, line }) {
    this.show(line ? this.#say("line", { number: line, error: text }) : text, true);
    if (!line) return;
    const lines = this.code.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.#numberTheLines();
    this.#code.focus();
    this.#code.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    // A browser does not scroll to a selection that a script has made.
    this.#code.scrollTop = (this.#code.scrollHeight * (line - 1)) / lines.length - this.#code.clientHeight / 2;
  }

  /** Show what the rule prints; or with nothing, clear that. @param {string} [text] */
  print(text) {
    this.#printed.hidden = text === undefined;
    setText(this.#printed, text === undefined ? "" : `${this.#printed.textContent}${text}`.slice(-MOST_PRINTED));
    this.#printed.scrollTop = this.#printed.scrollHeight;
  }

  /** Code in the address would take the draft's place at a reload. */
  #keep() {
    keepDraft(this.code);
    this.#numberTheLines();
    this.#listWhatCanBeOpened();
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  #numberTheLines() {
    setText(
      this.#numbers,
      this.code
        .split("\n")
        .map((_, index) => `${index + 1}\n`)
        .join(""),
    );
    this.#numbers.scrollTop = this.#code.scrollTop;
  }

  #listWhatCanBeOpened() {
    const own = earlierDrafts().map(
      (code, index) => new Option(`${index + 1}. ${code.trim().split("\n")[0].slice(0, 40)}`, code),
    );
    this.#list.replaceChildren(
      new Option(this.#say("open"), ""),
      ...(own.length ? [make("optgroup", { label: this.#say("earlier") }, ...own)] : []),
      make(
        "optgroup",
        { label: this.#say("cookbook") },
        ...this.#recipes.map(({ title, code }) => new Option(title, code)),
      ),
    );
  }

  /** A new line keeps the indent, and goes further in after a colon. Tab is left to move the focus. */
  #newLine() {
    const line = this.code.slice(0, this.#code.selectionStart).split("\n").at(-1) ?? "";
    const indent = (/^ */.exec(line)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? "    " : "");
    // Only this old call inserts text so that the browser's undo can take it back.
    document.execCommand("insertText", false, `\n${indent}`);
  }
}
