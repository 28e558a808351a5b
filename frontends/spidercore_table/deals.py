"""What is known of each deal: the solver's catalogue, and the par and the best that the player's database keeps."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from spidercore import Game, GradedDeal, Message, Move, Registry, Rules, SpiderError
from spidercore_table.database import Database

GRADES = {
    "easy": Message("Easy"),
    "medium": Message("Medium"),
    "hard": Message("Hard"),
    "expert": Message("Expert"),
}


class Known(NamedTuple):
    """`line` is the text of a win in `par` moves. `best` is the player's shortest win that was earned."""

    par: int | None = None
    line: str | None = None
    best: int | None = None
    seen: bool = False  # The player has been shown a win, hidden cards and all.


def catalogue(registry: Registry, rules: Rules) -> Sequence[GradedDeal]:
    return next(filter(None, (solver.deals(rules) for solver in registry.solvers.values())), ())


def listed(registry: Registry, game: Game) -> GradedDeal | None:
    return next((each for each in catalogue(registry, game.rules) if each.number == game.deal), None)


def fresh(registry: Registry, database: Database, rules: Rules, grade: str) -> int | None:
    """A catalogued deal at random, of a grade unless that is empty. Those not yet played come first."""
    numbers = [each.number for each in catalogue(registry, rules) if grade in ("", each.grade)]
    if not numbers:
        return None
    query = "SELECT DISTINCT deal FROM games WHERE name = ?"
    played = {
        row[0] for row in database.run(lambda connection: connection.execute(query, (rules.name,)).fetchall())
    }
    numbers = [number for number in numbers if str(number) not in played] or numbers
    return numbers[(Game(rules).deal or 0) % len(numbers)]


def known(database: Database, game: Game) -> Known:
    query = "SELECT par, line, best, seen FROM deals WHERE name = ? AND deal = ?"
    row = database.run(lambda connection: connection.execute(query, _key(game)).fetchone())
    return Known(*row) if row else Known()


def still_wins(game: Game, line: str) -> bool:
    """A plugin may have been edited since the line was found."""
    with suppress(SpiderError):
        trial = game.restarted()
        trial.replay(line)
        return trial.status == "won"
    return False


def forget_par(database: Database, game: Game) -> None:
    query = "UPDATE deals SET par = NULL, line = NULL WHERE name = ? AND deal = ?"
    database.run(lambda connection: connection.execute(query, _key(game)), write=True)


def keep_par(database: Database, game: Game, par: int, line: str) -> None:
    """Par only ever improves."""
    query = """INSERT INTO deals (name, deal, par, line) VALUES (?, ?, ?, ?) ON CONFLICT (name, deal) DO UPDATE
    SET par = excluded.par, line = excluded.line WHERE par IS NULL OR excluded.par < par + (line IS NULL)"""
    if game.deal:
        database.run(lambda connection: connection.execute(query, (*_key(game), par, line)), write=True)


def mark_seen(database: Database, game: Game) -> None:
    query = "INSERT INTO deals (name, deal, seen) VALUES (?, ?, 1) ON CONFLICT (name, deal) DO UPDATE SET seen = 1"
    if game.deal:
        database.run(lambda connection: connection.execute(query, _key(game)), write=True)


def keep_best(connection: sqlite3.Connection, game: Game) -> None:
    query = """INSERT INTO deals (name, deal, best) VALUES (?, ?, ?) ON CONFLICT (name, deal) DO UPDATE
    SET best = min(coalesce(best, excluded.best), excluded.best)"""
    connection.execute(query, (*_key(game), line_length(game)))


def line_length(game: Game) -> int:
    """The moves that count on the line now played. Unlike the tally's, an undo takes one off."""
    return sum(move.count > 0 for move in game.history)


def text_of(moves: Iterable[Move]) -> str:
    """A line as it is stored, with spaces between its moves."""
    return " ".join(map(str, moves))


def moves_in(line: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, line.split()))


def _key(game: Game) -> tuple[str, str]:
    return game.rules.name, str(game.deal)
