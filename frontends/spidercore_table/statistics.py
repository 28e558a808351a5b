"""The player's results, for each variant with its house rules."""

import sqlite3
from operator import itemgetter

import attrs

from spidercore import Message
from spidercore_table.database import Database

HOW_WINS_COUNT = Message(
    "Every win counts as won. Records, streaks and wins without undo need a whole deal that you played yourself: "
    "not one that was assisted, or that began from a position or from moves in a file."
)
RESET_QUESTION = Message(
    "Forget every result, streak and record, in every variant? Your past games are kept."
)
_EARNED = "NOT (assisted OR partial)"


@attrs.frozen
class Statistics:
    """`assisted` and `partial` count the wins that set no record, as `HOW_WINS_COUNT` explains."""

    name: str
    played: int
    won: int
    assisted: int
    won_without_undo: int
    streak: int
    longest_streak: int
    best_score: int | None
    fewest_moves: int | None
    best_seconds: float | None
    partial: int

    def rows(self) -> list[tuple[str, str]]:
        """Labels and values, for people."""
        share = f" ({self.won / self.played:.0%})" if self.played else ""
        values = [
            (Message("Played"), self.played),
            (Message("Won"), f"{self.won}{share}"),
            (Message("Assisted wins"), self.assisted),
            (Message("Wins of part of a deal"), self.partial),
            (Message("Wins without undo"), self.won_without_undo),
            (Message("Streak"), self.streak),
            (Message("Longest streak"), self.longest_streak),
            (Message("Best score"), self.best_score),
            (Message("Fewest moves"), self.fewest_moves),
            (Message("Best time"), None if self.best_seconds is None else duration(self.best_seconds)),
        ]
        return [(label, "-" if value is None else str(value)) for label, value in values]


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def statistics(database: Database) -> list[Statistics]:
    """The most played first."""

    def work(connection: sqlite3.Connection) -> list[Statistics]:
        names = [row[0] for row in connection.execute("SELECT DISTINCT name FROM results")]
        return [_of(connection, name) for name in names]

    return sorted(database.run(work), key=lambda each: -each.played)


def _of(connection: sqlite3.Connection, name: str) -> Statistics:
    played, won, assisted, partial = connection.execute(
        "SELECT count(*), total(won), total(won AND assisted), total(won AND partial) FROM results WHERE name = ?",
        (name,),
    ).fetchone()
    no_undo, low, least, most, moves, seconds = connection.execute(
        f"""SELECT total(undos = 0), max(low_score_wins), min(score), max(score), min(moves), min(seconds)
        FROM results WHERE name = ? AND won AND {_EARNED}""",
        (name,),
    ).fetchone()
    # A game that could set no record neither adds to a streak nor ends it.
    # Not `group_concat`, whose order SQLite does not promise.
    rows = connection.execute(
        "SELECT won FROM results WHERE name = ? AND NOT (partial OR won AND assisted) ORDER BY game", (name,)
    )
    rows.row_factory = None
    outcomes = bytes(map(itemgetter(0), rows))
    # The latest game may yet be won, so it breaks no streak until another is begun.
    streaks = [len(wins) for wins in outcomes.removesuffix(b"\0").split(b"\0")]
    return Statistics(
        name,
        played,
        int(won),
        int(assisted),
        int(no_undo),
        streaks[-1],
        max(streaks),
        least if low else most,
        moves,
        None if seconds is None else round(seconds, 1),
        int(partial),
    )


def recent_wins(database: Database, name: str, most: int) -> list[tuple[int, bool]]:
    """The moves of the latest wins, the oldest first, and whether each could set a record."""
    query = f"SELECT moves, {_EARNED} FROM results WHERE name = ? AND won ORDER BY game DESC LIMIT ?"
    rows = database.run(lambda connection: connection.execute(query, (name, most)).fetchall())
    return [(moves, bool(earned)) for moves, earned in reversed(rows)]


def reset(database: Database) -> None:
    """Forget every result. A game that was won before cannot be won again for a new one."""

    def work(connection: sqlite3.Connection) -> None:
        connection.execute("UPDATE games SET origin = 0 WHERE origin IN (SELECT game FROM results WHERE won)")
        connection.execute("DELETE FROM results")

    database.run(work, write=True)
