"""The changes that reach across tables. Each is made in one transaction."""

import datetime
import sqlite3

from spidercore_table.results.daily import DayWon
from spidercore_table.results.wins import is_earned
from spidercore_table.storage import challenges, deals, games, results, seen
from spidercore_table.storage.stored_game import StoredGame, Win


def write_game(connection: sqlite3.Connection, game: StoredGame, win: Win | None = None) -> None:
    """Write a game whole, with its result. Doing so again changes nothing."""
    # The win may have been made while this file, which alone knew of earlier help, was out of reach.
    if win and (since := seen.since(connection, game)) is not None and since < win.time:
        win = win._replace(facts=win.facts._replace(seen=True))
        game.note(seen=True)
    number, can_have_a_result = games.write(connection, game)
    if not (game.log and can_have_a_result):
        return
    results.begin(connection, game, number)
    if not win:
        results.write_whether_lost(connection, game)
        return
    results.write_win(connection, game, win)
    earned = is_earned(win.facts)
    if earned and game.deal:
        deals.keep_best(connection, game.name, game.deal, win.line)
    if game.day:
        day, on_the_day = datetime.date.fromisoformat(game.day), win.on_the_day
        challenges.keep(
            connection, DayWon(game.name, day, win.figures.moves, earned, earned and on_the_day, on_the_day)
        )


def forget_results(connection: sqlite3.Connection) -> None:
    """The games stay, and so does the knowledge of which deals have been seen."""
    games.close_won_attempts(connection)
    results.forget_all(connection)
    challenges.forget_all(connection)
    deals.forget_bests(connection)
