"""Solvitaire's deal files."""

import re

from spidercore import Card, Message, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats import boards
from spidercore_formats.text import decode

_CARD = re.compile(r"([AJQKajqk]|1[0-3]|[1-9])([CDHScdhs])")
SPIDERS_RULES = ("relaxed",)  # Solvitaire deals onto empty columns.
_RANKS = {"A": 1, "J": 11, "Q": 12, "K": 13}


def read(data: bytes) -> Reading | None:
    text = decode(data) or ""
    if not text.lstrip("[ \t\r\n").startswith("{") or '"tableau piles"' not in text:
        return None
    # Several deals may follow one another, or be in a list. None has an object within it.
    deals = text.count('"tableau piles"')
    deal = limits.parse_json(text[text.index("{") : text.find("}") + 1] if deals > 1 else text)
    piles = deal.get("tableau piles") if isinstance(deal, dict) else None
    if not isinstance(deal, dict) or not isinstance(piles, list):
        raise SpiderError(Message('In a Solvitaire deal, "tableau piles" is a list of columns.'))
    limits.require(Message("columns"), len(piles), limits.COLUMNS)
    columns = [_pile(pile, Message("Column {number}", number=number)) for number, pile in enumerate(piles, 1)]
    stock = [card.turned() for card in reversed(_pile(deal.get("stock", []), Message("The stock")))]
    rules = SPIDERS_RULES if stock or len(columns) == 10 else ()
    return Reading(Position(columns, stock), rules=rules, remarks=boards.the_first_of(deals))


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
