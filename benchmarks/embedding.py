"""The Gymnasium environment against the core, the engine's rate, and the memory of open games."""

import json
import random
import statistics
import subprocess
import sys
import time

import gymnasium
import psutil

from core import GAME_LENGTH, spider_rate


def gym_rate(seed: int) -> float:
    env, chance = gymnasium.make("spidercore_gym:Spider-v0", max_steps=GAME_LENGTH), random.Random(seed)
    info, began = env.reset(seed=seed)[1], time.process_time()
    for _ in range(30_000):
        *_, ended, cut, info = env.step(chance.choice(info["action_mask"].view(bool).nonzero()[0]))
        if ended or cut:
            info = env.reset()[1]
    return 30_000 / (time.process_time() - began)


def engine() -> None:
    command, chance = [sys.executable, "-m", "spidercore_cli", "engine"], random.Random(1)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as process:

        def call(method: str, **params: object) -> list[str]:
            process.stdin.write(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"
            )
            return json.loads(process.stdout.readline())["result"]["legal_moves"]

        legal = [call("new_game", deal=game + 1, game=game) for game in range(1000)]
        moves, began = 0, time.perf_counter()
        for game in range(1000):
            for _ in range(40):
                if legal[game]:
                    legal[game], moves = call("play", move=chance.choice(legal[game]), game=game), moves + 1
        print(f"engine: {moves / (time.perf_counter() - began):,.0f} moves/s, each awaited before the next")
        print(
            f"1,000 open games of 40 moves: {psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB in all"
        )


if __name__ == "__main__":
    gym, core = map(
        statistics.median, zip(*[(gym_rate(seed), spider_rate(seed)) for seed in range(5)], strict=True)
    )
    print(f"Gymnasium: {gym:,.0f} steps/s; core {core:,.0f}; ratio {gym / core:.2f}")
    engine()
