/** Where every place and card lies, in pixels from the table's corner. It needs no document. */

/** @import {Pile, Placed} from "./types.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {Box & {tops: number[], beneath?: number}} Spot A place, the top of each of its cards, and how many cards of other places they lie over. */

export const CARD_SHAPE = 1.4;
// Below these, a card cannot be read or hit, so the table scrolls instead.
const NARROWEST_CARD = 33;
const THINNEST_STRIP = 11;
// Pips cannot be read on a card narrower than this, so it gets the large print.
const SMALL_CARD = 76;
const FINGER = 27;
// The room beneath the top of the lowest place, in card heights.
const ROOM_TO_GROW = 3.2;
// The widest that a card may be, as a share of the table's height, by the number of rows of side piles.
const WIDEST_CARD = [0.19, 0.14, 0.105, 0.08];

/**
 * @param {{width: number, height: number}} room
 * @param {{columns: Pile[], piles: Pile[], stock_spot?: Placed | null}} table
 * @param {boolean} largePrint
 * @returns {Layout}
 */
export function layOut(room, { columns, piles, stock_spot }, largePrint) {
  if (columns[0]?.spot) return layOutAtSpots(room, [...columns, ...piles], stock_spot, largePrint);
  const mostInARow = Math.max(columns.length, Math.min(16, Math.floor(room.width / (NARROWEST_CARD + 2))));
  const rows = Math.ceil(piles.length / mostInARow);
  const inARow = rows && Math.ceil(piles.length / rows);
  const across = Math.max(columns.length, inARow);
  const share = room.width / across;
  const widest = room.height * WIDEST_CARD[Math.min(rows, WIDEST_CARD.length - 1)];
  const cardWidth = Math.max(NARROWEST_CARD, Math.floor(Math.min(share < 50 ? share - 2 : share * 0.89, widest)));
  const cardHeight = cardWidth * CARD_SHAPE;
  const pitch = Math.max(cardWidth + 2, Math.min(share, cardWidth * 1.45));
  const width = Math.max(room.width, Math.floor(pitch * across));
  const margin = Math.max(4, Math.round(cardWidth * 0.09));
  const large = largePrint || cardWidth < SMALL_CARD;
  const strip = cardWidth * (large ? 0.42 : 0.28);

  /** The left of one of some places that are centred in a row. @type {(index: number, count: number) => number} */
  const leftOf = (index, count) => Math.round((width - pitch * count + pitch - cardWidth) / 2 + pitch * index);

  /** @type {Map<string, Spot>} */
  const spots = new Map();
  piles.forEach((pile, index) => {
    const top = Math.round(margin + Math.floor(index / inARow) * (cardHeight + margin));
    const left = leftOf(index % inARow, inARow);
    spots.set(pile.place, { left, top, width: cardWidth, height: cardHeight, tops: pile.cards.map(() => top) });
  });
  const top = Math.round(margin + rows * (cardHeight + margin) + (rows && margin));
  // On an upright screen, the foot of the table is kept for messages.
  const foot = room.height > room.width ? room.height * 0.15 : margin;
  const offsets = columns.map((pile) => fan(pile.cards, room.height - top - cardHeight - foot, cardWidth, strip));
  const deepest = top + Math.max(0, ...offsets.flat()) + cardHeight + margin;
  const height = Math.max(room.height, Math.floor(deepest) - 1);
  columns.forEach((pile, index) => {
    const tops = offsets[index].map((offset) => top + offset);
    const left = leftOf(index, columns.length);
    spots.set(pile.place, { left, top, width: cardWidth, height: height - top - margin, tops });
  });
  return { width, height, cardWidth, cardHeight, large, spots };
}

/** @typedef {{width: number, height: number, cardWidth: number, cardHeight: number, large: boolean, spots: Map<string, Spot>, stock?: Box}} Layout */

/**
 * The same for a game that says where its places go.
 * @param {{width: number, height: number}} room
 * @param {Pile[]} places
 * @param {Placed | null | undefined} stock
 * @param {boolean} largePrint
 * @returns {Layout}
 */
function layOutAtSpots(room, places, stock, largePrint) {
  const given = [...places.map((pile) => pile.spot), stock].flatMap((spot) => (spot ? [spot] : []));
  const across = Math.max(...given.map(({ x }) => x)) + 1;
  const down = Math.max(...given.map(({ y }) => y)) + ROOM_TO_GROW;
  const fitting = Math.min((room.width - 4) / across, room.height / down / CARD_SHAPE, room.height * WIDEST_CARD[0]);
  const cardWidth = Math.max(NARROWEST_CARD - 2, Math.floor(fitting));
  const [cardHeight, margin] = [cardWidth * CARD_SHAPE, Math.max(4, Math.round(cardWidth * 0.09))];
  const width = Math.max(room.width, Math.ceil(across * cardWidth) + 4);
  const large = largePrint || cardWidth < SMALL_CARD;
  /** @type {(spot: Placed) => Box} */
  const boxAt = ({ x, y }) => ({
    left: Math.round((width - across * cardWidth) / 2 + x * cardWidth),
    top: Math.round(margin + y * cardHeight),
    width: cardWidth,
    height: cardHeight,
  });
  /** @type {Map<string, Spot>} */
  const spots = new Map();
  let [beneath, height] = [0, room.height];
  for (const { place, kind, cards, spot } of places.toSorted((one, other) => layerOf(one) - layerOf(other))) {
    if (!spot) continue;
    const box = boxAt(spot);
    const space = room.height - box.top - cardHeight - margin;
    const offsets =
      kind === "column" ? fan(cards, space, cardWidth, cardWidth * (large ? 0.42 : 0.28)) : cards.map(() => 0);
    box.height += offsets.at(-1) ?? 0;
    spots.set(place, { ...box, tops: offsets.map((offset) => box.top + offset), beneath });
    [beneath, height] = [beneath + cards.length, Math.max(height, Math.floor(box.top + box.height + margin) - 1)];
  }
  // A column takes a card that is dropped anywhere below it, unless another place lies there.
  for (const { place, kind } of places) {
    const spot = spots.get(place);
    const isBelow = (/** @type {Spot} */ other) =>
      spot && other.top > spot.top && Math.abs(other.left - spot.left) < cardWidth;
    if (spot && kind === "column" && ![...spots.values()].some(isBelow)) spot.height = height - spot.top - margin;
  }
  return { width, height, cardWidth, cardHeight, large, spots, stock: stock ? boxAt(stock) : undefined };
}

/** @param {Pile} pile */
function layerOf(pile) {
  return pile.spot?.layer ?? 0;
}

/**
 * How far down its column each card lies. Where room is short, the face-down cards give way first.
 * @param {string[]} cards
 * @param {number} room
 * @param {number} cardWidth
 * @param {number} strip
 */
function fan(cards, room, cardWidth, strip) {
  const covered = cards.slice(0, -1).map((card) => card.startsWith("<"));
  const hidden = covered.filter(Boolean).length;
  const shown = covered.length - hidden;
  const roomy = Math.max(strip * 1.12, Math.min(FINGER, cardWidth * 0.8));
  const down = Math.max(3, Math.min(Math.max(6, cardWidth * 0.1), (room - shown * roomy) / (hidden || 1)));
  const up = Math.max(THINNEST_STRIP, Math.min(roomy, (room - hidden * down) / (shown || 1)));
  let offset = 0;
  return cards.map((_, index) => {
    const here = Math.floor(offset);
    offset += covered[index] ? down : up;
    return here;
  });
}

/**
 * The places that a carried card overlaps, the most overlapped first.
 * @param {Layout} layout
 * @param {Box} card
 */
export function placesUnder(layout, card) {
  /** @param {Box} box */
  const overlap = (box) =>
    Math.max(0, Math.min(card.left + card.width, box.left + box.width) - Math.max(card.left, box.left)) *
    Math.max(0, Math.min(card.top + card.height, box.top + box.height) - Math.max(card.top, box.top));
  return [...layout.spots]
    .filter(([, spot]) => overlap(spot) > 0)
    .sort(([, one], [, other]) => overlap(other) - overlap(one))
    .map(([place]) => place);
}
