"""Noticing damage. SQLite reads much of it without complaint, and then gives wrong rows or too few."""

import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from spidercore_table.storage import disk, schema

# A file up to this size is checked whole before it is used. That takes about a twentieth of a second.
SMALL_FILE = 2_000_000
_SMALLEST_FILE = 512
_SECONDS_BEFORE_A_PATROL = 2
_CODES = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG}
_YES_OR_NO = {
    "won",
    "assisted",
    "autoplayed",
    "partial",
    "joined",
    "low_score_wins",
    "seen",
    "earned",
    "on_time",
}


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    """Python itself raises the last two, for text that is not UTF-8."""
    code = getattr(error, "sqlite_errorcode", None)
    if code is not None:
        return code & 255 in _CODES
    return isinstance(error, Damaged | UnicodeDecodeError | sqlite3.OperationalError)


def check_size(path: Path) -> int:
    """SQLite takes a file of one byte for a new database, and writes over it."""
    size = path.stat().st_size if path.is_file() else 0
    if 0 < size < _SMALLEST_FILE:
        raise Damaged
    return size


def soundness(connection: sqlite3.Connection, table: str) -> str:
    """SQL that is true of every row that we could have written."""
    tests = []
    for column in connection.execute(f"PRAGMA table_info({table})").fetchall():
        name, kind = column["name"], column["type"].lower()
        test = f"typeof({name}) = '{kind}'"
        if kind == "text":
            test += f" AND length({name}) AND NOT instr(CAST({name} AS BLOB), x'00')"
        if kind == "real":
            test += f" AND abs({name}) < 1e11"  # Seconds, or a date.
        if name == "opening":
            test += " AND rtrim(opening, char(10, 13)) LIKE '{%}'"
        if name in _YES_OR_NO:
            test += f" AND {name} IN (0, 1)"
        tests.append(test if column["notnull"] or column["pk"] else f"({name} IS NULL OR {test})")
    return " AND ".join(tests)


def check(connection: sqlite3.Connection, tables: Iterable[str] | None = None) -> None:
    """Raise `Damaged`, or SQLite's own error, unless these tables are sound. By default it is the whole file."""
    for target in ["1"] if tables is None else tables:
        if connection.execute(f"PRAGMA integrity_check({target})").fetchone()[0] != "ok":
            raise Damaged
    present = schema.tables(connection)
    for table in present if tables is None else tables:
        if connection.execute(f"SELECT 1 FROM {table} WHERE NOT ({soundness(connection, table)})").fetchone():
            raise Damaged
        if table != "log":
            _read_the_text(connection, table)
    logs_differ = "SELECT (SELECT count(*) FROM log) != (SELECT total(length) FROM games)"
    if tables is None and present and connection.execute(logs_differ).fetchone()[0]:
        raise Damaged


def _read_the_text(connection: sqlite3.Connection, table: str) -> None:
    columns = connection.execute(f"PRAGMA table_info({table})").fetchall()
    for name in (column["name"] for column in columns if column["type"] == "TEXT"):
        # Only text with more than ASCII in it can fail to be decoded.
        connection.execute(f"SELECT DISTINCT {name} FROM {table} WHERE {name} GLOB '*[^ -~\n]*'").fetchall()


class Patrol:
    """Checks a large file in the background, so that the game need not wait for that."""

    def __init__(self, path: Path) -> None:
        self.found_damage, self._stopped = False, threading.Event()
        self._thread = threading.Thread(target=self._check, args=[path], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def _check(self, path: Path) -> None:
        if self._stopped.wait(_SECONDS_BEFORE_A_PATROL):
            return
        with suppress(schema.Newer, OSError):
            try:
                with closing(disk.connect_to_read(path)) as connection:
                    connection.set_progress_handler(self._stopped.is_set, 1_000_000)
                    # With a rollback journal, so long a read would keep every move from being stored.
                    if connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal":
                        check(connection)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                self.found_damage = is_damage(error)
