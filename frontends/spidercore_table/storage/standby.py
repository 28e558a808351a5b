"""Play that goes on in memory while the file is out of reach, and catching the file up afterwards."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from spidercore_table.storage import damage, disk, rescue, schema

# The key of each table whose changes are noted. A log changes only with its game.
_KEYS = {
    "games": ("id",),
    "results": ("name", "game"),
    "settings": ("key",),
    "deals": ("name", "deal"),
    "challenges": ("name", "day"),
}

Row = dict[str, Any]


class Renumbered(NamedTuple):
    """The numbers that games have in the file, and those under which their results count, by their numbers before."""

    games: Mapping[int | None, int] = {}
    origins: Mapping[int | None, int] = {}


class Standby:
    """A database in memory: a copy of the file at `path` as far as that can be read, which notes what changes."""

    def __init__(self, path: Path | None) -> None:
        self.connection = memory = (path and _copy_of(path)) or disk.connect(":memory:")
        schema.migrate(memory)
        self._last_number = memory.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0]
        for table, key in _KEYS.items():
            memory.execute(f"CREATE TEMP TABLE changed_{table} ({', '.join(key)})")
            for change, row in (("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old")):
                values = ", ".join(f"{row}.{column}" for column in key)
                memory.execute(
                    f"""CREATE TEMP TRIGGER {change}_{table} AFTER {change} ON {table} BEGIN
                    INSERT INTO changed_{table} SELECT {values} EXCEPT SELECT * FROM changed_{table}; END"""
                )

    def write_to(self, file: sqlite3.Connection) -> Renumbered:
        """Add the changes to the file, beside any that another program has made."""
        numbers: dict[int | None, int] = {}
        for (number,), row in self._changes("games"):
            if row:
                numbers[number] = self._write_game(file, row, numbers)
            elif number <= self._last_number:
                file.execute("DELETE FROM games WHERE id = ? AND NOT length", [number])
        for table in ("results", "settings", "deals", "challenges"):
            where = " AND ".join(f"{column} = ?" for column in _KEYS[table])
            for key, row in self._changes(table):
                if table == "results" and key[1] > self._last_number:
                    if not row or key[1] not in numbers:
                        continue
                    key, row["game"] = (key[0], numbers[key[1]]), numbers[key[1]]
                stored = file.execute(f"SELECT * FROM {table} WHERE {where}", key).fetchone()
                if row:
                    schema.put(file, table, _merged(table, row, dict(stored)) if stored else row)
                else:
                    file.execute(f"DELETE FROM {table} WHERE {where}", key)
        return Renumbered(
            numbers, {old: new for old, new in numbers.items() if (old or 0) > self._last_number}
        )

    def _changes(self, table: str) -> list[tuple[tuple[Any, ...], Row | None]]:
        """Each key that has changed, with its row unless that was deleted."""
        where = " AND ".join(f"{column} = ?" for column in _KEYS[table])
        keys = map(tuple, self.connection.execute(f"SELECT * FROM changed_{table} ORDER BY 1").fetchall())
        found = (
            (key, self.connection.execute(f"SELECT * FROM {table} WHERE {where}", key).fetchone())
            for key in keys
        )
        return [(key, row and dict(row)) for key, row in found]

    def _write_game(self, file: sqlite3.Connection, row: Row, numbers: dict[int | None, int]) -> int:
        """If the file has gone another way with this game, both lines are kept."""
        number, query = row["id"], "SELECT * FROM log WHERE game = ? ORDER BY place"
        log = [dict(entry) for entry in self.connection.execute(query, [number])]
        stored = file.execute("SELECT * FROM games WHERE id = ?", [number]).fetchone()
        stored_log = [dict(entry) for entry in file.execute(query, [number])]
        is_same = stored and number <= self._last_number and stored["opening"] == row["opening"]
        if is_same and len(stored_log) > len(log) and stored_log[: len(log)] == log:
            return int(number)
        if is_same and log[: len(stored_log)] == stored_log:
            row["assisted"] |= stored["assisted"]
        else:
            row["id"] = None
        written = schema.put(file, "games", row)
        if (row["origin"] or 0) > self._last_number:
            file.execute(
                "UPDATE games SET origin = ? WHERE id = ?", [numbers.get(row["origin"], written), written]
            )
        for entry in log:
            schema.put(file, "log", entry | {"game": written})
        return written


def _merged(table: str, ours: Row, stored: Row) -> Row:
    """A first win stands, and so do the better par and the better day."""
    if table == "results" and stored["won"]:
        return stored
    if table == "challenges":
        best = max(stored, ours, key=lambda row: (row["earned"], -row["moves"]))
        return best | {"on_time": max(stored["on_time"], ours["on_time"])}
    if table == "deals":
        best = min(ours, stored, key=lambda row: (row["par"] is None, row["par"]))
        shortest = ours["best"] and min(ours["best"], stored["best"] or ours["best"])
        return best | {"best": shortest or stored["best"], "seen": max(stored["seen"], ours["seen"])}
    return ours


def _copy_of(path: Path) -> sqlite3.Connection | None:
    """A read-only folder has no room for SQLite's lock file, and `immutable` does without one."""
    for mode in ("mode=ro", "immutable=1"):
        memory = disk.connect(":memory:")
        try:
            damage.check_size(path)
            with closing(disk.connect_to_read(path, mode)) as file:
                file.execute("BEGIN")  # A backup would wait for ever for a lock that it does not yet hold.
                schema.version(file)
                file.backup(memory)
            damage.check(memory, None if path.stat().st_size <= damage.SMALL_FILE else ["results"])
        except (sqlite3.DatabaseError, OSError, UnicodeDecodeError, schema.Newer) as error:
            memory.close()
            if damage.is_damage(error):
                return _rescued(path)
        else:
            return memory
    return None


def _rescued(path: Path) -> sqlite3.Connection | None:
    with suppress(sqlite3.DatabaseError, OSError):
        rescue.carry_over(path, memory := disk.connect(":memory:"))
        return memory
    return None
