"""Games in the database: each move is one more row."""

import json
import sqlite3
import time
from typing import Any

import attrs

from spidercore import Game, Message, Registry, SpiderError, dumps, loads
from spidercore_table.database import Database


@attrs.define
class Record:
    """A game, and where it stands in the database."""

    game: Game
    opening: str
    id: int | None = None
    length: int = 0
    origin: int | None = None
    assisted: bool = False
    par: int | None = None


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

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.last_played))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game: Game) -> Record:
        """Store a game as the one in progress. If it is that one already, its record goes on."""
        record = Record(game, dumps(game.restarted()), length=len(game.log))

        def work(connection: sqlite3.Connection) -> Record:
            # A deal left before its first move was never a game.
            connection.execute("DELETE FROM games WHERE length = 0 AND id = (SELECT max(id) FROM games)")
            placed = self._placed(connection, record) if record.length else record
            return attrs.evolve(placed, id=placed.id or self._insert(connection, placed))

        return self._database.run(work, write=True)

    def append(self, record: Record, entry: str) -> None:
        """Store the entry that was just added to the game's log."""

        def work(connection: sqlite3.Connection) -> tuple[int | None, int | None]:
            number = record.id
            if self._is_current(connection, record):
                connection.execute("INSERT INTO log VALUES (?, ?, ?)", (number, record.length, entry))
            else:
                # Another window has moved on with this game, or the row is gone: both lines are kept.
                number = self._insert(connection, record)
            origin = number if record.origin is None else record.origin
            self._update(connection, attrs.evolve(record, id=number, origin=origin, length=record.length + 1))
            if origin:
                self._count(connection, record, origin)
            return number, origin

        record.id, record.origin = self._database.run(work, write=True)
        record.length += 1

    def touch(self, record: Record) -> None:
        """Store the time played, the par and the assistance, and make this the game in progress."""

        def work(connection: sqlite3.Connection) -> None:
            if self._is_current(connection, record):
                self._update(connection, record)

        self._database.run(work, write=True)

    def games(self, most: int = 200) -> list[Summary]:
        """The games last played, the latest first."""
        query = "SELECT id, name, deal, moves, seconds, won, assisted, touched FROM games ORDER BY touched DESC LIMIT ?"
        return self._database.run(
            lambda connection: [Summary(*row) for row in connection.execute(query, (most,))]
        )

    def load(self, number: int, registry: Registry) -> Record:
        def work(connection: sqlite3.Connection) -> tuple[Any, list[str]]:
            row = connection.execute("SELECT * FROM games WHERE id = ?", (number,)).fetchone()
            return row, self._log(connection, number)

        row, log = self._database.run(work) if 0 < number < 2**63 else (None, [])
        if row is None:
            raise SpiderError(Message("There is no game {number}: `spider games` lists them.", number=number))
        try:
            game = loads(row["opening"], registry=registry)
            game.replay(log)
        except SpiderError as error:
            raise SpiderError(
                Message("Game {number} is kept, but cannot be opened. {why}", number=number, why=error)
            ) from error
        game.set_clock(None, row["seconds"])
        return Record(
            game, row["opening"], number, len(log), row["origin"], bool(row["assisted"]), row["par"]
        )

    def latest(self, registry: Registry) -> Record | None:
        """The game in progress, or the one just won."""
        return next((self.load(each.id, registry) for each in self.games(1)), None)

    def setting(self, key: str) -> Any:
        query = "SELECT value FROM settings WHERE key = ?"
        row = self._database.run(lambda connection: connection.execute(query, (key,)).fetchone())
        try:
            return json.loads(row[0]) if row else None
        except ValueError:
            return None

    def set_setting(self, key: str, value: object) -> None:
        query, text = "INSERT OR REPLACE INTO settings VALUES (?, ?)", json.dumps(value)
        self._database.run(lambda connection: connection.execute(query, (key, text)), write=True)

    def _log(self, connection: sqlite3.Connection, number: int) -> list[str]:
        return [
            row[0]
            for row in connection.execute("SELECT entry FROM log WHERE game = ? ORDER BY place", (number,))
        ]

    def _is_current(self, connection: sqlite3.Connection, record: Record) -> bool:
        query = "SELECT 1 FROM games WHERE id = ? AND length = ? AND opening = ?"
        return bool(connection.execute(query, (record.id, record.length, record.opening)).fetchone())

    def _placed(self, connection: sqlite3.Connection, record: Record) -> Record:
        """A game from a file may be a stored one at another moment, and then it shares that one's result."""
        game, log = record.game, record.game.log
        rows = connection.execute(
            """SELECT *, touched = (SELECT max(touched) FROM games) AS latest FROM games
            WHERE name = ? AND deal IS ? AND opening = ? AND length ORDER BY touched DESC""",
            (game.rules.name, _deal(game), record.opening),
        )
        for row in rows.fetchall():
            stored = self._log(connection, row["id"])
            if all(ours == theirs for ours, theirs in zip(log, stored, strict=False)):
                record = attrs.evolve(
                    record, origin=row["origin"], assisted=bool(row["assisted"]), par=row["par"]
                )
                if row["latest"] and stored == log:
                    return attrs.evolve(record, id=row["id"])
                record.origin = row["id"] if record.origin is None else record.origin
                break
        return attrs.evolve(record, origin=0) if _is_won(game) else record

    def _insert(self, connection: sqlite3.Connection, record: Record) -> int:
        game, log = record.game, record.game.log
        number = connection.execute(
            "INSERT INTO games VALUES (NULL, ?, ?, ?, 0, 0, 0, 0, 0, NULL, NULL, 0)",
            (game.rules.name, _deal(game), record.opening),
        ).lastrowid
        assert number
        connection.executemany(
            "INSERT INTO log VALUES (?, ?, ?)", [(number, *entry) for entry in enumerate(log)]
        )
        self._update(connection, attrs.evolve(record, id=number, length=len(log)))
        return number

    def _update(self, connection: sqlite3.Connection, record: Record) -> None:
        tally = record.game.tally
        # The latest game must sort last even if the system's clock has gone back.
        connection.execute(
            """UPDATE games SET length = ?, moves = ?, seconds = ?, won = ?, assisted = max(assisted, ?), par = ?,
            origin = ?, touched = max(?, (SELECT max(touched) FROM games) + 0.001) WHERE id = ?""",
            (
                record.length,
                tally.moves,
                tally.seconds,
                _is_won(record.game),
                record.assisted,
                record.par,
                record.origin,
                time.time(),
                record.id,
            ),
        )

    def _count(self, connection: sqlite3.Connection, record: Record, origin: int) -> None:
        game, tally = record.game, record.game.tally
        key = (game.rules.name, origin)
        connection.execute(
            "INSERT OR IGNORE INTO results (name, game, low_score_wins) VALUES (?, ?, ?)",
            (*key, game.rules.low_score_wins),
        )
        if _is_won(game):
            connection.execute(
                """UPDATE results SET won = 1, score = ?, moves = ?, seconds = ?, undos = ?, assisted = ?
                WHERE name = ? AND game = ? AND NOT won""",
                (_score(game), tally.moves, tally.seconds, tally.undos, record.assisted, *key),
            )


def _deal(game: Game) -> str | None:
    return None if game.deal is None else str(game.deal)


def _is_won(game: Game) -> bool:
    """Unlike `status`, this asks no hook that the move has not already survived."""
    return game.rules.is_won(game.position)


def _score(game: Game) -> int | None:
    """A scoring plugin that fails must not cost the player the move."""
    try:
        return max(-(2**63), min(game.score, 2**63 - 1))
    except SpiderError:
        return None
