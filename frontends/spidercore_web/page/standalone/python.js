/** Starting Python in a worker, with spidercore in it. */

/** @import {PyodideAPI} from "pyodide" */

const SITE = new URL("..", import.meta.url);
const [ARCHIVE, LIBRARY] = ["/python.zip", "/spidercore"];
// The two archives of modules, under the names that they have in the browser's cache once they hold bytecode.
const COMPILED = ["compiled/python.zip", "compiled/python_stdlib.zip"].map((name) => new URL(name, SITE));

/**
 * @param {(text: string) => void} print Where Python's output goes.
 * @param {(share: number) => void} [progress] It hears what share of the large files has arrived.
 */
export async function startPython(print, progress) {
  /** @type {{spidercore: string, files: Record<string, number>}} */
  const { spidercore: version, files } = await (await fetchFile("site.json")).json();
  // This is the service worker's cache, which goes when a new version comes.
  const cache = await globalThis.caches?.open(`spidercore ${SITE} ${version}`).catch(() => undefined);
  const [ours, standard] = await Promise.all(COMPILED.map((address) => cache?.match(address)));
  const large = Object.keys(files).filter((name) => /\.(wasm|zip)$/.test(name));
  if (progress)
    watchDownloads(
      large.map((name) => files[name]),
      progress,
    );
  const archive = ours ?? fetchFile(`python.zip?${version}`);
  const [{ loadPyodide }, machine] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(`pyodide/${name}`, SITE).href)),
  );
  /** @type {PyodideAPI} */
  const python = await loadPyodide({
    indexURL: new URL("pyodide/", SITE).href,
    stdLibURL: standard && URL.createObjectURL(await standard.blob()),
    createPyodideModule: machine.default,
    stdout: print,
    stderr: print,
  });
  python.FS.writeFile(ARCHIVE, new Uint8Array(await (await archive).arrayBuffer()));
  python.runPython(`
import sys, zipfile
zipfile.ZipFile("${ARCHIVE}").extractall("${LIBRARY}")
sys.path.insert(0, "${LIBRARY}")
`);
  return { python, keepBytecode: async () => cache && !ours && !standard && keepBytecode(python, cache) };
}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(new URL(name, SITE));
  if (!response.ok) throw new Error(`${name} cannot be fetched (${response.status}).`);
  return response;
}

/**
 * Count the bytes of whatever this worker fetches from now on, since Pyodide fetches its own files.
 * @param {number[]} sizes
 * @param {(share: number) => void} progress
 */
function watchDownloads(sizes, progress) {
  const total = sizes.reduce((sum, size) => sum + size);
  const plainFetch = globalThis.fetch;
  let arrived = 0;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request);
    const counter = new WritableStream({ write: (chunk) => progress(Math.min(1, (arrived += chunk.length) / total)) });
    // Whoever asked for the file hears of any failure.
    response
      .clone()
      .body?.pipeTo(counter)
      .catch(() => {});
    return response;
  };
}

/**
 * @param {PyodideAPI} python
 * @param {Cache} cache
 */
async function keepBytecode(python, cache) {
  const { with_bytecode: withBytecode } = python.pyimport("spidercore_web.bytecode");
  const standard = python.runPython("next(path for path in sys.path if path.endswith('.zip'))");
  for (const [index, bytes] of [withBytecode(ARCHIVE, LIBRARY), withBytecode(standard)].entries()) {
    // A full disk costs only the speed.
    await cache.put(COMPILED[index], new Response(bytes.toJs())).catch(() => {});
    bytes.destroy();
  }
}
