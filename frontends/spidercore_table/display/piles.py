"""The columns and side piles of a view."""

from contextlib import suppress
from functools import lru_cache

from spidercore import (
    Card,
    Game,
    Pile,
    Place,
    Position,
    Rules,
    SpiderError,
)
from spidercore_table import views
from spidercore_table.play import gestures
from spidercore_table.words.language import Translator
from spidercore_table.words.texts import place_name

_Marks = dict[Place | tuple[Place, int], str]


def cards_to_name(draft: Position, pointed_at: tuple[Place, int]) -> set[tuple[Place, int]]:
    """The cards of a draft that are still to be named."""
    in_sight = {
        (place, index)
        for place, cards in enumerate(draft.columns)
        for index, card in enumerate(cards)
        if card.face_up
    }
    ends = {(pile, len(cards) - 1) for pile, cards in draft.piles.items() if cards and cards[-1].face_up}
    return {
        (place, index) for place, index in {pointed_at, *in_sight, *ends} if not draft.at(place)[index].known
    }


@lru_cache(maxsize=1024)
def card_texts(cards: tuple[Card, ...]) -> tuple[str, ...]:
    return tuple(str(card) if card.known else "<??>" for card in cards)


def pile_of(
    game: Game, seen: Position, place: Place, marks: _Marks, spot: views.Spot | None, say: Translator
) -> views.Pile:
    try:
        liftable = min(len(gestures.liftable(game, place)), len(seen.at(place)))
        carriable = gestures.most_carried(game, place)
    except SpiderError:
        liftable = carriable = 0
    kind, name = (place.kind, place.name) if isinstance(place, Pile) else ("column", str(place + 1))
    label = say(game.rules.layout.labels.get(place, name))
    cards = card_texts(seen.at(place))
    own = (
        tuple(say(marks.get((place, index), "")) for index in range(len(cards)))
        if marks
        else ("",) * len(cards)
    )
    return views.Pile(
        place_name(place),
        kind,
        label,
        cards,
        liftable,
        own,
        say(marks.get(place, "")),
        spot,
        min(carriable, len(cards)),
    )


def marks_of(rules: Rules, seen: Position) -> _Marks:
    """A plugin that fails here, or in its counters, is reported by the game's standing."""
    with suppress(SpiderError):
        return rules.marks(seen)
    return {}
