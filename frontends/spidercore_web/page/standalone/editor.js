/** The playground's editor and its buttons. Like all that is written for authors, it speaks English. */

/** @import {Fault} from "./messages.js" */

import { make, setText } from "../dom.js";

/** @typedef {{title: string, file: string, code: string}} Recipe */

const DRAFT = `spidercore draft ${location.pathname}`;
const MOST_PRINTED = 4000;

export class Editor {
  #code = make("textarea", {
    id: "code",
    "aria-label": "The rule, in Python",
    spellcheck: false,
    autocapitalize: "off",
  });
  #outcome = make("p", { id: "outcome", role: "status", tabindex: 0 });
  #printed = make("pre", { id: "printed", tabindex: 0, hidden: "" });

  /**
   * @param {Recipe[]} recipes
   * @param {{play: () => void, stop: () => void, share: () => void}} actions
   */
  constructor(recipes, actions) {
    const list = make("select", { id: "recipes", "aria-label": "A rule from the cookbook" });
    list.append(
      new Option("From the cookbook…", ""),
      ...recipes.map((recipe) => new Option(recipe.title, recipe.file)),
    );
    list.onchange = () => {
      const recipe = recipes.find((each) => each.file === list.value);
      if (recipe) this.#code.value = recipe.code;
    };
    /** @type {(id: string, label: string, onclick: () => void) => HTMLElement} */
    const button = (id, label, onclick) => Object.assign(make("button", { id }, label), { onclick });
    const tools = [button("play", "Play", actions.play), button("stop", "Stop", actions.stop), list];
    tools[0].className = "default";
    tools.push(button("share", "Copy a link", actions.share), make("a", { href: "." }, "Leave"));
    const parts = [make("div", { class: "tools" }, ...tools), this.#code, this.#outcome, this.#printed];
    document.body.prepend(make("aside", { "aria-label": "Playground" }, ...parts));
    this.#code.value = readDraft() ?? recipes[0]?.code ?? "";
    this.#code.oninput = () => keepDraft(this.code);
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

  set code(code) {
    this.#code.value = code;
  }

  /**
   * @param {string} text
   * @param {boolean} serious
   */
  say(text, serious = false) {
    setText(this.#outcome, text);
    this.#outcome.classList.toggle("serious", serious);
  }

  /** Show an error, and select the line that it came from. @param {Fault} fault */
  blame({ text, line }) {
    this.say(line ? `Line ${line}: ${text}` : text, true);
    if (!line) return;
    const lines = this.code.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    this.#code.focus();
    this.#code.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  }

  /** Show what the rule prints; or with nothing, clear that. @param {string} [text] */
  print(text) {
    this.#printed.hidden = text === undefined;
    setText(this.#printed, text === undefined ? "" : `${this.#printed.textContent}${text}\n`.slice(-MOST_PRINTED));
    this.#printed.scrollTop = this.#printed.scrollHeight;
  }

  /** A new line keeps the indent, and goes further in after a colon. Tab is left to move the focus. */
  #newLine() {
    const line = this.code.slice(0, this.#code.selectionStart).split("\n").at(-1) ?? "";
    const indent = (/^ */.exec(line)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? "    " : "");
    // Only this old call inserts text so that the browser's undo can take it back.
    document.execCommand("insertText", false, `\n${indent}`);
  }
}

function readDraft() {
  try {
    return localStorage.getItem(DRAFT);
  } catch {
    return null;
  }
}

/** @param {string} code */
function keepDraft(code) {
  try {
    localStorage.setItem(DRAFT, code);
  } catch {
    // A browser that stores nothing loses only the draft.
  }
}
