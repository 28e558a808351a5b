"""One recorded game reaches the same end through every frontend."""

import asyncio
import json
from contextlib import closing

import gymnasium
import pytest

import spidercore
from desk import Desk
from helpers import ROOT, recorded_win, spider, texts
from spidercore import Registry
from spidercore_table.table import Table
from spidercore_terminal.app import SpiderApp

PLUGIN = ROOT / "examples" / "spider-pairs" / "spider_pairs.py"


def desktop(registry, variant, moves):
    with closing(Desk(spidercore.new_game(variant, 1, registry=registry), registry=registry)) as desk:
        for move in moves:
            desk.play(move)
        return str(desk.game.position), desk.game.score


def terminal(registry, variant, moves):
    async def run(app):
        async with app.run_test() as pilot:
            for move in moves:
                game = app.table.game
                fewer = len(game.rules.liftable(game.position.columns[move.source])) - move.count
                await pilot.press(
                    *(
                        ["d"]
                        if move.is_deal
                        else [str((move.source + 1) % 10), *["down"] * fewer, str((move.target + 1) % 10)]
                    )
                )

    with (
        closing(Table(registry, spidercore.new_game(variant, 1, registry=registry))) as table,
        closing((app := SpiderApp(table)).coach),
    ):
        app.coach._scout.poll = lambda: None
        asyncio.run(run(app))
        return str(table.game.position), table.game.score


def plain(registry, variant, moves):
    output = spider(
        variant, "--deal", 1, "--plugin", PLUGIN, "--frontend", "plain", stdin="\n".join(texts(moves))
    ).stdout
    return spider("show", "--game", 1, "--plugin", PLUGIN).stdout, int(
        output.rpartition("Score: ")[2].partition(".")[0]
    )


def engine(registry, variant, moves):
    calls = [
        ("new_game", [variant, 1]),
        *(("play", [str(move)]) for move in moves),
        ("state", {"reveal": True}),
    ]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        for method, params in calls
    ]
    state = json.loads(spider("engine", "--plugin", PLUGIN, stdin="\n".join(lines)).stdout.splitlines()[-1])[
        "result"
    ]
    return state["position"], state["score"]


def gym(registry, variant, moves):
    env = gymnasium.make("spidercore_gym:Spider-v0", variant=variant, registry=registry)
    score = env.reset(options={"deal": 1})[1]["score"]
    score += sum(env.step(env.unwrapped.action_of(move))[1] for move in moves)
    return str(env.unwrapped.game.position), score


@pytest.mark.parametrize("frontend", [desktop, terminal, plain, engine, gym])
@pytest.mark.parametrize("variant", ["spider-1suit", "pairs"])
def test_every_frontend_reaches_the_same_position_and_score(frontend, variant):
    registry = Registry([PLUGIN])
    game = spidercore.new_game(variant, 1, registry=registry)
    if variant == "pairs":
        for step in range(25):
            game.play(game.legal_moves()[step % len(game.legal_moves())])
    else:
        game.replay(texts(recorded_win()))
    assert game.tally.runs > 0
    assert frontend(registry, variant, game.history) == (str(game.position), game.score)
