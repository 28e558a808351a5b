/** How the cards of one column are spread. It needs no document. */

/** @import {Pile} from "./types.js" */

const RANKS = "A23456789TJQK";
// What shows of a covered card, in pixels: enough for a finger; to be read; to be tapped safely; and when it is folded.
const FINGER = 27;
const READABLE = 15;
const TAPPABLE = 18;
const FOLDED = 4;
const FACE_DOWN = 3;

/**
 * The most that shows of a covered card.
 * @param {number} cardWidth
 * @param {boolean} large
 */
export function roomyStrip(cardWidth, large) {
  return Math.max(cardWidth * (large ? 0.47 : 0.31), Math.min(FINGER, cardWidth * 0.8));
}

/** The least room in which a column can still be read. @param {Pile} pile */
export function leastRoom(pile) {
  const sizes = { down: FACE_DOWN, implied: FOLDED, up: READABLE };
  return kindsOf(pile).reduce((sum, kind) => sum + sizes[kind], 0);
}

/**
 * How far down its column each card lies. Where room is short, the face-down cards give way first, and then those
 * that their neighbours give away. A column that is `squeezed` must be opened out before a covered card is tapped.
 * @param {Pile} pile
 * @param {number} room
 * @param {number} cardWidth
 * @param {number} roomy
 */
export function fan(pile, room, cardWidth, roomy) {
  const kinds = kindsOf(pile);
  const [hidden, implied] = ["down", "implied"].map((kind) => kinds.filter((each) => each === kind).length);
  const shown = kinds.length - hidden;
  const spare = Math.min(Math.max(6, cardWidth * 0.1), (room - shown * roomy) / (hidden || 1));
  const down = Math.max(Math.min(FACE_DOWN, room / (kinds.length || 1)), spare);
  const left = room - hidden * down;
  const even = Math.min(roomy, left / (shown || 1));
  const folds = even < READABLE && implied > 0;
  const up = folds ? Math.min(roomy, Math.max(even, (left - implied * FOLDED) / (shown - implied))) : even;
  const sizes = { down, up, implied: folds ? (left - (shown - implied) * up) / implied : even };
  const offsets = pile.cards.length ? [0] : [];
  for (const kind of kinds) offsets.push(offsets[offsets.length - 1] + Math.max(1, sizes[kind]));
  return { offsets: offsets.map(Math.floor), squeezed: shown > 0 && even < Math.min(TAPPABLE, roomy) };
}

/**
 * A column opened out, in as many lanes side by side as it needs.
 * @param {Pile} pile
 * @param {number} room
 * @param {number} roomy
 */
export function openedOut(pile, room, roomy) {
  const kinds = kindsOf(pile);
  let [lane, offset] = [0, 0];
  return pile.cards.map((_, index) => {
    if (offset > room) [lane, offset] = [lane + 1, 0];
    const here = { lane, offset: Math.floor(offset) };
    offset += kinds[index] === "down" ? FACE_DOWN : roomy;
    return here;
  });
}

/** What each covered card is. @param {Pile} pile */
function kindsOf({ cards, marks }) {
  return cards.slice(0, -1).map((card, index) => {
    if (card.startsWith("<")) return "down";
    return !marks[index] && follows(card, cards[index - 1]) && follows(cards[index + 1], card) ? "implied" : "up";
  });
}

/**
 * @param {string} card
 * @param {string | undefined} onto
 */
function follows(card, onto) {
  return card[1] === onto?.[1] && RANKS.indexOf(card[0]) + 1 === RANKS.indexOf(onto[0]);
}
