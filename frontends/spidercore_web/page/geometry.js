/** Where every place and card lies, in pixels from the table's corner. All of it always fits. It needs no document. */

/** @import {Pile, Spot} from "./types.js" */

import { fan, leastRoom, openedOut, roomyStrip } from "./fan.js";

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{left: number, top: number}} Corner */

/**
 * A place. `beneath` is how many cards of other places its own lie over, and `row` is set where columns are in rows.
 * @typedef {Box & {cards: Corner[], squeezed?: boolean, beneath?: number, row?: number}} PlaceBox
 */

/**
 * `opened` is the box round a column that is opened out.
 * @typedef {{cardWidth: number, cardHeight: number, large: boolean, spots: Map<string, PlaceBox>, stock?: Box, opened?: Box}} Layout
 */

const CARD_SHAPE = 1.4;
// Rather than be narrower than this, with and without large print, the columns go into several rows.
const NARROWEST_CARD = { plain: 30, large: 44 };
const SHORTEST_ROW = 170;
// The line between two rows moves by whole steps, so that it seldom does.
const ROW_STEP = 24;
// Pips cannot be read on a card narrower than this, so it gets the large print.
const SMALL_CARD = 76;
// From one card of a fanned side pile to the next, in card widths.
const FAN_STEP = 0.55;
// How much of a card shows in a sideways fan, unless room is short, in card widths.
const SIDE_STRIP = 0.38;
// The widest that a card may be, as a share of the table's height, by the number of rows of side piles.
const WIDEST_CARD = [0.19, 0.14, 0.105, 0.08];
const OVER_ALL_AT_REST = 3000;

/**
 * @param {Size} room
 * @param {{columns: Pile[], piles: Pile[], stock_spot?: Spot | null}} table
 * @param {boolean} largePrint
 * @param {string | null} opened The column that is opened out.
 */
export function layOut(room, { columns, piles, stock_spot }, largePrint, opened) {
  const layout = columns[0]?.spot
    ? atSpots(room, [...columns, ...piles], stock_spot, largePrint)
    : inRows(room, columns, piles, largePrint);
  const pile = columns.find((each) => each.place === opened);
  if (pile) openOut(layout, room, pile);
  return layout;
}

/**
 * @param {Size} room
 * @param {Pile[]} columns
 * @param {Pile[]} piles
 * @param {boolean} largePrint
 * @returns {Layout}
 */
function inRows(room, columns, piles, largePrint) {
  const narrowest = NARROWEST_CARD[largePrint ? "large" : "plain"];
  const fitting = Math.max(1, Math.floor(room.width / (narrowest + 2)));
  const mostRows = Math.max(1, Math.floor(room.height / SHORTEST_ROW) - (piles.length ? 1 : 0));
  const columnRows = split(columns, Math.min(mostRows, Math.ceil(columns.length / fitting)));
  const pileRows = split(piles, Math.ceil(piles.length / Math.max(columnRows[0]?.length ?? 0, Math.min(16, fitting))));
  const share = room.width / Math.max(1, ...[...columnRows, ...pileRows].map((row) => row.length));
  const widest = (room.height * WIDEST_CARD[Math.min(pileRows.length, WIDEST_CARD.length - 1)]) / columnRows.length;
  const cardWidth = Math.max(
    1,
    Math.floor(Math.min(share < 50 ? share - 2 : share * 0.89, Math.max(narrowest, widest))),
  );
  const [cardHeight, margin] = [cardWidth * CARD_SHAPE, marginFor(cardWidth)];
  const [pitch, large] = [Math.min(share, cardWidth * 1.45), largePrint || cardWidth < SMALL_CARD];

  /** The left of one of some places that are centred in a row. @type {(index: number, count: number) => number} */
  const leftOf = (index, count) => Math.round((room.width - pitch * count + pitch - cardWidth) / 2 + pitch * index);

  /** @type {Map<string, PlaceBox>} */
  const spots = new Map();
  let top = margin;
  for (const row of pileRows) {
    row.forEach((pile, index) => {
      const corner = { left: leftOf(index, pileRows[0].length), top };
      spots.set(pile.place, { ...corner, width: cardWidth, height: cardHeight, cards: pile.cards.map(() => corner) });
    });
    top = Math.round(top + cardHeight + margin * (row === pileRows.at(-1) ? 2 : 1));
  }
  const needs = columnRows.map((row) => Math.max(...row.map(leastRoom)) + cardHeight + 2 * margin);
  // On an upright screen with one row, the foot of the table is kept for messages while the cards can spare it.
  const hasAFoot = room.height > room.width && needs.length === 1;
  const foot = hasAFoot ? Math.max(0, Math.min(room.height * 0.15, room.height - top - needs[0])) : 0;
  const heights = shared(room.height - top - foot, needs);
  columnRows.forEach((row, number) => {
    const isLast = number === columnRows.length - 1;
    const depth = heights[number] - cardHeight - margin * (isLast ? 1 : 2);
    const height = (isLast ? room.height - top : heights[number]) - margin;
    row.forEach((pile, index) => {
      const left = leftOf(index, columnRows[0].length);
      const { offsets, squeezed } = fan(pile, depth, cardWidth, roomyStrip(cardWidth, large));
      const cards = offsets.map((offset) => ({ left, top: top + offset }));
      spots.set(pile.place, { left, top, width: cardWidth, height, cards, squeezed, row: number });
    });
    top += heights[number];
  });
  return { cardWidth, cardHeight, large, spots };
}

/**
 * @param {Pile[]} places
 * @param {number} rows
 */
function split(places, rows) {
  const inARow = Math.ceil(places.length / rows);
  const all = Array.from({ length: rows }, (_, row) => places.slice(row * inARow, (row + 1) * inARow));
  return all.filter((row) => row.length);
}

/**
 * The rows share the height evenly, but one that needs more takes what the others can spare.
 * @param {number} height
 * @param {number[]} needs
 */
function shared(height, needs) {
  const even = height / needs.length;
  const wants = needs.map((need) => Math.ceil((need - even) / ROW_STEP) * ROW_STEP);
  const [lacking, spare] = [1, -1].map((sign) => wants.reduce((sum, want) => sum + Math.max(0, sign * want), 0));
  const moved = Math.min(lacking, spare);
  return wants.map((want) => Math.floor(even + (want && (moved * want) / (want > 0 ? lacking : spare))));
}

/**
 * The same for a game that says where its places go.
 * @param {Size} room
 * @param {Pile[]} places
 * @param {Spot | null | undefined} stock
 * @param {boolean} largePrint
 * @returns {Layout}
 */
function atSpots(room, places, stock, largePrint) {
  const given = [...places.map((pile) => pile.spot), stock].flatMap((spot) => (spot ? [spot] : []));
  const across =
    Math.max(...given.map(({ x, direction, reach }) => x + (direction === "right" ? (reach ?? 0) : 0))) + 1;
  const down = Math.max(...given.map((spot) => spot.y + spot.room));
  const fitting = Math.min((room.width - 4) / across, room.height / down / CARD_SHAPE, room.height * WIDEST_CARD[0]);
  const cardWidth = Math.max(1, Math.floor(fitting));
  const [cardHeight, margin] = [cardWidth * CARD_SHAPE, marginFor(cardWidth)];
  const large = largePrint || cardWidth < SMALL_CARD;
  /** @type {(spot: Spot) => Box} */
  const boxAt = ({ x, y }) => ({
    left: Math.round((room.width - across * cardWidth) / 2 + x * cardWidth),
    top: Math.round(margin + y * cardHeight),
    width: cardWidth,
    height: cardHeight,
  });
  /** @type {Map<string, PlaceBox>} */
  const spots = new Map();
  let beneath = 0;
  for (const pile of places.toSorted((one, other) => (one.spot?.layer ?? 0) - (other.spot?.layer ?? 0))) {
    if (!pile.spot) continue;
    const box = boxAt(pile.spot);
    const { direction, reach } = pile.spot;
    const depth = Math.min(room.height - box.top - cardHeight - margin, (reach ?? Infinity) * cardHeight);
    const { offsets, squeezed } =
      direction === "down"
        ? fan(pile, depth, cardWidth, roomyStrip(cardWidth, large))
        : { offsets: pile.cards.map(() => 0), squeezed: false };
    box.height += offsets.at(-1) ?? 0;
    const shifts = sideways(pile.spot, pile.cards.length, cardWidth);
    const cards = offsets.map((offset, index) => ({ left: box.left + shifts[index], top: box.top + offset }));
    if (direction === "left" || direction === "right") {
      const length = shifts.at(-1) ?? 0;
      box.left += Math.min(0, length);
      box.width += Math.abs(length);
    }
    spots.set(pile.place, { ...box, cards, squeezed, beneath });
    beneath += cards.length;
  }
  // A column takes a card that is dropped anywhere below it, unless another place lies there.
  for (const { place, spot: given } of places) {
    const spot = spots.get(place);
    const isBelow = (/** @type {PlaceBox} */ other) =>
      spot && other.top > spot.top && Math.abs(other.left - spot.left) < cardWidth;
    if (spot && given?.direction === "down" && ![...spots.values()].some(isBelow))
      spot.height = room.height - spot.top - margin;
  }
  return { cardWidth, cardHeight, large, spots, stock: stock ? boxAt(stock) : undefined };
}

/**
 * How far to the right of its place each card lies.
 * @param {Spot} spot
 * @param {number} count
 * @param {number} cardWidth
 */
function sideways({ direction, reach, fan }, count, cardWidth) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  if (direction === "down") return indexes.map(() => 0);
  if (direction === "none") {
    const heaped = Math.max(0, count - fan);
    return indexes.map((index) => Math.round(cardWidth * FAN_STEP) * Math.max(0, index - heaped));
  }
  const step = Math.floor(cardWidth * Math.min(SIDE_STRIP, (reach ?? 0) / Math.max(1, count - 1)));
  return indexes.map((index) => index * (direction === "left" ? -step : step));
}

/**
 * Spread a column over the others, with room for a finger on each card.
 * @param {Layout} layout
 * @param {Size} room
 * @param {Pile} pile
 */
function openOut(layout, room, pile) {
  const { cardWidth, cardHeight, large } = layout;
  const [spot, margin] = [/** @type {PlaceBox} */ (layout.spots.get(pile.place)), 2 * marginFor(cardWidth)];
  const spread = openedOut(pile, room.height - cardHeight - 2 * margin, roomyStrip(cardWidth, large));
  const width = (Math.max(...spread.map(({ lane }) => lane)) + 1) * (cardWidth + margin) + margin;
  const height = Math.max(...spread.map(({ offset }) => offset)) + cardHeight + 2 * margin;
  const left = Math.max(0, Math.min(spot.left - margin, room.width - width));
  const top = Math.max(0, Math.min(spot.top - margin, room.height - height));
  spot.cards = spread.map(({ lane, offset }) => ({
    left: left + margin + lane * (cardWidth + margin),
    top: top + margin + offset,
  }));
  spot.beneath = OVER_ALL_AT_REST;
  layout.opened = { left, top, width, height };
}

/** @param {number} cardWidth */
function marginFor(cardWidth) {
  return Math.max(4, Math.round(cardWidth * 0.09));
}

/**
 * The places where a carried card might be meant to go, the likeliest first: the one under the finger, and then those
 * that the card overlaps. Each has the share of the card that is over it.
 * @param {Layout} layout
 * @param {Corner} card
 * @param {Corner} finger
 */
export function placesUnder({ spots, cardWidth, cardHeight }, card, finger) {
  /** @type {(box: Box, corner: Corner, width: number, height: number) => number} */
  const overlap = (box, { left, top }, width, height) =>
    (Math.max(0, Math.min(left + width, box.left + box.width) - Math.max(left, box.left)) *
      Math.max(0, Math.min(top + height, box.top + box.height) - Math.max(top, box.top))) /
    (width * height);
  const all = [...spots].map(([place, spot]) => ({
    place,
    row: spot.row,
    share: overlap(spot, card, cardWidth, cardHeight),
    touched: Number(overlap(spot, finger, 1, 1) > 0),
  }));
  // The card hangs below the finger, and so may reach into a row that is not meant.
  const row = [...spots.values()].findLast((spot) => spot.row !== undefined && spot.top <= finger.top)?.row;
  return all
    .filter((each) => (each.touched || each.share > 0.1) && (each.row ?? row) === (row ?? each.row))
    .sort((one, other) => other.touched - one.touched || other.share - one.share);
}
