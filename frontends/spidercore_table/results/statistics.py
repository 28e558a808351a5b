"""The figures that the player's results add up to, for one variant with its house rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import attrs

from spidercore import Message
from spidercore_table.results.wins import CountsAs, Facts, Result, counts_as, is_earned
from spidercore_table.words.texts import duration

HOW_WINS_COUNT = Message(
    "“Games won” includes all your wins. A win counts for records and streaks only if you played the "
    "whole deal yourself, with no help other than hints."
)


@attrs.frozen
class Statistics:
    """Its fields are the keys of `spider stats --json`. `assisted` and `partial` count wins that set no record."""

    name: str
    played: int
    won: int
    assisted: int
    won_without_undo: int
    streak: int
    longest_streak: int
    best_score: int | None
    fewest_moves: int | None
    best_seconds: float | None
    partial: int
    gold: int
    silver: int
    bronze: int

    def rows(self) -> list[tuple[str, str]]:
        """Labels and values, for people."""
        share = f" ({self.won / self.played:.0%})" if self.played else ""
        values = [
            (Message("Played"), self.played),
            (Message("Games won"), f"{self.won}{share}"),
            (Message("Assisted wins"), self.assisted),
            (Message("Wins from a given position"), self.partial),
            (Message("Wins without undo"), self.won_without_undo),
            (Message("Streak"), self.streak),
            (Message("Longest streak"), self.longest_streak),
            (Message("Best score"), self.best_score),
            (Message("Fewest moves"), self.fewest_moves),
            (Message("Best time"), None if self.best_seconds is None else duration(self.best_seconds)),
        ]
        rows: list[tuple[str, str]] = [
            (label, "-" if value is None else str(value)) for label, value in values
        ]
        if self.gold or self.silver or self.bronze:
            medals = Message(
                "Gold {gold}, silver {silver}, bronze {bronze}",
                gold=self.gold,
                silver=self.silver,
                bronze=self.bronze,
            )
            rows.insert(2, (Message("Daily medals"), medals))
        return rows


class Outcome(NamedTuple):
    won: bool
    facts: Facts


class Wins(NamedTuple):
    """The totals of the wins that have the same facts."""

    facts: Facts
    number: int
    without_undo: int
    low_score_wins: bool
    best_score: int | None
    fewest_moves: int
    best_seconds: float


def summed(name: str, outcomes: Sequence[Outcome], wins: Sequence[Wins], awards: Iterable[str]) -> Statistics:
    """`outcomes` are in the order in which their games began. `awards` are those of the daily challenge."""
    earned, streaks, medals = _earned(wins), _streaks(outcomes), Counter(awards)
    return Statistics(
        name=name,
        played=len(outcomes),
        won=sum(each.number for each in wins),
        assisted=sum(each.number for each in wins if counts_as(each.facts) is CountsAs.ASSISTED),
        won_without_undo=earned.without_undo if earned else 0,
        streak=streaks[-1],
        longest_streak=max(streaks),
        best_score=earned.best_score if earned else None,
        fewest_moves=earned.fewest_moves if earned else None,
        best_seconds=round(earned.best_seconds, 1) if earned else None,
        partial=sum(each.number for each in wins if each.facts.partial),
        gold=medals["gold"],
        silver=medals["silver"],
        bronze=medals["bronze"],
    )


def best_wins(wins: Iterable[Result]) -> list[Result]:
    """The earned wins, the fewest moves first, and among equals the earliest."""
    return sorted((each for each in wins if is_earned(each.facts)), key=lambda win: (win.moves, win.game))


def records_beaten(win: Result, others: Iterable[Wins]) -> list[str]:
    """The records that a win has taken from the player's other wins, in words. A tie takes none."""
    if not is_earned(win.facts):
        return []
    if (before := _earned(others)) is None:
        return [Message("This is your first win of this game.")]
    news: list[str] = []
    if win.moves < before.fewest_moves:
        news.append(Message("Your fewest moves yet: the record was {before}.", before=before.fewest_moves))
    if win.score is not None and (record := before.best_score) is not None:
        is_better = win.score < record if before.low_score_wins else win.score > record
        news += [Message("Your best score yet: the record was {before}.", before=record)] if is_better else []
    if int(win.seconds) < int(before.best_seconds):
        news.append(
            Message("Your best time yet: the record was {before}.", before=duration(before.best_seconds))
        )
    return news


def _earned(wins: Iterable[Wins]) -> Wins | None:
    return next((each for each in wins if is_earned(each.facts)), None)


def _streaks(outcomes: Sequence[Outcome]) -> list[int]:
    """The length of each streak, the present one last.

    A win that sets no record neither adds to a streak nor ends it. An unfinished game ends one, unless it is the
    latest, which may yet be won, or is only part of a deal.
    """
    streaks = [0]
    for place, (won, facts) in enumerate(outcomes, 1):
        if won:
            streaks[-1] += is_earned(facts)
        elif place < len(outcomes) and not facts.partial:
            streaks.append(0)
    return streaks
