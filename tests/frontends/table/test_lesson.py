"""A newcomer's first minutes: the welcome and the lesson."""

import pytest

from helpers import press, statistics


def follow(table):
    said = []
    while hint := table.view().hint:
        said.append(table.view().message)
        table.do("play", move=hint.moves[0])
    return said


@pytest.fixture
def taught(sit):
    """A table at the lesson's second move."""
    table = sit()
    press(table, "Learn in two minutes"), table.do("play", move="2-1x1")
    return table


def test_a_new_player_is_offered_a_lesson_that_plays_to_a_win_and_counts_for_nothing(sit):
    table = sit()
    press(table, "Learn in two minutes")
    said = follow(table)
    assert (table.game.status, table.view().dialog.name, statistics(table)) == ("won", "welcome", [])
    assert said[0].startswith("Step 1 of 8: A card goes on") and len(set(said)) == 8


def test_a_lesson_waits_for_a_player_who_strays_and_says_when_it_is_left(sit):
    table = sit()
    table.do("lesson"), table.do("play", move="8-5x1")
    assert (table.view().hint, table.view().message[:30]) == (None, "That is not the lesson's move.")
    table.do("undo")
    assert table.view().hint.moves[0] == "2-1x1"
    table.do("key", key="escape")
    assert (table.view().hint, table.view().dialog.title) == (None, "You have left the lesson")


@pytest.mark.parametrize(
    "interruption",
    [
        [("restart", {})],
        [("hold", {"source": 8}), ("key", {"key": "escape"})],
        [("hold", {"source": 8}), ("cancel", {})],
        [("bookmark", {}), ("key", {"key": "escape"})],
        [("help", {}), ("key", {"key": "escape"})],
        [("winnable", {})],
        [("new", {}), ("resume", {"game": 2})],
        "reload",
    ],
    ids=str,
)
def test_a_lesson_survives_an_interruption_and_is_still_no_result(taught, sit, interruption):
    table = taught
    if interruption == "reload":
        table.close()
        table = sit()
    else:
        for command, arguments in interruption:
            table.do(command, **arguments), table.wait()
    assert (table.view().dialog, table.view().held, table.view().subtitle) == (None, None, "The lesson")
    follow(table)
    assert (table.game.status, table.view().dialog.name, statistics(table)) == ("won", "welcome", [])


def test_the_welcome_comes_back_until_a_game_is_chosen(sit):
    sit().close()
    table = sit()
    press(table, "Learn in two minutes"), follow(table), table.close()
    table = sit()
    press(table, "Spider, one suit"), table.close()
    assert (sit().view().dialog, sit().game.rules.name) == (None, "spider-1suit")


def test_a_move_is_a_choice_too(sit):
    table = sit()
    table.do("cancel"), table.do("deal"), table.close()
    assert sit().view().dialog is None
