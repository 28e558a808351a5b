"""House rules that set another goal, or a time to reach it in."""

import math
from typing import Literal

import attrs

from spidercore import KING, Card, Game, Message, Position, Rules, Tally, hookimpl


@attrs.frozen
class RunsToWin:
    count: int

    @hookimpl
    def spider_is_won(self, position: Position) -> bool | None:
        return len(position.runs) >= self.count or None

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        others = set(rules.plugins_for("spider_is_won")) - {f"runs={self.count}", type(self).__name__}
        is_suit_run = rules.completed(tuple(Card(rank, "S") for rank in range(KING, 0, -1))) == 13
        if others and not is_suit_run:
            return Message("No run leaves the table in this game, so there are none to count.")
        if is_suit_run and 13 * self.count > len(rules.layout.pack):
            return Message("The pack holds fewer than {count} runs.", count=self.count)
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+goal": Message("But you win as soon as this many runs have left: {count}.", count=self.count)
        }

    @hookimpl
    def spider_counters(self, tally: Tally) -> list[tuple[str, str, str]]:
        return [("runs", Message("Runs"), f"{tally.runs}/{self.count}")]


@attrs.frozen
class TargetScore:
    score: int

    @hookimpl
    def spider_outcome(self, position: Position, tally: Tally, rules: Rules) -> Literal[True] | str | None:
        if rules.score(position, tally) >= self.score:
            return True
        if rules.is_won(position):
            return Message("The game is over, and the score has not reached {score}.", score=self.score)
        return None

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.low_score_wins:
            return Message("A target is a score to rise to, but here a lower score is better.")
        if (opening := Game(rules, 1).score) >= self.score:
            return Message("The score starts at {score}, so the target must be higher.", score=opening)
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+goal": Message("But you win when the score reaches {score}, and only then.", score=self.score)
        }

    @hookimpl
    def spider_counters(self) -> list[tuple[str, str, int]]:
        return [("target", Message("Target"), self.score)]


@attrs.frozen
class TimeLimit:
    seconds: int

    # First, so that no other rule's win comes after the time is up.
    @hookimpl(tryfirst=True)
    def spider_outcome(self, tally: Tally) -> str | None:
        return Message("The time is up.") if tally.seconds >= self.seconds else None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+limits": Message("You lose when the clock reaches {time}.", time=_on_a_clock(self.seconds))}

    @hookimpl
    def spider_counters(self, tally: Tally) -> list[tuple[str, str, str]]:
        return [
            ("time-left", Message("Time left"), _on_a_clock(max(0, math.ceil(self.seconds - tally.seconds))))
        ]


def _on_a_clock(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
