"""Cards and packs."""

from __future__ import annotations

from typing import SupportsIndex

import attrs

from spidercore.arguments import expect, tuple_of
from spidercore.errors import SpiderError
from spidercore.limits import quote
from spidercore.messages import Message

RANKS = "A23456789TJQK"
SUITS = "SHDC"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

_RANK_NAMES = {
    ACE: Message("the Ace"),
    JACK: Message("the Jack"),
    QUEEN: Message("the Queen"),
    KING: Message("the King"),
}
_BARE_RANKS = {ACE: Message("Ace"), JACK: Message("Jack"), QUEEN: Message("Queen"), KING: Message("King")}
_SUIT_NAMES = {
    "S": Message("spades"),
    "H": Message("hearts"),
    "D": Message("diamonds"),
    "C": Message("clubs"),
}
_INTERNED: dict[tuple[int, str, bool], Card] = {}


@attrs.frozen(eq=False, init=False, repr=False, getstate_setstate=False)
class Card:
    """A card and which way it faces. Equal cards are the same object.

    `rank` runs from 1 (Ace) to 13 (King) and `suit` is one of "SHDC".
    A card that is not known has rank 0 and suit "?".
    """

    rank: int
    suit: str
    face_up: bool

    def __new__(cls, rank: int, suit: str, face_up: bool = True) -> Card:
        try:
            return _INTERNED[rank, suit, face_up]
        except (KeyError, TypeError):
            raise SpiderError(f"No card has rank {quote(rank)} and suit {quote(suit)}.") from None

    @staticmethod
    def parse(text: str) -> Card:
        """Read card text: `7S`, `<7S>` for face down, `??` for a card that is not known."""
        try:
            return _BY_TEXT[text]
        except (KeyError, TypeError):
            raise SpiderError(
                Message(
                    "{text} is not a card: write a rank ({ranks}) and a suit ({suits}), as in 7S.",
                    text=quote(text),
                    ranks=RANKS,
                    suits=SUITS,
                )
            ) from None

    @property
    def known(self) -> bool:
        return self.rank != 0

    @property
    def colour(self) -> str:
        """Either "red" or "black"; "?" for a card that is not known."""
        return "red" if self.suit in "HD" else "black" if self.known else "?"

    @property
    def name(self) -> Message:
        """The card in words, with its article: "the Queen of hearts"."""
        if not self.known:
            return Message("an unknown card")
        rank = _RANK_NAMES.get(self.rank) or Message("the {number}", number=self.rank)
        return Message("{rank} of {suit}", rank=rank, suit=_SUIT_NAMES[self.suit])

    @property
    def bare_name(self) -> Message:
        """The same without the article: "Queen of hearts"."""
        if not self.known:
            return Message("unknown card")
        return Message(
            "{rank} of {suit}", rank=_BARE_RANKS.get(self.rank, self.rank), suit=_SUIT_NAMES[self.suit]
        )

    def turned(self, face_up: bool = True) -> Card:
        """The same card, facing up (or down)."""
        return _INTERNED[self.rank, self.suit, bool(face_up)]

    def __str__(self) -> str:
        return TEXT[self]

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    def __reduce__(self) -> tuple[type[Card], tuple[int, str, bool]]:
        return Card, (self.rank, self.suit, self.face_up)


def _intern_every_card() -> None:
    for rank, suit in [(0, "?"), *((rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))]:
        for face_up in (True, False):
            card = object.__new__(Card)
            card.__attrs_init__(rank, suit, face_up)
            _INTERNED[rank, suit, face_up] = card


_intern_every_card()
TEXT = {
    card: ("{}" if card.face_up else "<{}>").format(RANKS[card.rank - 1] + card.suit if card.known else "??")
    for card in _INTERNED.values()
}
_BY_TEXT = {text: card for card, text in TEXT.items()}
UNKNOWN = Card(0, "?")

Cards = tuple[Card, ...]


def packs(count: int, suits: str = "CSHD") -> tuple[Card, ...]:
    """`count` packs end to end, each with Ace to King of every letter in `suits`.

    The order is the one that deal numbers shuffle, so it is part of a variant's identity.
    """
    letters = tuple_of(suits, str) * expect(count, SupportsIndex)
    return tuple(Card(rank, suit) for suit in letters for rank in range(ACE, KING + 1))
