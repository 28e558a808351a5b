"""The table `challenges`: the best win of each day's challenge."""

import datetime
import sqlite3

from spidercore_table.results.daily import DayWon


def days_won(connection: sqlite3.Connection) -> list[DayWon]:
    query = "SELECT name, day, moves, earned, on_time, won_on_the_day FROM challenges"
    return [
        DayWon(name, datetime.date.fromisoformat(day), moves, *map(bool, marks))
        for name, day, moves, *marks in connection.execute(query)
    ]


def keep(connection: sqlite3.Connection, win: DayWon) -> None:
    """An earned win is better than any other, and after that fewer moves are better."""
    connection.execute(
        """INSERT INTO challenges VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name, day) DO UPDATE SET
        moves = CASE WHEN (excluded.earned, moves) > (earned, excluded.moves) THEN excluded.moves ELSE moves END,
        earned = max(earned, excluded.earned), on_time = max(on_time, excluded.on_time),
        won_on_the_day = max(won_on_the_day, excluded.won_on_the_day)""",
        (win.name, win.day.isoformat(), win.moves, win.earned, win.earned_on_the_day, win.won_on_the_day),
    )


def forget_all(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM challenges")
