"""Games that a rule ends, and the house rules that set a challenge."""

import pickle

import pytest

import spidercore
from helpers import catalogued, ending, pars_line, plugin, series
from spidercore import IllegalMove, PluginError, testing
from spidercore.events import Won
from spidercore.host.registry import installed

TWO_RUNS = ending(series("S", 13, 2), "AS", series("H", 13, 2), "AH")


def test_a_target_wins_with_cards_still_on_the_table_and_an_undo_takes_the_win_back():
    heard = []
    game = spidercore.new_game("spider-1suit", catalogued().deal, rules=["target=550"])
    game.listen(heard.append)
    for move in pars_line(game):
        assert game.score < 550
        game.play(move)
        if game.status != "playing":
            break
    assert (game.outcome, game.legal_moves(), heard[-1]) == (True, [], Won()) and any(game.position.columns)
    assert spidercore.loads(spidercore.dumps(game)).status == "won"
    game.undo()
    assert (game.outcome, game.status) == (None, "playing")


def test_a_table_cleared_below_the_target_is_lost():
    game = spidercore.new_game(position=TWO_RUNS, rules=["target=1300"])
    game.replay("2-1x1 4-3x1")
    assert game.status == "stuck" and "has not reached 1300" in game.outcome


def test_enough_runs_win():
    game = spidercore.new_game(position=TWO_RUNS, rules=["runs=7"])
    assert game.rules.counters(game.position, game.tally) == [("runs", "Runs", "6/7")]
    game.play("2-1x1")
    assert game.status == "won"


def test_time_runs_out_between_moves_and_the_game_reopens_lost_with_all_its_moves():
    now = [0]
    game = spidercore.new_game("spider", 1, rules=["time-limit=60"], clock=lambda: now[0])
    game.replay("2-9x1 4-7x1")
    now[0] = 59
    assert game.rules.counters(game.position, game.tally) == [("time-left", "Time left", "0:01")]
    now[0] = 60
    with pytest.raises(IllegalMove, match="The time is up"):
        game.play("deal")
    game.set_clock(None)
    for each in (game, spidercore.loads(spidercore.dumps(game)), pickle.loads(pickle.dumps(game))):
        assert (each.status, each.outcome, each.legal_moves(), len(each.history)) == (
            "stuck",
            "The time is up.",
            [],
            2,
        )


def test_a_win_in_time_stays_a_win():
    now = [0]
    game = spidercore.new_game(position=TWO_RUNS, rules=["time-limit=60"], clock=lambda: now[0])
    game.replay("2-1x1 4-3x1")
    now[0] = 100
    assert game.status == spidercore.loads(spidercore.dumps(game)).status == "won"


@pytest.mark.parametrize("rule", ["runs=7", "target=1150"])
def test_the_solver_stops_at_the_goal(rule, path):
    game = spidercore.new_game(position=TWO_RUNS, rules=[rule])
    found = (
        installed()
        .solver()
        .solve(game.rules.for_a_search(game.tally), game.position, seconds=120, first=True)
    )
    game.replay(found.moves)
    assert (found.verdict, len(found.moves), game.status) == ("won", 1, "won")


@pytest.mark.slow
def test_the_solver_does_not_claim_a_win_that_an_outcome_forbids(path):
    rule = plugin("@hookimpl\ndef spider_outcome(tally): return 'Too slow.' if tally.moves else None")
    game = spidercore.new_game(position=TWO_RUNS, rules=[rule])
    assert installed().solver().solve(game.rules.for_a_search(), game.position, seconds=2).verdict != "won"


def test_an_outcome_that_fails_leaves_the_game_as_it_was():
    game = spidercore.new_game(
        "spider", 1, rules=[plugin("@hookimpl\ndef spider_outcome(tally): 1 / (1 - tally.moves)")]
    )
    with pytest.raises(PluginError, match=r"spider_outcome.*line 3"):
        game.play("2-9x1")
    assert game.log == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("spider_outcome(): return 3", "True for a win"),
        ("spider_counters(): return [('a', 'A')]", r"\(name, label, value\)"),
        ("spider_marks(): return {(0, 40): 'x'}", "none at the index 40"),
        ("spider_marks(): return {12: 'x'}", "not a column's index"),
        ("spider_describe(): return 'Words.'", "a dict from each topic"),
    ],
)
def test_the_conformance_suite_asks_every_hook_that_tells_the_player(source, cause):
    with pytest.raises(spidercore.SpiderError, match=cause):
        testing.check("spider", [plugin(f"@hookimpl\ndef {source}")], deals=[1], steps=2, seconds=0)
