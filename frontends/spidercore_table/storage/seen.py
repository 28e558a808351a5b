"""The table `seen`: the openings whose hidden cards have been shown or used."""

import sqlite3

from spidercore_table.storage.stored_game import StoredGame


def since(connection: sqlite3.Connection, game: StoredGame) -> float | None:
    """The system's time when a game's cards were first seen."""
    before_schema_4 = f"{game.name.partition(' ')[0]} {game.deal}"
    names = game.cards, before_schema_4, face_up(game) if game.hides_cards else None
    query = "SELECT min(since) FROM seen WHERE cards IN (?, ?, ?)"
    return connection.execute(query, names).fetchone()[0]  # type: ignore[no-any-return]


def face_up(game: StoredGame) -> str:
    """The name of cards that have been dealt all face up. That is help only in a game that hides some of them."""
    return f"{game.cards} face up"


def keep(connection: sqlite3.Connection, cards: str, time: float) -> None:
    query = (
        "INSERT INTO seen VALUES (?, ?) ON CONFLICT (cards) DO UPDATE SET since = min(since, excluded.since)"
    )
    connection.execute(query, (cards, time))
