"""The tables `games` and `log`. Each move is one more row of the log."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

import attrs

from spidercore import Game, Registry, loads
from spidercore_table.results.wins import Facts
from spidercore_table.storage import damage
from spidercore_table.storage.stored_game import NO_ATTEMPT, PLAYED_ELSEWHERE, Log, StoredGame


@attrs.frozen
class Summary:
    """A stored game, unopened. Its fields are the keys of `spider games --json`."""

    id: int
    name: str
    deal: str | None
    moves: int
    seconds: float
    won: bool = attrs.field(converter=bool)
    assisted: bool = attrs.field(converter=bool)
    last_played: float
    score: int | None
    par: int | None
    day: str | None
    lost: bool = attrs.field(converter=bool)

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.last_played))


_SUMMARIES = """SELECT id, name, deal, moves, seconds, won,
assisted OR autoplayed OR (NOT won AND EXISTS (SELECT 1 FROM seen WHERE seen.cards = games.cards)),
touched, score, min(coalesce(deals.par, games.par), coalesce(games.par, deals.par)), day,
EXISTS (SELECT 1 FROM results WHERE (results.name, results.attempt, results.won, results.moves)
    = (games.name, games.attempt, 0, games.moves))
FROM games LEFT JOIN deals USING (name, deal)"""


# Listing


def summaries(connection: sqlite3.Connection, most: int, skipped: int = 0) -> list[Summary]:
    """The games last played, the latest first."""
    query = f"{_SUMMARIES} ORDER BY touched DESC LIMIT ? OFFSET ?"
    return [Summary(*row) for row in connection.execute(query, (most, skipped))]


def summary(connection: sqlite3.Connection, number: int) -> Summary | None:
    row = connection.execute(f"{_SUMMARIES} WHERE id = ?", [number]).fetchone()
    return Summary(*row) if row else None


def how_many(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])


def latest(connection: sqlite3.Connection) -> int | None:
    """The number of the game in progress, or of the one just won."""
    row = connection.execute("SELECT id FROM games ORDER BY touched DESC LIMIT 1").fetchone()
    return row["id"] if row else None


def latest_sound(connection: sqlite3.Connection) -> int | None:
    """The same, once that game has been checked. If it is damaged, recovery may make another the latest."""
    if (number := latest(connection)) is not None:
        row_of(connection, number)
    return number


def time_for_a_touch(connection: sqlite3.Connection) -> float:
    """The latest game must sort last even if the system's clock has gone back."""
    last = connection.execute("SELECT coalesce(max(touched), 0) FROM games").fetchone()[0]
    return max(time.time(), float(last) + 0.001)


def deals_played(connection: sqlite3.Connection, name: str) -> set[str]:
    return {row[0] for row in connection.execute("SELECT DISTINCT deal FROM games WHERE name = ?", [name])}


def were_dealt(connection: sqlite3.Connection, cards: str) -> bool:
    """Are these the cards of a numbered deal that has been on the table?"""
    return bool(
        connection.execute("SELECT 1 FROM games WHERE cards = ? AND deal IS NOT NULL", [cards]).fetchone()
    )


def under_way(connection: sqlite3.Connection, name: str, deal: int) -> int | None:
    """The number of the latest game of this deal that has been begun, unless it is won."""
    query = "SELECT id, won FROM games WHERE name = ? AND deal = ? AND length ORDER BY touched DESC LIMIT 1"
    row = connection.execute(query, (name, str(deal))).fetchone()
    return row["id"] if row and not row["won"] else None


def left_unfinished(connection: sqlite3.Connection, name: str) -> Summary | None:
    """The last game that was begun under these rules, if it is neither won nor lost."""
    query = f"{_SUMMARIES} WHERE name = ? AND length ORDER BY touched DESC LIMIT 1"
    last = (row := connection.execute(query, [name]).fetchone()) and Summary(*row)
    return last if last and not (last.won or last.lost) else None


def days_under_way(connection: sqlite3.Connection, name: str) -> set[str]:
    """The days of whose challenge the latest game has been begun and is not won."""
    query = """SELECT day, won, max(touched) FROM games INDEXED BY games_by_day
    WHERE name = ? AND day IS NOT NULL AND length GROUP BY day"""
    return {day for day, won, _ in connection.execute(query, [name]) if not won}


# Reading one game


def row_of(connection: sqlite3.Connection, number: int) -> tuple[Any, Log] | None:
    """A game's row and its log, if there is one. They are checked, since a large file is not checked whole."""
    query = f"SELECT *, {damage.soundness(connection, 'games')} AS is_sound FROM games WHERE id = ?"
    if not 0 < number < 2**63 or (row := connection.execute(query, [number]).fetchone()) is None:
        return None
    log = _log_of(connection, number)
    if not row["is_sound"] or len(log) != row["length"] or row["checksum"] not in (None, log.checksums[-1]):
        raise damage.Damaged
    return row, log


def opened(row: Any, log: Log, registry: Registry | None) -> tuple[Game, StoredGame]:
    """Play a stored game through. It raises `SpiderError` if a plugin that it needs has gone or changed."""
    game = loads(row["opening"], registry=registry)
    game.replay(log.entries, seconds=row["seconds"])
    stored = attrs.evolve(StoredGame.of(game), opening=row["opening"], log=log, identity=row["identity"])
    _join_the_attempt(stored, row)
    return game, stored


def recognise(connection: sqlite3.Connection, game: StoredGame) -> None:
    """A game that seems new may be a stored one, as it stands or at another moment. It then shares its result."""
    if not game.log:
        last = connection.execute("SELECT * FROM games ORDER BY id DESC LIMIT 1").fetchone()
        if last and not last["length"] and last["opening"] == game.opening:
            # Another window may be about to play this very game.
            game.identity, game.attempt, game.par = last["identity"], last["attempt"], last["par"]
        return
    query = (
        "SELECT * FROM games WHERE name = ? AND deal IS ? AND opening = ? AND length ORDER BY touched DESC"
    )
    for row in connection.execute(query, (game.name, game.deal, game.opening)).fetchall():
        if game.log.agrees_with(log := _log_of(connection, row["id"])):
            _join_the_attempt(game, row)
            game.note(partial=len(game.log) > len(log))
            game.log.joined = {place for place in log.joined if place < len(game.log)}
            if len(log) == len(game.log) and row["id"] == latest(connection):
                game.identity = row["identity"]
                return
            break
    game.note(uncounted=game.figures.won)


def _join_the_attempt(game: StoredGame, row: Any) -> None:
    game.attempt, game.par, game.day = row["attempt"], row["par"], row["day"]
    game.facts = Facts(
        seen=bool(row["assisted"]),
        autoplayed=bool(row["autoplayed"]),
        partial=bool(row["partial"]),
        uncounted=row["attempt"] == NO_ATTEMPT,
        elsewhere=row["attempt"] == PLAYED_ELSEWHERE,
    )
    with suppress(ValueError, TypeError):
        game.bookmarks = tuple(json.loads(row["bookmarks"]))


def _log_of(connection: sqlite3.Connection, number: int) -> Log:
    rows = connection.execute(
        "SELECT place, entry, joined FROM log WHERE game = ? ORDER BY place", [number]
    ).fetchall()
    if not all(isinstance(row["entry"], str) for row in rows):
        raise damage.Damaged
    return Log((row["entry"] for row in rows), (row["place"] for row in rows if row["joined"]))


# Writing


def number_of(connection: sqlite3.Connection, game: StoredGame) -> int | None:
    row = _find(connection, game)[1]
    return row["id"] if row else None


def write(connection: sqlite3.Connection, game: StoredGame) -> tuple[int, bool]:
    """Write what this database lacks of a game, which may be all of it or nothing.

    Returns its number, and whether it can have a result.
    """
    identity, row = _find(connection, game)
    number, length = (row["id"], row["length"]) if row else (_insert(connection, game, identity), 0)
    log, figures, facts = game.log, game.figures, game.facts
    attempt = _attempt_to_store(game, row)
    if length <= len(log):  # Or else another window has gone further along the same way.
        entries = [
            (number, place, log.entries[place], place in log.joined) for place in range(length, len(log))
        ]
        connection.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", entries)
        connection.execute(
            """UPDATE games SET length = ?, checksum = ?, moves = ?, seconds = max(seconds, ?), won = ?, score = ?,
            assisted = max(assisted, ?), autoplayed = max(autoplayed, ?), partial = max(partial, ?), attempt = ?,
            opening = ?, cards = ?, par = ?, day = ?, bookmarks = ? WHERE id = ?""",
            (
                *(len(log), log.checksums[-1], figures.moves, figures.seconds, figures.won, figures.score),
                *(facts.seen, facts.autoplayed, facts.partial, attempt),
                *(game.opening, game.cards, game.par, game.day, json.dumps(game.bookmarks), number),
            ),
        )
    connection.execute("UPDATE games SET touched = max(touched, ?) WHERE id = ?", (game.touched, number))
    return number, attempt not in (NO_ATTEMPT, PLAYED_ELSEWHERE)


def _attempt_to_store(game: StoredGame, row: Any) -> int:
    """A game that has once been stored with no result never gets one."""
    if row and row["attempt"] in (NO_ATTEMPT, PLAYED_ELSEWHERE):
        return int(row["attempt"])
    if game.facts.elsewhere:
        return PLAYED_ELSEWHERE
    return NO_ATTEMPT if game.facts.uncounted else game.attempt


def write_time(connection: sqlite3.Connection, game: StoredGame) -> None:
    """Store the time played, and nothing else."""
    query = "UPDATE games SET seconds = max(seconds, ?) WHERE id = ? AND length = ?"
    connection.execute(query, (game.figures.seconds, number_of(connection, game), len(game.log)))


def close_won_attempts(connection: sqlite3.Connection) -> None:
    """Once the results are forgotten, a game that was won cannot be won again for a new one."""
    query = "UPDATE games SET attempt = ? WHERE attempt IN (SELECT attempt FROM results WHERE won)"
    connection.execute(query, [NO_ATTEMPT])


def _find(connection: sqlite3.Connection, game: StoredGame) -> tuple[int, Any]:
    """The first of a game's identities that is free, or whose row has not gone another way; and that row."""
    query = "SELECT id, length, checksum, attempt, opening FROM games WHERE identity = ?"
    for identity in _identities(game):
        row = connection.execute(query, [identity]).fetchone()
        is_the_same = row and (row["opening"] == game.opening or row["opening"] in game.former_openings)
        if row is None or (is_the_same and _agree(connection, game.log, row)):
            break
    return identity, row


def _identities(game: StoredGame) -> Iterator[int]:
    yield game.identity
    yield from count(game.spare)


def _agree(connection: sqlite3.Connection, log: Log, row: Any) -> bool:
    if row["checksum"] is not None and row["length"] <= len(log):
        return bool(row["checksum"] == log.checksums[row["length"]])
    return log.agrees_with(_log_of(connection, row["id"]))


def _insert(connection: sqlite3.Connection, game: StoredGame, identity: int) -> int:
    # A deal left before its first move was never a game, unless it `is_kept_unplayed`.
    connection.execute(
        """DELETE FROM games WHERE id = (SELECT max(id) FROM games) AND NOT length
        AND (deal IS NOT NULL OR attempt = ?)""",
        [NO_ATTEMPT],
    )
    number = connection.execute(
        """INSERT INTO games (identity, name, deal, opening, length, moves, seconds, won, assisted, touched)
        VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0, 0)""",
        (identity, game.name, game.deal, game.opening),
    ).lastrowid
    assert number
    return number
