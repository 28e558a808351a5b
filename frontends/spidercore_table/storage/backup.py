"""A recent, sound copy of the database, from which recovery fills the gaps that damage leaves."""

import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from spidercore_table.storage import damage, disk

_ROOM_TO_LEAVE = 5_000_000
_SECONDS_BEFORE_A_PATROL = 2
_SECONDS_IN_A_DAY = 24 * 3600


def path_of(database: Path) -> Path:
    return database.with_name(f"{database.stem}.backup{database.suffix}")


def is_due(database: Path) -> bool:
    """Is there no backup of the last day?"""
    try:
        return abs(time.time() - path_of(database).stat().st_mtime) > _SECONDS_IN_A_DAY
    except OSError:
        return True


def make(connection: sqlite3.Connection, database: Path) -> None:
    """Copy a database that has been checked. A backup is a precaution, so one that cannot be made is left out."""
    path = path_of(database)
    with suppress(OSError):
        # The backup's own journal can be as large as the backup, and play must not run short of room for it.
        if (
            disk.IN_A_BROWSER
            or shutil.disk_usage(path.parent).free < 2 * database.stat().st_size + _ROOM_TO_LEAVE
        ):
            return
        path.touch()
        shutil.copymode(database, path)
        try:
            with closing(disk.connect(disk.uri(path))) as copy:
                connection.backup(copy, progress=_give_up_at_a_lock)
        except sqlite3.DatabaseError as error:
            if damage.is_damage(error):
                path.unlink()  # The next backup starts afresh.


def discard(database: Path) -> None:
    with suppress(OSError):
        path_of(database).unlink()


def _give_up_at_a_lock(status: int, _left: int, _pages: int) -> None:
    """Python would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise TimeoutError


class Patrol:
    """Checks a large file in the background, so that the game need not wait, and backs it up once a day."""

    def __init__(self, database: Path) -> None:
        self.found_damage, self._stopped = False, threading.Event()
        self._thread = threading.Thread(target=self._check, args=[database], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def _check(self, database: Path) -> None:
        if self._stopped.wait(_SECONDS_BEFORE_A_PATROL):
            return
        try:
            with closing(disk.connect(disk.uri(database, "mode=ro"))) as connection:
                connection.set_progress_handler(self._stopped.is_set, 1_000_000)
                # With a rollback journal, so long a read would keep every move from being stored.
                if connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                    damage.check(connection)
                    if is_due(database):
                        make(connection, database)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            self.found_damage = damage.is_damage(error)
