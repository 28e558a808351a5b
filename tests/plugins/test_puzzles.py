"""The series of puzzles: each can be done in its number of moves, and in no fewer."""

import runpy

import pytest

import spidercore
from helpers import ROOT
from spidercore import IllegalMove, Position
from spidercore.host.registry import installed
from spidercore_family.puzzles import SOLUTIONS
from spidercore_table.coach.reports import find_hint

PUZZLES = list(SOLUTIONS.items())


def moves_left(game):
    return [
        value for name, _, value in game.rules.counters(game.position, game.tally) if name == "moves-left"
    ]


def test_there_are_sixty_open_ones_in_each_count_of_suits_and_they_get_longer():
    positions = [Position.parse(text) for text, _ in PUZZLES]
    suits = [len({card.suit for card in position.cards()}) for position in positions]
    assert len(set(positions)) == 60 and [suits.count(count) for count in (1, 2, 4)] == [20, 20, 20]
    assert all(position.masked() == position for position in positions)
    assert max(len(line) for _, line in PUZZLES[:5]) < min(len(line) for _, line in PUZZLES[-20:])


def test_each_is_won_by_its_line_with_no_move_to_spare():
    for text, line in PUZZLES:
        game = spidercore.new_game("puzzles", position=text)
        assert moves_left(game) == [len(line)]
        game.replay(line)
        assert (game.status, moves_left(game)) == ("won", [0])


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, len(PUZZLES) + 1))
def test_no_shorter_win_exists(number):
    text, line = PUZZLES[number - 1]
    shortest_win = runpy.run_path(ROOT / "training" / "puzzles.py")["shortest_win"]
    assert len(shortest_win(installed().rules("spider"), Position.parse(text))) == len(line)


def test_the_first_few_hold_against_a_search_that_cuts_nothing_off():
    rules = installed().rules("spider")
    for text, line in PUZZLES[:2]:
        reached = {Position.parse(text)}
        for _ in line[1:]:
            reached = {rules.play(each, move) for each in reached for move in rules.legal_moves(each)}
            assert reached and not any(map(rules.is_won, reached))


def test_wasted_moves_lose_it_and_an_undo_gives_one_back():
    game = spidercore.new_game("puzzles")
    while game.legal_moves():
        game.play(next(move for move in game.legal_moves() if not game.position.at(move.target)))
    assert game.status == "stuck" and len(game.history) == len(PUZZLES[0][1])
    with pytest.raises(IllegalMove, match="moves are used up"):
        game.play("1-2x1")
    game.undo()
    assert (game.status, moves_left(game)) == ("playing", [1])


@pytest.mark.slow
def test_a_hint_promises_no_win_that_takes_more_moves_than_are_left():
    game = spidercore.new_game("puzzles")
    assert find_hint(installed(), game).chance == 1
    game.play("2-3x1")
    assert find_hint(installed(), game).chance != 1
