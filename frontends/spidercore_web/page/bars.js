/** All round the table: the commands, the counters, the finished runs, the message and the stock. */

/** @import {Ask, View} from "./types.js" */

import { byId, isStale, make, setText } from "./dom.js";
import { icon, look, say, showCard } from "./look.js";

const COMMANDS = [
  "menu",
  "new",
  "variants",
  "calendar",
  "restart",
  "undo",
  "redo",
  "hint",
  "coach",
  "follow",
  "preview",
];
// While a hint is on show, these take the place of the coach's menu.
const FOR_A_HINT = ["follow", "preview"];
const MOST_DEALS_DRAWN = 10;

/** @param {Ask} ask */
export function buildBars(ask) {
  for (const name of COMMANDS) {
    byId("commands").append(make("button", { "data-command": name }, icon(name), make("span", { class: "label" })));
  }
  byId("stock").dataset.command = "deal";
  byId("actions").dataset.command = "actions";
  for (const button of commandButtons()) {
    button.onclick = (event) => {
      // After a click, Space and Enter go on meaning what they do on the table.
      if (event.detail) button.blur();
      ask("choose", { button: button.dataset.command });
    };
  }
}

/** @param {View} view */
export function drawBars(view) {
  const title = `${view.title} · ${view.subtitle}`;
  if (document.title !== title) document.title = title;
  setText(byId("title"), view.title);
  setText(byId("subtitle"), title);
  byId("board").ariaLabel = say("table");
  byId("commands").ariaLabel = say("commands");
  drawCommands(view);
  if (isStale(byId("counters"), view.counters)) {
    const counters = view.counters.map(({ name, label, value }) =>
      make("div", { "data-counter": name }, make("dt", {}, label), make("dd", {}, value)),
    );
    byId("counters").replaceChildren(...counters);
  }
  drawStack(
    "runs",
    view.runs.map((run) => run[0]),
    say("runs", { count: view.runs.length }),
  );
  const deals = Array(Math.min(view.deals_left, view.stock_spot ? 1 : MOST_DEALS_DRAWN)).fill("<??>");
  const action = view.deals_left ? undefined : view.actions.find((each) => each.place === "stock");
  drawStack("stock", deals, action?.label ?? say("stock", { count: view.stock }));
  byId("stock").classList.toggle("has-action", Boolean(action));
  byId("stock").dataset.deals =
    view.deals_left > (view.stock_spot ? 1 : MOST_DEALS_DRAWN) ? String(view.deals_left) : "";
  byId("stock").classList.toggle("hinted", view.hint?.moves[0] === "deal");
}

/**
 * @param {string} text
 * @param {boolean} serious
 */
export function drawMessage(text, serious) {
  const inDialog = byId("dialog").hasAttribute("open");
  setText(byId(inDialog ? "message" : "dialog-message"), "");
  const element = byId(inDialog ? "dialog-message" : "message");
  setText(element, text);
  element.classList.toggle("serious", serious);
}

function commandButtons() {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-command]"));
}

/** @param {View} view */
function drawCommands(view) {
  for (const button of commandButtons()) {
    const name = button.dataset.command ?? "";
    const offer = view.commands.find((each) => each.name === name);
    const hidden = !offer || (view.hint ? name === "coach" : FOR_A_HINT.includes(name));
    if (name === "deal" || !isStale(button, [offer, hidden])) continue;
    button.hidden = hidden;
    if (!offer) continue;
    // A button that is not enabled still answers, with the reason.
    button.ariaDisabled = String(!offer.enabled);
    button.title = button.ariaLabel = offer.label;
    setText(name in look.icons ? button.children[1] : button, offer.label);
  }
}

/**
 * @param {string} id
 * @param {string[]} cards
 * @param {string} label
 */
function drawStack(id, cards, label) {
  const element = byId(id);
  if (!isStale(element, [cards, label])) return;
  element.ariaLabel = label;
  element.replaceChildren(...cards.map((card) => make("div", { class: "stacked large" }, showCard(card))));
}
