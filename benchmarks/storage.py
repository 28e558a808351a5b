"""Storing a move, loading a long game, statistics over many games, and refusing a hostile file."""

import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import spidercore
from spidercore_table import Table
from spidercore_table.player.records import PlayerData
from spidercore_table.storage.database import Database

HOSTILE = {
    "1 GB": None,
    "deep JSON": '{"tableau piles": ' + "[" * 3_000_000,
    "wide JSON": '{"format": "spidercore-game", "x": [' + "[]," * 1_300_000 + "[]]}",
    "long log": spidercore.dumps(spidercore.new_game()).replace('"log": "', '"log": "' + "undo " * 700_000),
    "wide XML": "<kpat-game>" + "<a/>" * 900_000,
    "digits": "stock (" + "1" * 100_000,
    "many columns": ": AS\n" * 700_000,
}


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def many_games(path: Path, chance: random.Random) -> None:
    """A database of 100,000 games of a hundred moves each."""
    registry, game = spidercore.Registry(), spidercore.new_game("spider", 1)
    numbers = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {})"

    def fill(connection: sqlite3.Connection) -> None:
        connection.execute(
            f"""{numbers.format(100_000)} INSERT INTO games (name, deal, opening, length, moves, seconds, won, assisted,
            touched, identity, attempt) SELECT 'spider', n, ?, 100, 0, 9, 0, 0, n, n, n FROM up""",
            [spidercore.dumps(game)],
        )
        connection.execute(
            f"{numbers.format(100)} INSERT INTO log SELECT id, n - 1, iif(n % 2, 'deal', 'undo'), 0 FROM games CROSS JOIN up"
        )
        rows = [
            (f"variant-{number % 7}", number + 1, chance.random() < 0.5, chance.getrandbits(62))
            for number in range(100_000)
        ]
        connection.executemany("INSERT INTO results VALUES (?, ?, 0, ?, 1100, 200, 900, 3, 0, 0, ?)", rows)

    def start() -> None:
        with Table(registry, store=path, background=False) as table:
            assert not table.view().message

    def statistics_afresh() -> None:
        with closing(Database(print, path)) as database:
            PlayerData(database, registry).statistics()

    with closing(Database(print, path)) as database:
        database.write("many games", fill)
    took = [statistics.median(seconds(action) for _ in range(5)) for action in (start, statistics_afresh)]
    print(
        f"with 100,000 games ({path.stat().st_size / 1e6:.0f} MB): opening a table takes {took[0]:.3f} s, "
        f"and the statistics, with their check for damage, {took[1]:.2f} s"
    )


def main(folder: Path) -> None:
    os.environ["SPIDERCORE_HOME"] = str(folder)
    chance = random.Random(1)
    with Table(spidercore.Registry(), spidercore.new_game("spider", 1), background=False) as table:
        times = []
        for length in range(1, 10_001):
            moves = table.game.legal_moves()
            do = partial(table.do, "play", move=chance.choice(moves)) if moves else partial(table.do, "undo")
            times.append(seconds(do))
            if length in (1000, 10_000):
                last, save = sorted(times[-1000:]), spidercore.dumps(table.game)
                load = min(seconds(lambda save=save: spidercore.loads(save)) for _ in range(3))
                print(
                    f"at {length:,} moves: storing one takes a median of {last[500] * 1000:.2f} ms "
                    f"({last[990] * 1000:.2f} ms at the 99th percentile); loading takes {load * 1000:.0f} ms"
                )
    many_games(folder / "many.db", chance)
    for name, text in HOSTILE.items():
        with (folder / "file").open("w") as file:
            file.write(text) if text else file.truncate(10**9)
        began = time.perf_counter()
        command = [sys.executable, "-m", "spidercore_cli", "show", "--from", str(folder / "file")]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
            usage, said = os.wait4(process.pid, 0)[2], process.stderr.read().strip()
        print(f"{name}: {time.perf_counter() - began:.2f} s, {usage.ru_maxrss / 1000:.0f} MB; {said}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
