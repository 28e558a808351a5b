"""The player's results, for each variant with its house rules."""

import sqlite3
from operator import itemgetter

import attrs

from spidercore import Message
from spidercore_table.database import Database


@attrs.frozen
class Statistics:
    """Records (score, moves, time) and wins without undo leave out assisted wins."""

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

    def rows(self) -> list[tuple[str, str]]:
        """Labels and values, for people."""
        share = f" ({self.won / self.played:.0%})" if self.played else ""
        values = [
            (Message("Played"), self.played),
            (Message("Won"), f"{self.won}{share}"),
            (Message("Assisted wins"), self.assisted),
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
    # Not `group_concat`, whose order SQLite does not promise.
    rows = connection.execute("SELECT won FROM results WHERE name = ? ORDER BY game", (name,))
    rows.row_factory = None
    outcomes = bytes(map(itemgetter(0), rows))
    fair, no_undo, low, least, most, moves, seconds = connection.execute(
        """SELECT count(*), total(undos = 0), max(low_score_wins), min(score), max(score), min(moves), min(seconds)
        FROM results WHERE name = ? AND won AND NOT assisted""",
        (name,),
    ).fetchone()
    # The latest game may yet be won, so it breaks no streak until another is begun.
    streaks = [len(wins) for wins in outcomes.removesuffix(b"\0").split(b"\0")]
    won = sum(streaks)
    return Statistics(
        name,
        len(outcomes),
        won,
        won - fair,
        int(no_undo),
        streaks[-1],
        max(streaks),
        least if low else most,
        moves,
        None if seconds is None else round(seconds, 1),
    )


def recent_wins(database: Database, name: str, most: int) -> list[tuple[int, bool]]:
    """The moves of the latest wins, the oldest first, and whether each was assisted."""
    query = "SELECT moves, assisted FROM results WHERE name = ? AND won ORDER BY game DESC LIMIT ?"
    rows = database.run(lambda connection: connection.execute(query, (name, most)).fetchall())
    return [(moves, bool(assisted)) for moves, assisted in reversed(rows)]
