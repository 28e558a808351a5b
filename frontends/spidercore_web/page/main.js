/** Our own page: one `<spider-table>` that fills it, with the title, the address and the back button round that. */

/** @import {Stage} from "./stage.js" */
/** @import {View} from "./types.js" */

import { setText } from "./dom.js";
import { SpiderTable } from "./spider-table.js";

const link = new URLSearchParams(location.search);
const source = document.querySelector("meta[name=table]")?.getAttribute("content");
const table = new SpiderTable();
/** @type {{destroy: () => void} | undefined} */
let backButton;

/**
 * @param {View} view
 * @param {Stage} stage
 */
function dressThePage(view, stage) {
  const [title, { themes, language }] = [`${view.title} · ${view.subtitle}`, stage.look.sent];
  if (document.title !== title) document.title = title;
  setText(/** @type {Element} */ (document.querySelector("h1")), view.title);
  document.documentElement.lang = language;
  document.documentElement.style.background = themes[view.settings.table].bar;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", themes[view.settings.table].bar);
  watchTheBackButton(Boolean(view.dialog));
}

/** On a phone it closes a dialog, where there is one. @param {boolean} hasADialog */
function watchTheBackButton(hasADialog) {
  if (hasADialog && !backButton && "CloseWatcher" in window) {
    backButton = Object.assign(new /** @type {any} */ (window).CloseWatcher(), {
      onclose: () => {
        backButton = undefined;
        table.do("cancel");
      },
    });
  } else if (!hasADialog) {
    backButton?.destroy();
    backButton = undefined;
  }
}

/**
 * Start the game that the address names, and take it out of the address so that a reload goes on with it.
 * If it is refused it stays there, since a newer version of the site may be on its way.
 */
function followLink() {
  const [variant, rules, deal] = [link.get("variant"), link.getAll("rule"), link.get("deal")];
  if (variant === null && deal === null && !rules.length) return;
  table.do("new", { variant, rules: rules.length ? rules : null, deal }).then(
    () => history.replaceState(null, "", location.pathname),
    () => {}, // The table shows a refusal.
  );
}

table.shell = { isOurPage: true, shown: dressThePage };
if (source !== "standalone") {
  table.setAttribute("server", ".");
  // On the player's own computer, the language is that of the system, as it is in the window.
  if (source === "server") table.lang = "";
} else if (link.has("playground")) {
  await (await import("./standalone/playground.js")).addThePlayground(table, link.get("lang"));
} else {
  const { keepOffline, fetchAfresh } = await import("./standalone/offline.js");
  table.setAttribute("store", "");
  table.shell.tryAgain = fetchAfresh;
  keepOffline(new Promise((resolve) => table.addEventListener("spider-ready", resolve)));
}
table.addEventListener("spider-ready", followLink, { once: true });
document.getElementById("fallback")?.replaceWith(table);
if (!link.has("playground")) table.focus();
