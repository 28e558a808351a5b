/** Starting Python in a worker, with spidercore in it. */

/** @import {PyodideAPI} from "pyodide" */

const SITE = new URL("..", import.meta.url);
const LIBRARY = "/spidercore";

/** @typedef {{path: string, code: string}} Source A plugin file from the playground. */

/**
 * @param {(text: string) => void} print Where Python's output goes.
 * @returns {Promise<PyodideAPI>}
 */
export async function startPython(print) {
  const archive = fetch(new URL("python.zip", SITE)).then((response) => {
    if (!response.ok) throw new Error(`python.zip is missing (${response.status}).`);
    return response.arrayBuffer();
  });
  const [{ loadPyodide }, machine] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(`pyodide/${name}`, SITE).href)),
  );
  const indexURL = new URL("pyodide/", SITE).href;
  /** @type {PyodideAPI} */
  const python = await loadPyodide({ indexURL, createPyodideModule: machine.default, stdout: print, stderr: print });
  python.FS.writeFile("/python.zip", new Uint8Array(await archive));
  python.runPython(`
import sys, zipfile
zipfile.ZipFile("/python.zip").extractall("${LIBRARY}")
sys.path.insert(0, "${LIBRARY}")
`);
  return python;
}

/**
 * Report what share of the site's large files has arrived, whoever in this worker fetches them.
 * @param {(share: number) => void} progress
 */
export async function watchDownloads(progress) {
  /** @type {{files: Record<string, number>}} */
  const { files } = await (await fetch(new URL("site.json", SITE))).json();
  const total = Object.entries(files).reduce((sum, [name, size]) => sum + (/\.(wasm|zip)$/.test(name) ? size : 0), 0);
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
 * @param {Source} source
 */
export function writeSource(python, { path, code }) {
  python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  python.FS.writeFile(path, code);
}
