"""Moves and their text."""

from __future__ import annotations

import operator
import re
from typing import SupportsIndex

import attrs

from spidercore.errors import IllegalMove
from spidercore.limits import quote
from spidercore.messages import Message

_TEXT = re.compile(r"([0-9]{1,4})-([0-9]{1,4})x([0-9]{1,4})")


def _whole(number: SupportsIndex) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise IllegalMove(f"A move is made of whole numbers, not {quote(number)}.") from None


@attrs.frozen(repr=False)
class Move:
    """Take `count` cards from the free end of column `source` and put them on column `target`.

    `source` and `target` index `position.columns`, so they count from 0; move text counts from 1.
    `DEAL` is the one move that takes no cards from a column.
    """

    source: int = attrs.field(converter=_whole)
    target: int = attrs.field(converter=_whole)
    count: int = attrs.field(converter=_whole)

    @staticmethod
    def parse(text: str) -> Move:
        """Read move text: `3-7x2` or `deal`."""
        if isinstance(text, str):
            tidy = text.strip().lower()
            if tidy == "deal":
                return DEAL
            if match := _TEXT.fullmatch(tidy):
                source, target, count = map(int, match.groups())
                if source and target and count:
                    return Move(source - 1, target - 1, count)
        raise IllegalMove(
            Message(
                "{text} is not a move: write 3-7x2 to take 2 cards from column 3 to column 7, or deal.",
                text=quote(text),
            )
        )

    @property
    def is_deal(self) -> bool:
        return self.count == 0 and self.source == self.target == -1

    def __str__(self) -> str:
        return "deal" if self.is_deal else f"{self.source + 1}-{self.target + 1}x{self.count}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


DEAL = Move(-1, -1, 0)
