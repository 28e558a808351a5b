"""Cards and moves as small numbers."""

from spidercore import Card, packs

# A card is 0 to 51, plus DOWN if it is face down. FLOOR is what the first card of a place lies on.
UNKNOWN, FLOOR, DOWN = 52, 63, 64

# How a card lies on another: as in a run, legally, in one of five wrong ways, on nothing, or on an unknown card.
LINK, FIT, SAME_RANK, TWO_BELOW, FAR_BELOW, ONE_ABOVE, FAR_ABOVE, ON_FLOOR, UNSEEN = range(9)

DEAL_CODE = -1


def code_of(card: Card | None) -> int:
    if card is None:
        return FLOOR
    code = "SHDC".index(card.suit) * 13 + card.rank - 1 if card.known else UNKNOWN
    return code if card.face_up else code | DOWN


CARDS = {code_of(card.turned(up)): card.turned(up) for card in packs(1) for up in (True, False)}


def pack_move(source: int, target: int, count: int) -> int:
    """A move as one number. Its ends are indexes of places: the columns, then the side piles."""
    return source << 16 | target << 8 | count


def unpack_move(move: int) -> tuple[int, int, int]:
    return move >> 16, move >> 8 & 255, move & 255
