"""The player's SQLite database, and what happens when it cannot be used."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from spidercore import Message, SpiderError
from spidercore_table.storage import damage, disk, rescue, schema
from spidercore_table.storage.standby import Renumbered, Standby

_T = TypeVar("_T")

_FAILURES = sqlite3.DatabaseError, OSError, UnicodeDecodeError
_SECONDS_BETWEEN_TRIES = 1


def home() -> Path:
    """The folder for the player's data."""
    if folder := os.environ.get("SPIDERCORE_HOME"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("spidercore", appauthor=False)


class Database:
    """Runs transactions, and never fails for the disk's sake: it warns, and goes on in memory until it can catch up."""

    def __init__(self, warn: Callable[[str], None], path: Path | None = None) -> None:
        self._path, self._warn = path or home() / "spider.db", warn
        self._file: sqlite3.Connection | None = None
        self._identity: int | None = None
        self._standby = Standby(None) if str(path) == ":memory:" else None
        self._next_try: float | None = None
        self._patrol: damage.Patrol | None = None
        self._unchecked: set[str] = set()

    def run(self, work: Callable[[sqlite3.Connection], _T], *, write: bool = False, trusting: str = "") -> _T:
        """A large file is not checked before it is used, so work that shows figures names the table it is `trusting`."""
        rescued = False
        while True:
            try:
                with (connection := self._connection(write)):
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    schema.version(connection)  # A later release may have upgraded it meanwhile.
                    if trusting in self._unchecked:
                        damage.check(connection, [trusting])
                        self._unchecked.remove(trusting)
                    return work(connection)
            except schema.Newer:
                self._stand_by(
                    Message(
                        "Your data is from a newer spidercore, and is left untouched. This game is not saved."
                    )
                )
            except _FAILURES as error:
                if self._standby and (rescued or not damage.is_damage(error)):
                    raise SpiderError(f"Your saved games cannot be read: {error}.") from error
                if rescued or not self._recover(error):
                    self._stand_by_for_now(error)
                rescued = rescued or damage.is_damage(error)

    def catch_up(self, eagerly: bool = False) -> Renumbered:
        """Go back to the file, if it was out of reach and no longer is."""
        if self._next_try is None or not (eagerly or time.monotonic() >= self._next_try):
            return Renumbered()
        numbers = self._write_back(wait=0)
        if self._next_try is None:
            self._warn(Message("Saving works again, and nothing was lost."))
        return numbers

    def close(self) -> None:
        if self._next_try is not None:
            self._write_back(wait=disk.LOCK_SECONDS)
        self._close_the_file()
        if self._standby:
            self._standby.connection.close()

    def _connection(self, write: bool) -> sqlite3.Connection:
        if self._standby:
            return self._standby.connection
        if self._patrol and self._patrol.found_damage:
            raise damage.Damaged
        if write and self._file and disk.identity(self._path) != self._identity:
            self._close_the_file()  # Another window has rescued it.
        return self._file or self._open(disk.LOCK_SECONDS)

    def _open(self, wait: float) -> sqlite3.Connection:
        is_large = damage.check_size(self._path) > damage.SMALL_FILE and sys.platform != "emscripten"
        self._file = disk.open_file(self._path, wait)
        self._identity = disk.identity(self._path)
        if not is_large:
            damage.check(self._file)
        self._file = disk.with_a_journal(self._file, self._path, wait)
        schema.migrate(self._file)
        if is_large:
            damage.check(self._file, ["settings", "challenges"])
            self._unchecked, self._patrol = {"games", "results"}, damage.Patrol(self._path)
        return self._file

    def _close_the_file(self) -> None:
        if self._patrol:
            self._patrol.stop()
        if self._file:
            with suppress(sqlite3.Error):
                self._file.close()
        self._file, self._patrol, self._unchecked = None, None, set()

    def _recover(self, error: Exception) -> bool:
        """Returns whether the file was damaged, and a new one is now in its place."""
        if self._standby or not damage.is_damage(error):
            return False
        self._close_the_file()
        try:
            kept = rescue.replace(self._path)
        except _FAILURES:
            return False
        self._warn(
            Message(
                "Your saved games were damaged. All that could be read is carried over, but some games or results "
                "may be missing. The damaged file is kept as {path}.",
                path=kept,
            )
        )
        return True

    def _stand_by_for_now(self, error: Exception) -> None:
        why = Message("it is damaged") if damage.is_damage(error) else error
        warning = Message(
            "Cannot write to {path} ({error}). Play goes on, but is not saved until that is mended.",
            path=self._path,
            error=why,
        )
        # A copy that has itself turned out to be damaged is of no use.
        self._stand_by(warning, None if self._standby else self._path)
        self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES

    def _stand_by(self, warning: str, copy_of: Path | None = None) -> None:
        self._close_the_file()
        self._standby, self._next_try = Standby(copy_of), None
        self._warn(warning)

    def _write_back(self, wait: float) -> Renumbered:
        assert self._standby
        try:
            with self._open(wait) as file:
                file.execute("BEGIN IMMEDIATE")
                numbers = self._standby.write_to(file)
                file.execute(
                    f"PRAGMA user_version = {schema.version(file)}"
                )  # Even with no change, it must write.
            file.execute(f"PRAGMA busy_timeout = {round(1000 * disk.LOCK_SECONDS)}")
        except (*_FAILURES, schema.Newer):
            self._close_the_file()
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            return Renumbered()
        self._standby.connection.close()
        self._standby = self._next_try = None
        return numbers
