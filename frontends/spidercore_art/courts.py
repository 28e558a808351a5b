"""The King, the Queen and the Jack. Each is one half of a double-headed card, and meets the other along a sash."""

from spidercore import KING, QUEEN
from spidercore_art.colours import GOLD, PAPER, mixed
from spidercore_art.shapes import at_both_ends, dot, filled, placed, sign, stroked

_SKIN, _LINE, _SILVER = "#f8e2c8", "#2b2f3a", "#c3c9d2"
_ROBE = "M57 47H75Q91 49 92 64V91L26 58Q38 48 57 47Z"


def court(rank: int, suit: str, ink: str) -> str:
    sash = stroked("M24 57L76 83", GOLD, 7) + "".join(
        dot(50 + 8 * step, 70 + 4 * step, 1.4, ink) for step in range(-3, 4)
    )
    return (
        at_both_ends(_robe(rank, suit, ink) + placed(head(rank, ink), 66, 35) + sign(suit, ink, 22, 37, 17))
        + sash
    )


def head(rank: int, ink: str) -> str:
    """A head with what it wears, around the point between its eyes."""
    eyes = (
        stroked("M-7-2.6H-2.6M2.6-2.6H7M0-1V4H1.6", _LINE, 0.8)
        + dot(-4.6, 0, 1.2, _LINE)
        + dot(4.6, 0, 1.2, _LINE)
    )
    face = filled("M-10-10H10V3A10 10 0 0 1-10 3Z", _SKIN)
    dark, pale = mixed(ink, _LINE, 0.45), mixed(ink, PAPER, 0.72)
    if rank == KING:
        hair = filled("M-12-10H12L15 12H-15Z", _SILVER)
        beard = filled("M-10 3L-4 6.5H4L10 3V9L0 22L-10 9Z", _SILVER) + stroked(
            "M-2.5 9.5H2.5M0 13V18M-4 12V14M4 12V14", dark, 0.8
        )
        crown = filled("M-12-8L-15-24L-7.5-16L0-27L7.5-16L15-24L12-8Z", GOLD) + filled(
            "M-12.5-12H12.5L12-8H-12Z", ink
        )
        jewels = dot(-15, -24.5, 1.9, ink) + dot(0, -27.5, 1.9, ink) + dot(15, -24.5, 1.9, ink)
        return hair + face + beard + eyes + crown + jewels
    if rank == QUEEN:
        hair = filled("M-14-2A14 14 0 0 1 14-2L17 17H-17Z", dark)
        neck = filled("M-4 10H4V15L10 17L0 25L-10 17L-4 15Z", _SKIN) + stroked(
            "M-10 17L0 25L10 17", GOLD, 1.8
        )
        fringe = filled("M-11-11H11V-1Q3-3 0-9Q-3-3-11-1Z", dark) + filled(
            "M-3 8Q0 6.4 3 8Q0 11-3 8Z", "#c9414f"
        )
        crown = filled("M-11-11L-14-20Q-8-18-6-16Q-4-23 0-26Q4-23 6-16Q8-18 14-20L11-11Q0-15-11-11Z", GOLD)
        return hair + neck + face + fringe + eyes + crown + dot(0, -18, 1.9, ink) + dot(0, -27, 1.5, ink)
    hair = filled("M-12-9H12V6A4 4 0 1 1 9 9H-9A4 4 0 1 1-12 6Z", GOLD)
    collar = filled("M-4 10H4V14H-4Z", _SKIN) + filled("M0 15L-11 12L-7 21ZM0 15L11 12L7 21Z", PAPER)
    cap = filled("M-12-7L-16-18H12L12-7Z", ink) + filled("M-13-10.5H12V-7H-12Z", pale)
    feather = filled("M3-12Q4-27 21-28Q18-15 3-12Z", GOLD) + stroked("M3-12L15-23", dark, 0.7)
    return hair + collar + face + eyes + stroked("M-2.6 8.2Q0 9.8 2.6 8.2", _LINE, 0.8) + cap + feather


def _robe(rank: int, suit: str, ink: str) -> str:
    pale = mixed(ink, PAPER, 0.72)
    if rank == KING:
        trim = filled("M50 48L57 47L60 75L50 70Z", pale) + filled("M75 47L82 49L79 84.5L71 80.5Z", pale)
        trim += "".join(
            dot(x, y, 0.9, ink)
            for x, y in ((54, 54), (54.5, 60), (55, 66), (78, 56), (77, 63), (76, 70), (75.5, 77))
        )
        held = filled("M85.5 18L87.5 13L89.5 18V58H85.5Z", _SILVER) + stroked(
            "M82.5 59H92.5M87.5 59V68", GOLD, 2.4
        )
    elif rank == QUEEN:
        trim = stroked("M44 53Q66 86 86 56", pale, 4) + stroked("M80 80L88 68", GOLD, 1.2)
        petals = "".join(
            dot(88 + 3.2 * x, 36 + 3.2 * y, 2.4, GOLD)
            for x, y in ((0, -1), (1, -0.3), (0.6, 0.8), (-0.6, 0.8), (-1, -0.3))
        )
        held = stroked("M88 38V66", GOLD, 1.2) + petals + dot(88, 36, 1.7, ink)
    else:
        trim = "".join(
            stroked(f"M{x} {top}V{45 + x / 2}", pale, 2.4)
            for x, top in ((42, 53), (49, 51), (56, 57), (76, 57), (82, 53))
        )
        held = stroked("M88.5 28V84", GOLD, 1.8) + filled("M88.5 17L92 25L88.5 31L85 25Z", _SILVER)
    return filled(_ROBE, ink) + trim + held + sign(suit, PAPER, 66, 66.5 if rank != QUEEN else 64, 7.5)
