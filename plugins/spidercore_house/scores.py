"""Other ways to score."""

from collections.abc import Generator
from itertools import pairwise

from spidercore import Message, Position, Rules, Tally, hookimpl


class Timed:
    """The usual score, less a point for every ten seconds played."""

    @hookimpl(wrapper=True)
    def spider_score(self, tally: Tally) -> Generator[None, int | None, int]:
        score = yield
        return (score or 0) - int(tally.seconds // 10)

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.low_score_wins:
            return Message("Time cannot be taken off a score where lower is better: choose one way to score.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+score": Message("Every ten seconds cost a point.")}


class DealsCount:
    """A deal costs a point, as a move does."""

    @hookimpl(wrapper=True)
    def spider_score(self, tally: Tally, rules: Rules) -> Generator[None, int | None, int]:
        score = yield
        return (score or 0) + (tally.deals if rules.low_score_wins else -tally.deals)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+score": Message("A deal costs a point, as a move does.")}


class SunScore:
    """Points for what has been achieved, however many moves it took."""

    @hookimpl
    def spider_score(self, position: Position, tally: Tally, rules: Rules) -> int:
        hidden = [sum(not card.face_up for card in column) for column in position.columns]
        turned = max(0, "".join(rules.layout.rows).count("d") - sum(hidden))
        joined = sum(
            card.face_up and onto.face_up and onto.suit == card.suit and onto.rank == card.rank + 1
            for column in position.columns
            for onto, card in pairwise(column)
        )
        return 10 * turned + 15 * hidden.count(0) + 2 * joined + 50 * tally.runs

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.low_score_wins:
            return Message("Points cannot be earned where a lower score is better: choose one way to score.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "score": Message(
                "Score 10 for a card turned, 15 for a column with none face down, "
                "2 for a card on the next of its suit, and 50 for a run."
            )
        }
