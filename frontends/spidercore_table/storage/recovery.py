"""Making a sound database from what can still be read of a damaged one, and from its backup."""

import datetime
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from spidercore import SpiderError
from spidercore_table.games.lines import line_length
from spidercore_table.storage import backup, changes, damage, disk, games, schema
from spidercore_table.storage.stored_game import Log, Win

_Row = dict[str, Any]
_ERRORS = sqlite3.DatabaseError, UnicodeDecodeError, MemoryError
_PAGE, _HEADER, _PAGE_COUNT = 4096, 100, slice(28, 32)
_KEYS = {
    "games": ["id"],
    "results": ["name", "game"],
    "settings": ["key"],
    "deals": ["name", "deal"],
    "challenges": ["name", "day"],
    "seen": ["rowid"],
}


def replace(path: Path) -> Path:
    """Put a sound database in a damaged one's place. Returns the name under which that is kept."""
    real = Path(os.path.realpath(path))
    names = (real.with_name(f"{real.stem}.damaged-{number}.db") for number in count(1))
    aside = next(name for name in names if not name.exists())
    draft = real.with_name(f".{real.name}.{os.getpid()}")
    try:
        draft.unlink(missing_ok=True)
        recovered(path, disk.uri(draft)).close()
        shutil.copymode(real, draft)
        real.rename(aside)
        for suffix in disk.COMPANIONS:
            with suppress(FileNotFoundError):
                os.rename(f"{real}{suffix}", f"{aside}{suffix}")
        draft.rename(real)
    finally:
        draft.unlink(missing_ok=True)
    return aside


def recovered(path: Path, name: str) -> sqlite3.Connection:
    """A new database called `name`. What the damaged file still holds is newer than the backup, so it comes first."""
    new = disk.connect(name)
    try:
        lost_results = _salvage(path, new)
        with closing(disk.connect("")) as earlier, new:
            _salvage(backup.path_of(path), earlier)
            new.execute("BEGIN")
            _copy_rows(earlier, new)
            _keep_numbers_from_reuse(new)
            if lost_results:
                _work_results_out_again(new)
    except BaseException:
        new.close()
        raise
    return new


def _salvage(path: Path, new: sqlite3.Connection) -> bool:
    """Fill an empty database from a file, which is left as it is. Returns whether its results were damaged."""
    lost_results = True
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(_copy_with_a_sound_header(path, Path(folder))) as old,
    ):
        if version := _version_by_its_tables(old):
            schema.migrate(new, version)
            with new:
                new.execute("BEGIN")
                _copy_rows(old, new)
            with suppress(*_ERRORS):
                damage.check(old, schema.tables_at(version).keys() & {"results", "challenges"})
                lost_results = False
    schema.migrate(new)
    return lost_results


def _copy_with_a_sound_header(path: Path, folder: Path) -> sqlite3.Connection:
    """The header is nothing that we need, and SQLite reads no further if it is wrong."""
    copy, model = folder / "copy.db", folder / "model.db"
    for suffix in ("", "-wal", "-journal"):
        with suppress(FileNotFoundError, IsADirectoryError):
            shutil.copyfile(f"{os.path.realpath(path)}{suffix}", f"{copy}{suffix}")
    with closing(disk.connect(disk.uri(model))) as connection:
        connection.executescript(f"PRAGMA page_size = {_PAGE}; CREATE TABLE anything (at_all)")
    header = bytearray(model.read_bytes()[:_HEADER])
    header[_PAGE_COUNT] = bytes(
        4
    )  # With no count of pages, SQLite goes by the size of a file that was cut short.
    with suppress(FileNotFoundError), copy.open("r+b") as file:
        file.write(header)
    old = disk.connect(disk.uri(copy))
    old.text_factory = lambda text: text.decode(errors="replace")
    return old


def _version_by_its_tables(old: sqlite3.Connection) -> int:
    """The version with which it has most tables in common; or 0, if the list of its tables is past reading."""
    with suppress(*_ERRORS):
        # SQLite now passes over an entry of that list that it cannot read, or whose pages were cut off.
        old.execute("PRAGMA writable_schema = ON")
        found = schema.tables_in(old).items()
        return max(range(schema.LATEST + 1), key=lambda each: len(found & schema.tables_at(each).items()))
    return 0


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Add the sound rows that `new` lacks."""
    sound_log = f"SELECT * FROM log WHERE game = ? AND {damage.soundness(new, 'log')} ORDER BY place"
    for table in _KEYS.keys() & schema.tables_in(new).keys():
        for row in _from_both_ends(old, table, damage.soundness(new, table)):
            if _insert(new, table, row) and table == "games":
                _copy_the_log(old, new, row, sound_log)


def _copy_the_log(old: sqlite3.Connection, new: sqlite3.Connection, game: _Row, query: str) -> None:
    """A game is carried over with its whole log, or not at all."""
    log: list[_Row] = []
    with suppress(*_ERRORS):
        log = list(_rows(old, query, game["id"]))
    is_whole = len(log) == game["length"] and all(row["place"] == place for place, row in enumerate(log))
    if is_whole and game.get("checksum") in (None, Log(row["entry"] for row in log).checksums[-1]):
        for row in log:
            _insert(new, "log", row)
    else:
        new.execute("DELETE FROM games WHERE id = ?", [game["id"]])


def _from_both_ends(old: sqlite3.Connection, table: str, soundness: str) -> Iterator[_Row]:
    """Reading stops at a damaged page, so what lies beyond it is reached from the other end."""
    for direction in ("ASC", "DESC"):
        order = ", ".join(f"{column} {direction}" for column in _KEYS[table])
        with suppress(*_ERRORS):
            yield from _rows(old, f"SELECT * FROM {table} NOT INDEXED WHERE {soundness} ORDER BY {order}")
            return


def _rows(old: sqlite3.Connection, query: str, *values: object) -> Iterator[_Row]:
    for row in old.execute(query, values):
        if not any(isinstance(value, str) and "\ufffd" in value for value in row):
            yield dict(row)


def _insert(new: sqlite3.Connection, table: str, row: _Row) -> bool:
    """Returns whether the row was lacking. Its names are those of our own columns."""
    query = f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return new.execute(query, list(row.values())).rowcount > 0


def _keep_numbers_from_reuse(new: sqlite3.Connection) -> None:
    """A game may be lost and its result not."""
    query = (
        "SELECT max((SELECT coalesce(max(game), 0) FROM results), (SELECT coalesce(max(id), 0) FROM games))"
    )
    highest = new.execute(query).fetchone()[0]
    new.execute("DELETE FROM sqlite_sequence")
    new.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [min(highest, 2**40)])


def _work_results_out_again(new: sqlite3.Connection) -> None:
    lacking = """SELECT id FROM games WHERE length AND attempt AND (
    NOT EXISTS (SELECT 1 FROM results WHERE (name, attempt) = (games.name, games.attempt) AND won >= games.won)
    OR won AND day IS NOT NULL AND (name, day) NOT IN (SELECT name, day FROM challenges)) ORDER BY id"""
    for (number,) in new.execute(lacking).fetchall():
        with suppress(SpiderError):  # Its plugin is not installed.
            found = games.row_of(new, number)
            assert found
            game, stored = games.opened(*found, None)
            on_the_day = stored.day == datetime.date.fromtimestamp(found[0]["touched"]).isoformat()
            # Its facts already say whether help came before the win, so the time of the win plays no part.
            win = Win(stored.figures, stored.facts, line_length(game), time=0, on_the_day=on_the_day)
            changes.write_game(new, stored, win if stored.figures.won else None)
