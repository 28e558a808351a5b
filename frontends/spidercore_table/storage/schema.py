"""The tables, and how a database from an earlier release gets them."""

import sqlite3

# Entry N takes a database from schema version N to N + 1. A released entry never changes.
MIGRATIONS = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,       -- The variant with its house rules.
            deal TEXT,
            opening TEXT NOT NULL,    -- A save with an empty log.
            length INTEGER NOT NULL,  -- Entries in the log.
            moves INTEGER NOT NULL,
            seconds REAL NOT NULL,
            won INTEGER NOT NULL,
            assisted INTEGER NOT NULL,
            par INTEGER,
            origin INTEGER,           -- The game whose result this one shares; 0 if it has none.
            touched REAL NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (touched)",
        "CREATE INDEX games_by_deal ON games (name, deal)",
        "CREATE TABLE log (game INTEGER, place INTEGER, entry TEXT NOT NULL, PRIMARY KEY (game, place)) WITHOUT ROWID",
        """CREATE TABLE results (
            name TEXT,
            game INTEGER,
            low_score_wins INTEGER NOT NULL,
            won INTEGER NOT NULL DEFAULT 0,  -- The rest describes the game's first win.
            score INTEGER, moves INTEGER, seconds REAL, undos INTEGER, assisted INTEGER,
            PRIMARY KEY (name, game)
        ) WITHOUT ROWID""",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ],
    [
        # The entry is part of the same gesture as the one before it.
        "ALTER TABLE log ADD COLUMN joined INTEGER NOT NULL DEFAULT 0",
        # The computer played a move for the player.
        "ALTER TABLE games ADD COLUMN autoplayed INTEGER NOT NULL DEFAULT 0",
        # The game began from a position, or with moves from a file.
        "ALTER TABLE games ADD COLUMN partial INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE results ADD COLUMN partial INTEGER NOT NULL DEFAULT 0",
        "UPDATE games SET partial = 1 WHERE deal IS NULL",
        "UPDATE results SET partial = 1 WHERE game IN (SELECT id FROM games WHERE deal IS NULL)",
    ],
    [
        """CREATE TABLE deals (
            name TEXT,
            deal TEXT,
            par INTEGER,
            line TEXT,                       -- A win in that many moves.
            best INTEGER,                    -- The player's shortest line that won, and set a record.
            seen INTEGER NOT NULL DEFAULT 0, -- The player has been shown its hidden cards.
            PRIMARY KEY (name, deal)
        ) WITHOUT ROWID""",
        """INSERT INTO deals (name, deal, par, best)
        SELECT games.name, deal, min(par), min(results.moves) FROM games LEFT JOIN results
        ON (results.name, game) = (games.name, id) AND results.won AND NOT (results.assisted OR results.partial)
        WHERE deal IS NOT NULL GROUP BY games.name, deal""",
        """CREATE TABLE challenges (
            name TEXT,
            day TEXT,
            moves INTEGER NOT NULL,
            earned INTEGER NOT NULL,
            on_time INTEGER NOT NULL,
            PRIMARY KEY (name, day)
        ) WITHOUT ROWID""",
        "ALTER TABLE games ADD COLUMN day TEXT",  # The day whose challenge it is.
        "ALTER TABLE games ADD COLUMN bookmarks TEXT NOT NULL DEFAULT '[]'",  # JSON: the text of each one's line.
        "ALTER TABLE games ADD COLUMN score INTEGER",
        "UPDATE games SET score = (SELECT score FROM results WHERE (results.name, game) = (games.name, id)) WHERE won",
    ],
]


class Newer(Exception):
    """The database comes from a later release."""


def version(connection: sqlite3.Connection) -> int:
    found = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if found > len(MIGRATIONS):
        raise Newer
    return found


def migrate(connection: sqlite3.Connection, to: int = len(MIGRATIONS)) -> None:
    if version(connection) < to:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statements in MIGRATIONS[version(connection) : to]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {to}")


def tables(connection: sqlite3.Connection) -> list[str]:
    """Ours, as far as this database has them."""
    present = {row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    return [
        name for name in ("games", "log", "results", "settings", "deals", "challenges") if name in present
    ]


def put(connection: sqlite3.Connection, table: str, row: dict[str, object], conflict: str = "REPLACE") -> int:
    """Insert a row, and give its id. Names come only from our own schema."""
    query = f"INSERT OR {conflict} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(query, list(row.values())).lastrowid or 0
