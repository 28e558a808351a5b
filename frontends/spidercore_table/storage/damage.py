"""Noticing damage. SQLite reads much of it without complaint, and then gives wrong rows or too few."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from spidercore_table.storage import schema

# A file up to this size is checked whole before it is used. That takes about a twentieth of a second.
SMALL_FILE = 2_000_000
_SMALLEST_FILE = 512
# The bytes of the header that hold versions of SQLite's own format, and the highest that each can be.
_FORMAT_BYTES = {18: 2, 19: 2, 47: 4}
_YES_OR_NO = {
    *("won", "assisted", "autoplayed", "partial", "joined", "low_score_wins"),
    *("seen", "earned", "on_time", "won_on_the_day"),
}


class Damaged(sqlite3.DatabaseError):
    """The file holds what we never wrote, though SQLite reads it."""


def code_of(error: Exception) -> int | None:
    """SQLite's primary code for an error, if the error is SQLite's."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 255


def is_damage(error: Exception) -> bool:
    """A wrong query, a lock, or a path that will not open is not damage."""
    is_corrupt = code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_corrupt or isinstance(error, Damaged | UnicodeDecodeError)


def check_size(path: Path) -> int:
    """SQLite takes a file of one byte for a new database, and writes over it."""
    size = path.stat().st_size if path.is_file() else 0
    if 0 < size < _SMALLEST_FILE:
        raise Damaged
    return size


def is_in_the_header(error: Exception, path: Path) -> bool:
    """With a wrong version in its header, SQLite calls a file read-only or unsupported, and not corrupt.

    The header is read only then, since on POSIX closing a file drops every lock that this process has on it.
    """
    if code_of(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_ERROR):
        return False
    with path.open("rb") as file:
        header = file.read(100)
    return any(header[place : place + 1] > bytes([most]) for place, most in _FORMAT_BYTES.items())


def check_tables(connection: sqlite3.Connection) -> None:
    """Raise `Damaged` unless the tables are those of the version that the file claims."""
    claimed, tables = connection.execute("PRAGMA user_version").fetchone()[0], schema.tables_in(connection)
    # A version that is ours but for its higher bytes is no later release's.
    if claimed // 256 and 0 < claimed % 256 <= schema.LATEST and tables == schema.tables_at(claimed % 256):
        raise Damaged
    if claimed < 0 or tables != schema.tables_at(schema.version(connection)):
        raise Damaged


def soundness(connection: sqlite3.Connection, table: str) -> str:
    """SQL that is true of every row that we could have written."""
    tests = []
    for column in connection.execute(f"PRAGMA table_info({table})").fetchall():
        name, kind = column["name"], column["type"].lower()
        test = f"({name} IS 0 OR {name} IS 1)" if name in _YES_OR_NO else f"typeof({name}) = '{kind}'"
        if kind == "text":
            test += f" AND length({name}) AND NOT instr(CAST({name} AS BLOB), x'00')"
        if kind == "real":
            test += f" AND abs({name}) < 1e11"  # Seconds, or a date.
        if name == "opening":
            test += " AND rtrim(opening, char(10, 13)) LIKE '{%}'"
        if name == "day":
            test += " AND day IS date(day, '+0 days')"
        tests.append(test if column["notnull"] or column["pk"] else f"({name} IS NULL OR {test})")
    return " AND ".join(tests)


def check(connection: sqlite3.Connection, tables: Iterable[str] | None = None) -> None:
    """Raise `Damaged`, or SQLite's own error, unless these tables are sound. By default it is the whole file."""
    for target in ["1"] if tables is None else tables:
        if connection.execute(f"PRAGMA integrity_check({target})").fetchone()[0] != "ok":
            raise Damaged
    present = schema.tables_in(connection)
    for table in present if tables is None else tables:
        if connection.execute(f"SELECT 1 FROM {table} WHERE NOT ({soundness(connection, table)})").fetchone():
            raise Damaged
        if table != "log":
            _read_the_text(connection, table, present[table])
    logs_differ = "SELECT (SELECT count(*) FROM log) != (SELECT total(length) FROM games)"
    if tables is None and present and connection.execute(logs_differ).fetchone()[0]:
        raise Damaged


def _read_the_text(connection: sqlite3.Connection, table: str, columns: schema.Columns) -> None:
    for name in (name for name, kind in columns if kind == "TEXT"):
        # Only text with more than ASCII in it can fail to be decoded.
        connection.execute(f"SELECT DISTINCT {name} FROM {table} WHERE {name} GLOB '*[^ -~\n]*'").fetchall()
