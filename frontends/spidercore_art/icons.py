"""Icons, each on 24 by 24 units, and the program's own on 100 by 100."""

from spidercore_art.backs import spider
from spidercore_art.colours import GOLD, THEMES
from spidercore_art.faces import blank
from spidercore_art.shapes import filled, placed, rounded, sign, stroked

_STAR = "M12 3.5L14.6 9.2L20.7 9.9L16.2 14.1L17.4 20.2L12 17.1L6.6 20.2L7.8 14.1L3.3 9.9L9.4 9.2Z"
_LINES = {
    "menu": "M4 6.5H20M4 12H20M4 17.5H20",
    "new": rounded(5.5, 3.5, 13, 17, 2.2) + "M12 9V15M9 12H15",
    "restart": "M5.2 8.6A7.6 7.6 0 1 1 4.6 13.6M4.6 4.2V9H9.4",
    "variants": "".join(rounded(x, y, 6.6, 6.6, 1.5) for x in (4, 13.4) for y in (4, 13.4)),
    "undo": "M9 5L4.5 9.5L9 14M4.5 9.5H14.5A5 5 0 0 1 14.5 19.5H10",
    "redo": "M15 5L19.5 9.5L15 14M19.5 9.5H9.5A5 5 0 0 0 9.5 19.5H14",
    "hint": "M9.2 16.6C9.2 14 6 13.2 6 9.4A6 6 0 0 1 18 9.4C18 13.2 14.8 14 14.8 16.6ZM10 20.2H14",
    "coach": "M12 5L21.5 9.6L12 14.2L2.5 9.6ZM6.6 12V16.4Q12 20.6 17.4 16.4V12",
    "calendar": rounded(4, 5.5, 16, 14.5, 2.2) + "M4 10.2H20M8.5 3.4V7M15.5 3.4V7",
    "preview": "M2.8 12Q12 1.6 21.2 12Q12 22.4 2.8 12Z" + rounded(9.6, 9.6, 4.8, 4.8, 2.4),
    "search": rounded(4, 4, 12.6, 12.6, 6.3) + "M15 15L20 20",
    "first": "M6.5 6V18M17 6L11 12L17 18",
    "back": "M15 6L9 12L15 18",
    "next": "M9 6L15 12L9 18",
    "last": "M17.5 6V18M7 6L13 12L7 18",
    "erase": "M9 6H20V18H9L3.5 12ZM11.8 9.5L16.8 14.5M16.8 9.5L11.8 14.5",
    "tick": "M5 12.5L10 17.5L19 7",
}
_SOLIDS = {
    "play": "M8 5.5L18.5 12L8 18.5Z",
    "pause": "M7.5 6H10V18H7.5ZM14 6H16.5V18H14Z",
    "favourite": _STAR,
}
_SOLIDS["follow"] = _SOLIDS["play"]
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
NAMES = {*_LINES, *_SOLIDS, *SUITS}


def icon(name: str, colour: str) -> str:
    if name in SUITS:
        return sign(SUITS[name], colour, 12, 12, 20)
    if name in _SOLIDS:
        return filled(_SOLIDS[name], colour) + stroked(_SOLIDS[name], colour, 1.4)
    return stroked(_LINES[name], colour, 1.8)


def program_icon() -> str:
    behind = placed(blank(2) + sign("H", "#c81e32", 26, 26, 30), 13, 29, 0.44, -14)
    card = placed(blank(2) + placed(spider("#1b1f2a"), 50, 70, 3.2), 42, 14, 0.47, 10)
    tile = rounded(3, 3, 94, 94, 20)
    return filled(tile, THEMES["green"].felt) + stroked(tile, GOLD, 2) + behind + card
