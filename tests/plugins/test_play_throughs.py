"""Every variant plays a whole game as it was recorded."""

import pytest

import spidercore
from helpers import DEALT, along_a_win
from play_throughs import NAMES, recorded, transcript
from spidercore import SpiderError


def test_every_variant_has_a_recording():
    assert set(DEALT) <= set(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_is_won_as_recorded(name):
    text, game, moves = recorded(name)
    assert transcript(game, moves) == text
    assert game.status == "won"


@pytest.mark.parametrize("name", DEALT)
def test_the_text_of_a_game_that_is_nearly_won_is_read_back(name):
    """Text does not say which runs have left, so they must be found again, whatever their kind."""
    game = along_a_win(name, 0.95)
    read = spidercore.Game(game.rules, position=str(game.position))
    assert (str(read.position), len(read.position.runs)) == (str(game.position), len(game.position.runs))


def test_no_recording_holds_under_the_variant_that_it_builds_on():
    """So each one exercises what makes its variant different. One process plays them all, in turn."""
    for name in DEALT:
        text, game, moves = recorded(name)
        if base := game.rules.variant.base:
            try:
                other = transcript(spidercore.new_game(base, game.deal), moves)
            except SpiderError:
                continue
            assert other.splitlines()[1:] != text.splitlines()[1:], name
