"""The clock of the game on the table."""

from collections.abc import Callable
from contextlib import suppress

from spidercore import Game, SpiderError
from spidercore_table.storage.open_game import OpenGame

_SECONDS_BETWEEN_SAVES = 0.9


def has_ended(game: Game) -> bool:
    """If the rule that decides has failed, the game's standing says so."""
    with suppress(SpiderError):
        return game.outcome is not None
    return False


class Clock:
    """It runs from a game's first move to its end, except while the player is away or in a dialog. `now` gives seconds."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.now, self.runs = now, False
        self._timed: OpenGame | None = None
        self._away = self._in_a_dialog = False

    def time(self, opened: OpenGame) -> None:
        """Leave any other game, and time this one."""
        if self._timed:
            self._timed.game.set_clock(None)
        self._timed, self.runs = opened, False
        opened.game.set_clock(None)
        self._start_or_stop()

    def set_away(self, away: bool) -> None:
        self._away = away
        self._start_or_stop()

    def set_in_a_dialog(self, in_a_dialog: bool) -> None:
        if in_a_dialog != self._in_a_dialog:
            self._in_a_dialog = in_a_dialog
            self._start_or_stop()

    def moved(self) -> None:
        """Whoever makes a move is at the table, whatever the frontend has said."""
        self._away = self._in_a_dialog = False
        self._start_or_stop()

    def stop_if_ended(self) -> None:
        self._start_or_stop()

    def save(self) -> None:
        """Store the time played, about once a second, so that a kill loses no more than that."""
        timed = self._timed
        if timed and timed.game.tally.seconds - timed.stored.figures.seconds >= _SECONDS_BETWEEN_SAVES:
            timed.keep_time()

    def _start_or_stop(self) -> None:
        assert self._timed
        should_run = bool(self._timed.stored.log) and not (
            self._away or self._in_a_dialog or has_ended(self._timed.game)
        )
        if should_run != self.runs:
            self.runs = should_run
            self._timed.game.set_clock(self.now if should_run else None)
            if not should_run:
                self._timed.keep_time()
