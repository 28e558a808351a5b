"""Storing a move, loading a long game, statistics over many games, and refusing a hostile file."""

import os
import random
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
from spidercore_table import statistics as results
from spidercore_table.database import Database

HOSTILE = {
    "1 GB": None,
    "deep JSON": '{"tableau piles": ' + "[" * 3_000_000,
    "wide JSON": '{"format": "spidercore-game", "x": [' + "[]," * 1_300_000 + "[]]}",
    "long log": spidercore.dumps(spidercore.new_game()).replace('"log": "', '"log": "' + "undo " * 700_000),
    "wide XML": "<kpat-game>" + "<a/>" * 900_000,
    "many columns": ": AS\n" * 700_000,
}


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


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
    with closing(Database(print)) as database:
        rows = [(f"variant-{game % 7}", game + 9, chance.random() < 0.5) for game in range(100_000)]
        insert = "INSERT INTO results VALUES (?, ?, 0, ?, 1100, 200, 900, 3, 0, 0)"
        database.run(lambda connection: connection.executemany(insert, rows), write=True)
        took = statistics.median(seconds(lambda: results.statistics(database)) for _ in range(5))
        print(f"statistics over 100,000 games: {took:.3f} s")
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
