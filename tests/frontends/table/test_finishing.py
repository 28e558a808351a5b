"""The offer to play the moves that are left, and the dialog that follows."""

import pytest

import spidercore
from helpers import NEARLY_WON, along_a_win, ending, series, statistics
from spidercore import IllegalMove

THREE_JOINS = ending(series("S", 13, 9), series("S", 4, 2), series("S", 8, 5), "AS")


def is_offered(table):
    return next(offer.enabled for offer in table.view().commands if offer.name == "finish")


def test_the_joins_that_are_left_are_played_as_one_gesture(sit):
    table = sit(THREE_JOINS)
    table.do("play", move="4-5x1")
    assert is_offered(table) and "Finish" in table.view().message
    table.do("key", key="e")
    assert (table.game.status, table.game.tally.moves, table.view().dialog.name) == ("won", 4, "win")
    table.do("undo")
    assert len(table.game.history) == 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["spider-1suit", "spider", "cicely", "scorpion"])
def test_a_game_that_is_finished_so_is_earned_and_no_longer_than_its_recorded_win(sit, variant):
    whole = along_a_win(variant, 1)
    table = sit(whole.restarted())
    for move in whole.history:
        if is_offered(table):
            break
        table.do("play", move=move)
    table.do("finish")
    assert (table.game.status, table.view().counts_as) == ("won", "earned")
    assert statistics(table)[0].fewest_moves == table.game.tally.moves <= whole.tally.moves


@pytest.mark.parametrize(
    ("position", "rules"),
    [
        (ending(f"<AS> {series('S', 13, 3)}", "2S"), []),
        (ending(f"{series('S', 13, 4)} 2S AS 3S"), []),
        (THREE_JOINS, ["move-limit=2"]),
    ],
    ids=["a hidden card", "a move that makes no join", "too few moves allowed"],
)
def test_it_is_not_offered_with(sit, position, rules):
    table = sit(spidercore.new_game("spider", position=position, rules=rules))
    assert not is_offered(table) and "Finish" not in table.view().message
    with pytest.raises(IllegalMove, match="too early to finish"):
        table.do("finish")


def test_a_second_enter_does_not_skip_the_result(sit):
    now = [0.0]
    table = sit(NEARLY_WON, clock=lambda: now[0])
    for key in ("right", "right", "enter"):
        table.do("key", key=key)
    table.do("choose")
    assert table.view().dialog.name == "win"
    now[0] += 2
    table.do("choose")
    assert table.view().dialog is None and table.game.status == "playing"
