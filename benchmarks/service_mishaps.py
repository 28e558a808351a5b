"""A service under reloads and dropped connections. It fails if a confirmed move is lost, or is played twice.

python benchmarks/service_mishaps.py
"""

import asyncio
import json
import random
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import psutil
import uvicorn
from websockets.asyncio.client import ClientConnection, connect

import spidercore
from spidercore_table import Table
from spidercore_web import asgi_app

RELOADS, PLAYERS, DROPS_FOR_EACH = 1000, 50, 20


def serve(folder: str) -> None:
    registry, listener = spidercore.Registry(), socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = asgi_app(lambda connection: Table(registry, store=f"{folder}/{connection.query_params['user']}.db"))
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


async def join(port: int, user: str, page: str) -> ClientConnection:
    return await connect(f"ws://127.0.0.1:{port}/socket?user={user}&page={page}", proxy=None, open_timeout=60)


def message(number: int, command: str, **arguments: object) -> str:
    return json.dumps({"number": number, "command": command, "arguments": arguments})


async def confirmed(line: ClientConnection, number: int) -> dict[str, Any]:
    while (report := json.loads(await line.recv()))["done"] < number:
        pass
    return dict(report["view"])


async def reload_often(port: int, server: psutil.Process) -> None:
    for count in range(1, RELOADS + 1):
        async with await join(port, "reloader", f"page-{count}") as line:
            await line.send(message(1, "pause", paused=False))
            await confirmed(line, 1)
        if count in (100, RELOADS // 2, RELOADS):
            await asyncio.sleep(0.5)
            print(
                f"after {count:,} reloads: {server.num_fds()} open files, {server.memory_info().rss / 1e6:.0f} MB"
            )


async def play_with_drops(ports: list[int], player: int) -> list[str]:
    """Each move's connection is cut at a random moment, and the move is sent again to either worker. Returns the moves."""
    chance, user, game = random.Random(player), f"player-{player}", spidercore.new_game("spider", player + 1)
    line = await join(chance.choice(ports), user, "page")
    await line.send(message(1, "new", variant="spider", deal=player + 1))
    await confirmed(line, 1)
    for number in range(2, DROPS_FOR_EACH + 2):
        # A deal or an undo would be legal a second time too, so most of the moves are those.
        move = (
            "undo"
            if number % 3 == 0
            else "deal"
            if game.position.stock
            else str(chance.choice(game.legal_moves() or ["undo"]))
        )
        text = message(number, "undo") if move == "undo" else message(number, "play", move=move)
        await line.send(text)
        await asyncio.sleep(chance.choice([0, 0.001, 0.01]))
        line.transport.abort()
        line = await join(chance.choice(ports), user, "page")
        await line.send(text)
        game.replay([move])
        if (await confirmed(line, number))["stock"] != len(game.position.stock):
            raise SystemExit(f"Player {player} was shown another position after {game.log}.")
    await line.close()
    return game.log


async def measure(folder: Path, ports: list[int], server: psutil.Process) -> None:
    await reload_often(ports[0], server)
    logs = await asyncio.gather(*(play_with_drops(ports, player) for player in range(PLAYERS)))
    for player, log in enumerate(logs):
        with closing(sqlite3.connect(folder / f"player-{player}.db")) as database:
            if [entry for (entry,) in database.execute("SELECT entry FROM log ORDER BY game, place")] != log:
                raise SystemExit(f"What is stored for player {player} is not {log}.")
    print(f"{sum(map(len, logs)):,} dropped connections on two workers: every move was played exactly once")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        workers = [
            subprocess.Popen([sys.executable, __file__, folder], stdout=subprocess.PIPE) for _ in range(2)
        ]
        for worker in workers:
            stack.enter_context(worker)
            stack.callback(worker.terminate)
        ports = [int(worker.stdout.readline()) for worker in workers if worker.stdout]
        asyncio.run(measure(Path(folder), ports, psutil.Process(workers[0].pid)))


if __name__ == "__main__":
    serve(sys.argv[1]) if sys.argv[1:] else main()
