"""The player's SQLite database, and what happens when it cannot be used."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from spidercore import Message

_T = TypeVar("_T")

# Entry N takes a database from schema version N to N + 1. A released entry never changes.
MIGRATIONS = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,       -- The variant with its house rules.
            deal TEXT,
            opening TEXT NOT NULL,    -- A save with an empty log.
            length INTEGER NOT NULL,  -- Entries in the log.
            moves INTEGER NOT NULL,
            seconds REAL NOT NULL,
            won INTEGER NOT NULL,
            assisted INTEGER NOT NULL,
            par INTEGER,
            origin INTEGER,           -- The game whose result this one shares; 0 if it has none.
            touched REAL NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (touched)",
        "CREATE INDEX games_by_deal ON games (name, deal)",
        "CREATE TABLE log (game INTEGER, place INTEGER, entry TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID",
        """CREATE TABLE results (
            name TEXT,
            game INTEGER,
            low_score_wins INTEGER NOT NULL,
            won INTEGER NOT NULL DEFAULT 0,  -- The rest describes the game's first win.
            score INTEGER, moves INTEGER, seconds REAL, undos INTEGER, assisted INTEGER,
            PRIMARY KEY (name, game)
        ) WITHOUT ROWID""",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
    [
        # The entry is part of the same gesture as the one before it.
        "ALTER TABLE log ADD COLUMN joined INTEGER NOT NULL DEFAULT 0",
        # The computer played a move for the player.
        "ALTER TABLE games ADD COLUMN autoplayed INTEGER NOT NULL DEFAULT 0",
        # The game began from a position, or with moves from a file.
        "ALTER TABLE games ADD COLUMN partial INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE results ADD COLUMN partial INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET partial = 1 WHERE deal IS NULL",
        "UPDATE results SET partial = 1 WHERE game IN (SELECT id FROM games WHERE deal IS NULL)",
    ],
    [
        """CREATE TABLE deals (
            name TEXT,
            deal TEXT,
            par INTEGER,
            line TEXT,                       -- A win in that many moves.
            best INTEGER,                    -- The player's shortest line that won, and set a record.
            seen INTEGER NOT NULL DEFAULT 0, -- The player has been shown its hidden cards.
            PRIMARY KEY (name, deal)
        ) WITHOUT ROWID""",
        """INSERT INTO deals (name, deal, par, best)
        SELECT games.name, deal, min(par), min(results.moves) FROM games LEFT JOIN results
        ON (results.name, game) = (games.name, id) AND results.won AND NOT (results.assisted OR results.partial)
        WHERE deal IS NOT NULL GROUP BY games.name, deal""",
        """CREATE TABLE challenges (
            name TEXT,
            day TEXT,
            moves INTEGER NOT NULL,
            earned INTEGER NOT NULL,
            on_time INTEGER NOT NULL,
            PRIMARY KEY (name, day)
        ) WITHOUT ROWID""",
        "ALTER TABLE games ADD COLUMN day TEXT",  # The day whose challenge it is.
        "ALTER TABLE games ADD COLUMN bookmarks TEXT NOT NULL DEFAULT '[]'",  # JSON: the text of each one's line.
        "ALTER TABLE games ADD COLUMN score INTEGER",
        "UPDATE games SET score = (SELECT score FROM results WHERE (results.name, game) = (games.name, id)) WHERE won",
    ],
]

_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_LOCK_SECONDS = 5


def home() -> Path:
    """The folder for the player's data."""
    if folder := os.environ.get("SPIDERCORE_HOME"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("spidercore", appauthor=False)


class _Newer(Exception):
    pass


class Database:
    """Runs transactions, and never fails for the disk's sake: it warns, and goes on in memory."""

    def __init__(self, warn: Callable[[str], None], path: Path | None = None) -> None:
        self._path, self._warn = path or home() / "spider.db", warn
        self._connection: sqlite3.Connection | None = None
        self._in_memory = self._copied = self._replaced = False
        if str(path) == ":memory:":
            self._use_memory(None)

    def run(self, work: Callable[[sqlite3.Connection], _T], *, write: bool = False) -> _T:
        while True:
            try:
                self._connection = connection = self._connection or self._open()
                with connection:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if _version(connection) > len(MIGRATIONS):
                        raise _Newer  # Upgraded while we were running.
                    return work(connection)
            except _Newer:
                self._use_memory(
                    Message(
                        "Your data is from a newer spidercore, and is left untouched. This game is not saved."
                    )
                )
            except (sqlite3.DatabaseError, OSError) as error:
                if self._in_memory and not (self._copied and _is_damage(error)):
                    raise
                self._recover(error)

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = _connect(str(self._path))
        try:
            if _version(connection) > len(MIGRATIONS):
                raise _Newer
            if sys.platform != "emscripten":
                _use_wal(connection)
            _migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _recover(self, error: Exception) -> None:
        if self._in_memory:
            self._use_memory(None)  # The copy was damaged too.
            return
        if _is_damage(error) and not self._replaced:
            self._replaced = True
            with suppress(OSError):
                self._warn(
                    Message(
                        "Your saved games were damaged. The file is kept as {path}.", path=self._set_aside()
                    )
                )
                return
        warning = Message(
            "Cannot write to {path} ({error}). Play goes on, but is not saved.", path=self._path, error=error
        )
        self._use_memory(warning, copy=True)

    def _set_aside(self) -> Path:
        names = (self._path.with_name(f"{self._path.stem}.damaged-{number}.db") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self.close()
        for suffix in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                os.rename(f"{self._path}{suffix}", f"{aside}{suffix}")
        return self._path.rename(aside)

    def _use_memory(self, warning: str | None, copy: bool = False) -> None:
        self.close()
        memory = _connect(":memory:")
        # A read-only folder has no room for SQLite's lock file, which `immutable` does without.
        for mode in ("mode=ro", "immutable=1") if copy else ():
            with (
                suppress(sqlite3.Error),
                closing(_connect(f"{self._path.absolute().as_uri()}?{mode}", 0)) as source,
            ):
                if _version(source) <= len(MIGRATIONS):
                    source.backup(memory)
                break
        _migrate(memory)
        self._connection, self._in_memory, self._copied = memory, True, copy
        if warning:
            self._warn(warning)


def _connect(name: str, wait: float = _LOCK_SECONDS) -> sqlite3.Connection:
    connection = sqlite3.connect(name, timeout=wait, isolation_level=None, uri=name.startswith("file:"))
    connection.row_factory = sqlite3.Row
    return connection


def _is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 255 in _DAMAGE


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _use_wal(connection: sqlite3.Connection) -> None:
    """With a write-ahead log a commit outlives the process without waiting for the disk."""
    # SQLite does not wait for this lock, and two programs may create the database at once.
    for tries_left in reversed(range(100)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 255 != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = NORMAL")


def _migrate(connection: sqlite3.Connection) -> None:
    if _version(connection) < len(MIGRATIONS):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statements in MIGRATIONS[_version(connection) :]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
