"""What holds for every recorded game, in positions near its line of play from the opening to the win."""

from collections import Counter
from itertools import pairwise, product

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import spidercore
from helpers import along_a_win, spread, wander
from play_throughs import NAMES, recorded
from spidercore import DEAL, Move, Position

pytestmark = pytest.mark.parametrize("name", NAMES)


@pytest.mark.slow
@settings(max_examples=2)
@given(share=st.floats(0, 1), steps=st.integers(0, 60), seed=st.integers())
@example(share=0.95, steps=5, seed=0)
def test_cards_moves_and_saves_are_right_anywhere_in_a_game(name, share, steps, seed):
    game = wander(along_a_win(name, share), steps, seed)
    assert_no_card_appears_or_vanishes(game)
    assert_the_moves_listed_and_the_moves_allowed_are_those_of_the_rule_book(name, game)
    assert_position_text_and_saves_round_trip(game)


def assert_no_card_appears_or_vanishes(game):
    cards = [*game.position.cards(), *(card for run in game.runs for card in run)]
    assert Counter(card.turned() for card in cards) == Counter(game.rules.layout.pack)


@pytest.mark.slow
def test_undo_restores_each_position_from_the_win_back(name):
    (_, game, moves), seen = recorded(name), []
    listed_at = spread(range(len(moves)), 10)

    def state():
        return game.position, game.runs, len(game.history) in listed_at and game.legal_moves()

    for move in moves:
        seen.append(state())
        game.play(move)
    for before in reversed(seen):
        game.undo()
        assert state() == before
    assert not game.can_undo


def by_the_book(rules, position, move):
    """Is a move between columns legal? Worked out from the two pair hooks, and from nothing remembered."""
    source, target = position.columns[move.source], position.columns[move.target]
    group = source[-move.count :]
    return (
        move.source != move.target
        and move.count <= len(source)
        and all(rules.moves_together(card, onto) for onto, card in pairwise(group))
        and rules.can_stack(group[0], target[-1] if target else None)
    )


def assert_the_moves_listed_and_the_moves_allowed_are_those_of_the_rule_book(name, game):
    rules, position = game.rules, game.position
    tried = [
        Move(source, target, count)
        for source, target in product(position.places(), repeat=2)
        for count in range(1, len(position.at(source)) + 2)
    ]
    allowed = [move for move in [*tried, DEAL] if rules.refusal(position, move) is None]
    assert allowed == rules.legal_moves(position, actions=False)
    between_columns = [move for move in tried if type(move.source) is type(move.target) is int]
    fitting = {move for move in between_columns if by_the_book(rules, position, move)}
    if name == "scorpion-towers":  # Its empty columns can take more than the pair hooks allow.
        assert set(allowed) & set(between_columns) >= fitting
    elif rules.plugins_for("spider_veto"):
        assert set(allowed) & set(between_columns) <= fitting
    else:
        assert set(allowed) & set(between_columns) == fitting


def assert_position_text_and_saves_round_trip(game):
    cards = attrs.evolve(game.position, memory={})  # What the plugins remember is not in the text.
    assert Position.parse(str(game.position)) == cards
    read = spidercore.Game(game.rules, position=str(game.position))
    assert (read.position, read.tally.runs) == (cards, game.tally.runs)
    loaded = spidercore.loads(spidercore.dumps(game))
    for part in ("position", "runs", "tally", "log", "deal", "can_redo"):
        assert getattr(loaded, part) == getattr(game, part)
