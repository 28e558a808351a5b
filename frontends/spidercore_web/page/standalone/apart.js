/**
 * Workers for code that may have come from a stranger's link.
 *
 * A worker that is made from a `data:` address has an origin of its own, so it cannot reach what the site has stored.
 * Nor can it fetch the site's files, so the page fetches them and hands them over.
 */

import { SITE, download } from "./download.js";
import { SCRIPTS, fetchPython } from "./python.js";

// Each comes after those that it imports.
const MODULES = ["download.js", "printer.js", "storage.js", "python.js", "table-worker.js", "job-worker.js"];

/** @type {Promise<Record<string, Blob>> | null} */
let fetched = null;

/**
 * @param {string} entry One of the `MODULES`.
 * @param {(share: number) => void} [progress]
 */
export function workerApart(entry, progress) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(`(${begin})()`)}`, { type: "module" });
  (fetched ??= fetchAll(progress)).then(
    (files) => worker.postMessage({ handedOver: { site: SITE.href, files }, modules: MODULES, entry }),
    (error) => {
      fetched = null;
      worker.dispatchEvent(new ErrorEvent("error", { message: String(error), error }));
    },
  );
  return worker;
}

/** @param {(share: number) => void} [progress] */
async function fetchAll(progress) {
  const names = ["site.json", ...SCRIPTS, ...MODULES.map((name) => `standalone/${name}`)];
  const others = Promise.all(names.map(async (name) => [name, await download(name)]));
  const [{ files }, entries] = await Promise.all([fetchPython(progress), others]);
  return { ...files, ...Object.fromEntries(entries) };
}

/** The worker's first code. It is sent as text, so it can use nothing from outside itself. */
function begin() {
  // Older versions of Chrome give such a worker the page's origin, so the ways to stored data are removed as well.
  for (let scope = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of ["indexedDB", "caches", "Worker", "BroadcastChannel"]) Reflect.deleteProperty(scope, name);
  }
  /** @type {unknown[]} */
  const early = [];
  /** @param {MessageEvent} event */
  async function hear({ data }) {
    if (!data?.handedOver) return void early.push(data);
    Object.assign(globalThis, { handedOver: data.handedOver });
    /** @type {Record<string, string>} */
    const addresses = {};
    for (const name of data.modules) {
      /** @type {string} */
      const text = await data.handedOver.files[`standalone/${name}`].text();
      const linked = text.replace(/ from "\.\/([\w-]+\.js)";/g, (_, other) => ` from "${addresses[other]}";`);
      addresses[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    }
    await import(addresses[data.entry]);
    removeEventListener("message", listener);
    for (const message of early) dispatchEvent(new MessageEvent("message", { data: message }));
  }
  /** @param {MessageEvent} event */
  function listener(event) {
    event.stopImmediatePropagation();
    hear(event).catch(reportError);
  }
  addEventListener("message", listener);
}
