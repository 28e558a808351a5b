/** What is drawn round the cards: a button for each place, the cursor, the targets and the hint. */

/** @import {Board} from "./board.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Cards, Pile, View} from "./types.js" */

import { setBox } from "./board.js";
import { isStale, make } from "./dom.js";
import { describePile } from "./speech.js";

/**
 * @param {Stage} stage
 * @param {View} view
 * @param {Board} board
 */
export function drawPlaces(stage, view, board) {
  const holder = stage.byId("places");
  const piles = [...view.piles, ...view.columns];
  const hadFocus = holder.contains(stage.root.activeElement);
  if (
    isStale(
      holder,
      piles.map((pile) => pile.place),
    )
  )
    holder.replaceChildren(...piles.map(button));
  const buttons = [...holder.querySelectorAll("button")];
  piles.forEach((pile, index) => drawPlace(stage, buttons[index], pile, view, board));
  mark(stage, board, "pointed", view.cursor);
  mark(stage, board, "held", view.held);
  mark(stage, board, "hinted", view.hint?.cards);
  drawArrow(stage, view, board);

  // Tab reaches one place, and the table's own keys go from there.
  const atCursor = buttons.find((each) => each.dataset.place === view.cursor?.place);
  const current = atCursor ?? buttons.find((each) => each.tabIndex === 0) ?? buttons[view.piles.length];
  for (const each of buttons) each.tabIndex = each === current ? 0 : -1;
  const cursorMoved = isStale(stage.byId("felt"), view.cursor) && atCursor;
  const lostFocus = hadFocus && !holder.contains(stage.root.activeElement);
  if (!view.dialog && ((cursorMoved && stage.hasFocus) || lostFocus)) current.focus({ preventScroll: true });
}

/** @param {Pile} pile */
function button(pile) {
  return make("button", { class: "place", "data-place": pile.place, tabindex: -1 });
}

/**
 * @param {Stage} stage
 * @param {HTMLElement} element
 * @param {Pile} pile
 * @param {View} view
 * @param {Board} board
 */
function drawPlace(stage, element, pile, view, board) {
  const spot = board.layout.spots.get(pile.place);
  const target = view.targets.find((each) => each.place === pile.place);
  const [marked, description] = [view.marked.includes(pile.place), describePile(stage, pile)];
  if (!spot || !isStale(element, [spot, target, marked, description, pile.space, board.opened])) return;
  setBox(element, spot);
  element.style.setProperty("--top", `${(spot.cards.at(-1) ?? spot).top - spot.top}px`);
  element.ariaLabel = description;
  element.dataset.sign = pile.space || (pile.kind === "column" ? ownLabel(pile) : pile.place.toUpperCase());
  element.classList.toggle("target", Boolean(target));
  element.classList.toggle("marked", marked);
  // In a shape such as a pyramid, a place that is empty must not lie in the way of the cards behind it.
  element.hidden = pile.spot?.outlined === false && !pile.cards.length;
  element.dataset.cost = target && target.cost > 1 ? target.label : "";
  const heaped = pile.kind !== "column" && pile.cards.length > 1;
  element.replaceChildren(heaped ? make("span", { class: "count" }, String(pile.cards.length)) : "");
  if (spot.squeezed && board.opened !== pile.place) element.append(make("span", { class: "opener" }));
}

/** The name that the layout gives a column, if it has more than its number. @param {Pile} column */
function ownLabel(column) {
  return column.label === column.place ? "" : column.label;
}

/**
 * @param {Stage} stage
 * @param {Board} board
 * @param {string} name
 * @param {Cards | null | undefined} cards
 */
function mark(stage, board, name, cards) {
  const elements = board.elementsOf(cards);
  for (const element of stage.byId("cards").querySelectorAll(`.${name}`)) {
    if (!elements.some((each) => each === element)) element.classList.remove(name);
  }
  for (const element of elements) element.classList.add(name);
}

/**
 * A curve from the hint's cards, under the columns, up to where they go.
 * @param {Stage} stage
 * @param {View} view
 * @param {Board} board
 */
function drawArrow(stage, view, board) {
  const [{ spots, cardWidth, cardHeight }, height] = [board.layout, stage.byId("felt").clientHeight];
  const [from, to] = [view.hint?.cards?.place, view.hint?.target].map((place) => {
    const spot = spots.get(place ?? "");
    const top = spot?.cards.at(-1) ?? spot;
    return top && { x: top.left + cardWidth / 2, y: top.top + cardHeight * 0.9 };
  });
  let outline = "";
  if (from && to) {
    const low = Math.min(Math.max(from.y, to.y) + cardWidth * 1.2, height + cardWidth * 0.1);
    const barb = Math.max(5, cardWidth * 0.1);
    outline = `M${from.x} ${from.y}C${from.x} ${low} ${to.x} ${low} ${to.x} ${to.y}`;
    outline += `m${-barb} ${barb}l${barb} ${-barb}l${barb} ${barb}`;
  }
  if (isStale(stage.byId("arrow"), outline)) stage.byId("arrow").firstElementChild?.setAttribute("d", outline);
}
