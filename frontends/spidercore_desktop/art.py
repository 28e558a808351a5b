"""The deck's drawings, as SVG on a card of 100 by 140. SDL draws no SVG text, so ranks are added later."""

import math
from itertools import pairwise

from spidercore import JACK, KING, QUEEN
from spidercore_desktop.theme import PAPER

_GOLD, _SKIN, _DARK = "#e0ad45", "#f7dcc0", "#2b2f3a"

# Each sign fills a square from -10 to 10.
_SIGNS = {
    "H": "M0 10C-3 5.5-10 1.5-10-4.2C-10-10.6-2-11.4 0-5C2-11.4 10-10.6 10-4.2C10 1.5 3 5.5 0 10Z",
    "D": "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
    "S": "M0-10.5C3-6 9.4-2.8 9.4 2.2C9.4 7 3.6 8.2 1 4.4Q1.3 8.2 3.8 10H-3.8Q-1.3 8.2-1 4.4"
    "C-3.6 8.2-9.4 7-9.4 2.2C-9.4-2.8-3-6 0-10.5Z",
    "C": "M-2.2-1.6A4.6 4.6 0 1 1 2.2-1.6A4.6 4.6 0 1 1 1 3.6Q1.2 8.2 3.8 10H-3.8Q-1.2 8.2-1 3.6A4.6 4.6 0 1 1-2.2-1.6Z",
}

# Where the pips go: the heights, from 0 to 1, of pairs at the sides and of single ones in the middle.
_PIPS = {
    2: ((), (0.12, 0.88)),
    3: ((), (0, 0.5, 1)),
    4: ((0.08, 0.92), ()),
    5: ((0.04, 0.96), (0.5,)),
    6: ((0, 0.5, 1), ()),
    7: ((0, 0.5, 1), (0.25,)),
    8: ((0, 0.5, 1), (0.25, 0.75)),
    9: ((0, 1 / 3, 2 / 3, 1), (0.5,)),
    10: ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


def _path(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _line(outline: str, colour: str, width: float, opacity: float = 1) -> str:
    style = f'stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}" stroke-linecap="round"'
    return f'<path d="{outline}" fill="none" {style}/>'


def _dot(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def sign(suit: str, ink: str, x: float, y: float, size: float) -> str:
    return f'<g transform="translate({x} {y}) scale({size / 20})">{_path(_SIGNS[suit], ink)}</g>'


def blank(pixel: float) -> str:
    """The card itself, with an edge `pixel` wide."""
    box = f'x="{pixel / 2}" y="{pixel / 2}" width="{100 - pixel}" height="{140 - pixel}" rx="7"'
    return f'<rect {box} fill="{PAPER}" stroke="#8b9096" stroke-width="{pixel}"/>'


def picture(rank: int, suit: str, ink: str, simple: bool) -> str:
    """What lies below the rank. A `simple` number card has one large sign in place of its pips."""
    if rank >= JACK:
        return _court(rank, suit, ink)
    if simple or rank not in _PIPS:
        ring = f'<circle cx="50" cy="84" r="37" fill="none" stroke="{_GOLD}" stroke-width="1.4"/>'
        return sign(suit, ink, 50, 85, 54) if simple else ring + sign(suit, ink, 50, 84, 44)
    sides, middle = _PIPS[rank]
    places = [(x, y) for y in sides for x in (26, 74)] + [(50, y) for y in middle]
    return "".join(sign(suit, ink, x, 48 + 72 * y, 20 if rank > 8 else 22) for x, y in places)


def _court(rank: int, suit: str, ink: str) -> str:
    face = f'<ellipse cx="50" cy="79" rx="13" ry="15" fill="{_SKIN}"/>'
    eyes = _dot(44.5, 78, 1.4, _DARK) + _dot(55.5, 78, 1.4, _DARK) + _line("M50 79V83.5H51.5", "#cf9f7a", 1)
    robe = _path("M14 133C14 110 28 101 42 98H58C72 101 86 110 86 133Z", ink)
    neck = _path("M44 90H56V99L50 106L44 99Z", _SKIN)
    if rank == KING:
        behind = _path("M35 68H65C70 80 70 90 66 95H34C30 90 30 80 35 68Z", "#aab0ba")
        dress = _line("M38 101L29 131M62 101L71 131", _GOLD, 4.2)
        front = (
            _path("M37 82Q43 88 50 85Q57 88 63 82C64 96 57 103 50 108C43 103 36 96 37 82Z", "#d4d8df")
            + _line("M46.5 90.5H53.5", "#8d6a5c", 1.3)
            + _path("M34 70L30 48L41 58L50 43L59 58L70 48L66 70Z", _GOLD)
            + _line("M35 66H65", ink, 2)
            + "".join(_dot(x, y, 2.4, ink) for x, y in ((30, 47), (50, 42.5), (70, 47)))
        )
    elif rank == QUEEN:
        behind = _path(
            "M50 59C68 59 69 78 69 88C69 96 74 100 73 107H27C26 100 31 96 31 88C31 78 32 59 50 59Z", "#7a4a2b"
        )
        dress = _path("M37 99.5Q50 116 63 99.5L56 97H44Z", _SKIN) + _line("M36 101Q50 118 64 101", _GOLD, 2.6)
        front = (
            _path("M36 78C36 58 64 58 64 78Q55 75 50 68Q45 75 36 78Z", "#7a4a2b")
            + _path("M46 87.5Q50 86 54 87.5Q50 91.5 46 87.5Z", "#c9414f")
            + _path("M37 65L34 51L43 57L50 46L57 57L66 51L63 65Q50 60 37 65Z", _GOLD)
            + "".join(_dot(x, y, 2, ink) for x, y in ((34, 50), (50, 45), (66, 50)))
        )
    else:
        behind = _path("M35 68H65L67 88Q63 92 59 89H41Q37 92 33 88Z", "#c98f3a")
        dress = _path("M42 97L50 106L41 111L34 101ZM58 97L50 106L59 111L66 101Z", _GOLD)
        front = (
            _line("M46 87.5Q50 90.5 54 87.5", "#a8624f", 1.3)
            + _path("M58 62C60 50 70 43 82 43C80 54 72 62 58 62Z", _GOLD)
            + _path("M31 68C27 56 48 50 62 56C70 59 69 66 65 71Q48 66 35 72Z", ink)
            + _line("M35.5 70.5Q49 65 64.5 69.5", _GOLD, 2.2)
        )
    frame = f'<rect x="7" y="36" width="86" height="97" rx="4" fill="{ink}" fill-opacity="0.09"/>'
    return frame + behind + robe + neck + dress + face + front + eyes + sign(suit, PAPER, 50, 122, 14)


def back(colour: str) -> str:
    """A web, with its spider."""
    spokes = [(math.sin(turn * math.pi / 6), math.cos(turn * math.pi / 6)) for turn in range(13)]
    web = ""
    for x, y in spokes[:12]:
        reach = min(42 / max(abs(x), 1e-6), 62 / max(abs(y), 1e-6))
        web += f"M50 70L{50 + x * reach:.1f} {70 + y * reach:.1f}"
    for radius in (20, 27, 34, 41):
        web += f"M50 {70 + radius}"
        for (x0, y0), (x, y) in pairwise(spokes):
            web += f"Q{50 + (x0 + x) * radius * 0.45:.1f} {70 + (y0 + y) * radius * 0.45:.1f} "
            web += f"{50 + x * radius:.1f} {70 + y * radius:.1f}"
    legs = "".join(
        f"M50 68Q{50 + side * bend} {knee} {50 + side * spread} {foot}"
        for side in (-1, 1)
        for bend, knee, spread, foot in ((7, 64, 5, 58), (10, 67, 11, 62), (10, 68, 12, 75), (8, 72, 7, 82))
    )
    return (
        f'<rect x="3" y="3" width="94" height="134" rx="5" fill="{colour}"/>'
        + _line("M8 8H92V132H8Z" + web, "#fff", 0.7, 0.35)
        + _dot(50, 70, 15, colour)
        + _line(legs, _GOLD, 1.2)
        + _dot(50, 66.5, 2.6, _GOLD)
        + f'<ellipse cx="50" cy="73.5" rx="3.8" ry="5" fill="{_GOLD}"/>'
    )
