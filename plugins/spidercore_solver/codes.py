"""Cards as small numbers, which is how the model and the fast engines hold them."""

from collections.abc import Iterable

from spidercore import Card, packs

# A card is 0 to 51, plus DOWN if it is face down. FLOOR is what the first card of a place lies on.
UNKNOWN, FLOOR, DOWN = 52, 63, 64
# The size of a table that has an entry for each face-up card, for UNKNOWN and for FLOOR.
CODES = 64

# How a card lies on another: as in a run, legally, in one of five wrong ways, on nothing, or on an unknown card.
LINK, FIT, SAME_RANK, TWO_BELOW, FAR_BELOW, ONE_ABOVE, FAR_ABOVE, ON_FLOOR, UNSEEN = range(9)

_FACE_UP = {card: "SHDC".index(card.suit) * 13 + card.rank - 1 for card in packs(1)}
_FACE_UP[Card.parse("??")] = UNKNOWN
_CODES: dict[Card | None, int] = {None: FLOOR}
for _card, _code in _FACE_UP.items():
    _CODES[_card], _CODES[_card.turned(False)] = _code, _code | DOWN


def code_of(card: Card | None) -> int:
    return _CODES[card]


def set_of(cards: Iterable[Card | None]) -> int:
    """A set of cards as one number, with a bit for each code. Test for a card with `cards >> code & 1`."""
    return sum({1 << _CODES[card] for card in cards})


def codes_in(cards: int) -> list[int]:
    return [code for code in range(CODES) if cards >> code & 1]
