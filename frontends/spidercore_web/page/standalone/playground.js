/** The playground: a rule in an editor, played at a table that stores nothing. No code runs until Play is pressed. */

/** @import {SpiderTable} from "../spider-table.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Connection, Listener} from "../types.js" */
/** @import {FromWorker} from "./messages.js" */

import { make } from "../dom.js";
import { filledIn, wordsFor } from "../words.js";
import { download } from "./download.js";
import { Editor } from "./editor.js";
import { Engine, inWords, showProgress } from "./engine.js";
import { keepOffline } from "./offline.js";

const SLOW_MILLISECONDS = 3000;
const TABLE = 1;

/**
 * @param {SpiderTable} table
 * @param {string | null} language The one that the player has chosen on the site, if any.
 */
export async function addThePlayground(table, language) {
  document.head.append(make("link", { rel: "stylesheet", href: "standalone/playground.css" }));
  const recipes = JSON.parse(await (await download("recipes.json")).text());
  table.lang = language ?? navigator.languages.join(",");
  table.shell.connect = (listener, stage) => new Playground(listener, stage, recipes, table.lang);
}

/** @implements {Connection} */
class Playground {
  #engine = new Engine((message) => this.#hear(message), true);
  #isReady = false;
  #hasFailed = false;
  /** While Python owes an answer, the rule may be in a loop. */
  #owes = false;
  #slow = 0;
  /** The game on the table, which outlasts a Python that is stopped. */
  #playing = "null";
  #number = 0;
  #passedOver = 0;
  #hasNewTable = false;
  #lastMessage = "";
  #listener;
  #stage;
  #editor;
  #say;
  #language;

  /**
   * @param {Listener} listener
   * @param {Stage} stage
   * @param {import("./editor.js").Recipe[]} recipes
   * @param {string} language
   */
  constructor(listener, stage, recipes, language) {
    this.#listener = listener;
    this.#stage = stage;
    this.#language = language;
    /** @type {import("./editor.js").Say} */
    this.#say = (name, values = {}) => filledIn(wordsFor(language)[name], values);
    const actions = {
      play: () => this.#play(),
      stop: () => this.#stop(this.#say("stopped")),
      share: () => this.#share(),
    };
    this.#editor = new Editor(recipes, this.#say, actions);
    this.#editor.show(this.#say("invitation"));
    this.#readLink();
    addEventListener("hashchange", () => this.#readLink());
    keepOffline(Promise.resolve());
  }

  /**
   * @param {number} number
   * @param {string} text
   */
  send(number, text) {
    this.#number = number;
    if (this.#stage.byId("game").hidden) return;
    this.#expectAnAnswer();
    this.#engine.tell({ kind: "obey", table: TABLE, text });
  }

  close() {
    this.#engine.stop();
  }

  #play() {
    if (this.#hasFailed || (this.#isReady && this.#owes)) this.#restart(); // A Python that is in a loop would never get to it.
    const { code } = this.#editor;
    // Errors call a plugin by its file's name, which a first comment can give.
    const file = `/playground/${/^# (\w+\.py)\s/.exec(code)?.[1] ?? "my_rule.py"}`;
    this.#editor.print();
    this.#editor.show(this.#say(this.#isReady ? "starting" : "loadingPython"));
    this.#expectAnAnswer();
    this.#engine.tell({ kind: "try", table: TABLE, file, code, playing: this.#playing, language: this.#language });
  }

  /** @param {string} why */
  #stop(why) {
    this.#restart();
    this.#editor.show(`${why} ${this.#say("again")}`);
  }

  #restart() {
    const stage = this.#stage;
    this.#engine.stop();
    this.#engine = new Engine((message) => this.#hear(message), true);
    this.#isReady = this.#owes = this.#hasFailed = false;
    clearTimeout(this.#slow);
    [stage.byId("game").hidden, stage.byId("loading").hidden, stage.byId("progress").hidden] = [true, false, false];
  }

  #expectAnAnswer() {
    if (!this.#owes && this.#isReady) this.#startTheWatch();
    this.#owes = true;
  }

  #startTheWatch() {
    this.#slow = setTimeout(() => this.#editor.show(this.#say("slow"), true), SLOW_MILLISECONDS);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "progress") showProgress(message.share, this.#stage);
    if (message.kind === "print") this.#editor.print(message.text);
    if (message.kind === "ready") {
      this.#isReady = this.#stage.byId("progress").hidden = true;
      if (this.#owes) this.#startTheWatch();
    }
    if (message.kind === "report") this.#report(JSON.parse(message.text));
    if (message.kind === "tried" && message.fault) {
      this.#answered();
      this.#editor.blame(message.fault);
    } else if (message.kind === "tried") {
      this.#hasNewTable = true;
    }
    if (message.kind === "failed") {
      const why = inWords(message, this.#stage);
      this.#hasFailed = !this.#isReady;
      if (this.#hasFailed) this.#editor.show(`${why} ${this.#say("again")}`, true);
      else this.#stop(why);
    }
  }

  /** @param {import("../types.js").Report & {playing: unknown}} report */
  #report(report) {
    this.#playing = JSON.stringify(report.playing);
    this.#answered();
    if (this.#hasNewTable) {
      // It has never heard what was sent to the table before it, and never will.
      [this.#hasNewTable, this.#passedOver] = [false, this.#number];
      this.#lastMessage = "";
      this.#editor.show(this.#say("playing"));
    }
    this.#listener.report({ ...report, done: Math.max(report.done, this.#passedOver) });
    this.#blameAnyFault(report.view.message);
  }

  /** A fault during play ends with the line that it came from. Each is shown once. @param {string} message */
  #blameAnyFault(message) {
    const [, text, line] = /^(.*?)(?: Mend the hook\.)? See \w+\.py, line (\d+)\./s.exec(message) ?? [];
    if (line && message !== this.#lastMessage) this.#editor.blame({ text, line: Number(line) });
    this.#lastMessage = message;
  }

  #answered() {
    this.#owes = false;
    clearTimeout(this.#slow);
  }

  #readLink() {
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (code === null) return;
    this.#editor.replace(code, true);
    this.#editor.show(this.#say("fromALink"), true);
  }

  async #share() {
    const address = `${location.href.split("#")[0]}#${new URLSearchParams({ code: this.#editor.code })}`;
    try {
      await navigator.clipboard.writeText(address);
      this.#editor.show(this.#say("linkCopied"));
    } catch {
      history.replaceState(null, "", address);
      this.#editor.show(this.#say("linkInAddress"));
    }
  }
}
