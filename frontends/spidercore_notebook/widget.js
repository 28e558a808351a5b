/** The notebook's side of `widget.py`: a `<spider-table>` whose connection is the kernel's messages. */

/** @import {Listener} from "../spidercore_web/page/types.js" */

/** `widget.py` fills in the element's modules, since a notebook has nowhere to serve them from. */
const MODULES = JSON.parse("__MODULES__");
/** @type {Map<string, string>} */
const addresses = new Map();

/**
 * @param {string} name
 * @returns {string}
 */
function addressOf(name) {
  if (!addresses.has(name)) {
    /** @type {string} */
    const source = MODULES[name];
    const linked = source.replace(
      /^(import [^;]* from )"\.\/(.*)"/gm,
      (_, start, other) => `${start}"${addressOf(other)}"`,
    );
    addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  return addresses.get(name) ?? "";
}

/**
 * @param {any} model
 * @param {HTMLElement} table
 * @param {Listener} listener
 */
function lineToTheKernel(model, table, listener) {
  const page = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let timer = 0;
  /** @param {{page?: string, report?: string, due: number | null, height?: number}} message */
  function hear(message) {
    if (message.page && message.page !== page) return;
    clearTimeout(timer);
    if (message.due !== null) timer = setTimeout(() => model.send({ page }), 1000 * message.due + 5);
    if (message.height) table.style.height = `${message.height}px`;
    if (message.report) listener.report(JSON.parse(message.report));
  }
  model.on("msg:custom", hear);
  return {
    send: (/** @type {number} */ _number, /** @type {string} */ text) => model.send({ page, text }),
    close() {
      clearTimeout(timer);
      model.off("msg:custom", hear);
    },
  };
}

/** @param {{model: any, el: HTMLElement}} view */
async function render({ model, el }) {
  if (!customElements.get("spider-table")) await import(addressOf("spider-table.js"));
  const table = document.createElement("spider-table");
  const connect = (/** @type {Listener} */ listener) => lineToTheKernel(model, table, listener);
  Object.assign(table, { shell: { connect } }).style.height = "480px";
  // Or JupyterLab would take D, A and the digits for its own commands.
  table.dataset.lmSuppressShortcuts = "true";
  el.append(table);
  return () => table.remove();
}

export default { render };
