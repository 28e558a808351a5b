/** The elements of an empty table. */

import { make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

export function skeleton() {
  const frame = make(
    "div",
    { id: "frame", tabindex: -1 },
    make("div", { id: "loading" }, make("progress", { id: "progress" })),
    game(),
    make("p", { id: "speech", class: "unseen", "aria-live": "polite" }),
    make("input", { id: "file", type: "file", hidden: "" }),
    make("div", { id: "shade", hidden: "" }),
    make(
      "dialog",
      { id: "by-hand", "aria-labelledby": "by-hand-title" },
      make("h2", { id: "by-hand-title" }),
      make("textarea", { id: "by-hand-text", rows: 8, spellcheck: false, "aria-labelledby": "by-hand-title" }),
      make("button", { id: "by-hand-done", class: "default" }),
    ),
    make(
      "dialog",
      { id: "curtain", role: "alertdialog", "aria-labelledby": "curtain-text" },
      make("p", { id: "curtain-text" }),
      make("button", { id: "curtain-button", class: "default" }),
    ),
  );
  return make("div", { id: "box" }, frame);
}

function game() {
  return make(
    "div",
    { id: "game", hidden: "" },
    make("div", { id: "commands", role: "toolbar" }),
    make("dl", { id: "counters" }),
    make("div", { id: "board", role: "application" }, felt()),
    make(
      "div",
      { id: "tray" },
      make("div", { id: "runs", role: "img" }),
      make("div", { id: "notice" }, make("p", { id: "message", role: "status" }), make("p", { id: "subtitle" })),
      make("button", { id: "finish", "data-command": "finish", hidden: "" }),
      make("button", { id: "actions", "data-command": "actions", hidden: "" }),
      make("button", { id: "stock", "data-command": "deal" }),
    ),
    make(
      "dialog",
      { id: "dialog", "aria-labelledby": "dialog-title" },
      make("h2", { id: "dialog-title", tabindex: -1 }),
      make("div", { id: "panes" }),
      make("p", { id: "dialog-message", role: "status" }),
      make("div", { id: "buttons" }),
    ),
  );
}

function felt() {
  const arrow = Object.assign(document.createElementNS(SVG, "svg"), { id: "arrow" });
  arrow.setAttribute("aria-hidden", "true");
  arrow.append(document.createElementNS(SVG, "path"));
  return make(
    "div",
    { id: "felt" },
    make("div", { id: "places" }),
    make("div", { id: "opened", hidden: "" }),
    make("div", { id: "cards", "aria-hidden": true }),
    arrow,
  );
}
