"""The places where cards lie: columns, side piles, the stock and the finished runs."""

from __future__ import annotations

import re
from functools import total_ordering
from typing import Final, Literal

import attrs

from spidercore import limits
from spidercore.errors import SpiderError
from spidercore.limits import quote
from spidercore.messages import Message

_NAMES = {
    "cell": Message("Cell {number}", number=1),
    "foundation": Message("Foundation {number}", number=1),
    "reserve": Message("Reserve {number}", number=1),
    "waste": Message("Waste {number}", number=1),
}
_KINDS = {kind[0]: kind for kind in _NAMES}
PILE_TEXT = "[cfrw][1-9][0-9]?|w"


@total_ordering
@attrs.frozen(eq=False, init=False, getstate_setstate=False)
class Pile:
    """The name of a side pile. Each kind counts from 1. Equal piles are the same object.

    A kind says only what a pile is called and where it is drawn. Its rules come from plugins.
    """

    kind: str
    number: int = 1

    def __new__(cls, kind: str, number: int = 1) -> Pile:
        if kind not in list(_NAMES):
            raise SpiderError(f"There is no kind of pile {quote(kind)}: choose {', '.join(_NAMES)}.")
        if type(number) is not int or not 1 <= number <= limits.PILES:
            raise SpiderError(
                Message(
                    "A pile's number runs from 1 to {most}, not {number}.",
                    most=limits.PILES,
                    number=quote(number),
                )
            )
        return _EVERY_PILE[kind, number]

    def __init__(self, kind: str, number: int = 1) -> None:
        """`__new__` has given a finished pile."""

    def __lt__(self, other: Pile) -> bool:
        if not isinstance(other, Pile):
            return NotImplemented
        return (self.kind, self.number) < (other.kind, other.number)

    def __reduce__(self) -> tuple[type[Pile], tuple[str, int]]:
        return Pile, (self.kind, self.number)

    @staticmethod
    def parse(text: str) -> Pile:
        """Read a pile as a move names it: `c1`, `f2`, `r3` or `w`."""
        if not isinstance(text, str) or not re.fullmatch(PILE_TEXT, text):
            raise SpiderError(Message("{text} is not a side pile: write c1, f1, r1 or w.", text=quote(text)))
        return Pile(_KINDS[text[0]], int(text[1:] or 1))

    @property
    def name(self) -> Message:
        """The pile in words, such as "Cell 1". It also starts the pile's line of position text."""
        if self == _WASTE:
            return Message("Waste")
        return Message(_NAMES[self.kind].template, number=self.number)

    def __str__(self) -> str:
        return "w" if self == _WASTE else f"{self.kind[0]}{self.number}"


def _new_pile(kind: str, number: int) -> Pile:
    pile = object.__new__(Pile)
    object.__setattr__(pile, "kind", kind)
    object.__setattr__(pile, "number", number)
    return pile


_EVERY_PILE = {
    (kind, number): _new_pile(kind, number) for kind in _NAMES for number in range(1, limits.PILES + 1)
}
_WASTE = Pile("waste")

STOCK: Final = "stock"
RUNS: Final = "runs"
SHUFFLE: Final = "shuffle"
TURN: Final = "turn"

# A move goes between places: columns, by their index, and side piles.
Place = int | Pile
# A transfer is a source, a target and a count. It can also reach the stock, the finished runs, and a card by its index.
Heap = Place | Literal["stock"]
End = Heap | tuple[Heap, int]
Transfer = tuple[End | Literal["shuffle", "turn"], End | Literal["runs"], int]
