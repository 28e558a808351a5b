"""Solvitaire's deal files, which lonelybot also writes."""

import re
from typing import Any

from spidercore import Card, Message, Pile, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats.text import decode, the_first_of

_CARD = re.compile(r"([AJQKajqk]|1[0-3]|[1-9])([CDHScdhs])")
_COLUMNS_KEY = re.compile(r'"tableau\s++piles"', re.IGNORECASE)
_KEYS = {"tableau piles", "stock", "waste", "hole", "cells", "reserve", "foundations", "foundation"}
SPIDERS_RULES = ("relaxed",)  # Solvitaire deals onto empty columns.
_RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def read(data: bytes) -> Reading | None:
    text = decode(data).replace("\t", " ")
    if "{" not in text or not (deals := len(_COLUMNS_KEY.findall(text))):
        return None
    # Several deals may follow one another, or be in a list. None has an object within it.
    start = text.index("{")
    parsed = limits.parse_json(text[start : text.find("}", start) + 1] if deals > 1 else text[start:])
    deal = (
        {" ".join(key.lower().split()): value for key, value in parsed.items()}
        if isinstance(parsed, dict)
        else {}
    )
    columns = _columns(deal.get("tableau piles"))
    stock = [card.turned() for card in reversed(_pile(deal.get("stock", []), Message("The stock")))]
    position = Position(columns, stock, piles=_side_piles(deal))
    unused = [Message("its key {key} left out", key=quote(key)) for key in deal if key not in _KEYS][:5]
    # Solvitaire's Spider can be played with every card face up. In other games the opening says which are face down.
    is_spider = len(columns) == 10 and len(stock) in range(10, 51, 10) and not any(position.piles.values())
    return Reading(
        position,
        rules=SPIDERS_RULES,
        form=() if is_spider else ("columns",),
        pack_size=104 if is_spider else None,
        remarks=(*the_first_of(deals), *unused),
    )


def _columns(piles: object) -> list[list[Card]]:
    if not isinstance(piles, list):
        raise SpiderError(Message('In a Solvitaire deal, "tableau piles" is a list of columns.'))
    limits.require(Message("columns"), len(piles), limits.COLUMNS)
    columns = [_pile(pile, Message("Column {number}", number=number)) for number, pile in enumerate(piles, 1)]
    # A small letter means face down, but not if every card has one.
    if not any(card.face_up for column in columns for card in column):
        return [[card.turned() if card.known else card for card in column] for column in columns]
    return columns


def _side_piles(deal: dict[str, Any]) -> dict[Pile, list[Card]]:
    def face_up(cards: object, pile: Pile) -> list[Card]:
        listed = [cards] if isinstance(cards, str) else cards
        return [card.turned() for card in _pile([] if cards == "" else listed, pile.name)]

    piles = {Pile("waste"): face_up(deal[key], Pile("waste")) for key in ("waste", "hole") if key in deal}
    if "reserve" in deal:
        reserve = _pile(deal["reserve"], Pile("reserve").name)
        piles[Pile("reserve")] = (
            reserve if any(card.face_up for card in reserve) else face_up(deal["reserve"], Pile("reserve"))
        )
    for number, cell in enumerate(_row(deal, "cells"), 1):
        piles[Pile("cell", number)] = face_up(cell, Pile("cell", number))
    # Each entry is a whole foundation, or just one card. Cards that follow one another are on one foundation.
    foundations: list[list[Card]] = []
    for entry in _row(deal, "foundations") + _row(deal, "foundation"):
        if cards := face_up(entry, Pile("foundation")):
            follows = [
                pile
                for pile in foundations
                if isinstance(entry, str) and pile and _follows(cards[0], pile[-1])
            ]
            foundations += [] if follows else [[]]
            (follows or foundations[-1:])[0].extend(cards)
        else:
            foundations.append([])
    limits.require(Message("side piles"), len(foundations), limits.PILES // 2)
    return piles | {Pile("foundation", number): cards for number, cards in enumerate(foundations, 1)}


def _follows(card: Card, onto: Card) -> bool:
    return card.suit == onto.suit and card.rank == onto.rank % 13 + 1


def _row(deal: dict[str, Any], key: str) -> list[object]:
    if not isinstance(row := deal.get(key, []), list):
        raise SpiderError(Message("{where} of the Solvitaire deal is not a list of cards.", where=quote(key)))
    limits.require(Message("side piles"), len(row), limits.PILES // 2 if key == "cells" else limits.CARDS)
    return row


def _pile(pile: object, where: str) -> list[Card]:
    if not isinstance(pile, list):
        raise SpiderError(Message("{where} of the Solvitaire deal is not a list of cards.", where=where))
    limits.require(Message("cards"), len(pile), limits.CARDS)
    return [card_in(text, where) for text in pile]


def card_in(text: object, where: str) -> Card:
    if text == "##":
        return Card.parse("<??>")
    if not isinstance(text, str) or not (match := _CARD.fullmatch(text)):
        raise SpiderError(
            Message(
                "{where} of the Solvitaire deal holds {text}, which is not a card.",
                where=where,
                text=quote(text),
            )
        )
    rank, suit = match.groups()
    return Card(_RANKS.get(rank.upper()) or int(rank), suit.upper(), suit.isupper())
