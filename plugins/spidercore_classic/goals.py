"""Blocks that say what a run is, and how a game is won."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import attrs

from spidercore import ACE, KING, Card, Message, Position, Rules, hookimpl
from spidercore_classic.parameters import SUITS, one_of

_IN_WORDS = {
    "same": Message("in one suit"),
    "alternating": Message("in alternating colours"),
    "any": Message("in any suits"),
}


def _is_run(cards: Sequence[Card], suits: str, steps: tuple[int, ...]) -> bool:
    """Thirteen cards face up, each of which differs in rank from the one beneath it by one of `steps`."""
    return len(cards) == 13 and all(
        card.rank - onto.rank in steps and card.face_up and onto.face_up and SUITS[suits](card, onto)
        for onto, card in pairwise(cards)
    )


def _follows(suits: str, steps: tuple[int, ...]) -> Callable[[Card, Card], bool]:
    return lambda card, onto: card.rank - onto.rank in steps and SUITS[suits](card, onto)


def _lacks_colours(suits: str, rules: Rules) -> str | None:
    pack = rules.layout.pack
    if suits == "alternating" and 2 * sum(card.colour == "red" for card in pack) != len(pack):
        return Message("Runs in alternating colours need as many red cards as black.")
    return None


@attrs.frozen
class Runs:
    """King to Ace leaves the table. If `wrapping`, a run may start at any rank, and turn the corner."""

    _suits: str = attrs.field(default="same", validator=one_of(*_IN_WORDS))
    _wrapping: bool = attrs.field(default=False, kw_only=True)

    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        if not self._wrapping and cards[-1].rank != ACE:
            return 0
        return 13 if _is_run(cards[-13:], self._suits, (-1, 12) if self._wrapping else (-1,)) else 0

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        heads = range(ACE, KING + 1) if self._wrapping else [KING]
        steps = (-1, 12) if self._wrapping else (-1,)
        return {"runs_leave": {"follows": _follows(self._suits, steps), "lengths": dict.fromkeys(heads, 13)}}

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        return _lacks_colours(self._suits, rules)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if self._wrapping:
            goal = Message(
                "Clear the table. A run of thirteen cards {suits} leaves it, whatever rank it starts at.",
                suits=_IN_WORDS[self._suits],
            )
        else:
            goal = Message(
                "Clear the table. A run from King to Ace {suits} leaves it.", suits=_IN_WORDS[self._suits]
            )
        return {"goal": goal}


class SuitRuns(Runs):
    def __init__(self) -> None:
        super().__init__("same")


@attrs.frozen
class WinInPlace:
    """Nothing leaves the table: each run ends in a column of its own. If `rising`, runs go from Ace to King."""

    _suits: str = attrs.field(default="same", validator=one_of(*_IN_WORDS))
    _rising: bool = attrs.field(default=False, kw_only=True)

    @hookimpl
    def spider_completed(self) -> int:
        return 0

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        if position.stock or any(position.piles.values()):
            return False
        steps = (1,) if self._rising else (-1,)
        return all(_is_run(column, self._suits, steps) for column in position.columns if column)

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        head, step = (ACE, 1) if self._rising else (KING, -1)
        return {"runs_stay": {"follows": _follows(self._suits, (step,)), "lengths": {head: 13}}}

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.layout.columns * 13 < len(rules.layout.pack):
            return Message("Each run needs a column of its own to end in.")
        return _lacks_colours(self._suits, rules)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        order = Message("from Ace to King") if self._rising else Message("from King to Ace")
        return {
            "goal": Message(
                "Put every card in a run {order} {suits}, each in a column of its own.",
                order=order,
                suits=_IN_WORDS[self._suits],
            )
        }
