"""Carrying all that can still be read from a damaged database to a new one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from spidercore import SpiderError, loads
from spidercore_table.storage import damage, disk, schema

_ERRORS = sqlite3.DatabaseError, UnicodeDecodeError, schema.Newer
_PAGE, _PAGE_COUNT = 4096, slice(28, 32)
_KEYS = {
    "games": "id",
    "results": "name, game",
    "settings": "key",
    "deals": "name, deal",
    "challenges": "name, day",
}
# The first bytes of the pages that can hold a table's rows, in SQLite's file format.
_PAGES_WITH_ROWS = {"games": (0x0D,), "log": (0x0A, 0x02)}
_WITH_A_BROKEN_LOG = """SELECT id FROM games WHERE (length, length) !=
(SELECT count(*), total(place BETWEEN 0 AND length - 1) FROM log WHERE game = id)"""

Row = dict[str, Any]


def replace(path: Path) -> Path:
    """Put a new database in a damaged one's place. Returns the name under which that is kept."""
    names = (path.with_name(f"{path.stem}.damaged-{number}.db") for number in count(1))
    aside, draft = (
        next(name for name in names if not name.exists()),
        path.with_name(f".{path.name}.{os.getpid()}"),
    )
    try:
        draft.unlink(missing_ok=True)
        with closing(disk.connect(draft)) as new:
            carry_over(path, new)
        for suffix in disk.COMPANIONS:
            with suppress(FileNotFoundError):
                os.rename(f"{path}{suffix}", f"{aside}{suffix}")
        path.rename(aside)
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    return aside


def carry_over(path: Path, new: sqlite3.Connection) -> None:
    """Fill an empty database from a copy of the damaged one, so that nothing can change the original."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        for suffix in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError, IsADirectoryError):
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        with closing(_opened(copy)) as old:
            version = schema.version(old)
            schema.migrate(new, version)
            with new:
                new.execute("BEGIN")
                lost_results = _copy_rows(old, new, copy) if version else False
    schema.migrate(new)
    with new:
        new.execute("BEGIN")
        _mend(new, lost_results)


def _opened(copy: Path) -> sqlite3.Connection:
    """If the first page, which names the tables, is past reading, a sound one stands in for it."""
    for first_page in (None, _a_first_page(copy.with_name("sound.db"))):
        if copy.stat().st_size >= _PAGE:
            with copy.open("r+b") as file:
                file.write(first_page or b"")
                file.seek(_PAGE_COUNT.start)
                file.write(
                    bytes(4)
                )  # With no count of pages, SQLite goes by the size of a file that was cut short.
        old = disk.connect(copy)
        old.text_factory = lambda text: text.decode(errors="replace")
        with suppress(*_ERRORS):
            if schema.version(old) and len(schema.tables(old)) >= 4:
                return old
        old.close()
    return disk.connect(":memory:")


def _a_first_page(scratch: Path) -> bytes:
    with closing(disk.connect(scratch)) as connection:
        connection.execute(f"PRAGMA page_size = {_PAGE}")
        schema.migrate(connection)
    return scratch.read_bytes()[:_PAGE]


def _rows(old: sqlite3.Connection, query: str, values: Sequence[object] = ()) -> Iterator[Row]:
    """The rows that come before any that cannot be read."""
    with suppress(*_ERRORS):
        for row in old.execute(query, values):
            if not any(isinstance(value, str) and "\ufffd" in value for value in row):
                yield dict(row)


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection, copy: Path) -> bool:
    """A table is read from both ends, and then in other ways for what lies between. Returns whether results were hurt."""
    sound = {
        table: f"SELECT * FROM {table} NOT INDEXED WHERE {damage.soundness(new, table)}"
        for table in schema.tables(new)
    }
    hurt = {table for table in ("games", "results") if _is_hurt(old, table)}
    for table in _KEYS.keys() & sound.keys():
        for order in (_KEYS[table], _KEYS[table].replace(",", " DESC,") + " DESC"):
            _keep(new, table, _rows(old, f"{sound[table]} ORDER BY {order}"))
    if "games" in hurt:
        _keep(new, "games", _from_every_page(old, copy, "games", sound["games"]))
    for number, name in new.execute("SELECT id, name FROM games").fetchall():
        _keep(new, "results", _rows(old, f"{sound['results']} AND name = ? AND game = ?", [name, number]))
        _keep(new, "log", _rows(old, f"{sound['log']} AND game = ?", [number]))
    if short := {number for (number,) in new.execute(_WITH_A_BROKEN_LOG)}:
        _keep(
            new,
            "log",
            (row for row in _from_every_page(old, copy, "log", sound["log"]) if row["game"] in short),
        )
    # A game is carried over whole, or not at all.
    new.execute(f"DELETE FROM games WHERE id IN ({_WITH_A_BROKEN_LOG})")
    new.execute("DELETE FROM log WHERE game NOT IN (SELECT id FROM games)")
    return "results" in hurt


def _is_hurt(old: sqlite3.Connection, table: str) -> bool:
    try:
        damage.check(old, [table])
    except _ERRORS:
        return True
    return False


def _keep(new: sqlite3.Connection, table: str, rows: Iterable[Row]) -> None:
    for row in rows:
        schema.put(new, table, row, "IGNORE")


def _from_every_page(old: sqlite3.Connection, copy: Path, table: str, query: str) -> Iterator[Row]:
    """A damaged page hides all the pages beneath it. So SQLite is told that each in turn is the whole table."""
    with copy.open("rb") as file:
        kinds = [page[0] for page in iter(lambda: file.read(_PAGE), b"")]
    for number, kind in enumerate(kinds, 1):
        if kind in _PAGES_WITH_ROWS[table]:
            with suppress(*_ERRORS):
                edition = old.execute("PRAGMA schema_version").fetchone()[0]
                old.executescript(
                    f"""PRAGMA synchronous = OFF; PRAGMA writable_schema = ON;
                    UPDATE sqlite_master SET rootpage = {number} WHERE name = '{table}';
                    PRAGMA schema_version = {edition + 1}; PRAGMA writable_schema = OFF"""
                )
                yield from _rows(old, query)


def _mend(new: sqlite3.Connection, lost_results: bool) -> None:
    """Work lost results out again from their games, and keep a lost game's number from being used again."""
    lacking = "SELECT * FROM games WHERE origin = id AND (name, id) NOT IN (SELECT name, game FROM results)"
    for row in new.execute(lacking).fetchall() if lost_results else ():
        with suppress(SpiderError):
            schema.put(new, "results", _result_of(new, row))
    new.execute("UPDATE results SET partial = 1 WHERE game IN (SELECT id FROM games WHERE deal IS NULL)")
    highest = (
        "SELECT max((SELECT coalesce(max(game), 0) FROM results), (SELECT coalesce(max(id), 0) FROM games))"
    )
    number = new.execute(highest).fetchone()[0]
    new.execute("DELETE FROM sqlite_sequence")
    new.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", [min(number, 2**40)])


def _result_of(new: sqlite3.Connection, row: sqlite3.Row) -> Row:
    game = loads(row["opening"])
    game.replay(
        [
            entry
            for (entry,) in new.execute("SELECT entry FROM log WHERE game = ? ORDER BY place", [row["id"]])
        ]
    )
    game.set_clock(None, row["seconds"])
    result = {"name": row["name"], "game": row["id"], "low_score_wins": game.rules.low_score_wins}
    if game.status != "won":
        return result
    tally, assisted = game.tally, row["assisted"] or row["autoplayed"]
    win = {
        "won": 1,
        "score": game.score,
        "moves": tally.moves,
        "seconds": tally.seconds,
        "undos": tally.undos,
    }
    return result | win | {"assisted": assisted, "partial": row["partial"]}
