import json
import random
import signal
import subprocess
import sys

import pytest

import spidercore
from helpers import NEARLY_WON, VARIANTS, ending, reference, series, small_game, table, texts, winnable
from spidercore import SpiderError, hookimpl
from spidercore.host.registry import installed
from spidercore_solver.attempt import Attempt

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


@pytest.mark.parametrize(
    "variant", ["spider", "spider-2suit", "relaxed-spider", "tarantula", "grounds-for-divorce", "jolly-roger"]
)
def test_the_tuned_path_wins_what_tables_can_express(variant):
    found = solve(spidercore.new_game(variant, deal=2), jobs=2)
    assert (found.verdict, found.method) == ("won", "tuned")


def test_a_rule_that_no_table_expresses_gets_the_general_path():
    found = solve(spidercore.new_game("arachnida", deal=1, rules=["suits=1"]))
    assert (found.verdict, found.method) == ("won", "general")


def test_a_rule_that_fools_the_tables_is_caught_by_the_replay():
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
    assert (found.verdict, found.method) == ("won", "general")
    assert found.length > 0


@pytest.mark.parametrize(("line", "verdict"), [("2-1x1", "won"), ("2-3x1", "unknown"), ("1-2x1", "unknown")])
def test_a_line_from_a_search_counts_only_if_it_replays_to_a_win(line, verdict):
    game = spidercore.new_game("spider", position=NEARLY_WON)
    attempt = Attempt(game.rules, game.position, True, 10**8, print)
    attempt.offer((spidercore.Move.parse(line),), "tuned")
    assert attempt.result.verdict == verdict


def test_both_paths_agree_with_exhaustive_search_on_small_positions(path):
    verdicts = []
    for seed in range(40):
        game = small_game(random.Random(seed))
        verdicts.append(solve(game).verdict)
        assert verdicts[-1] == ("won" if winnable(game) else "unwinnable"), game.position
    assert 5 < verdicts.count("won") < 35


def test_running_out_of_time_is_unknown_and_never_unwinnable(path):
    assert solve(spidercore.new_game("spider-8deck", deal=1), seconds=0.01).verdict == "unknown"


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
    found = solve(game, first=False, seconds=20)
    assert (found.verdict, found.length) == (verdict, length)


def test_it_finds_the_perfect_game():
    game = spidercore.new_game(
        "spider", position=json.loads(reference("perfect-game.json").read_text())["start"]
    )

    def stop_at_46(text):
        if text == "Won in 46 moves":
            signal.raise_signal(signal.SIGINT)

    assert solve(game, first=False, seconds=60, progress=stop_at_46).length == 46


def test_unknown_cards_cannot_be_solved():
    game = spidercore.new_game("spider", deal=1)
    with pytest.raises(SpiderError, match="94 cards"):
        solver.solve(game.rules, game.position.masked())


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
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, preexec_fn=restore
    ) as process:
        next(line for line in process.stderr if line.startswith("Won in"))
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, result["verdict"]) == (0, "won")


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_kernels_move_and_deal_as_the_rules_do(variant):
    import numpy as np

    from spidercore_solver.tuned import board, features, tables

    for rules in ([], ["suits=2", "relaxed", "same-colour", "kings-only"]):
        game, chance, scratch = (
            spidercore.new_game(variant, deal=3, rules=rules),
            random.Random(0),
            features.new_scratch(),
        )
        t, row = tables.tables_for(game.rules, game.position), board.row_of(game.position)
        assert (t is None) == (variant in ("arachnida", "autumn-leaves", "fechters-game"))
        while t is not None and game.tally.moves < 200 and (legal := game.legal_moves()):
            codes = scratch["moves"][
                : board.list_moves(t, row, board.EVERY_MOVE, scratch["ends"], scratch["moves"])
            ].tolist()
            assert sorted(texts(map(board.move_of, codes))) == sorted(
                texts(m for m in legal if not m.is_deal)
            )
            move, child = chance.choice(legal), np.empty_like(row)
            game.play(move)
            board.deal(t, row, child) if move.is_deal else board.play(
                t, row, move.source << 16 | move.target << 8 | move.count, child
            )
            row, wanted, width = child, board.row_of(game.position), len(game.position.columns)
            cards = slice(width + 2, len(wanted) - len(game.position.stock))
            assert (row[:width].tolist(), row[cards].tolist()) == (
                wanted[:width].tolist(),
                wanted[cards].tolist(),
            )


def test_crowding_counts_the_earlier_positions_that_turned_the_same_cards():
    import numpy as np

    from spidercore_solver.tuned import board, level, tables

    game, positions = spidercore.new_game("spider", deal=3), []
    t = tables.tables_for(game.rules, game.position)
    for move in solver.solve(game.rules, game.position, seconds=99, first=True).moves[:40]:
        game.play(move)
        positions.append(game.position)
    hidden = [[sum(not card.face_up for card in column) for column in each.columns] for each in positions]
    rows, order = np.array([*map(board.row_of, positions)]), np.arange(40)[::-1].copy()
    ahead = np.empty(40, np.float32)
    level.crowding(t, rows, order, np.zeros(1 << 20, np.int32), ahead)
    assert ahead.tolist() == [hidden[index + 1 :].count(each) for index, each in enumerate(hidden)]
    assert ahead.max() > 1 and (ahead == 0).sum() > 1


def test_the_compiled_network_equals_the_plain_sum():
    import numpy as np

    from spidercore_solver.tuned import board, features, level, network, tables

    game, scratch, net = (
        spidercore.new_game("spider", deal=3),
        features.new_scratch(),
        network.load("solver-4suit")[0],
    )
    t, rows, costs = (
        tables.tables_for(game.rules, game.position),
        board.row_of(game.position)[None],
        np.zeros(1, np.float32),
    )
    assert level.deal_all(t, net, scratch, rows, rows.copy(), costs, np.zeros((1, 2), np.int32)) == 1
    sums = net["vectors"][scratch["found"][: scratch["count"]]].sum(0)
    sums[network.LINEAR :] = sums[network.LINEAR :].clip(0)
    assert costs[0] == pytest.approx(sums @ net["heads"][4], rel=1e-4)
