"""A position carries its finished runs. They are guessed only where it comes as text."""

import pickle

import pytest

import spidercore
from helpers import along_a_win, ending, plugin, series, table
from spidercore import Game, Position
from spidercore.host.registry import installed

THIRTEEN = plugin(
    "@hookimpl\ndef spider_completed(cards): return 2 * (len(cards) > 1 and cards[-1].rank + cards[-2].rank == 13)"
)
THREES = plugin(
    "@hookimpl\ndef spider_completed(cards): return 3 * (len(cards) > 2 and sum(c.rank for c in cards[-3:]) == 30)"
)


def played_to_a_run(rule):
    for deal in range(1, 50):
        game = spidercore.new_game("spider", deal=deal, rules=[rule, "relaxed"])
        game.replay(3 * ["deal"])
        if game.runs:
            return game
    raise AssertionError("no deal finished a run")


@pytest.mark.parametrize("rule", [THIRTEEN, THREES])
def test_the_solver_takes_a_games_own_position_whatever_its_runs_are(rule):
    game = played_to_a_run(rule)
    assert installed().solver().solve(game.rules, game.position, seconds=0.05).verdict in ("won", "unknown")


@pytest.mark.parametrize("rule", [THIRTEEN, THREES])
def test_a_game_begun_from_another_games_position_keeps_its_runs_through_a_save(rule):
    game = played_to_a_run(rule)
    later = Game(game.rules, position=game.position)
    loaded = spidercore.loads(spidercore.dumps(later), rules=[rule])
    assert loaded.runs == later.runs == game.runs == pickle.loads(pickle.dumps(game.position)).runs
    assert loaded.score == later.score


def test_text_gives_back_any_two_cards_that_left():
    game = played_to_a_run(THIRTEEN)
    assert Game(game.rules, position=str(game.position)).tally.runs == game.tally.runs


def test_a_save_names_no_runs_where_its_text_tells_them():
    game = spidercore.new_game("spider", position=ending(series("H", 13, 2), "AH"))
    assert '"runs"' not in spidercore.dumps(game)


def first_run(name):
    won = along_a_win(name, 1)
    game, moves = won.restarted(), iter(won.history)
    while not game.runs:
        game.play(next(moves))
    return game


def test_a_masked_position_keeps_the_suit_of_its_runs():
    game = first_run("spider")
    assert Game(game.rules, position=game.position.masked()).runs == game.runs


def test_masked_text_claims_no_suit_for_a_run_that_could_be_of_several():
    hidden = " ".join(["<??>"] * 25)
    [*_, run] = spidercore.new_game("spider", position=ending(f"{hidden} 5H")).runs
    assert str(run[0]) == "??"
    game = first_run("spider-1suit")
    assert Game(game.rules, position=str(game.position.masked())).runs == game.runs


def test_runs_play_no_part_in_equality():
    game = table(series("S", 13, 2), "AS", "5H")
    game.play("2-1x1")
    read = Position.parse(str(game.position))
    assert (read, hash(read), read.runs) == (game.position, hash(game.position), ())
    assert " ".join(map(str, game.position.runs[0])) == series("S")


def test_runs_from_a_game_with_another_pack_are_worked_out_again():
    position = spidercore.new_game("spider", position=ending(series("S", 13, 2), "AS")).position
    runs = spidercore.new_game("spider-1suit", position=position).runs
    assert (len(runs), {card.suit for run in runs for card in run}) == (7, {"S"})
