/** The cards on the table. A card keeps its element from one view to the next, so that it glides to its place. */

/** @import {Box, Corner} from "./geometry.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Cards, Pile, View} from "./types.js" */

import { isStale } from "./dom.js";
import { roomyStrip } from "./fan.js";
import { layOut } from "./geometry.js";
import { isFaceDown, mayMove, showCard } from "./look.js";

// Cards on their way somewhere pass over those at rest, for as long as this.
const GLIDE_MILLISECONDS = 220;
const IN_FLIGHT = 10000;
// A finger cannot aim at a card of which fewer pixels show.
const SLIVER = 12;

export class Board {
  /** The elements of each place's cards, from the covered end. @type {Map<string, HTMLElement[]>} */
  #cards = new Map();
  /** @type {Pile[]} */
  #piles = [];
  #showing = -1;
  #stock = 0;
  #runs = 0;
  #stage;
  /** The column that is opened out over the others. @type {string | null} */
  opened = null;
  layout = layOut({ width: 0, height: 0 }, { columns: [], piles: [] }, false, null);

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /**
   * @param {View} view
   * @returns {boolean} Whether the cards are others, or the table another size.
   */
  draw(view) {
    const [board, felt, holder, panel] = ["board", "felt", "cards", "opened"].map((id) => this.#stage.byId(id));
    const room = { width: board.clientWidth, height: board.clientHeight };
    const resized = isStale(board, [room, view.settings.large_print]);
    const changed = isStale(holder, [view.showing, view.columns, view.piles]) || resized;
    if (changed || view.dialog) this.opened = null;
    if (!isStale(panel, this.opened) && !changed) return false;
    const layout = (this.layout = layOut(room, view, view.settings.large_print, this.opened));
    felt.style.setProperty("--width", `${layout.cardWidth}px`);
    felt.classList.toggle("large", layout.large);
    panel.hidden = !layout.opened;
    if (layout.opened) setBox(panel, layout.opened);
    this.#placeTheStock(layout.stock);
    const glides = mayMove(view.settings) && !resized && view.showing === this.#showing;
    holder.classList.toggle("settled", !glides);
    this.#piles = [...view.piles, ...view.columns];
    const travellers = this.#assignElements(view, glides);
    holder.getBoundingClientRect(); // The browser must see where new cards start, or they would not glide.
    for (const pile of this.#piles) this.#arrange(pile, glides ? travellers : new Set());
    holder.getBoundingClientRect();
    holder.classList.remove("settled");
    [this.#showing, this.#stock, this.#runs] = [view.showing, view.stock, view.runs.length];
    return changed;
  }

  /** @param {Cards | null | undefined} cards */
  elementsOf(cards) {
    return cards?.count ? (this.#cards.get(cards.place) ?? []).slice(-cards.count) : [];
  }

  /**
   * The card that an element shows, with those that lie on it.
   * @param {EventTarget | null} element
   * @returns {Cards | null}
   */
  cardsAt(element) {
    for (const [place, elements] of this.#cards) {
      const index = elements.findIndex((each) => each === element);
      if (index >= 0) return { place, count: elements.length - index };
    }
    return null;
  }

  /**
   * Draw cards from this corner down, over all the others.
   * @param {Cards} cards
   * @param {Corner} corner
   */
  carry(cards, { left, top }) {
    const strip = Math.floor(roomyStrip(this.layout.cardWidth, this.layout.large) * (cards.count > 6 ? 0.7 : 1));
    this.elementsOf(cards).forEach((element, index) => {
      element.classList.add("carried");
      delete element.dataset.side;
      element.style.zIndex = String(IN_FLIGHT + index);
      element.style.setProperty("--showing", `${strip}px`);
      moveTo(element, left, top + index * strip);
    });
  }

  /** @param {string} place */
  putBack(place) {
    const pile = this.#piles.find((each) => each.place === place);
    if (pile) this.#arrange(pile, new Set());
  }

  /**
   * Give each card an element: the one that it had, or one that has left another place, or a new one.
   * @param {View} view
   * @param {boolean} glides
   * @returns {Set<HTMLElement>} Those that have changed place.
   */
  #assignElements(view, glides) {
    const piles = this.#piles;
    const loose = [];
    for (const [place, elements] of this.#cards) {
      const cards = piles.find((pile) => pile.place === place)?.cards ?? [];
      const firstGone = elements.findIndex((element, index) => !mayShow(element, cards[index]));
      if (firstGone >= 0) loose.push(...elements.splice(firstGone));
    }
    const travellers = new Set();
    const [from, to] = [view.stock < this.#stock ? "stock" : "runs", view.runs.length > this.#runs ? "runs" : "stock"];
    const [start, end] = [this.#cornerOf(from), this.#cornerOf(to)];
    for (const pile of piles) {
      const elements = this.#cards.get(pile.place) ?? [];
      for (const card of pile.cards.slice(elements.length)) {
        const index = loose.findIndex((element) => element.dataset.card === card);
        const element = index >= 0 ? loose.splice(index, 1)[0] : this.#stage.byId("cards").appendChild(showCard(card));
        if (index < 0) moveTo(element, ...start);
        elements.push(element);
        travellers.add(element);
      }
      this.#cards.set(pile.place, elements);
    }
    for (const element of loose) {
      element.classList.remove("carried", "pressed", "held");
      delete element.dataset.place;
      element.inert = true;
      moveTo(element, ...end);
      if (glides) setTimeout(() => element.remove(), GLIDE_MILLISECONDS);
      else element.remove();
    }
    return travellers;
  }

  /**
   * @param {Pile} pile
   * @param {Set<HTMLElement>} travellers
   */
  #arrange(pile, travellers) {
    const spot = this.layout.spots.get(pile.place);
    if (!spot) return;
    this.#cards.get(pile.place)?.forEach((element, index) => {
      const card = pile.cards[index];
      const [{ left, top }, next] = spot.cards.slice(index);
      const showing = next?.left === left ? next.top - top : 0;
      showCard(card, element);
      element.dataset.place = pile.place;
      element.dataset.mark = pile.marks[index];
      element.dataset.count = String(pile.cards.length - index);
      element.classList.remove("carried", "pressed");
      element.classList.toggle("blocked", !isFaceDown(card) && pile.cards.length - index > pile.liftable);
      element.classList.toggle("buried", isFaceDown(card) || pile.cards.length - index > pile.carriable);
      element.classList.toggle("sliver", showing > 0 && showing < SLIVER);
      element.classList.toggle("covered", !isFaceDown(card) && showing > 0);
      const beside = next && pile.spot?.reach && !isFaceDown(card) ? next.left - left : 0;
      if (beside) element.dataset.side = beside > 0 ? "left" : "right";
      else delete element.dataset.side;
      element.style.setProperty("--showing", `${showing || Math.abs(beside)}px`);
      element.style.zIndex = String((spot.beneath ?? 0) + index + 1 + (travellers.has(element) ? IN_FLIGHT : 0));
      element.classList.toggle("flying", travellers.has(element) || element.matches(".flying"));
      moveTo(element, left, top);
      if (travellers.has(element)) setTimeout(() => land(element), GLIDE_MILLISECONDS);
    });
  }

  /**
   * The stock is in the tray, unless the game has a spot for it on the table.
   * @param {Box | undefined} box
   */
  #placeTheStock(box) {
    const [stock, holder] = [this.#stage.byId("stock"), this.#stage.byId(box ? "felt" : "tray")];
    if (stock.parentElement !== holder) holder.append(stock);
    Object.assign(stock.style, { left: box ? `${box.left}px` : "", top: box ? `${box.top}px` : "" });
  }

  /**
   * Where something in the tray is, as seen from the table.
   * @param {string} id
   * @returns {[number, number]}
   */
  #cornerOf(id) {
    const [box, felt] = [id, "felt"].map((each) => this.#stage.byId(each).getBoundingClientRect());
    return [box.left - felt.left, box.top - felt.top];
  }
}

/**
 * @param {HTMLElement} element
 * @param {Box} box
 */
export function setBox(element, box) {
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) element.style[side] = `${box[side]}px`;
}

/**
 * A card that has only been turned, either way, or named, is still the same card.
 * @param {HTMLElement} element
 * @param {string | undefined} card
 */
function mayShow(element, card) {
  const shown = element.dataset.card ?? "";
  return card !== undefined && (card === shown || card.includes("?") || shown.includes("?"));
}

/**
 * @param {HTMLElement} element
 * @param {number} left
 * @param {number} top
 */
function moveTo(element, left, top) {
  element.style.transform = `translate(${left}px, ${top}px)`;
}

/** @param {HTMLElement} element */
function land(element) {
  element.classList.remove("flying");
  if (!element.classList.contains("carried")) element.style.zIndex = String(Number(element.style.zIndex) % IN_FLIGHT);
}
