"""Opening the database's file, with the kind of journal that its folder allows."""

import os
import sqlite3
import stat
import sys
import time
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

if sys.platform not in ("win32", "emscripten"):
    import psutil

LOCK_SECONDS = 3.0
COMPANIONS = "-wal", "-shm", "-journal"
IN_A_BROWSER = sys.platform == "emscripten"
# The write-ahead log is folded into the file at this many pages, about 250 kB. SQLite's own limit is 4 MB.
_LOG_PAGES = 60
# Enough for all that a move needs. With the usual 128, each open table takes 175 kB more.
_STATEMENTS = 24
_NETWORK_SYSTEMS = {
    *("9p", "afpfs", "afs", "ceph", "cifs", "davfs", "glusterfs", "lustre", "nfs", "nfs4"),
    *("rclone", "smb3", "smbfs", "sshfs", "vboxsf", "webdav"),
}


def connect(name: str, wait: float = 0) -> sqlite3.Connection:
    """`name` is a `uri`, or ":memory:", or empty for a scratch file that goes when it is closed."""
    connection = sqlite3.connect(
        name,
        timeout=wait,
        isolation_level=None,
        uri=True,
        check_same_thread=False,
        cached_statements=_STATEMENTS,
    )
    connection.row_factory = sqlite3.Row
    # Text that is not UTF-8 now raises an error that says so. The module's own looks like that of a wrong query.
    connection.text_factory = bytes.decode
    return connection


def uri(path: PurePath, options: str = "") -> str:
    """SQLite refuses a host in a URI, so the host of a Windows network path stays in the path."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if text.startswith('/') else '/'}{text}?{options}"


def open_file(path: Path, wait: float) -> sqlite3.Connection:
    """A connection that has read the file, and changed nothing in it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _let_companions_be_written(path)
    try:
        return _reading(path, wait)
    except sqlite3.OperationalError as error:
        if not _is_about_shared_memory(error):
            raise
    return _without_the_log(path, wait)


def with_a_journal(connection: sqlite3.Connection, path: Path, wait: float) -> sqlite3.Connection:
    """With a write-ahead log, a commit outlives the process without waiting for the disk.

    That needs memory which every user of the file shares. Where there is none, a rollback journal does instead.
    """
    if IN_A_BROWSER:  # A browser keeps the one file.
        return connection
    try:
        if not is_on_a_network(path):
            _use_the_log(connection, wait)
            return connection
        if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            return connection
    except sqlite3.OperationalError as error:
        if not _is_about_shared_memory(error):
            raise
    connection.close()
    return _without_the_log(path, wait)


def is_on_a_network(path: Path) -> bool:
    place = Path(os.path.realpath(path))
    if sys.platform == "win32":  # There, the real path of a mapped drive is its share.
        return place.drive.startswith("\\\\")
    holders = [each for each in psutil.disk_partitions(all=True) if place.is_relative_to(each.mountpoint)]
    holders.sort(key=lambda each: len(each.mountpoint))
    return bool(holders) and holders[-1].fstype.removeprefix("fuse.") in _NETWORK_SYSTEMS


def identity(path: Path) -> int | None:
    """It changes if the file goes, or if another is put in its place."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def _reading(path: Path, wait: float) -> sqlite3.Connection:
    connection = connect(uri(path), wait)
    try:
        _read_a_little(connection)
        connection.execute("PRAGMA cell_size_check = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _read_a_little(connection: sqlite3.Connection) -> None:
    """SQLite opens a file, and its log, only when it first needs something from them."""
    connection.execute("PRAGMA user_version").fetchone()


def _use_the_log(connection: sqlite3.Connection, wait: float) -> None:
    if _ask_for_the_log(connection, wait) == "wal":
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        connection.execute(f"PRAGMA journal_size_limit = {(_LOG_PAGES + 20) * 4096}")
    _read_a_little(connection)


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
    return error.sqlite_errorcode & 255 in (
        sqlite3.SQLITE_IOERR,
        sqlite3.SQLITE_CANTOPEN,
        sqlite3.SQLITE_PROTOCOL,
    )


def _without_the_log(path: Path, wait: float) -> sqlite3.Connection:
    """A connection that has the file to itself needs no shared memory to fold the log back in."""
    with closing(connect(uri(path), wait)) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        _read_a_little(connection)
        connection.execute("PRAGMA journal_mode = DELETE")
    return _reading(path, wait)


def _let_companions_be_written(path: Path) -> None:
    """SQLite gives these files the database's permissions, and they keep them after it is made writable again."""
    for companion in (Path(f"{path}{suffix}") for suffix in COMPANIONS):
        with suppress(OSError):
            if os.access(path, os.W_OK) and not os.access(companion, os.W_OK):
                companion.chmod(companion.stat().st_mode | stat.S_IWUSR)
