/** Where the page starts: it chooses its line to a table, and follows the link that opened it. */

/** @import {Ask} from "./types.js" */

import { App } from "./app.js";
import { SocketLine } from "./socket-line.js";

const link = new URLSearchParams(location.search);

/**
 * Start the game that the address names, and take it out of the address so that a reload goes on with it.
 * @param {Ask} ask
 */
function followLink(ask) {
  const [variant, rules, deal] = [link.get("variant"), link.getAll("rule"), link.get("deal")];
  if (variant === null && deal === null && !rules.length) return;
  ask("new", { variant, rules: rules.length ? rules : null, deal });
  history.replaceState(null, "", location.pathname);
}

if (document.querySelector("meta[name=table][content=server]")) {
  new App((listener) => new SocketLine(listener), followLink);
} else if (link.has("playground")) {
  (await import("./standalone/playground.js")).openPlayground();
} else {
  (await import("./standalone/site.js")).openSite(followLink);
}
