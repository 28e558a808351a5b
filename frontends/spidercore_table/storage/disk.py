"""Opening the database's file."""

import os
import sqlite3
import stat
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from spidercore_table.storage import schema

LOCK_SECONDS = 3.0
COMPANIONS = "-wal", "-shm", "-journal"


def connect(name: str | Path, wait: float = 0) -> sqlite3.Connection:
    is_a_uri = isinstance(name, str) and name.startswith("file:")
    connection = sqlite3.connect(name, timeout=wait, isolation_level=None, uri=is_a_uri)
    connection.row_factory = sqlite3.Row
    return connection


def connect_to_read(path: Path, mode: str = "mode=ro") -> sqlite3.Connection:
    return connect(f"{path.absolute().as_uri()}?{mode}")


def open_file(path: Path, wait: float) -> sqlite3.Connection:
    """A connection that has read the file, and changed nothing in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _let_companions_be_written(path)
    try:
        return _reading(path, wait)
    except sqlite3.OperationalError as error:
        if not _is_about_shared_memory(error):
            raise
    _give_up_the_log(path, wait)
    return _reading(path, wait)


def with_a_journal(connection: sqlite3.Connection, path: Path, wait: float) -> sqlite3.Connection:
    """With a write-ahead log, a commit outlives the process without waiting for the disk.

    That needs shared memory, which a folder on a network may lack. There, a rollback journal does instead.
    """
    if sys.platform == "emscripten":  # A browser keeps the one file.
        return connection
    try:
        if _ask_for_the_log(connection, wait) == "wal":
            connection.execute("PRAGMA synchronous = NORMAL")
        schema.version(connection)
    except sqlite3.OperationalError as error:
        if not _is_about_shared_memory(error):
            raise
        connection.close()
        _give_up_the_log(path, wait)
        return _reading(path, wait)
    return connection


def identity(path: Path) -> int | None:
    """It changes if another program puts a new file in this one's place."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _reading(path: Path, wait: float) -> sqlite3.Connection:
    connection = connect(path, wait)
    try:
        schema.version(connection)
        connection.execute("PRAGMA cell_size_check = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _ask_for_the_log(connection: sqlite3.Connection, wait: float) -> str:
    """SQLite does not wait for this lock, and two programs may create the database at once."""
    deadline = time.monotonic() + wait
    while True:
        try:
            return str(connection.execute("PRAGMA journal_mode = WAL").fetchone()[0])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 255 != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _is_about_shared_memory(error: sqlite3.OperationalError) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 255
    return code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PROTOCOL)


def _give_up_the_log(path: Path, wait: float) -> None:
    """A connection that has the file to itself needs no shared memory to fold the log back in."""
    with closing(connect(path, wait)) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        schema.version(connection)
        connection.execute("PRAGMA journal_mode = DELETE")


def _let_companions_be_written(path: Path) -> None:
    """SQLite gives these files the database's permissions, and they keep them after it is made writable again."""
    for companion in (Path(f"{path}{suffix}") for suffix in COMPANIONS):
        with suppress(OSError):
            if os.access(path, os.W_OK) and not os.access(companion, os.W_OK):
                companion.chmod(companion.stat().st_mode | stat.S_IWUSR)
