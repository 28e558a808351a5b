"""The shorter ways that a review finds."""

import random
from functools import reduce
from itertools import accumulate

import pytest

import spidercore
from helpers import NEARLY_WON, UNLIKE, table, texts
from play_throughs import recorded
from spidercore_table.coach.detours import detours, lasting_moves


def positions_of(game):
    return list(accumulate(game.history, game.rules.play, initial=game.start))


def found_in(game, *moves):
    game.replay(moves)
    return [
        (each.at, texts(each.better)) for each in detours(game.rules, positions_of(game), tuple(game.history))
    ]


def test_a_series_that_was_moved_card_by_card_could_have_moved_whole():
    assert found_in(table("KC 8S 7S", "9D", "8H"), "1-3x1", "1-2x1", "3-2x1") == [(1, ["1-2x2"])]


def test_a_detour_that_ends_in_a_finished_run_is_found_whole():
    game = spidercore.new_game("spider", position=NEARLY_WON)
    assert found_in(game, "2-3x1", "3-4x1", "4-1x1") == [(1, ["2-1x1"])]


def test_a_card_that_had_to_be_parked_is_no_detour():
    assert found_in(table("KC 8S 7H", "9D", "8H"), "1-3x1", "1-2x1", "3-2x1") == []


def test_a_shorter_way_never_uses_a_card_that_was_hidden_when_it_began():
    game = table("<8D> 3S", "4H", "KC 7S", "8H")
    assert found_in(game, "3-4x1", "1-2x1", "4-1x1") == []


def test_the_moves_that_last_in_spider_are_its_joins_that_the_stock_did_not_supply():
    _, game, moves = recorded("spider-1suit")
    game.replay(moves)
    dealt = [after for move, after in zip(game.history, positions_of(game)[1:], strict=True) if move.is_deal]
    supplied = sum(
        len(cards) > 1 and cards[-2].rank == cards[-1].rank + 1 for each in dealt for cards in each.columns
    )
    assert 96 - supplied - 8 <= lasting_moves(positions_of(game), tuple(game.history)) <= 96


@pytest.mark.parametrize("variant", UNLIKE)
def test_in_any_game_each_detour_is_shorter_and_ends_in_the_same_position(variant):
    for deal in range(1, 4):
        game, chance = spidercore.new_game(variant, deal), random.Random(deal)
        while len(game.log) < 40 and (moves := game.legal_moves()):
            game.play(chance.choice([move for move in moves if move.count] * 9 + list(moves)))
        positions = positions_of(game)
        for at, played, better in detours(game.rules, positions, tuple(game.history)):
            assert played == tuple(game.history[at - 1 :][: len(played)]) and len(better) < len(played)
            assert reduce(game.rules.play, better, positions[at - 1]) == positions[at - 1 + len(played)]
            reduce(game.rules.play, better, positions[at - 1].masked())
