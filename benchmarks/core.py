"""Random play against python-chess, the size of history, and the start-up of `spider show`."""

import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import chess

import spidercore

STEPS, GAME_LENGTH = 60_000, 200


def spider_rate(seed: int) -> float:
    chance, steps, start = random.Random(seed), 0, time.process_time()
    while steps < STEPS:
        game = spidercore.new_game("spider", deal=chance.randrange(1, 10**9))
        for _ in range(GAME_LENGTH):
            if not (moves := game.legal_moves()):
                break
            game.play(chance.choice(moves))
            steps += 1
    return steps / (time.process_time() - start)


def chess_rate(seed: int) -> float:
    chance, steps, start = random.Random(seed), 0, time.process_time()
    while steps < STEPS // 3:
        board = chess.Board()
        for _ in range(GAME_LENGTH):
            if not (moves := list(board.legal_moves)):
                break
            board.push(chance.choice(moves))
            steps += 1
    return steps / (time.process_time() - start)


def history_bytes() -> float:
    chance, games, steps = random.Random(1), [], 0
    tracemalloc.start()
    while steps < 20_000:
        games.append(game := spidercore.new_game("spider", deal=len(games) + 1))
        while game.tally.moves < 1000 and (moves := game.legal_moves()):
            game.play(chance.choice(moves))
            steps += 1
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / steps


def show_seconds() -> float:
    start = time.perf_counter()
    command = [str(Path(sys.executable).with_name("spider")), "show", "spider", "--deal", "1"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    pairs = [(spider_rate(seed), chess_rate(seed)) for seed in range(5)]
    ours, theirs = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(f"random play: {ours:,.0f} steps/s; python-chess {theirs:,.0f}; ratio {ours / theirs:.2f}")
    print(f"history: {history_bytes():.0f} bytes a move")
    print(f"spider show: {statistics.median(show_seconds() for _ in range(11)):.3f} s")
