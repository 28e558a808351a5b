import json
import random
import signal
import subprocess
import sys
from itertools import islice

import pytest

import spidercore
from helpers import NEARLY_WON, ending, reachable, reference, series, small_game, table, texts, winnable
from play_throughs import recorded
from spidercore import SpiderError, hookimpl
from spidercore.host.registry import installed
from spidercore_solver.engines.attempt import Attempt

solver = installed().solver()


def solve(game, **options):
    found = solver.solve(game.rules, game.position, **{"seconds": 120, "first": True, "jobs": 1} | options)
    if found.verdict == "won":
        twin = game.copy()
        twin.replay(texts(found.moves))
        assert twin.status == "won"
    return found


def test_both_paths_win_a_deal_and_say_which_ran(path):
    found = solve(spidercore.new_game("spider-1suit", deal=1))
    assert (found.verdict, found.method) == ("won", path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", ["spider", "spider-2suit", "relaxed-spider", "tarantula", "grounds-for-divorce", "jolly-roger"]
)
def test_the_fast_engine_wins_games_of_the_family(variant):
    found = solve(spidercore.new_game(variant, deal=2), jobs=2)
    assert (found.verdict, found.method) == ("won", "tuned")


class IdleVeto:
    @hookimpl
    def spider_veto(self, position):
        return None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("spider", [IdleVeto()]),
        ("spider", ["sun-score"]),
        ("spider", ["cells=2"]),
        ("spider", ["manual-runs"]),
        ("arachnida", []),
        ("fechters-game", []),
        ("wake-robin", []),
        ("freds-spider", []),
        ("klondike", [IdleVeto()]),
    ],
)
def test_the_fast_engine_serves_vetoes_memory_side_piles_and_other_ways_to_win(variant, rules):
    found = solve(spidercore.new_game(variant, deal=recorded(variant)[1].deal, rules=rules))
    assert (found.verdict, found.method) == ("won", "tuned")


def test_a_line_that_a_veto_refuses_is_mended():
    class NoSevenOnAnEmptyColumn:
        @hookimpl
        def spider_veto(self, position, move):
            onto_empty = move.count and not position.at(move.target)
            return "Not a seven." if onto_empty and position.at(move.source)[-move.count].rank == 7 else None

    assert (
        solve(spidercore.new_game("spider-2suit", deal=1, rules=[NoSevenOnAnEmptyColumn()])).verdict == "won"
    )


def test_a_win_of_thirteen_moves_to_a_foundation_is_found(path):
    done = [f"Foundation {n}: {' '.join(series(suit).split()[::-1])}" for n, suit in enumerate("CSH", 1)]
    text = "\n".join(["Stock:", *done, "Foundation 4:", f": {series('D')}", *[":"] * 6])
    found = solve(spidercore.new_game("spidike", position=text))
    assert texts(found.moves) == ["1-f4x1"] * 13


def test_an_author_can_say_what_progress_is():
    class OneTallColumn:
        @hookimpl
        def spider_is_won(self, position):
            return max(map(len, position.columns)) >= 18

        @hookimpl
        def spider_progress(self, position):
            return max(map(len, position.columns))

    game = spidercore.new_game("spider", deal=1, rules=[OneTallColumn()])
    assert solve(game).verdict == "won"
    before, hint = game.rules.progress(game.position), solver.hint(game.rules, game.position)
    game.replay(hint.moves)
    assert game.rules.progress(game.position) > before


def test_a_rule_that_the_model_leaves_out_is_caught_by_the_replay():
    class LateCatch:
        @hookimpl
        def spider_can_deal(self, position):
            return (
                "Not yet."
                if sum(map(len, position.columns)) == 12 and len(position.columns[0]) == 12
                else None
            )

    game = spidercore.new_game(
        "spider", position=ending(series("S", 13, 2), stock="AS"), rules=["relaxed", LateCatch()]
    )
    found = solve(game)
    assert found.verdict == "won" and found.length > 0


@pytest.mark.parametrize(("line", "verdict"), [("2-1x1", "won"), ("2-3x1", "unknown"), ("1-2x1", "unknown")])
def test_a_line_from_a_search_counts_only_if_it_replays_to_a_win(line, verdict):
    game = spidercore.new_game("spider", position=NEARLY_WON)
    attempt = Attempt(game.rules, game.position, seconds=1)
    attempt.offer((spidercore.Move.parse(line),), None)
    assert attempt.result.verdict == verdict


def test_running_out_of_time_is_unknown_and_never_unwinnable(path):
    found = solve(spidercore.new_game("spider-8deck", deal=1), seconds=1e-9)
    assert (found.verdict, found.stopped_by) == ("unknown", "seconds")


def test_running_out_of_memory_is_said(monkeypatch):
    real = Attempt.__init__

    def with_little_memory(self, rules, position, **options):
        real(self, rules, position, **options | {"memory": 10**6})

    monkeypatch.setattr(Attempt, "__init__", with_little_memory)

    class NeverWon:
        @hookimpl
        def spider_is_won(self):
            return False

    game = spidercore.new_game("spiderette", deal=1, rules=[NeverWon()])
    found = solve(game)
    assert (found.verdict, found.stopped_by) == ("unknown", "megabytes")


@pytest.mark.slow
def test_the_fast_proofs_of_whole_deals_are_those_of_the_plainest_search():
    proved = 0
    for deal in range(1, 25):
        game = spidercore.new_game("scorpion", deal=deal)
        if len(list(islice(reachable(game), 1500))) < 1500:
            found = solve(game)
            assert (found.verdict, found.method) == ("won" if winnable(game) else "unwinnable", "tuned")
            proved += found.verdict == "unwinnable"
    assert proved >= 2


def test_a_rule_for_one_column_is_followed():
    class AnythingOnTheSecondColumn:
        @hookimpl
        def spider_accepts(self, target):
            return True if target == 1 else None

    start = small_game(random.Random(1))
    rules = [start.rules.layout, AnythingOnTheSecondColumn()]
    assert solve(start).verdict == "unwinnable"
    assert solve(spidercore.new_game("spider", position=start.position, rules=rules)).verdict == "won"


@pytest.mark.parametrize(
    ("game", "verdict", "length"),
    [
        (spidercore.new_game("spider", position=ending()), "won", 0),
        (spidercore.new_game("spider", position=NEARLY_WON), "won", 1),
        (spidercore.new_game("spider", position=ending("KS QS JS", stock=series("S", 10))), "unwinnable", 0),
        (table(series("S", 13, 2), stock="AS"), "won", 0),
        (table(" ".join(["<2S>"] * 300 + ["KS"]), "5S"), "unwinnable", 0),
    ],
)
def test_extreme_positions_get_an_answer(path, game, verdict, length):
    found = solve(game, first=False)
    assert (found.verdict, found.length) == (verdict, length)


def test_it_finds_the_perfect_game():
    game = spidercore.new_game(
        "spider", position=json.loads(reference("perfect-game.json").read_text())["start"]
    )

    def stop_at_46(text):
        if text == "Won in 46 moves":
            signal.raise_signal(signal.SIGINT)

    assert solve(game, first=False, progress=stop_at_46).length == 46


def test_unknown_cards_cannot_be_solved():
    game = spidercore.new_game("spider", deal=1)
    with pytest.raises(SpiderError, match="94 cards"):
        solver.solve(game.rules, game.position.masked())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_gives_the_best_so_far():
    command = [
        sys.executable,
        "-m",
        "spidercore_cli",
        "solve",
        "spider-1suit",
        "--deal",
        "1",
        "--seconds",
        "9999",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Won in"))
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["verdict"]) == (0, "won")
