/** Where every place and card lies, in pixels from the table's corner. It needs no document. */

/** @import {Pile} from "./types.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {Box & {tops: number[]}} Spot A place, with the top of each of its cards. */

export const CARD_SHAPE = 1.4;
// Below these, a card cannot be read or hit, so the table scrolls instead.
const NARROWEST_CARD = 33;
const THINNEST_STRIP = 11;
// Pips cannot be read on a card narrower than this, so it gets the large print.
const SMALL_CARD = 76;
const FINGER = 27;
// The widest that a card may be, as a share of the table's height, by the number of rows of side piles.
const WIDEST_CARD = [0.19, 0.14, 0.105, 0.08];

/**
 * @param {{width: number, height: number}} room
 * @param {{columns: Pile[], piles: Pile[]}} table
 * @param {boolean} largePrint
 */
export function layOut(room, { columns, piles }, largePrint) {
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

/** @typedef {ReturnType<typeof layOut>} Layout */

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
