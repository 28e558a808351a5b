/** What is drawn round the cards: a button for each place, the cursor, the targets and the hint. */

/** @import {Board} from "./board.js" */
/** @import {Cards, Pile, View} from "./types.js" */

import { byId, isStale, make } from "./dom.js";
import { mayMove } from "./look.js";
import { describePile } from "./speech.js";

/**
 * @param {View} view
 * @param {Board} board
 */
export function drawPlaces(view, board) {
  const holder = byId("places");
  const piles = [...view.piles, ...view.columns];
  const hadFocus = holder.contains(document.activeElement);
  if (
    isStale(
      holder,
      piles.map((pile) => pile.place),
    )
  )
    holder.replaceChildren(...piles.map(button));
  const buttons = [...holder.querySelectorAll("button")];
  piles.forEach((pile, index) => drawPlace(buttons[index], pile, view, board));
  mark(board, "pointed", view.cursor);
  mark(board, "held", view.held);
  mark(board, "hinted", view.hint?.cards);
  drawArrow(view, board);

  // Tab reaches one place, and the table's own keys go from there.
  const atCursor = buttons.find((each) => each.dataset.place === view.cursor?.place);
  const current = atCursor ?? buttons.find((each) => each.tabIndex === 0) ?? buttons[view.piles.length];
  for (const each of buttons) each.tabIndex = each === current ? 0 : -1;
  const cursorMoved = isStale(byId("felt"), view.cursor) && atCursor;
  if (!view.dialog && (cursorMoved || (hadFocus && !holder.contains(document.activeElement)))) {
    current.focus({ preventScroll: true });
    bringIntoView(view, board.elementsOf(view.cursor).at(-1) ?? current);
  }
}

/** @param {Pile} pile */
function button(pile) {
  return make("button", { class: "place", "data-place": pile.place, tabindex: -1 });
}

/**
 * @param {HTMLElement} element
 * @param {Pile} pile
 * @param {View} view
 * @param {Board} board
 */
function drawPlace(element, pile, view, board) {
  const spot = board.layout.spots.get(pile.place);
  const target = view.targets.find((each) => each.place === pile.place);
  const [marked, description] = [view.marked.includes(pile.place), describePile(pile)];
  if (!spot || !isStale(element, [spot, target, marked, description, pile.space])) return;
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) element.style[side] = `${spot[side]}px`;
  element.style.setProperty("--top", `${(spot.tops.at(-1) ?? spot.top) - spot.top}px`);
  element.ariaLabel = description;
  element.dataset.sign = pile.space || (pile.kind === "column" ? "" : pile.place.toUpperCase());
  element.classList.toggle("target", Boolean(target));
  element.classList.toggle("marked", marked);
  element.dataset.cost = target && target.cost > 1 ? target.label : "";
  const heaped = pile.kind !== "column" && pile.cards.length > 1;
  element.replaceChildren(heaped ? make("span", { class: "count" }, String(pile.cards.length)) : "");
}

/**
 * @param {Board} board
 * @param {string} name
 * @param {Cards | null | undefined} cards
 */
function mark(board, name, cards) {
  const elements = board.elementsOf(cards);
  for (const element of byId("cards").querySelectorAll(`.${name}`)) {
    if (!elements.some((each) => each === element)) element.classList.remove(name);
  }
  for (const element of elements) element.classList.add(name);
}

/**
 * A curve from the hint's cards, under the columns, up to where they go.
 * @param {View} view
 * @param {Board} board
 */
function drawArrow(view, board) {
  const { spots, cardWidth, cardHeight, height } = board.layout;
  const [from, to] = [view.hint?.cards?.place, view.hint?.target].map((place) => {
    const spot = spots.get(place ?? "");
    return spot && { x: spot.left + cardWidth / 2, y: (spot.tops.at(-1) ?? spot.top) + cardHeight * 0.9 };
  });
  let outline = "";
  if (from && to) {
    const low = Math.min(Math.max(from.y, to.y) + cardWidth * 1.2, height + cardWidth * 0.1);
    const barb = Math.max(5, cardWidth * 0.1);
    outline = `M${from.x} ${from.y}C${from.x} ${low} ${to.x} ${low} ${to.x} ${to.y}`;
    outline += `m${-barb} ${barb}l${barb} ${-barb}l${barb} ${barb}`;
  }
  if (!isStale(byId("arrow"), [outline, view.hint?.cards])) return;
  byId("arrow").firstElementChild?.setAttribute("d", outline);
  bringIntoView(view, board.elementsOf(view.hint?.cards)[0]);
}

/**
 * @param {View} view
 * @param {HTMLElement | undefined} element
 */
function bringIntoView(view, element) {
  if (!byId("felt").classList.contains("scrolls")) return;
  const behavior = mayMove(view.settings) ? "smooth" : "instant";
  element?.scrollIntoView({ block: "nearest", inline: "center", behavior });
}
