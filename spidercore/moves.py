"""Moves and their text."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import SupportsIndex

import attrs

from spidercore.arguments import of_kind, tuple_of
from spidercore.errors import IllegalMove, SpiderError
from spidercore.limits import quote
from spidercore.messages import Message
from spidercore.piles import PILE_TEXT, End, Pile, Place, Transfer

_MOVE_TEXT = re.compile(rf"([0-9]{{1,4}}|{PILE_TEXT})-([0-9]{{1,4}}|{PILE_TEXT})x([0-9]{{1,4}})")
# The hyphen keeps an action apart from every command, and from a mistyped one.
_ACTION_TEXT = re.compile(r"[a-z]{2,20}(-[a-z0-9]{1,20}){1,4}")


def _whole(number: SupportsIndex) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise IllegalMove(f"A move is made of whole numbers and piles, not {quote(number)}.") from None


def _place(place: SupportsIndex | Pile) -> Place:
    return place if isinstance(place, Pile) else _whole(place)


def _action_name(name: str) -> str:
    if not isinstance(name, str) or not _ACTION_TEXT.fullmatch(name):
        raise IllegalMove(
            f"{quote(name)} cannot name an action: join small words with hyphens, as in take-3."
        )
    return name


def _transfers(transfers: Iterable[Transfer]) -> tuple[Transfer, ...]:
    return tuple_of(transfers, tuple)


@attrs.frozen(repr=False)
class Move:
    """Take `count` cards from the free end of `source` and put them on `target`.

    Each end is a `Pile`, or an index of `position.columns`. Those count from 0, and from 1 in text.
    `DEAL` and the actions, which come from their text, have a count of 0 and no ends.
    """

    source: Place = attrs.field(converter=_place)
    target: Place = attrs.field(converter=_place)
    count: int = attrs.field(converter=_whole)
    action: str | None = attrs.field(
        default=None, converter=attrs.converters.optional(_action_name), kw_only=True
    )

    @staticmethod
    def parse(text: str) -> Move:
        """Read move text: `3-7x2`, `3-c1x1`, `deal`, or an action such as `take-3`."""
        tidy = text.strip().lower() if isinstance(text, str) else ""
        if tidy == "deal":
            return DEAL
        if _ACTION_TEXT.fullmatch(tidy):
            return Move(-1, -1, 0, action=tidy)
        if match := _MOVE_TEXT.fullmatch(tidy):
            with suppress(SpiderError):
                source, target = (
                    int(end) - 1 if end.isdigit() else Pile.parse(end) for end in match.group(1, 2)
                )
                if -1 not in (source, target) and int(match[3]):
                    return Move(source, target, int(match[3]))
        raise IllegalMove(
            Message(
                "{text} is not a move: write 3-7x2 to take 2 cards from column 3 to column 7, or deal.",
                text=quote(text),
            )
        )

    @property
    def is_deal(self) -> bool:
        return self.count == 0 and self.source == self.target == -1 and not self.action

    def __str__(self) -> str:
        if self.action or self.is_deal:
            return self.action or "deal"
        source, target = (end + 1 if isinstance(end, int) else end for end in (self.source, self.target))
        return f"{source}-{target}x{self.count}"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"


DEAL = Move(-1, -1, 0)


@attrs.frozen
class Action:
    """A named move that a plugin offers, and the transfers that playing it makes.

    `title` is what a frontend calls it. With a `refusal` it is not legal, and that is the reason.
    `at` puts it on the table: at `STOCK`, at a place, or at `(place, index)` for one card.
    """

    name: str = attrs.field(converter=_action_name)
    transfers: tuple[Transfer, ...] = attrs.field(default=(), converter=_transfers)
    title: str = attrs.field(default="", validator=of_kind(str), kw_only=True)
    refusal: str | None = attrs.field(default=None, validator=of_kind(str | None), kw_only=True)
    at: End | None = attrs.field(
        default=None, validator=of_kind(int | str | Pile | tuple | None), kw_only=True
    )
