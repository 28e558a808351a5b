"""The table `results`: a row for each attempt, with the facts and the figures of its win."""

import sqlite3
from functools import cache

from spidercore_table.results.counting import Facts, Result, replaces
from spidercore_table.storage.stored_game import StoredGame, Win

_RESULTS = """SELECT game, won, assisted, partial, low_score_wins, score, coalesce(moves, 0), coalesce(seconds, 0),
coalesce(undos, 0) FROM results"""


def names(connection: sqlite3.Connection) -> list[str]:
    """The rules that have been played."""
    return [row[0] for row in connection.execute("SELECT DISTINCT name FROM results ORDER BY name")]


def under(connection: sqlite3.Connection, name: str) -> list[Result]:
    """The results under some rules, in the order in which their games began."""
    return _select(connection, "WHERE name = ? ORDER BY game", name)


def of(connection: sqlite3.Connection, game: StoredGame) -> Result | None:
    return next(iter(_select(connection, "WHERE name = ? AND attempt = ?", game.name, game.attempt)), None)


def begin(connection: sqlite3.Connection, game: StoredGame, number: int) -> None:
    """A game counts from its first move."""
    connection.execute(
        "INSERT OR IGNORE INTO results (name, attempt, game, low_score_wins, partial) VALUES (?, ?, ?, ?, ?)",
        (game.name, game.attempt, number, game.low_score_wins, game.deal is None),
    )


def write_win(connection: sqlite3.Connection, game: StoredGame, win: Win) -> None:
    figures, facts, earlier = win.figures, win.facts, of(connection, game)
    if earlier and replaces(facts, earlier):
        connection.execute(
            """UPDATE results SET won = 1, score = ?, moves = ?, seconds = ?, undos = ?, assisted = ?, partial = ?
            WHERE name = ? AND attempt = ?""",
            (
                *(figures.score, figures.moves, figures.seconds, figures.undos),
                *(facts.seen or facts.autoplayed, facts.partial, game.name, game.attempt),
            ),
        )


def forget_all(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM results")


def _select(connection: sqlite3.Connection, clauses: str, *values: object) -> list[Result]:
    rows = connection.execute(f"{_RESULTS} {clauses}", values)
    rows.row_factory = None  # Plain tuples are quicker, and there may be a hundred thousand.
    return [
        Result(game, won, _facts(assisted, partial), low_score_wins, score, moves, seconds, undos)
        for game, won, assisted, partial, low_score_wins, score, moves, seconds, undos in rows
    ]


@cache
def _facts(assisted: int | None, partial: int) -> Facts:
    """A result does not keep which kind of help it had."""
    return Facts(seen=bool(assisted), partial=bool(partial))
