"""What holds for every variant, in any position that play can reach."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spidercore
from helpers import VARIANTS, wander
from spidercore import DEAL, IllegalMove, Move, Position

pytestmark = pytest.mark.parametrize("variant", VARIANTS)
plays = given(deal=st.integers(1, 10**20), steps=st.integers(0, 150), seed=st.integers())
few = settings(max_examples=8)


@few
@plays
def test_no_card_appears_or_vanishes(variant, deal, steps, seed):
    game = wander(spidercore.new_game(variant, deal=deal), steps, seed)
    cards = [*game.position.cards(), *(card for run in game.runs for card in run)]
    assert Counter(card.turned() for card in cards) == Counter(game.rules.layout.pack)


@few
@plays
def test_undo_restores_each_position(variant, deal, steps, seed):
    game, positions = spidercore.new_game(variant, deal=deal), []
    while len(positions) < steps and (moves := game.legal_moves()):
        positions.append(game.position)
        game.play(moves[seed % len(moves)])
    for position in reversed(positions):
        game.undo()
        assert game.position == position
    assert not game.can_undo


@settings(max_examples=4)
@plays
def test_play_accepts_exactly_the_legal_moves(variant, deal, steps, seed):
    game, accepted = wander(spidercore.new_game(variant, deal=deal), steps, seed), []
    columns = game.position.columns
    places = range(len(columns))
    for move in [
        *(Move(s, t, n) for s in places for t in places for n in range(1, len(columns[s]) + 2)),
        DEAL,
    ]:
        try:
            game.copy().play(move)
        except IllegalMove:
            continue
        accepted.append(move)
    assert accepted == game.legal_moves()


@few
@plays
def test_position_text_and_saves_round_trip(variant, deal, steps, seed):
    game = wander(spidercore.new_game(variant, deal=deal), steps, seed)
    assert Position.parse(str(game.position)) == game.position
    assert spidercore.new_game(variant, position=str(game.position)).position == game.position
    loaded = spidercore.loads(spidercore.dumps(game))
    assert (loaded.position, loaded.tally, loaded.log, loaded.deal) == (
        game.position,
        game.tally,
        game.log,
        deal,
    )
    assert loaded.can_redo == game.can_redo
