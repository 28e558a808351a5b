"""The backs of the cards. Their colour runs to the edge, so that it still shows when they are squeezed together."""

import math
from collections.abc import Callable
from itertools import pairwise, product

from spidercore_art.colours import GOLD, mixed
from spidercore_art.shapes import dot, filled, placed, rounded, stroked


def spider(colour: str = GOLD) -> str:
    """Around its waist, and about 26 units across."""
    legs = "".join(
        f"M0-2Q{side * bend} {knee} {side * spread} {foot}"
        for side in (-1, 1)
        for bend, knee, spread, foot in ((7, -6, 5, -12), (10, -3, 11, -8), (10, -2, 12, 5), (8, 2, 7, 12))
    )
    return (
        stroked(legs, colour, 1.2)
        + dot(0, -3.5, 2.6, colour)
        + filled(rounded(-3.8, -1.5, 7.6, 10, 3.8), colour)
    )


def _web() -> str:
    spokes, outline = [(math.sin(turn * math.pi / 6), math.cos(turn * math.pi / 6)) for turn in range(13)], ""
    for x, y in spokes[:12]:
        reach = min(42 / max(abs(x), 1e-6), 62 / max(abs(y), 1e-6))
        outline += f"M50 70L{50 + x * reach:.1f} {70 + y * reach:.1f}"
    for radius in (23, 29, 35, 41):
        outline += f"M50 {70 + radius}"
        for (x0, y0), (x, y) in pairwise(spokes):
            outline += f"Q{50 + (x0 + x) * radius * 0.45:.1f} {70 + (y0 + y) * radius * 0.45:.1f} "
            outline += f"{50 + x * radius:.1f} {70 + y * radius:.1f}"
    return outline


def _lattice() -> str:
    cells = product(range(15, 92, 14), [15.75 + 15.5 * row for row in range(8)])
    return "".join(f"M{x} {y - 7.75}l7 7.75l-7 7.75l-7-7.75ZM{x} {y - 2}l2 2l-2 2l-2-2Z" for x, y in cells)


def _waves() -> str:
    return "".join(f"M8 {y}" + 6 * "a7 7 0 0 1 14 0" for y in range(18, 132, 10))


def _rings() -> str:
    centres = product(range(22, 80, 14), range(22, 120, 16))
    return "".join(rounded(x - 14, y - 14, 28, 28, 14) for x, y in centres)


BACKS: dict[str, tuple[str, Callable[[], str]]] = {
    "web": ("#24508a", _web),
    "lattice": ("#a12b3a", _lattice),
    "waves": ("#17707e", _waves),
    "rings": ("#57368a", _rings),
}


def back(name: str, edge: float = 0.8) -> str:
    colour, pattern = BACKS[name]
    outline = rounded(edge / 2, edge / 2, 100 - edge, 140 - edge, 7)
    return (
        filled(outline, colour)
        + stroked(outline, mixed(colour, "#ffffff", 0.55), edge)
        + stroked(rounded(8, 8, 84, 124, 2) + pattern(), "#ffffff", 0.7, 0.4)
        + dot(50, 70, 17.5, GOLD)
        + dot(50, 70, 16.7, colour)
        + placed(spider(), 50, 70)
    )
