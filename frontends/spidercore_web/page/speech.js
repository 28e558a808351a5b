/** What a screen reader hears: the cards of a place, what each move did, and where the cursor is. */

/** @import {Stage} from "./stage.js" */
/** @import {Cards, TableEvent, Pile, View} from "./types.js" */

import { make } from "./dom.js";
import { isFaceDown } from "./look.js";

/**
 * @param {Stage} stage
 * @param {Pile} pile
 */
export function describePile(stage, pile) {
  /** @type {(words: string, mark: string) => string} */
  const marked = (words, mark) => (mark ? `${words} (${mark})` : words);
  const shown = pile.cards.flatMap((card, index) =>
    isFaceDown(card) && !pile.marks[index] ? [] : [marked(nameOfCard(stage, card), pile.marks[index])],
  );
  const hidden = pile.cards.length - shown.length;
  const cards = [...(hidden ? [stage.say("faceDown", { count: hidden })] : []), ...shown].join(", ");
  return stage.say("place", { place: nameOfPile(stage, pile), cards: cards || marked(stage.say("empty"), pile.space) });
}

/**
 * Say what has changed since the view before.
 * @param {Stage} stage
 * @param {View} view
 * @param {View | undefined} before
 */
export function speak(stage, view, before) {
  /** @param {(view: View) => unknown} part */
  const changed = (part) => JSON.stringify(part(view)) !== JSON.stringify(before && part(before));
  const sentences = view.events.map((event) => tell(stage, event, view));
  if (before && view.showing !== before.showing && !view.dialog) sentences.unshift(`${view.title}. ${view.subtitle}.`);
  if (view.held && changed((each) => each.held)) {
    const places = view.targets.map((target) => nameOfPlace(stage, target.place, view)).join(", ");
    sentences.push(
      stage.say("holding", { cards: nameOfHand(stage, view.held, view), places: places || stage.say("none") }),
    );
  } else if (view.cursor && !view.held && !sentences.length && changed((each) => each.cursor)) {
    const cards = nameOfHand(stage, view.cursor, view);
    if (cards) sentences.push(stage.say("pointing", { cards }));
  }
  if (view.hint?.cards && view.hint.target && changed((each) => each.hint)) {
    sentences.push(
      stage.say("next", {
        cards: nameOfHand(stage, view.hint.cards, view),
        place: nameOfPlace(stage, view.hint.target, view),
      }),
    );
  }
  const text = sentences.filter(Boolean).join(" ");
  // A new element is read out even if its words are the same as the last.
  if (text) stage.byId("speech").replaceChildren(make("span", {}, text));
}

/**
 * @param {Stage} stage
 * @param {TableEvent} event
 * @param {View} view
 */
function tell(stage, event, view) {
  const cards = nameOfSeries(stage, event.cards);
  if (event.kind === "dealt") {
    const dealt = view.events.filter((each) => each.kind === "dealt");
    return event === dealt[0]
      ? stage.say("dealt", { cards: dealt.map((each) => nameOfSeries(stage, each.cards)).join(", ") })
      : "";
  }
  if (event.kind === "moved") return stage.say("moved", { cards, place: nameOfPlace(stage, event.target ?? "", view) });
  return ["turned", "finished", "undone"].includes(event.kind) ? stage.say(event.kind, { cards }) : "";
}

/**
 * @param {Stage} stage
 * @param {string} card
 */
function nameOfCard(stage, card) {
  return isFaceDown(card) ? stage.say("faceDown", { count: 1 }) : stage.look.sent.cards[card].name;
}

/**
 * @param {Stage} stage
 * @param {string[]} cards
 */
function nameOfSeries(stage, [first, ...rest]) {
  if (!first) return "";
  return rest.length
    ? stage.say("series", { card: nameOfCard(stage, first), count: rest.length })
    : nameOfCard(stage, first);
}

/**
 * @param {Stage} stage
 * @param {Cards} hand
 * @param {View} view
 */
function nameOfHand(stage, { place, count }, view) {
  return nameOfSeries(stage, pileAt(place, view)?.cards.slice(-count) ?? []);
}

/**
 * @param {Stage} stage
 * @param {Pile} pile
 */
function nameOfPile(stage, pile) {
  return pile.kind === "column" ? stage.say("column", { number: pile.label }) : pile.label;
}

/**
 * @param {Stage} stage
 * @param {string} place
 * @param {View} view
 */
function nameOfPlace(stage, place, view) {
  const pile = pileAt(place, view);
  return pile ? nameOfPile(stage, pile) : stage.say("theStock");
}

/**
 * @param {string} place
 * @param {View} view
 */
function pileAt(place, view) {
  return [...view.columns, ...view.piles].find((pile) => pile.place === place);
}
