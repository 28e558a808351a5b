"""Taking turns with other tables on the same store, as the worker processes of a web service must."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from spidercore import Registry, SpiderError
from spidercore_table.play.current import CurrentGame
from spidercore_table.player.settings import Settings
from spidercore_table.storage import settings as stored_settings
from spidercore_table.storage.database import Database
from spidercore_table.storage.open_game import OpenGame

_KEY, _MOST_SENDERS = "last turn", 32


class _Turn(NamedTuple):
    """A random `mark` of its own; the number of the `game` that it left on the table; and each sender's last message."""

    mark: str | None
    game: int | None
    obeyed: dict[str, int]


class Turns:
    """Make it before the table's game is read from the store, so that no later turn is missed."""

    def __init__(
        self, database: Database, registry: Registry, current: CurrentGame, settings: Settings
    ) -> None:
        self._database, self._registry, self._current, self._settings = database, registry, current, settings
        self._mark_seen = self._last_turn().mark

    @property
    def is_behind(self) -> bool:
        """Has another table had a turn since this one last looked?"""
        return self._last_turn().mark != self._mark_seen

    def take(self, sender: str, number: int, deed: Callable[[], object]) -> int:
        """The number is stored in the same transaction as all that the deed stores."""
        with self._database.one_transaction():
            last = self._last_turn()
            if last.mark != self._mark_seen:
                self._catch_up_with(last)
            if number <= last.obeyed.get(sender, 0):
                return last.obeyed.get(sender, 0)
            try:
                deed()
            finally:
                others = [each for each in last.obeyed.items() if each[0] != sender]
                obeyed = dict([*others, (sender, number)][-_MOST_SENDERS:])
                turn = _Turn(secrets.token_hex(8), self._current.opened.number, obeyed)
                self._database.write(_KEY, stored_settings.write, _KEY, turn, lasting=True)
                self._mark_seen = turn.mark
        return number

    def _last_turn(self) -> _Turn:
        match self._database.read(stored_settings.read, _KEY):
            case [str(mark), int() | None as game, dict(obeyed)]:
                return _Turn(mark, game, {name: each for name, each in obeyed.items() if type(each) is int})
        return _Turn(None, None, {})

    def _catch_up_with(self, turn: _Turn) -> None:
        """If the game has not changed, it stays as it is, with any hint or cards in hand."""
        self._mark_seen, mine = turn.mark, self._current.opened
        self._settings.read_again()
        with suppress(SpiderError):  # The other table may have a plugin that this one lacks.
            stored = OpenGame.numbered(self._database, self._registry, turn.game) if turn.game else mine
            if (turn.game, _progress(stored)) != (mine.number, _progress(mine)):
                self._current.take(stored)


def _progress(opened: OpenGame) -> object:
    stored = opened.stored
    return stored.opening, stored.log.entries, stored.day, stored.bookmarks
