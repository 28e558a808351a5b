"""The table `results`: a row for each attempt, with the facts and the figures of its win."""

import sqlite3

from spidercore_table.results.statistics import Outcome, Wins
from spidercore_table.results.wins import Facts, Result, is_earned, replaces
from spidercore_table.storage.stored_game import StoredGame, Win


def names(connection: sqlite3.Connection) -> list[str]:
    """The rules that have been played."""
    return [row[0] for row in connection.execute("SELECT DISTINCT name FROM results ORDER BY name")]


def outcomes(connection: sqlite3.Connection, name: str) -> list[Outcome]:
    """In the order in which their games began. There may be a hundred thousand, so each is read as one number."""
    kinds = [Outcome(bool(code & 1), _facts(code & 2, code & 4)) for code in range(8)]
    query = "SELECT won + 2 * coalesce(assisted, 0) + 4 * partial FROM results WHERE name = ? ORDER BY game"
    return [kinds[row[0]] for row in connection.execute(query, [name])]


def totals(connection: sqlite3.Connection, name: str, but_for: int | None = None) -> list[Wins]:
    """The wins under some rules, but for that of one game."""
    query = """SELECT coalesce(assisted, 0), partial, count(*), sum(undos IS 0), max(low_score_wins),
    CASE WHEN max(low_score_wins) THEN min(score) ELSE max(score) END, min(moves), coalesce(min(seconds), 0)
    FROM results WHERE name = ? AND won AND game IS NOT ? GROUP BY 1, 2"""
    return [Wins(_facts(row[0], row[1]), *row[2:]) for row in connection.execute(query, (name, but_for))]


def latest_wins(connection: sqlite3.Connection, name: str, most: int | None) -> list[Result]:
    """The latest first."""
    return _select(connection, "WHERE name = ? AND won ORDER BY game DESC LIMIT ?", name, most or -1)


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


def write_whether_lost(connection: sqlite3.Connection, game: StoredGame) -> None:
    """A result that is not won has its moves only while its game stands lost. It keeps the best score of a loss."""
    where, attempt = "WHERE name = ? AND attempt = ? AND NOT won", (game.name, game.attempt)
    if not game.is_lost:
        connection.execute(f"UPDATE results SET moves = NULL {where} AND moves IS NOT NULL", attempt)
        return
    connection.execute(f"UPDATE results SET moves = ? {where}", (game.figures.moves, *attempt))
    if is_earned(game.facts) and (score := game.figures.score) is not None:
        best = "min" if game.low_score_wins else "max"
        connection.execute(
            f"UPDATE results SET score = {best}(coalesce(score, ?), ?) {where}", (score, score, *attempt)
        )


def best_score_of_a_loss(connection: sqlite3.Connection, name: str) -> tuple[int | None, bool]:
    """That score, if there is one, and whether a lower score is better."""
    query = """SELECT CASE WHEN max(low_score_wins) THEN min(score) ELSE max(score) END, max(low_score_wins)
    FROM results WHERE name = ? AND NOT won AND score IS NOT NULL"""
    score, low_score_wins = connection.execute(query, [name]).fetchone()
    return score, bool(low_score_wins)


def forget_all(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM results")


def _select(connection: sqlite3.Connection, clauses: str, *values: object) -> list[Result]:
    query = f"SELECT game, won, assisted, partial, score, moves, seconds FROM results {clauses}"
    return [
        Result(game, bool(won), _facts(assisted, partial), score, moves or 0, seconds or 0)
        for game, won, assisted, partial, score, moves, seconds in connection.execute(query, values)
    ]


def _facts(assisted: int | None, partial: int) -> Facts:
    """A result does not keep which kind of help it had."""
    return Facts(seen=bool(assisted), partial=bool(partial))
