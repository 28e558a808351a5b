"""The faces of the cards. A rank and its suit stand side by side at the top, where a covered card still shows them."""

from spidercore import ACE, JACK, Card
from spidercore_art.colours import GOLD, PAPER
from spidercore_art.courts import court, head
from spidercore_art.shapes import at_both_ends, dot, filled, glyphs, letters, placed, rounded, sign, stroked

RANKS = (*"A23456789", "10", *"JQK")
# How much of a card's top holds its rank and suit, in units.
CLASSIC_STRIP, LARGE_STRIP = 28, 42
# How much of its side shows when cards are spread sideways, unless room is short.
SIDE_STRIP = 38

# Where the pips go: the heights, from 0 to 1, of pairs at the sides and of single ones in the middle.
_PIPS = {
    2: ((), (0, 1)),
    3: ((), (0, 0.5, 1)),
    4: ((0, 1), ()),
    5: ((0, 1), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: ((0, 1 / 3, 2 / 3, 1), (0.5,)),
    10: ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


def blank(edge: float = 0.8) -> str:
    outline = rounded(edge / 2, edge / 2, 100 - edge, 140 - edge, 7)
    return filled(outline, PAPER) + stroked(outline, "#9a9ea3", edge)


def label_of(card: Card, ranks: tuple[str, ...]) -> str:
    """A language whose letters the deck lacks gets the usual ones."""
    label = ranks[card.rank - 1].upper()
    return label if 0 < len(label) < 3 and set(label) <= set(glyphs()) else RANKS[card.rank - 1]


def index(label: str, suit: str, ink: str, strip: float) -> str:
    """The rank and the suit, sized for a strip of that height."""
    height = min(0.76 * strip, max(0.64 * strip, 0.64 * CLASSIC_STRIP))
    top = (strip - height) / 2 + 0.5
    drawing, right = letters(label, ink, 6, top, height)
    return drawing + sign(suit, ink, right + 0.56 * height, top + height / 2, 0.92 * height)


def side_index(label: str, suit: str, ink: str, strip: float) -> str:
    """The rank above the suit, for a card of which only a strip of that width shows at the side."""
    height = min(0.74 * strip, 26)
    height *= min(1, 0.9 * strip / letters(label, ink, 0, 0, height)[1])
    width = letters(label, ink, 0, 0, height)[1]
    size = min(0.76 * strip, 26)
    return letters(label, ink, (strip - width) / 2, 6, height)[0] + sign(
        suit, ink, strip / 2, 11 + height + size / 2, size
    )


def question(ink: str, strip: float | None = None) -> str:
    """The face of a card that the player is being asked for; or only what shows of it in a `strip`."""
    mark = stroked("M-9 -10C-9 -22 9 -22 9 -10C9 -3 0 -3 0 6", ink, 5.5) + dot(0, 16, 3.6, ink)
    return placed(mark, 50, 70, 1.7) if strip is None else placed(mark, 50, strip / 2 + 1, strip / 52)


def classic(card: Card, label: str, ink: str) -> str:
    corners = at_both_ends(index(label, card.suit, ink, CLASSIC_STRIP))
    if card.rank >= JACK:
        return corners + court(card.rank, card.suit, ink)
    if card.rank == ACE:
        rings = stroked(rounded(19, 39, 62, 62, 31), GOLD, 1.3) + stroked(
            rounded(22, 42, 56, 56, 28), GOLD, 0.5
        )
        return corners + rings + sign(card.suit, ink, 50, 70, 36)
    sides, middle = _PIPS[card.rank]
    spots = [(x, y) for y in sides for x in (28, 72)] + [(50, y) for y in middle]
    return corners + "".join(sign(card.suit, ink, x, 38 + 64 * y, 19, 180 * (y > 0.5)) for x, y in spots)


def large_print(card: Card, label: str, ink: str, strip: float = LARGE_STRIP) -> str:
    top = index(label, card.suit, ink, strip)
    if card.rank < JACK:
        return top + sign(card.suit, ink, 50, 90, 60)
    shoulders = filled("M16 134Q18 113 38 110H62Q82 113 84 134Z", ink)
    return top + shoulders + placed(head(card.rank, ink), 50, 92, 1.6)
