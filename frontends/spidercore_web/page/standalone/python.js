/** Starting Python in a worker, with spidercore in it. */

/** @import {PyodideAPI} from "pyodide" */

import { HANDED_OVER, SITE, Trouble, download } from "./download.js";

const [ARCHIVE, LIBRARY] = ["/python.zip", "/spidercore"];
const [OURS, STANDARD] = ["python.zip", "pyodide/python_stdlib.zip"];
const [MACHINE, LOCK] = ["pyodide/pyodide.asm.wasm", "pyodide/pyodide-lock.json"];

export const SCRIPTS = ["pyodide/pyodide.js", "pyodide/pyodide.asm.js"];

/**
 * Pyodide never answers if one of its files fails it. So they are fetched and checked here, and then handed over.
 * @param {(share: number) => void} [progress] It hears what share of the large files has arrived.
 */
export async function fetchPython(progress) {
  /** @type {{spidercore: string, files: Record<string, number>}} */
  const { spidercore: version, files: sizes } = JSON.parse(await (await download("site.json")).text());
  // This is the service worker's cache, which goes when a new version comes.
  const cache = await globalThis.caches?.open(`spidercore ${SITE} ${version}`).catch(() => undefined);
  const names = [OURS, STANDARD, MACHINE, LOCK];
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let [arrived, hasBytecode] = [0, false];

  /** @param {string} name */
  async function get(name) {
    const compiled = await cache?.match(compiledName(name));
    hasBytecode ||= Boolean(compiled);
    return compiled?.blob() ?? download(name, sizes[name], (bytes) => progress?.((arrived += bytes) / total));
  }

  const blobs = await Promise.all(names.map(get));
  return { files: Object.fromEntries(names.map((name, index) => [name, blobs[index]])), cache, hasBytecode };
}

/**
 * @param {(text: string) => void} print Where Python's output goes.
 * @param {(share: number) => void} [progress]
 */
export async function startPython(print, progress) {
  const [{ files, cache, hasBytecode }, [{ loadPyodide }, machine]] = await Promise.all([
    fetchPython(progress),
    Promise.all(SCRIPTS.map(script)),
  ]);
  /** @type {PyodideAPI} */
  const python = await withFiles(files, () =>
    loadPyodide({
      indexURL: new URL("pyodide/", SITE).href,
      createPyodideModule: machine.default,
      stdout: print,
      stderr: print,
    }),
  );
  python.FS.writeFile(ARCHIVE, new Uint8Array(await files[OURS].arrayBuffer()));
  python.runPython(`
import sys, zipfile
zipfile.ZipFile("${ARCHIVE}").extractall("${LIBRARY}")
sys.path.insert(0, "${LIBRARY}")
`);
  return { python, keepBytecode: async () => cache && !hasBytecode && keepBytecode(python, cache) };
}

/** @param {string} name */
function script(name) {
  const handed = HANDED_OVER && new Blob([HANDED_OVER.files[name]], { type: "text/javascript" });
  return import(handed ? URL.createObjectURL(handed) : new URL(name, SITE).href).catch(() =>
    Promise.reject(new Trouble("script", name)),
  );
}

/**
 * Start something whose requests are answered from these files, whatever type the host gave them.
 * @template T
 * @param {Record<string, Blob>} files
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
function withFiles(files, start) {
  const [plainFetch, plainInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  /** @type {Promise<T>} */
  const started = new Promise((resolve, reject) => {
    const headers = { "Content-Type": "application/wasm" };
    globalThis.fetch = async (address) => new Response(files[String(address).slice(SITE.href.length)], { headers });
    WebAssembly.instantiateStreaming = (...parts) => {
      const instance = plainInstantiate(...parts);
      instance.catch(reject);
      return instance;
    };
    start().then(resolve, reject);
  });
  return started.finally(() => ([globalThis.fetch, WebAssembly.instantiateStreaming] = [plainFetch, plainInstantiate]));
}

/** What an archive of modules is called in the browser's cache, once it holds bytecode. @param {string} name */
function compiledName(name) {
  return new URL(`compiled/${name}`, SITE);
}

/**
 * @param {PyodideAPI} python
 * @param {Cache} cache
 */
async function keepBytecode(python, cache) {
  const { with_bytecode: withBytecode } = python.pyimport("spidercore_web.bytecode");
  const standard = python.runPython("next(path for path in sys.path if path.endswith('.zip'))");
  const archives = { [OURS]: withBytecode(ARCHIVE, LIBRARY), [STANDARD]: withBytecode(standard) };
  for (const [name, bytes] of Object.entries(archives)) {
    // A full disk costs only the speed.
    await cache.put(compiledName(name), new Response(bytes.toJs())).catch(() => {});
    bytes.destroy();
  }
}
