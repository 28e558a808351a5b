/** What a screen reader hears: the cards of a place, what each move did, and where the cursor is. */

/** @import {Cards, Happening, Pile, View} from "./types.js" */

import { byId, make } from "./dom.js";
import { isFaceDown, look, say } from "./look.js";

/** @param {Pile} pile */
export function describePile(pile) {
  /** @type {(words: string, mark: string) => string} */
  const marked = (words, mark) => (mark ? `${words} (${mark})` : words);
  const shown = pile.cards.flatMap((card, index) =>
    isFaceDown(card) && !pile.marks[index] ? [] : [marked(nameOfCard(card), pile.marks[index])],
  );
  const hidden = pile.cards.length - shown.length;
  const cards = [...(hidden ? [say("faceDown", { count: hidden })] : []), ...shown].join(", ");
  return say("place", { place: nameOfPile(pile), cards: cards || marked(say("empty"), pile.space) });
}

/**
 * Say what has changed since the view before.
 * @param {View} view
 * @param {View | undefined} before
 */
export function speak(view, before) {
  /** @param {(view: View) => unknown} part */
  const changed = (part) => JSON.stringify(part(view)) !== JSON.stringify(before && part(before));
  const sentences = view.events.map((event) => tell(event, view));
  if (before && view.showing !== before.showing && !view.dialog) sentences.unshift(`${view.title}. ${view.subtitle}.`);
  if (view.held && changed((each) => each.held)) {
    const places = view.targets.map((target) => nameOfPlace(target.place, view)).join(", ");
    sentences.push(say("holding", { cards: nameOfHand(view.held, view), places: places || say("none") }));
  } else if (view.cursor && !view.held && !sentences.length && changed((each) => each.cursor)) {
    const cards = nameOfHand(view.cursor, view);
    if (cards) sentences.push(say("pointing", { cards }));
  }
  if (view.hint?.cards && view.hint.target && changed((each) => each.hint)) {
    sentences.push(
      say("next", { cards: nameOfHand(view.hint.cards, view), place: nameOfPlace(view.hint.target, view) }),
    );
  }
  const text = sentences.filter(Boolean).join(" ");
  // A new element is read out even if its words are the same as the last.
  if (text) byId("speech").replaceChildren(make("span", {}, text));
}

/**
 * @param {Happening} event
 * @param {View} view
 */
function tell(event, view) {
  const cards = nameOfSeries(event.cards);
  if (event.kind === "dealt") {
    const dealt = view.events.filter((each) => each.kind === "dealt");
    return event === dealt[0] ? say("dealt", { cards: dealt.map((each) => nameOfSeries(each.cards)).join(", ") }) : "";
  }
  if (event.kind === "moved") return say("moved", { cards, place: nameOfPlace(event.target ?? "", view) });
  return ["turned", "finished", "undone"].includes(event.kind) ? say(event.kind, { cards }) : "";
}

/** @param {string} card */
function nameOfCard(card) {
  return isFaceDown(card) ? say("faceDown", { count: 1 }) : look.cards[card].name;
}

/** @param {string[]} cards */
function nameOfSeries([first, ...rest]) {
  if (!first) return "";
  return rest.length ? say("series", { card: nameOfCard(first), count: rest.length }) : nameOfCard(first);
}

/**
 * @param {Cards} hand
 * @param {View} view
 */
function nameOfHand({ place, count }, view) {
  return nameOfSeries(pileAt(place, view)?.cards.slice(-count) ?? []);
}

/** @param {Pile} pile */
function nameOfPile(pile) {
  return pile.kind === "column" ? say("column", { number: pile.label }) : pile.label;
}

/**
 * @param {string} place
 * @param {View} view
 */
function nameOfPlace(place, view) {
  const pile = pileAt(place, view);
  return pile ? nameOfPile(pile) : say("theStock");
}

/**
 * @param {string} place
 * @param {View} view
 */
function pileAt(place, view) {
  return [...view.columns, ...view.piles].find((pile) => pile.place === place);
}
