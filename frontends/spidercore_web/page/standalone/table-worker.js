/** The worker that holds a page's tables. A view goes to the page only when all that led to it is stored. */

/** @import {PyodideAPI} from "pyodide" */
/** @import {FromWorker, ToWorker} from "./messages.js" */

import { Trouble } from "./download.js";
import { Printer } from "./printer.js";
import { startPython } from "./python.js";
import { Storage, Taken } from "./storage.js";

/** @type {PyodideAPI} */
let python;
/** The `PageTables` of `in_browser.py`. @type {any} */
let tables;
/** For each table that should be stored; `null` if the browser refuses. @type {Map<number, Storage | null>} */
const storages = new Map();
/** @type {Map<number, number>} */
const timers = new Map();
const printer = new Printer((text) => tell({ kind: "print", text }));
let turn = Promise.resolve();

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** Messages are handled one at a time, each to its end. @param {ToWorker} message */
function take(message) {
  turn = turn.then(() => handle(message)).catch(stop);
}

/** @param {ToWorker} message */
async function handle(message) {
  if (message.kind === "start") await start();
  if (message.kind === "open") await open(message.table, message.store, message.isOurPage);
  if (message.kind === "obey") tables.obey(message.table, message.text);
  if (message.kind === "look") tables.wake(message.table);
  if (message.kind === "close") await close(message.table);
  if (message.kind === "answer") tables.workers.deliver(message.number, message.reply);
  if (message.kind === "try") {
    const { table, file, code, playing, language } = message;
    const fault = JSON.parse(tables.try_rule(table, file, code, playing, language));
    printer.flush();
    tell({ kind: "tried", table, fault });
  }
  for (let table = tables.next_woken(); table !== undefined; table = tables.next_woken()) await report(table);
  printer.flush();
}

async function start() {
  ({ python } = await startPython(
    (line) => printer.print(line),
    (share) => tell({ kind: "progress", share: 0.8 * share }),
  ));
  tell({ kind: "progress", share: 0.9 });
  tables = python.pyimport("spidercore_web.in_browser").PageTables(
    (/** @type {number} */ number, /** @type {string} */ request) => tell({ kind: "job", number, request }),
    (/** @type {number} */ number) => tell({ kind: "cancel", number }),
  );
  tell({ kind: "ready" });
}

/**
 * @param {number} table
 * @param {string | null} store
 * @param {boolean} isOurPage
 */
async function open(table, store, isOurPage) {
  if (store !== null) {
    python.FS.mkdirTree(`/data/${table}`);
    try {
      const storage = new Storage(store);
      const file = await storage.take();
      if (file.length) python.FS.writeFile(fileOf(table), file);
      storages.set(table, storage);
    } catch {
      storages.set(table, null);
    }
  }
  tables.open(table, store === null ? "" : fileOf(table), isOurPage);
}

/** @param {number} table */
async function close(table) {
  clearTimeout(timers.get(table));
  tables.close(table);
  const storage = storages.get(table);
  await storage?.keep(python.FS.readFile(fileOf(table))).catch(() => {}); // Only the time played is new.
  storage?.close();
  if (storages.delete(table)) python.pyimport("shutil").rmtree(`/data/${table}`);
  timers.delete(table);
}

/** @param {number} table */
async function report(table) {
  clearTimeout(timers.get(table));
  const text = tables.report(table);
  let isLost = storages.get(table) === null;
  try {
    await storages.get(table)?.keep(python.FS.readFile(fileOf(table)));
  } catch (error) {
    if (error instanceof Taken) return close(table).then(() => tell({ kind: "taken", table }));
    isLost = true; // The disk may be full. The next report tries again, with all that is still to store.
  }
  tell({ kind: "report", table, text, isLost });
  const look = () => take({ kind: "look", table });
  if (tables.due !== undefined) timers.set(table, setTimeout(look, 1000 * tables.due + 5));
}

/** @param {number} table */
function fileOf(table) {
  return `/data/${table}/spider.db`;
}

/** @param {unknown} error */
function stop(error) {
  const cause = error instanceof Trouble ? { word: error.word, file: error.file } : {};
  tell({ kind: "failed", text: String(error), ...cause });
  self.close();
}

addEventListener("message", (event) => take(event.data));
