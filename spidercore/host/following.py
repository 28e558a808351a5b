"""Plugins that turn an outcome, which may read the tally, into answers about positions, which a search can use."""

from collections.abc import Generator
from typing import Literal

import attrs

from spidercore.marker import hookimpl
from spidercore.moves import Action, Move
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.tally import Tally

_Counts = tuple[int, int, int]

# A solver that knows the `spider_outcome` hooks has nothing more to learn from these plugins.
_REPEATS_THE_OUTCOME = {"repeats_the_outcome": True}


class CountingOn:
    """It remembers the moves, the deals and the actions since the search began."""

    @hookimpl
    def spider_remember(self, move: Move, memory: _Counts = (0, 0, 0)) -> _Counts:
        moves, deals, actions = memory
        return moves + bool(move.count), deals + move.is_deal, actions + bool(move.action)


@attrs.frozen
class EndingByOutcome:
    _rules: Rules
    _tally: Tally

    def outcome(self, position: Position) -> Literal[True] | str | None:
        counts: _Counts = position.memory.get(CountingOn.__name__, (0, 0, 0))  # type: ignore[assignment]
        (moves, deals, actions), before = counts, self._tally
        tally = Tally(
            before.moves + moves,
            before.deals + deals,
            before.undos,
            len(position.runs),
            0,
            before.actions + actions,
        )
        return self._rules.outcome(position, tally)

    @hookimpl(tryfirst=True)
    def spider_is_won(self, position: Position) -> bool | None:
        outcome = self.outcome(position)
        return None if outcome is None else outcome is True

    @hookimpl
    def spider_veto(self, position: Position) -> str | None:
        return outcome if isinstance(outcome := self.outcome(position), str) else None

    @hookimpl
    def spider_model(self) -> dict[str, bool]:
        return _REPEATS_THE_OUTCOME


@attrs.frozen
class NoActionOnceLost:
    _ending: EndingByOutcome

    @hookimpl(wrapper=True)
    def spider_actions(self, position: Position) -> Generator[None, list[Action], list[Action]]:
        actions = yield
        return [] if isinstance(self._ending.outcome(position), str) else actions

    @hookimpl
    def spider_model(self) -> dict[str, bool]:
        return _REPEATS_THE_OUTCOME
