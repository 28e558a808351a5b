"""The player's results, for each variant with its house rules."""

import sqlite3
from operator import itemgetter
from typing import Any, NamedTuple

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
            (Message("Games won"), f"{self.won}{share}"),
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

    return sorted(database.run(work, trusting="results"), key=lambda each: -each.played)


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


class Win(NamedTuple):
    game: int
    deal: str | None
    moves: int
    par: int | None
    score: int | None
    seconds: float
    earned: bool


def _wins(database: Database, name: str, clauses: str, most: int) -> list[Win]:
    query = f"""SELECT game, games.deal, wins.moves, coalesce(deals.par, games.par), wins.score, wins.seconds, earned
    FROM (SELECT *, {_EARNED} AS earned FROM results WHERE name = ? AND won {clauses} LIMIT ?) AS wins
    LEFT JOIN games ON id = game LEFT JOIN deals ON (deals.name, deals.deal) = (games.name, games.deal)"""
    return [
        Win(*row)
        for row in database.run(
            lambda connection: connection.execute(query, (name, most)).fetchall(), trusting="results"
        )
    ]


def recent_wins(database: Database, name: str, most: int) -> list[Win]:
    """The oldest first."""
    return sorted(_wins(database, name, "ORDER BY game DESC", most), key=lambda win: win.game)


def best_wins(database: Database, name: str, most: int) -> list[Win]:
    """Those that could set a record, the fewest moves first."""
    found = _wins(database, name, f"AND {_EARNED} ORDER BY moves, game", most)
    return sorted(found, key=lambda win: (win.moves, win.game))


def beaten(database: Database, name: str, game: int) -> list[str]:
    """The records that a game's win has taken from the player's other games, in words."""
    query = f"""SELECT min(moves), max(CASE WHEN low_score_wins THEN -score ELSE score END), min(seconds),
    max(low_score_wins) FROM results WHERE name = ? AND won AND {_EARNED} AND (game = ?) = ?"""

    def records(connection: sqlite3.Connection) -> list[Any]:
        return [connection.execute(query, (name, game, mine)).fetchone() for mine in (True, False)]

    own, others = database.run(records, trusting="results")
    if own[0] is None or others[0] is None:
        return [] if own[0] is None else [Message("This is your first win of this game.")]
    news: list[str] = []
    if own[0] < others[0]:
        news.append(Message("Your fewest moves yet: the record was {before}.", before=others[0]))
    if None not in (own[1], others[1]) and own[1] > others[1]:
        news.append(
            Message(
                "Your best score yet: the record was {before}.", before=-others[1] if own[3] else others[1]
            )
        )
    if int(own[2]) < int(others[2]):
        news.append(Message("Your best time yet: the record was {before}.", before=duration(others[2])))
    return news


def reset(database: Database) -> None:
    """Forget every result. A game that was won before cannot be won again for a new one."""

    def work(connection: sqlite3.Connection) -> None:
        connection.execute("UPDATE games SET origin = 0 WHERE origin IN (SELECT game FROM results WHERE won)")
        connection.execute("DELETE FROM results")
        connection.execute("DELETE FROM challenges")
        connection.execute("UPDATE deals SET best = NULL")

    database.run(work, write=True)
