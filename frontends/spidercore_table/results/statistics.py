"""The figures that the player's results add up to, for one variant with its house rules."""

from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from spidercore import Message
from spidercore_table.results.counting import CountsAs, Result, counts_as, is_earned
from spidercore_table.texts import duration

HOW_WINS_COUNT = Message(
    "Every win counts as won. Records, streaks and wins without undo need a whole deal that you played yourself: "
    "not one that was assisted, or that began from a position or from moves in a file."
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
            (Message("Wins of part of a deal"), self.partial),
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
            rows.append((Message("Daily medals"), medals))
        return rows


def summed(name: str, results: Sequence[Result], awards: Iterable[str] = ()) -> Statistics:
    """`results` are in the order in which their games began. `awards` are those of the daily challenge."""
    wins = [each for each in results if each.won]
    earned, streaks, medals = _earned(wins), _streaks(results), Counter(awards)
    seconds = min((each.seconds for each in earned), default=None)
    return Statistics(
        name=name,
        played=len(results),
        won=len(wins),
        assisted=sum(counts_as(each.facts) is CountsAs.ASSISTED for each in wins),
        won_without_undo=sum(not each.undos for each in earned),
        streak=streaks[-1],
        longest_streak=max(streaks),
        best_score=_best_score(earned),
        fewest_moves=min((each.moves for each in earned), default=None),
        best_seconds=None if seconds is None else round(seconds, 1),
        partial=sum(each.facts.partial for each in wins),
        gold=medals["gold"],
        silver=medals["silver"],
        bronze=medals["bronze"],
    )


def best_wins(results: Iterable[Result]) -> list[Result]:
    """The earned wins, the fewest moves first."""
    return sorted(_earned(results), key=lambda win: win.moves)


def records_beaten(win: Result, others: Iterable[Result]) -> list[str]:
    """The records that a win has taken from the player's other results, in words. A tie takes none."""
    if not _earned([win]):
        return []
    if not (earlier := _earned(others)):
        return [Message("This is your first win of this game.")]
    news: list[str] = []
    if win.moves < (moves := min(each.moves for each in earlier)):
        news.append(Message("Your fewest moves yet: the record was {before}.", before=moves))
    if (score := _best_score(earlier)) is not None and score != _best_score([win, *earlier]):
        news.append(Message("Your best score yet: the record was {before}.", before=score))
    if int(win.seconds) < int(seconds := min(each.seconds for each in earlier)):
        news.append(Message("Your best time yet: the record was {before}.", before=duration(seconds)))
    return news


def _earned(results: Iterable[Result]) -> list[Result]:
    return [each for each in results if each.won and is_earned(each.facts)]


def _best_score(wins: Sequence[Result]) -> int | None:
    scores = [each.score for each in wins if each.score is not None]
    return (
        min(scores, default=None) if any(each.low_score_wins for each in wins) else max(scores, default=None)
    )


def _streaks(results: Sequence[Result]) -> list[int]:
    """The length of each streak, the present one last.

    A win that sets no record neither adds to a streak nor ends it. An unfinished game ends one, unless it is the
    latest, which may yet be won, or is only part of a deal.
    """
    streaks = [0]
    for result in results:
        if result.won:
            streaks[-1] += is_earned(result.facts)
        elif result is not results[-1] and not result.facts.partial:
            streaks.append(0)
    return streaks
