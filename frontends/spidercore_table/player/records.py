"""The player's games and results, as the dialogs and the command line show them."""

import datetime
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

import attrs

from spidercore import Game, GradedDeal, Message, Registry, Rules, SpiderError, Variant
from spidercore_table.games import levels
from spidercore_table.player.settings import Settings
from spidercore_table.results import daily
from spidercore_table.results.statistics import HOW_WINS_COUNT, Statistics, records_beaten, summed
from spidercore_table.results.wins import Result
from spidercore_table.storage import challenges, changes, games, results
from spidercore_table.storage.database import Database, home
from spidercore_table.storage.games import Summary
from spidercore_table.storage.open_game import OpenGame
from spidercore_table.variants import choices
from spidercore_table.variants.graded_deals import deals_for_challenges

__all__ = ["HOW_WINS_COUNT", "RESET_QUESTION", "PlayerData", "Statistics", "home", "players_own"]

_RECENT_GAMES = 100
RESET_QUESTION = Message(
    "Forget every result, streak, record and daily medal, in every variant? Your past games are kept."
)


@contextmanager
def players_own(registry: Registry, warn: Callable[[str], None]) -> Iterator["PlayerData"]:
    """The data in the player's folder, for a program that has no table."""
    with closing(Database(warn)) as database:
        yield PlayerData(database, registry)


class DayAwarded(NamedTuple):
    """`award` is a key of `daily.AWARDS`."""

    win: daily.DayWon
    award: str


class PlayerData:
    def __init__(self, database: Database, registry: Registry) -> None:
        self._database, self._registry = database, registry

    # Games

    def games(self, most: int, skipped: int = 0) -> list[Summary]:
        """The games last played, the latest first."""
        return self._database.read(games.summaries, most, skipped, trusting="games")

    def recent_variants(self) -> list[Variant]:
        return choices.recent(self._registry, [game.name for game in self.games(_RECENT_GAMES) if game.moves])

    def number_of_games(self) -> int:
        return self._database.read(games.how_many)

    def left_unfinished(self, name: str) -> Summary | None:
        return self._database.read(games.left_unfinished, name, trusting="games")

    def summary(self, number: int) -> Summary | None:
        """A result can outlive its game, if damage took that."""
        return self._database.read(games.summary, number)

    def open(self, number: int | None = None) -> OpenGame:
        """A stored game; by default the game in progress."""
        if number is not None:
            return OpenGame.numbered(self._database, self._registry, number)
        if (latest := OpenGame.latest(self._database, self._registry)) is None:
            raise SpiderError("No game is in progress: name a variant, --deal N or --from FILE.")
        return latest

    def level_to_play(self, rules: Rules) -> Game:
        return levels.game_of(rules, Settings(self._database, self._registry).level_to_play(rules.variant))

    def add_moves(self, number: int, played: Game) -> None:
        """Store the moves that a frontend with no table has played on a stored game. Nothing timed or watched them."""
        opened = self.open(number)
        stored, log = opened.game.log, played.log
        if len(log) > len(stored) and log[: len(stored)] == stored:
            opened.stored.note(partial=True)
            OpenGame(played, opened.stored, self._database).keep(log[len(stored) :])

    # Results

    def statistics(self) -> list[Statistics]:
        """For each variant with its house rules, the most played first."""
        found = map(self._statistics_of, self._database.read(results.names, trusting="results"))
        return sorted(found, key=lambda each: -each.played)

    def _statistics_of(self, name: str) -> Statistics:
        outcomes, wins = (
            self._database.read(results.outcomes, name),
            self._database.read(results.totals, name),
        )
        found = summed(name, outcomes, wins, [day.award for day in self.days_won_under(name).values()])
        # Most games of Golf are lost, and still have a score that counts.
        of_a_loss, low_score_wins = self._database.read(results.best_score_of_a_loss, name)
        scores = [score for score in (found.best_score, of_a_loss) if score is not None]
        return attrs.evolve(found, best_score=(min if low_score_wins else max)(scores, default=None))

    def latest_wins(self, name: str, most: int | None = None) -> list[Result]:
        return self._database.read(results.latest_wins, name, most, trusting="results")

    def records_beaten_by(self, win: Result, name: str) -> list[str]:
        return records_beaten(win, self._database.read(results.totals, name, win.game, trusting="results"))

    def result_of(self, opened: OpenGame) -> Result | None:
        return self._database.read(results.of, opened.stored, trusting="results")

    def reset(self, on_the_table: OpenGame | None = None) -> None:
        """Forget every result and medal. A game that was won before cannot be won again for a new one."""
        if on_the_table and (result := self.result_of(on_the_table)):
            on_the_table.stored.note(uncounted=result.won)
        self._database.erase(changes.forget_results)

    # The daily challenge

    def days_won_under(self, name: str) -> dict[datetime.date, DayAwarded]:
        wins = [win for win in self._database.read(challenges.days_won) if win.name == name]
        deals = self._catalogue_of(name) if wins else ()
        return {win.day: DayAwarded(win, daily.award(win, deals) if deals else "won") for win in wins}

    def daily_streak(self) -> int:
        return daily.streak(self._database.read(challenges.days_won))

    def days_under_way(self, name: str) -> set[str]:
        return self._database.read(games.days_under_way, name)

    def _catalogue_of(self, name: str) -> Sequence[GradedDeal]:
        with suppress(SpiderError):  # Its plugin may have gone.
            return deals_for_challenges(self._registry, name)
        return ()
