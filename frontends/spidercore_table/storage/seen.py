"""The table `seen`: the openings whose hidden cards have been shown or used."""

import sqlite3

from spidercore_table.storage.stored_game import StoredGame


def since(connection: sqlite3.Connection, game: StoredGame) -> float | None:
    """The system's time when a game's cards were first seen. Before schema 4, they went by variant and deal."""
    names = game.cards, f"{game.name.partition(' ')[0]} {game.deal}"
    query = "SELECT min(since) FROM seen WHERE cards IN (?, ?)"
    return connection.execute(query, names).fetchone()[0]  # type: ignore[no-any-return]


def keep(connection: sqlite3.Connection, cards: str, time: float) -> None:
    query = (
        "INSERT INTO seen VALUES (?, ?) ON CONFLICT (cards) DO UPDATE SET since = min(since, excluded.since)"
    )
    connection.execute(query, (cards, time))
