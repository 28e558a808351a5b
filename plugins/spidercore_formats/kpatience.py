"""KPatience's saves: the current format, which is a list of changes, and the legacy one."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from spidercore import Card, Message, Pile, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats import xml_files
from spidercore_formats.text import decode

_SUITS = "CDHS"
_BEGINNING = re.compile(r"<(?:\?xml|!DOCTYPE|kpat-game|dealer)")
# By KPatience's name for a game and its option: our variant and its house rules. Its Spider deals onto empty columns.
_GAMES: dict[tuple[str, str | None], tuple[str | None, tuple[str, ...]]] = {
    ("spider", None): (None, ("relaxed",)),
    ("spider", "1"): ("spider-1suit", ("relaxed",)),
    ("spider", "2"): ("spider-2suit", ("relaxed",)),
    ("spider", "3"): ("spider", ("suits=CSHS", "relaxed")),
    ("spider", "4"): ("spider", ("relaxed",)),
    ("klondike", "1"): ("klondike", ()),
    ("klondike", "3"): ("klondike-3", ()),
    ("freecell", None): ("freecell", ()),
    ("golf", None): ("golf", ()),
    ("simplesimon", None): ("simple-simon", ()),
    ("yukon", None): ("yukon", ()),
}
# What each of its piles is here, by its name without the number. "legs" hold the runs that have left.
_KINDS = {"stack": "column", "play": "column", "store": "column", "talon": "stock", "redeals": "stock"}
_KINDS |= {"pile": "waste", "waste": "waste", "freecell": "cell", "target": "foundation", "legs": "runs"}
_PILE = re.compile(rf"({'|'.join(_KINDS)})(\d?)")
_COLUMNS = {"spider": 10, "klondike": 7, "freecell": 8, "golf": 7, "simplesimon": 10, "yukon": 7}
# The legacy format numbers Spider's piles in this order, and has a number for each count of suits.
_LEGACY_PILES = [
    f"{name}{index}" for name, count in (("redeals", 5), ("stack", 10), ("legs", 8)) for index in range(count)
]
_LEGACY_SUITS = {"17": None, "14": "1", "15": "2", "16": "4", "50": "3"}


def read(data: bytes) -> Reading | None:
    text = decode(data)
    text = text.lower() if text.isupper() else text
    if not ("<kpat-game" in text or "<dealer" in text) or not (beginning := _BEGINNING.search(text)):
        return None
    root = xml_files.parse(text[beginning.start() :], "KPatience")
    is_legacy = root.tag == "dealer" and root.get("id") in _LEGACY_SUITS
    game = "spider" if is_legacy else root.get("game-type") or root.get("id") or ""
    option = (
        (root.get("options") or _LEGACY_SUITS[root.attrib["id"]])
        if is_legacy
        else root.get("game-type-options")
    )
    if game not in _COLUMNS:
        raise SpiderError(
            Message(
                "This KPatience file holds the game {game}. Only Spider, Klondike, FreeCell, Golf, Simple Simon "
                "and Yukon can be read, and in the legacy format only Spider.",
                game=quote(game),
            )
        )
    if (game, option or None) not in _GAMES:
        raise SpiderError(
            Message(
                "This KPatience file plays {game} with the unknown option {option}.",
                game=game,
                option=quote(option),
            )
        )
    states = _states_played(root)
    position = _position(_legacy(root) if is_legacy else _current(states), _COLUMNS[game])
    history = [Message("the position on its screen, but not the moves that led there")] if states[1:] else []
    variant, rules = _GAMES[game, option or None]
    return Reading(
        position, variant, rules, remarks=tuple(history), pack_size=104 if game == "spider" else 52
    )


def _position(heaps: dict[str, list[Card]], column_count: int) -> Position:
    columns: list[list[Card]] = [[] for _ in range(column_count)]
    stock, piles = list[Card](), dict[Pile, list[Card]]()
    for name, cards in sorted(heaps.items()):
        match = _PILE.fullmatch(name)
        kind, index = (_KINDS[match[1]], int(match[2] or 0)) if match else (None, 0)
        if not kind or (kind == "column" and index >= column_count):
            raise SpiderError(
                Message("The KPatience file is damaged: its game has no pile {pile}.", pile=quote(name))
            )
        if kind == "column":
            columns[index] = cards
        elif kind == "stock":
            stock += reversed(cards)
        elif kind != "runs":
            piles[Pile(kind, index + 1)] = cards
    return Position(columns, stock, piles=piles)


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
    piles: dict[str, list[Card]] = defaultdict(list)
    for pile in root.findall("pile"):
        piles[_LEGACY_PILES[_number(pile, "index", 1, len(_LEGACY_PILES)) - 1]] += [
            Card(
                _number(card, "value", 1, 13),
                _SUITS[_number(card, "suit", 0, 3)],
                _number(card, "faceup", 0, 1) == 1,
            )
            for card in pile.findall("card")
        ]
    return piles


def _states_played(root: Element) -> list[Element]:
    """Those up to the position on screen. Later ones were undone."""
    states = root.findall("state")
    current = [number for number, state in enumerate(states, 1) if state.get("current") == "true"]
    return states[: current[0]] if current else states


def _current(states: list[Element]) -> dict[str, list[Card]]:
    piles: dict[str, list[int]] = defaultdict(list)
    homes: dict[int, list[int]] = {}
    faces: dict[int, bool] = {}
    for move in (move for state in states for move in state.findall("move")):
        pile = piles[move.get("pile", "")]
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
