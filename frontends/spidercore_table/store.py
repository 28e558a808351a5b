"""Games in the database: each move is one more row."""

import json
import sqlite3
import time
from contextlib import suppress
from itertools import takewhile
from typing import Any

import attrs

from spidercore import Game, Message, Registry, SpiderError, dumps, loads
from spidercore_table import daily, deals
from spidercore_table.database import Database
from spidercore_table.storage import damage


@attrs.define
class Record:
    """A game, and where it stands in the database.

    Three things keep its win from setting a record: it is `assisted` by a look at the hidden cards, the computer
    has `autoplayed` a move, or it is `partial`, since it began from a position or with moves from elsewhere.
    `joined` holds the places in the log of the entries that go on with the gesture before them. `best` is
    the player's shortest line on this deal before this game, and `day` the day whose challenge it is.
    """

    game: Game
    opening: str
    id: int | None = None
    length: int = 0
    origin: int | None = None
    assisted: bool = False
    par: int | None = None
    autoplayed: bool = False
    partial: bool = False
    joined: frozenset[int] = frozenset()
    par_line: str | None = None
    best: int | None = None
    day: str | None = None
    bookmarks: tuple[str, ...] = ()

    @property
    def earned(self) -> bool:
        return not (self.assisted or self.autoplayed or self.partial)

    def gesture_sizes(self) -> tuple[int, int]:
        """How many moves the next undo takes back, and how many the next redo plays."""
        line: list[bool] = []  # For each move, whether it is joined to the one before.
        undone: list[bool] = []
        for place, entry in enumerate(self.game.log if self.joined else ()):
            if entry == "undo":
                undone.append(line.pop())
            elif entry == "redo":
                line.append(undone.pop())
            else:
                line.append(place in self.joined)
                undone.clear()
        return 1 + _joined_at_end(line), 1 + _joined_at_end(undone[:-1])


def _joined_at_end(moves: list[bool]) -> int:
    return len(list(takewhile(bool, reversed(moves))))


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

    @property
    def when(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.last_played))


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, game: Game) -> Record:
        """Store a game as the one in progress. If it is that one already, its record goes on."""
        length = len(game.log)
        record = Record(game, dumps(game.restarted()), length=length, partial=game.deal is None or length > 0)

        def work(connection: sqlite3.Connection) -> Record:
            last = connection.execute("SELECT * FROM games ORDER BY id DESC LIMIT 1").fetchone()
            if last and last["length"] == length == 0 and last["opening"] == record.opening:
                # Another window may be about to play this very game.
                same = attrs.evolve(record, id=last["id"], assisted=bool(last["assisted"]), par=last["par"])
                self._update(connection, same)
                return same
            if last and last["length"] == 0:  # A deal left before its first move was never a game.
                connection.execute("DELETE FROM games WHERE id = ?", (last["id"],))
            placed = self._placed(connection, record) if length else record
            return attrs.evolve(placed, id=placed.id or self._insert(connection, placed))

        return self._database.run(work, write=True)

    def append(self, record: Record, entries: list[str], together: bool = False) -> None:
        """Store the entries that were just added to the game's log. `together`, they are one gesture."""
        places = range(record.length, record.length + len(entries))
        # Counting from the row that it began in, a game counts once, however many windows play it.
        grown = attrs.evolve(
            record, length=places.stop, origin=record.id if record.origin is None else record.origin
        )
        if together and places[1:]:
            grown.joined |= set(places[1:])

        def work(connection: sqlite3.Connection) -> int | None:
            number = record.id
            if self._is_current(connection, record):
                self._insert_log(connection, grown, entries, places.start)
                self._update(connection, grown)
            else:
                # Another window has moved on with this game, or the row is gone: both lines are kept.
                number = self._insert(connection, grown)
            if grown.origin:
                self._count(connection, grown, grown.origin)
            return number

        record.id = self._database.run(work, write=True)
        record.length, record.origin, record.joined = grown.length, grown.origin, grown.joined

    def catch_up(self, number: int, game: Game, registry: Registry) -> None:
        """Store the moves that a frontend with no table has played on a stored game."""
        record = self.load(number, registry)
        stored, log = record.game.log, game.log
        if len(log) > len(stored) and log[: len(stored)] == stored:
            self.append(attrs.evolve(record, game=game, partial=True), log[len(stored) :])

    def save_time(self, record: Record) -> None:
        """Store the time played, and nothing else."""
        query = "UPDATE games SET seconds = max(seconds, ?) WHERE id = ? AND length = ? AND opening = ?"
        values = record.game.tally.seconds, record.id, record.length, record.opening
        if record.length:
            self._database.run(lambda connection: connection.execute(query, values), write=True)

    def under_way(self, game: Game) -> int | None:
        """The number of the latest stored game of this deal, if it is begun and not won."""
        query = (
            "SELECT id, won FROM games WHERE name = ? AND deal = ? AND length ORDER BY touched DESC LIMIT 1"
        )
        row = self._database.run(
            lambda connection: connection.execute(query, (game.rules.name, _deal(game))).fetchone()
        )
        return row["id"] if row and not row["won"] else None

    def touch(self, record: Record) -> None:
        """Store the time played, the par and the assistance, and make this the game in progress."""

        def work(connection: sqlite3.Connection) -> None:
            if self._is_current(connection, record):
                self._update(connection, record)

        self._database.run(work, write=True)

    def mark_assisted(self, record: Record) -> None:
        query = "UPDATE games SET assisted = 1 WHERE id = ?"
        self._database.run(lambda connection: connection.execute(query, (record.id,)), write=True)

    def games(self, most: int = 200) -> list[Summary]:
        """The games last played, the latest first."""
        query = """SELECT id, name, deal, moves, seconds, won, assisted OR autoplayed, touched, score,
        coalesce(deals.par, games.par) FROM games LEFT JOIN deals USING (name, deal) ORDER BY touched DESC LIMIT ?"""

        def work(connection: sqlite3.Connection) -> list[Summary]:
            found = [Summary(*row) for row in connection.execute(query, (most,))]
            # Start-up asks for one game, and cannot wait for all of them to be checked.
            if most == 1 and found:
                self._sound_row(connection, found[0].id)
            return found

        return self._database.run(work, trusting="games" if most > 1 else "")

    def load(self, number: int, registry: Registry) -> Record:
        def work(connection: sqlite3.Connection) -> tuple[Any, list[str], frozenset[int]]:
            row, log = self._sound_row(connection, number), self._log(connection, number)
            if row and (len(log) != row["length"] or not all(isinstance(entry, str) for entry in log)):
                raise damage.Damaged
            return row, log, self._joined(connection, number)

        row, log, joined = self._database.run(work) if 0 < number < 2**63 else (None, [], frozenset())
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
        return _with_marks(Record(game, row["opening"], number, len(log), joined=joined), row)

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

    def _sound_row(self, connection: sqlite3.Connection, number: int) -> Any:
        query = f"SELECT *, {damage.soundness(connection, 'games')} AS is_sound FROM games WHERE id = ?"
        if (row := connection.execute(query, (number,)).fetchone()) and not row["is_sound"]:
            raise damage.Damaged
        return row

    def _log(self, connection: sqlite3.Connection, number: int) -> list[str]:
        return [
            row[0]
            for row in connection.execute("SELECT entry FROM log WHERE game = ? ORDER BY place", (number,))
        ]

    def _joined(self, connection: sqlite3.Connection, number: int) -> frozenset[int]:
        return frozenset(
            row[0] for row in connection.execute("SELECT place FROM log WHERE game = ? AND joined", (number,))
        )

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
                record = _with_marks(record, row)
                record.partial |= len(log) > len(stored)
                record.joined = frozenset(
                    place for place in self._joined(connection, row["id"]) if place < len(log)
                )
                if row["latest"] and stored == log:
                    return attrs.evolve(record, id=row["id"])
                record.origin = row["id"] if record.origin is None else record.origin
                break
        return attrs.evolve(record, origin=0) if _is_won(game) else record

    def _insert(self, connection: sqlite3.Connection, record: Record) -> int:
        game = record.game
        number = connection.execute(
            """INSERT INTO games (name, deal, opening, length, moves, seconds, won, assisted, touched)
            VALUES (?, ?, ?, 0, 0, 0, 0, 0, 0)""",
            (game.rules.name, _deal(game), record.opening),
        ).lastrowid
        assert number
        record = attrs.evolve(record, id=number)
        self._insert_log(connection, record, game.log, 0)
        self._update(connection, record)
        return number

    def _insert_log(
        self, connection: sqlite3.Connection, record: Record, entries: list[str], first: int
    ) -> None:
        rows = [
            (record.id, place, entry, place in record.joined) for place, entry in enumerate(entries, first)
        ]
        connection.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)

    def _update(self, connection: sqlite3.Connection, record: Record) -> None:
        tally = record.game.tally
        # The latest game must sort last even if the system's clock has gone back.
        connection.execute(
            """UPDATE games SET length = ?, moves = ?, seconds = ?, won = ?, assisted = max(assisted, ?), par = ?,
            autoplayed = ?, partial = ?, origin = ?, day = ?, bookmarks = ?, score = ?,
            touched = max(?, (SELECT max(touched) FROM games) + 0.001) WHERE id = ?""",
            (
                record.length,
                tally.moves,
                tally.seconds,
                _is_won(record.game),
                record.assisted,
                record.par,
                record.autoplayed,
                record.partial,
                record.origin,
                record.day,
                json.dumps(record.bookmarks),
                _score(record.game),
                time.time(),
                record.id,
            ),
        )

    def _count(self, connection: sqlite3.Connection, record: Record, origin: int) -> None:
        game, tally = record.game, record.game.tally
        key = (game.rules.name, origin)
        connection.execute(
            "INSERT OR IGNORE INTO results (name, game, low_score_wins, partial) VALUES (?, ?, ?, ?)",
            (*key, game.rules.low_score_wins, game.deal is None),
        )
        if _is_won(game):
            # Another window may have looked at the hidden cards of this same game.
            seen = connection.execute("SELECT 1 FROM games WHERE id = ? AND assisted", (origin,)).fetchone()
            assisted = record.assisted or record.autoplayed or bool(seen)
            connection.execute(
                """UPDATE results SET won = 1, score = ?, moves = ?, seconds = ?, undos = ?, assisted = ?, partial = ?
                WHERE name = ? AND game = ? AND NOT won""",
                (_score(game), tally.moves, tally.seconds, tally.undos, assisted, record.partial, *key),
            )
            if earned := not (assisted or record.partial):
                deals.keep_best(connection, game)
            if record.day:
                daily.keep(connection, game, record.day, earned)


def _with_marks(record: Record, row: sqlite3.Row) -> Record:
    """A record with a stored game's result, par, bookmarks and reasons for setting no record."""
    marks: dict[str, Any] = {name: bool(row[name]) for name in ("assisted", "autoplayed", "partial")}
    bookmarks: tuple[str, ...] = ()
    with suppress(ValueError, TypeError):
        bookmarks = tuple(json.loads(row["bookmarks"]))
    return attrs.evolve(
        record, origin=row["origin"], par=row["par"], day=row["day"], bookmarks=bookmarks, **marks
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
