"""One server process with 1,000 connected players, each moving every five seconds, while ten ask for hints.

The players run in this process, on the same machine. Each has a database file of their own.
"""

import asyncio
import json
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

import psutil
import uvicorn
from websockets.asyncio.client import connect

from spidercore import Registry
from spidercore_table import Table
from spidercore_web import asgi_app

PLAYERS, ASKING, SECONDS_A_MOVE, SECONDS = 1000, 10, 5, 60


def serve(port: int, folder: str) -> None:
    registry = Registry()
    app = asgi_app(lambda connection: Table(registry, store=f"{folder}/{connection.query_params['page']}.db"))
    uvicorn.run(app, port=port, log_level="error")


class Player:
    def __init__(self, number: int) -> None:
        self.number, self.chance, self.sent = number, random.Random(number), 0

    async def join(self, port: int) -> None:
        self.line = await connect(
            f"ws://127.0.0.1:{port}/socket?page={self.number}", proxy=None, max_queue=None
        )
        await self.do("new", variant="spider", deal=self.number + 1)

    async def do(self, command: str, **arguments: object) -> None:
        self.sent += 1
        await self.line.send(json.dumps({"number": self.sent, "command": command, "arguments": arguments}))
        while (await self.receive())["done"] < self.sent:
            pass

    async def receive(self) -> dict[str, Any]:
        report = json.loads(await self.line.recv())
        self.view = report["view"]
        assert self.view["subtitle"].split()[1] == str(self.number + 1) or self.sent < 2, (
            "Another player's game"
        )
        return report

    async def play(self, moves: list[float], hints: list[float]) -> None:
        began = time.monotonic() + self.chance.uniform(0, SECONDS_A_MOVE)
        for turn in range(SECONDS // SECONDS_A_MOVE):
            await asyncio.sleep(began + turn * SECONDS_A_MOVE - time.monotonic())
            asked = time.monotonic()
            await self.do("play", move=self.chance.choice(self.view["legal_moves"] or ["deal"]))
            moves.append(time.monotonic() - asked)
            if self.number < ASKING:
                await self.hint(hints)

    async def hint(self, hints: list[float]) -> None:
        asked = time.monotonic()
        await self.do("hint")
        while self.view["busy"]:
            await self.receive()
        hints += [time.monotonic() - asked] if self.view["hint"] else []


async def measure(port: int, server: psutil.Process) -> None:
    players, moves, hints = [Player(number) for number in range(PLAYERS)], list[float](), list[float]()
    began = time.monotonic()
    for player in players:
        await player.join(port)
    print(f"{PLAYERS:,} players joined in {time.monotonic() - began:.0f} s")
    server.cpu_percent()
    await asyncio.gather(*(player.play(moves, hints) for player in players))
    shares = statistics.quantiles(moves, n=100)
    median, slow = (1000 * shares[each] for each in (49, 98))
    print(f"{len(moves):,} moves: a median of {median:.0f} ms, and {slow:.0f} ms at the 99th percentile")
    print(
        f"{len(hints)} hints: a median of {statistics.median(hints):.2f} s, and {max(hints):.1f} s at worst"
    )
    own, workers = server.memory_info().rss, [each.memory_info().rss for each in server.children()]
    print(f"the server: {own / 1e6:.0f} MB, and {server.cpu_percent():.0f}% of a core")
    print(f"its {len(workers)} solver processes: {sum(workers) / 1e6:.0f} MB")


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([sys.executable, __file__, str(port), folder]) as server,
    ):
        try:
            time.sleep(3)
            asyncio.run(measure(port, psutil.Process(server.pid)))
        finally:
            server.terminate()


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2]) if sys.argv[1:] else main()
