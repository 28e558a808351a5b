/** The worker that holds the table. A view goes to the page only when all that led to it is stored. */

/** @import {PyodideAPI} from "pyodide" */
/** @import {FromTable, ToTable} from "./messages.js" */

import { startPython } from "./python.js";
import { Storage, Taken } from "./storage.js";

const STORE = "/data/spider.db";

/** @type {PyodideAPI} */
let python;
/** A `Standalone`, of `in_browser.py`. @type {any} */
let table;
/** @type {Storage | null} */
let storage = null;
let isStoring = true;
let timer = 0;
let turn = Promise.resolve();

/** @param {FromTable} message */
function tell(message) {
  postMessage(message);
}

/** Messages are handled one at a time, each to its end. @param {ToTable} message */
function take(message) {
  turn = turn.then(() => handle(message)).catch(stop);
}

/** @param {ToTable} message */
async function handle(message) {
  if (message.kind === "start") await start(message.languages);
  if (message.kind === "open") await open(message.name);
  if (message.kind === "obey") table.obey(message.text);
  if (message.kind === "answer") table.workers.deliver(message.number, message.reply);
  if (message.kind === "try") tell({ kind: "tried", fault: JSON.parse(table.try_rule(message.file, message.code)) });
  await report();
}

/** @param {string} languages */
async function start(languages) {
  ({ python } = await startPython(
    (text) => tell({ kind: "print", text }),
    (share) => tell({ kind: "progress", share: 0.8 * share }),
  ));
  tell({ kind: "progress", share: 0.9 });
  table = python.pyimport("spidercore_web.in_browser").Standalone(
    languages,
    (/** @type {number} */ number, /** @type {string} */ request) => tell({ kind: "job", number, request }),
    (/** @type {number} */ number) => tell({ kind: "cancel", number }),
  );
  tell({ kind: "ready" });
}

/** @param {string} name */
async function open(name) {
  python.FS.mkdirTree("/data");
  try {
    storage = await Storage.open(name);
    const file = await storage.take();
    if (file.length) python.FS.writeFile(STORE, file);
  } catch {
    storage = null;
  }
  table.open(STORE);
  if (!storage) setTimeout(() => tell({ kind: "notStored" }));
}

async function report() {
  clearTimeout(timer);
  const text = table.report();
  if (!text) return;
  let failed = false;
  try {
    await storage?.keep(python.FS.readFile(STORE));
  } catch (error) {
    if (error instanceof Taken) throw error;
    failed = true; // The disk may be full. The next report tries again, with all that is still to store.
  }
  tell({ kind: "report", text });
  if (failed && isStoring) tell({ kind: "notStored" });
  isStoring = !failed;
  if (table.due !== undefined) timer = setTimeout(() => take({ kind: "look" }), 1000 * table.due + 5);
}

/** @param {unknown} error */
function stop(error) {
  tell(error instanceof Taken ? { kind: "taken" } : { kind: "failed", text: String(error) });
  close();
}

addEventListener("message", (event) => take(event.data));
