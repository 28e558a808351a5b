/** The playground: a rule in an editor, played at a table that stores nothing. No code runs until Play is pressed. */

/** @import {Listener} from "../types.js" */
/** @import {FromTable} from "./messages.js" */

import { App } from "../app.js";
import { byId, dialogById, make } from "../dom.js";
import { Editor } from "./editor.js";
import { keepOffline } from "./offline.js";
import { WorkerLine } from "./worker-line.js";

const SLOW_MILLISECONDS = 3000;

export async function openPlayground() {
  document.head.append(make("link", { rel: "stylesheet", href: "standalone/playground.css" }));
  const recipes = await (await fetch("recipes.json")).json();
  new App(
    (listener) => new Playground(listener, recipes).line,
    () => {},
  );
}

class Playground {
  #slow = 0;
  #isReady = false;
  #editor;

  /**
   * @param {Listener} listener
   * @param {import("./editor.js").Recipe[]} recipes
   */
  constructor(listener, recipes) {
    const actions = { play: () => this.#play(), stop: () => this.#stop("Stopped."), share: () => this.#share() };
    this.#editor = new Editor(recipes, actions);
    this.#editor.say("Change a line, and press Play (Ctrl+Enter).");
    this.#readLink();
    addEventListener("hashchange", () => this.#readLink());
    this.line = new WorkerLine(listener, (message) => this.#hear(message));
    setInterval(() => this.#watch(), SLOW_MILLISECONDS / 2);
  }

  #play() {
    const { code } = this.#editor;
    // Errors call a plugin by its file's name, which a first comment can give.
    const name = /^# (\w+\.py)\s/.exec(code)?.[1] ?? "my_rule.py";

    this.#editor.print();
    this.#editor.say(this.#isReady ? "Starting the rule…" : "Python is loading, and then the rule will start…");
    byId("game").dataset.waiting = "";
    this.line.tell({ kind: "try", file: `/playground/${name}`, code });
  }

  /** @param {string} why */
  #stop(why) {
    this.#isReady = false;
    dialogById("dialog").close();
    [byId("game").hidden, byId("loading").hidden, byId("progress").hidden] = [true, false, false];
    delete byId("game").dataset.waiting;
    this.line.restart();
    this.#editor.say(`${why} Press Play to start again.`);
  }

  /** Say so when the table has owed an answer for too long. */
  #watch() {
    this.#slow = this.#isReady && "waiting" in byId("game").dataset ? this.#slow + 1 : 0;
    if (this.#slow !== 3) return;
    dialogById("dialog").close();
    this.#editor.say("The rule is taking a long time. If it loops for ever, press Stop.", true);
  }

  /** @param {FromTable} message */
  #hear(message) {
    if (message.kind === "report") this.#slow = 0;
    if (message.kind === "print") this.#editor.print(message.text);
    if (message.kind === "ready") {
      this.#isReady = byId("progress").hidden = true;
      keepOffline();
    }
    if (message.kind === "tried") {
      delete byId("game").dataset.waiting;
      if (message.fault) this.#editor.blame(message.fault);
      else this.#editor.say("You are playing this rule. Games here are not stored.");
    }
    if (message.kind === "failed") {
      const why = `Python stopped: ${message.text.trim().split("\n").at(-1)}`;
      if (this.#isReady) this.#stop(why);
      else this.#editor.say(why, true);
    }
  }

  #readLink() {
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (code === null) return;
    this.#editor.code = code;
    const risk = "If you press Play, it can do all that this site can, such as read or change your stored games.";
    this.#editor.say(`This code came from a link, and has not been run. Read it first. ${risk}`, true);
  }

  async #share() {
    const address = `${location.href.split("#")[0]}#${new URLSearchParams({ code: this.#editor.code })}`;
    history.replaceState(null, "", address);
    try {
      await navigator.clipboard.writeText(address);
      this.#editor.say("The link is copied. It holds the code.");
    } catch {
      this.#editor.say("The address of this page now holds the code: copy it from the address bar.");
    }
  }
}
