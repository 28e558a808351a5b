"""The saves of Windows 7's Spider: a header, a picture, and then the cards as XML."""

import re
from xml.etree.ElementTree import Element

from spidercore import Card, Message, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats import xml_files

_PROGRAM = "Windows 7"
_MARK, _HEADER_BYTES, _PICTURE_LENGTH = b"RGMH", 0x2028, slice(20, 24)
_XML_LENGTH_BYTES = 4
_RANKS = [
    "Ace",
    "Two",
    "Three",
    "Four",
    "Five",
    "Six",
    "Seven",
    "Eight",
    "Nine",
    "Ten",
    "Jack",
    "Queen",
    "King",
]
_CARD = re.compile(rf"({'|'.join(_RANKS)})Of(Spades|Hearts|Diamonds|Clubs)\d*")
_COLUMNS = [f"Stack{number}" for number in range(1, 11)]


def read(data: bytes) -> Reading | None:
    if not data.startswith(_MARK):
        return None
    first = _HEADER_BYTES + int.from_bytes(data[_PICTURE_LENGTH], "little") + _XML_LENGTH_BYTES
    # Stray bytes follow the XML.
    xml, end, _ = data[first:].decode("utf-16-le", "replace").lstrip("\ufeff").partition("</Root>")
    if not end:
        raise xml_files.cut_off(_PROGRAM)
    stacks = {
        (stack.findtext("Name") or "").strip(): stack
        for stack in xml_files.parse(xml + end, _PROGRAM).iter("CardStack")
    }
    if not {*_COLUMNS, "Deck"} <= stacks.keys():
        raise SpiderError(
            Message("This is a save of another game of Windows 7; only its Spider can be read.")
        )
    stock = [card.turned() for card in reversed(_cards(stacks["Deck"]))]
    return Reading(Position([_cards(stacks[name]) for name in _COLUMNS], stock), pack_size=104)


def _cards(stack: Element) -> list[Card]:
    elements = list(stack.iter("Card"))
    limits.require(Message("cards"), len(elements), limits.CARDS)
    return list(map(_card, elements))


def _card(element: Element) -> Card:
    name = (element.findtext("Name") or "").strip()
    if not (match := _CARD.fullmatch(name)):
        raise SpiderError(Message("The Windows 7 save holds {text}, which is not a card.", text=quote(name)))
    return Card(
        _RANKS.index(match[1]) + 1, match[2][0], (element.findtext("FaceUp") or "").strip().lower() == "true"
    )
