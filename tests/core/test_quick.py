"""The quick module gives what the plain path gives."""

import copy
import random
from itertools import accumulate

import pytest

import spidercore
from helpers import along_a_win, spread, texts
from play_throughs import NAMES, recorded
from spidercore import Position


def plain_twin(rules):
    twin = copy.copy(rules)
    twin._quick = twin._quick_play = None
    return twin


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if recorded(name)[1].rules._quick])
def test_both_paths_list_the_same_moves_and_play_them_alike_all_along_a_win(name):
    won, chance = along_a_win(name, 1), random.Random(0)
    rules, plain = won.rules, plain_twin(won.rules)
    for position in spread(accumulate(won.history, rules.play, initial=won.start), 20):
        for seen in (position.masked(), position):
            moves = rules.legal_moves(seen)
            assert moves == plain.legal_moves(seen)
            for move in chance.sample(moves, min(len(moves), 3)):
                quick_events, plain_events = [], []
                after, wanted = rules.play(seen, move, quick_events), plain.play(seen, move, plain_events)
                assert (after, after.runs, quick_events) == (wanted, wanted.runs, plain_events)


def test_the_quick_path_is_the_one_that_spider_takes():
    game = spidercore.new_game("spider", deal=1)
    game.play("deal")
    quick = game.rules._quick_play
    assert quick.play(game.position, quick.fitting_moves(game.position)[0]) is not None


@pytest.mark.parametrize(
    "text", [": 8H\n: 7S", ": 8S\n: 7H\n:", ": <8S>\n: 7S\n:", ": ??\n: 7S", ": 7S", "Cell 1: 7S\n: 8S"]
)
def test_both_paths_agree_on_positions_that_no_game_reaches(text):
    rules, position = spidercore.new_game("spider-1suit").rules, Position.parse(f"Stock:\n{text}")
    assert texts(rules.legal_moves(position)) == texts(plain_twin(rules).legal_moves(position))


def test_a_list_of_moves_is_the_callers_to_change():
    game = spidercore.new_game("spider", deal=1)
    before = game.legal_moves()
    game.rules.legal_moves(game.position).clear()
    assert game.legal_moves() == before != []
