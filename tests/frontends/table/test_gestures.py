"""From pointing and keys to moves."""

import pytest

from helpers import ending, series, table, texts
from spidercore import IllegalMove, Move
from spidercore_table.play import gestures


@pytest.mark.parametrize(
    ("columns", "target"),
    [(["7S", "", "8H", "8S"], 3), (["7S", "", "8H"], 2), (["7S", "KD", ""], 2), (["7S", "8S", "9S 8S"], 2)],
)
def test_a_click_prefers_the_same_suit_then_any_card_then_an_empty_column(columns, target):
    assert gestures.best_move(table(*columns), 0, 1).target == target


@pytest.mark.parametrize(("source", "target"), [(0, 1), (2, 3), (5, 1)])
def test_among_equal_places_a_click_takes_the_next_to_the_right_and_goes_round(source, target):
    assert gestures.best_move(table("7S", "8H", "7S", "8H", "8H", "7S"), source, 1).target == target


def test_a_click_that_can_go_nowhere_says_so():
    with pytest.raises(IllegalMove, match="nowhere to put the 7 of spades"):
        gestures.best_move(table("7S", "KD"), 0, 1)


@pytest.mark.parametrize(
    ("columns", "count", "length"),
    [
        (["<2C> 8S 7H", "9D", ""], 2, 3),
        (["8S 7H", "9D", "8C"], 2, 3),
        (["8S 7H 6S", "9D", "", ""], 3, 5),
        (["8S 7H 6S 5H", "9D", "", ""], 4, 9),
        (["8S 7S 6H 5H", "", "7D"], 4, 3),
    ],
)
def test_a_mixed_series_is_carried_in_the_fewest_legal_moves(columns, count, length):
    game = table(*columns)
    before = game.position.columns
    game.replay(texts(gestures.carry(game, Move(0, 1, count))))
    assert (game.tally.moves, game.position.columns[1:]) == (
        length,
        (before[1] + before[0][-count:], *before[2:]),
    )


@pytest.mark.parametrize(
    ("columns", "reason"),
    [
        (["8S 7H", "9D", "KC"], "not enough free space"),
        (["8S 7H", "KD", ""], "8 of spades on the King"),
        (["8S 2H", "9D", ""], "cannot lift"),
    ],
)
def test_a_series_that_cannot_be_carried_says_why(columns, reason):
    with pytest.raises(IllegalMove, match=reason):
        gestures.carry(table(*columns), Move(0, 1, 2))


def pressed(sitting, keys):
    for key in keys.split():
        sitting.do("key", key=key)
    return sitting.game.log


@pytest.mark.parametrize(
    ("columns", "keys", "log"),
    [
        (["8S 7S 6S", ""], "space down right space", ["1-2x2"]),
        (["8S 7S 6S", "8H"], "1 2", ["1-2x2"]),
        (["8S 7S 6S", "KH"], "1 c", ["1-c1x1"]),
        (["8S 7S 6S", "KH"], "1 c 1 c c c 1", ["1-c1x1", "1-c2x1", "c2-1x1"]),
        (["8S 7S 6S", "KH"], "space left space", ["1-c2x1"]),
        (["8S 7S", "KH"], "f w r a x", []),
    ],
)
def test_the_keyboard_takes_part_of_a_series_and_reaches_side_piles(sit, columns, keys, log):
    assert pressed(sit(table(*columns, rules=["cells=2"])), keys) == log


def test_a_click_uses_a_cell_last_and_takes_a_run_that_waits():
    assert str(gestures.best_move(table("7S", "KD", "", rules=["cells=1"]), 0, 1)) == "1-3x1"
    assert str(gestures.best_move(table("7S", "KD", rules=["cells=1"]), 0, 1)) == "1-c1x1"
    assert str(gestures.best_move(table(series("S"), "", rules=["manual-runs"]), 0, 4)) == "take-1"


def test_a_mixed_series_is_carried_through_a_cell():
    assert texts(gestures.carry(table("8S 7H", "9D", rules=["cells=1"]), Move(0, 1, 2))) == [
        "1-c1x1",
        "1-2x1",
        "c1-2x1",
    ]


MIXED = "8S 7H 6S 5H", "9D", "", ""


def test_the_cost_of_a_drop_is_known_before_it(sit):
    sitting = sit(table(*MIXED))
    sitting.do("hold", source="1", count=4)
    target = sitting.view().targets[0]
    assert (target.place, target.cost, target.label, sitting.game.log) == ("2", 9, "9 moves", [])


def test_one_undo_takes_a_whole_gesture_back_and_each_of_its_moves_is_charged(sit):
    sitting = sit(table(*MIXED))
    sitting.do("play", move="2-3x1"), sitting.do("play", move="3-2x1")
    sitting.do("drop", source=1, target=2, count=4)
    carried = sitting.game.position
    sitting.do("undo")
    assert (len(sitting.game.history), sitting.game.score) == (2, 500 - 2 - 9 - 9)
    sitting.do("undo"), sitting.do("redo")
    assert len(sitting.game.history) == 2
    sitting.do("redo")
    assert (sitting.game.position, sitting.game.can_redo) == (carried, False)


def test_a_gesture_is_still_one_after_the_game_is_resumed(sit):
    position = ending(
        "KS QS JS TS 9S", "8H 7S 6H 5S", "KH QH JH TH 9H", "8S 7H 6S 5H", "4S 3S 2S AS 4H 3H 2H AH"
    )
    sit(position).do("drop", source=2, target=3, count=4)
    resumed = sit()
    assert len(resumed.game.history) > 1
    resumed.do("undo")
    assert resumed.game.history == []


def test_a_gesture_is_undone_as_far_as_the_rules_allow(sit):
    sitting = sit(table(*MIXED, rules=["undos=2"]))
    sitting.do("drop", source=1, target=2, count=4), sitting.do("undo")
    assert (len(sitting.game.history), sitting.view().message) == (7, "You have no undo left.")


def test_a_click_on_a_lit_target_puts_the_cards_in_hand_there(sit):
    table = sit(ending(series("S", 13, 4), "2S", "AS", "3S"))
    table.do("hold", source=3)
    table.do("send", source=2, count=1)
    assert table.game.log == ["3-2x1"]
