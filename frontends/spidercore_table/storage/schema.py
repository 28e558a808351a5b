"""The tables, and how a database from an earlier release gets them."""

import sqlite3
from contextlib import closing
from functools import cache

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
    [
        # A game's number is only what one file calls it. Its identity is random, and is the same in any file.
        "ALTER TABLE games ADD COLUMN identity INTEGER NOT NULL DEFAULT 0",
        # The games of one attempt share a result. The attempt 0 has none.
        "ALTER TABLE games RENAME COLUMN origin TO attempt",
        "ALTER TABLE games ADD COLUMN checksum INTEGER",  # Of the log.
        "ALTER TABLE games ADD COLUMN cards TEXT",  # What the table `seen` calls its opening.
        "UPDATE games SET identity = id, attempt = coalesce(attempt, id)",
        "CREATE UNIQUE INDEX games_by_identity ON games (identity)",
        "CREATE INDEX games_by_day ON games (name, day) WHERE day IS NOT NULL",
        "ALTER TABLE results ADD COLUMN attempt INTEGER NOT NULL DEFAULT 0",
        "UPDATE results SET attempt = game",
        "CREATE UNIQUE INDEX results_by_attempt ON results (name, attempt)",
        # The openings whose hidden cards have been shown or used, and when that first happened.
        "CREATE TABLE seen (cards TEXT PRIMARY KEY, since REAL NOT NULL)",
        """INSERT OR IGNORE INTO seen SELECT substr(name, 1, instr(name || ' ', ' ') - 1) || ' ' || deal, 0
        FROM (SELECT name, deal FROM deals WHERE seen UNION SELECT name, deal FROM games WHERE assisted)
        WHERE deal IS NOT NULL""",
        # `on_time` is for an earned win alone.
        "ALTER TABLE challenges ADD COLUMN won_on_the_day INTEGER NOT NULL DEFAULT 0",
        """UPDATE challenges SET won_on_the_day = on_time OR EXISTS (SELECT 1 FROM games WHERE won
        AND (name, day) = (challenges.name, challenges.day) AND day = date(touched, 'unixepoch', 'localtime'))""",
        # Nothing searches by these two. SQLite compares a table with its index, and so notices a missing page.
        "CREATE INDEX challenges_by_day ON challenges (day)",
        "CREATE INDEX deals_by_par ON deals (par)",
    ],
]
LATEST = len(MIGRATIONS)

Columns = tuple[tuple[str, str], ...]


class Newer(Exception):
    """The database comes from a later release."""


def version(connection: sqlite3.Connection) -> int:
    found = int(connection.execute("PRAGMA user_version").fetchone()[0])
    if found > LATEST:
        raise Newer
    return found


def migrate(connection: sqlite3.Connection, to: int = LATEST) -> None:
    if version(connection) < to:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statements in MIGRATIONS[version(connection) : to]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {to}")


def tables_in(connection: sqlite3.Connection) -> dict[str, Columns]:
    """The name and the type of each column of our tables, as far as this database has them."""
    found = {
        table: tuple((each[1], each[2]) for each in connection.execute(f"PRAGMA table_info({table})"))
        for table in ("games", "log", "results", "settings", "deals", "challenges", "seen")
    }
    return {table: columns for table, columns in found.items() if columns}


@cache
def tables_at(version: int) -> dict[str, Columns]:
    """What `tables_in` gives for a sound database of this version."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection, version)
        return tables_in(connection)
