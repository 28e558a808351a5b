"""A game whose hidden cards are in another program, or on a real table. Each card that is told fills in its opening."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from spidercore import STOCK, Card, Game, IllegalMove, Message, Pile, Place, Position, SpiderError
from spidercore.events import Dealt, Event, Moved, RunFinished
from spidercore.limits import quote

Heap = Place | str
# Where a card lies: a place or the stock, and its index there.
Slot = tuple[Heap, int]
Spot = tuple[Place, int]

_SIGNS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
_RANKS = {"10": 10, "0": 10, "1": 1} | {letter: rank for rank, letter in enumerate("A23456789TJQK", 1)}
_TYPED_CARD = re.compile("(10|[0-9ATJQK])([SHDC]?)")
_CANNOT_FOLLOW = Message(
    "These rules shuffle or rearrange the cards during play, so every card must be known from the start."
)


def require_none_asked(game: Game) -> None:
    if game.asked:
        raise IllegalMove(Message("First say which card has turned up."))


def require_all_known(game: Game) -> None:
    if count := sum(not card.known for card in game.start.cards()):
        raise SpiderError(
            Message(
                "The solver has to know every card for that. Cards still unknown: {count}. You can ask for a hint "
                "meanwhile.",
                count=count,
            )
        )


def unseen(pack: Sequence[Card], position: Position) -> Counter[Card]:
    """The cards that an unknown one can still be."""
    in_runs = (card for run in position.runs for card in run)
    return Counter(pack) - Counter(card.turned() for card in (*position.cards(), *in_runs))


def place_in_words(place: Heap) -> str:
    if isinstance(place, str):
        return Message("The stock")
    return place.name if isinstance(place, Pile) else Message("Column {number}", number=place + 1)


def card_typed(word: str, possible: Counter[Card]) -> Card:
    """Such as 7s, 10♥ or TD. A rank alone will do where only one suit is `possible`."""
    if not (match := _TYPED_CARD.fullmatch(word.upper().translate(_SIGNS))):
        raise SpiderError(
            Message("{text} is not a card. Write a rank and a suit, such as 7S or 10♥.", text=quote(word))
        )
    rank, suit = _RANKS[match[1]], match[2]
    alike = [card for card in possible if card.rank == rank and suit in ("", card.suit)]
    if len(alike) > 1:
        raise SpiderError(Message("{text} needs its suit: S, H, D or C.", text=quote(word)))
    if not alike:
        raise SpiderError(
            Message(
                "It cannot be {text}: this game has no such card left. An earlier one may be wrong.",
                text=quote(word),
            )
        )
    return alike[0]


def words_in(cards: str | Sequence[str]) -> list[str]:
    return re.findall(r"[^\s,;]+", cards if isinstance(cards, str) else " ".join(cards))


def opening_once_told(game: Game, words: Sequence[str]) -> Position:
    """The words name the cards that are asked, from left to right. There may be fewer of them."""
    asked, left = game.asked, unseen(game.rules.layout.pack, game.start)
    if not asked:
        raise SpiderError(Message("No card is being asked for."))
    if not 0 < len(words) <= len(asked):
        raise SpiderError(
            Message("Cards asked for: {asked}. Cards given: {given}.", asked=len(asked), given=len(words))
        )
    origins, told = _origins(game), {}
    for (place, index), word in zip(asked, words, strict=False):
        told[origins[place][index]] = card = card_typed(word, left)
        left -= Counter([card])
    start, trial = _with_cards(game.start, told), game.copy()
    trial.amend(start)
    if trial.position == game.position:
        raise SpiderError(_CANNOT_FOLLOW)
    return start


def copies_to_change(game: Game, spot: Spot, card: Card) -> list[Slot]:
    """If the card at a spot is to become `card`, where are the copies of which one must then be wrong?

    None is, if the pack still has such a card to spare. A copy that is out of sight is the first to be suspected.
    """
    place, index = spot
    if card is game.position.at(place)[index].turned() or card in unseen(game.rules.layout.pack, game.start):
        return []
    copies = {
        (heap, at): heap != STOCK and each.face_up
        for heap, cards in _heaps(game.position).items()
        for at, each in enumerate(cards)
        if each.turned() is card
    }
    if not copies:
        raise SpiderError(Message("It cannot be {card}: each of those has left the table.", card=card.name))
    out_of_sight = [slot for slot, is_in_sight in copies.items() if not is_in_sight]
    return [max(out_of_sight, key=lambda slot: slot[1])] if out_of_sight else list(copies)


def opening_once_corrected(game: Game, spot: Spot, card: Card, other: Slot | None) -> Position:
    """The card at a spot becomes `card`. The `other` copy of that, if one is named, becomes what this one was."""
    (place, index), origins = spot, _origins(game)
    changes = {origins[place][index]: card}
    if other:
        changes[origins[other[0]][other[1]]] = game.position.at(place)[index].turned()
    return _with_cards(game.start, changes)


def fill_in_the_last(game: Game) -> Position | None:
    """The whole opening, if the cards that are still unknown can only be one thing."""
    left = unseen(game.rules.layout.pack, game.start) if game.unplayable else ()
    if len(left) != 1:
        return None
    gaps = [
        (heap, at)
        for heap, cards in _heaps(game.start).items()
        for at, card in enumerate(cards)
        if not card.known
    ]
    return _with_cards(game.start, dict.fromkeys(gaps, next(iter(left))))


def _heaps(position: Position) -> dict[Heap, list[Card]]:
    return {STOCK: list(position.stock), **{place: list(position.at(place)) for place in position.places()}}


def _with_cards(start: Position, cards: Mapping[Slot, Card]) -> Position:
    """Runs whose cards were unknown are left out, so that they are worked out again."""
    heaps = _heaps(start)
    for (heap, index), card in cards.items():
        heaps[heap][index] = card.turned(heaps[heap][index].face_up)
    return Position(
        [heaps[column] for column in range(len(start.columns))],
        heaps[STOCK],
        piles={pile: heaps[pile] for pile in start.piles},
        runs=[run for run in start.runs if all(card.known for card in run)],
    )


def _origins(game: Game) -> dict[Heap, list[Slot]]:
    """For each card now in play, where it lay in the opening."""
    at_first, position = _heaps(game.start), game.start
    slots = {heap: [(heap, index) for index in range(len(cards))] for heap, cards in at_first.items()}

    def faces(heap: Heap) -> list[Card]:
        return [at_first[where][index].turned() for where, index in slots[heap]]

    def take(heap: Heap, cards: Sequence[Card]) -> list[Slot]:
        """Those nearest the free end that look right."""
        held, wanted = faces(heap), [card.turned() for card in cards]
        starts = range(len(held) - len(wanted) + 1)
        for first in starts if heap == STOCK else reversed(starts):
            if held[first : first + len(wanted)] == wanted:
                taken, slots[heap][first : first + len(wanted)] = slots[heap][first : first + len(wanted)], []
                return taken
        raise SpiderError(_CANNOT_FOLLOW)

    for move in game.history:
        events: list[Event] = []
        position = game.rules.play(position, move, events)
        for event in events:
            match event:
                case Dealt(card, target):
                    slots[target] += take(STOCK, [card])
                case Moved(cards, source, target):
                    taken = take(source, cards)
                    slots[target] += taken
                case RunFinished(cards, source):
                    take(source, cards)
    if any(faces(heap) != [card.turned() for card in cards] for heap, cards in _heaps(position).items()):
        raise SpiderError(_CANNOT_FOLLOW)
    return slots
