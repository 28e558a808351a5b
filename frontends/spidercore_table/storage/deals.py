"""The table `deals`: the par of each numbered deal under some rules, and the player's best on it."""

import sqlite3
from typing import NamedTuple


class Known(NamedTuple):
    """`line` is the text of a win in `par` moves. `best` is the player's shortest line that earned a win."""

    par: int | None = None
    line: str | None = None
    best: int | None = None


def known(connection: sqlite3.Connection, name: str, deal: str | None) -> Known:
    query = "SELECT par, line, best FROM deals WHERE name = ? AND deal = ?"
    return Known(*connection.execute(query, (name, deal)).fetchone() or ())


def keep_par(connection: sqlite3.Connection, name: str, deal: str, par: int, line: str) -> None:
    """Par only ever improves."""
    query = """INSERT INTO deals (name, deal, par, line) VALUES (?, ?, ?, ?) ON CONFLICT (name, deal) DO UPDATE
    SET par = excluded.par, line = excluded.line WHERE par IS NULL OR excluded.par < par + (line IS NULL)"""
    connection.execute(query, (name, deal, par, line))


def forget_par(connection: sqlite3.Connection, name: str, deal: str | None) -> None:
    connection.execute("UPDATE deals SET par = NULL, line = NULL WHERE name = ? AND deal = ?", (name, deal))


def keep_best(connection: sqlite3.Connection, name: str, deal: str, line: int) -> None:
    query = """INSERT INTO deals (name, deal, best) VALUES (?, ?, ?) ON CONFLICT (name, deal) DO UPDATE
    SET best = min(coalesce(best, excluded.best), excluded.best)"""
    connection.execute(query, (name, deal, line))


def forget_bests(connection: sqlite3.Connection) -> None:
    connection.execute("UPDATE deals SET best = NULL")
