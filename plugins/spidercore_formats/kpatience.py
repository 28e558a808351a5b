"""KPatience's saves: the current format, which is a list of changes, and the legacy one."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from spidercore import Card, Message, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats import xml_files
from spidercore_formats.text import decode

_SUITS = "CDHS"
_STOCK = [f"redeals{index}" for index in range(5)]
_COLUMNS = [f"stack{index}" for index in range(10)]
_PILES = [*_STOCK, *_COLUMNS, *(f"legs{index}" for index in range(8))]
_LEGACY_SUITS = {"17": None, "14": "1", "15": "2", "16": "4", "50": "3"}
_GAMES: dict[str | None, tuple[str | None, tuple[str, ...]]] = {
    None: (None, ()),
    "1": ("spider-1suit", ()),
    "2": ("spider-2suit", ()),
    "3": ("spider", ("suits=CSHS",)),
    "4": ("spider", ()),
}


def read(data: bytes) -> Reading | None:
    text = (decode(data) or "").lstrip()
    if not text.startswith("<") or not ("<kpat-game" in text or "<dealer" in text):
        return None
    root = xml_files.parse(text, "KPatience")
    if root.tag == "kpat-game" and root.get("game-type") == "spider":
        piles, suits = _current(root), root.get("game-type-options")
    elif root.tag == "dealer" and root.get("id") in _LEGACY_SUITS:
        piles, suits = _legacy(root), root.get("options") or _LEGACY_SUITS[root.attrib["id"]]
    else:
        game = root.get("game-type") or root.get("id")
        raise SpiderError(
            Message("This KPatience file holds the game {game}; only Spider can be read.", game=quote(game))
        )
    if suits not in _GAMES:
        raise SpiderError(
            Message("This KPatience file has {suits} suits, where 1 to 4 are possible.", suits=quote(suits))
        )
    stock = [card.turned() for name in _STOCK for card in reversed(piles[name])]
    variant, rules = _GAMES[suits]
    # KPatience deals onto empty columns.
    return Reading(Position([piles[name] for name in _COLUMNS], stock), variant, (*rules, "relaxed"))


def _number(element: Element, name: str, least: int, most: int) -> int:
    text = element.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most):
        raise SpiderError(
            Message(
                "The KPatience file is damaged: a <{tag}> has {name}={text}.",
                tag=element.tag,
                name=name,
                text=quote(text),
            )
        )
    return int(text)


def _legacy(root: Element) -> dict[str, list[Card]]:
    piles: dict[str, list[Card]] = {name: [] for name in _PILES}
    for pile in root.findall("pile"):
        piles[_PILES[_number(pile, "index", 1, len(_PILES)) - 1]] += [
            Card(
                _number(card, "value", 1, 13),
                _SUITS[_number(card, "suit", 0, 3)],
                _number(card, "faceup", 0, 1) == 1,
            )
            for card in pile.findall("card")
        ]
    return piles


def _moves(root: Element) -> Iterator[Element]:
    """The moves up to the position on screen; later ones were undone."""
    for state in root.findall("state"):
        yield from state.findall("move")
        if state.get("current") == "true":
            return


def _current(root: Element) -> dict[str, list[Card]]:
    piles: dict[str, list[int]] = {name: [] for name in _PILES}
    homes: dict[int, list[int]] = {}
    faces: dict[int, bool] = {}
    for move in _moves(root):
        if (pile := piles.get(move.get("pile", ""))) is None:
            raise SpiderError(
                Message(
                    "The KPatience file is damaged: Spider has no pile {pile}.", pile=quote(move.get("pile"))
                )
            )
        for index, card in enumerate(move.findall("card"), _number(move, "position", 0, limits.CARDS)):
            identity = _number(card, "id", 0, 104 << 16)
            if identity >> 8 & 255 > 3 or not 1 <= identity & 255 <= 13:
                raise SpiderError(
                    Message(
                        "The KPatience file is damaged: no card has the id {identity}.", identity=identity
                    )
                )
            if identity in homes:
                homes[identity].remove(identity)
            pile.insert(index, identity)
            homes[identity] = pile
            limits.require(Message("cards"), len(homes), limits.CARDS)
            if turn := card.get("turn"):
                faces[identity] = turn == "face-up"
    return {
        name: [
            Card(identity & 255, _SUITS[identity >> 8 & 255], faces.get(identity, False)) for identity in pile
        ]
        for name, pile in piles.items()
    }
