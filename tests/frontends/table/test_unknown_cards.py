"""Playing on with unknown cards, and correcting one."""

import random

import pytest

import spidercore
from elsewhere import hidden_game, keys_for_a_card, turned_up
from helpers import UNLIKE, ending, press, recipe_file, reference, series, words_of
from spidercore import Card, SpiderError


def tell(table, real):
    while table.game.asked:
        table.do("reveal", cards=" ".join(map(str, turned_up(real, table.game))))


def both(table, real, move):
    table.do("play", move=str(move))
    real.play(move)
    tell(table, real)


def follow_the_hints(table, real):
    while real.status == "playing":
        if not table.view().hint:
            table.do("hint")
        both(table, real, table.view().hint.moves[0])
        assert table.game.position.masked() == real.position.masked()


def offered(table):
    return [
        item.label for section in table.view().dialog.sections[1:] for item in section.items if item.number
    ]


@pytest.mark.slow
def test_hints_win_a_game_of_which_the_table_is_told_only_what_turns_up(sit):
    real, known = hidden_game()
    table = sit(known)
    follow_the_hints(table, real)
    view = table.view()
    assert (real.status, view.dialog.name, view.counts_as) == ("won", "win", "nothing")
    assert table.game.start == real.start and "not in your statistics" in words_of(view.dialog)


@pytest.mark.slow
def test_told_cards_outlast_undo_restart_and_the_program_and_then_the_solver_wins(sit):
    real, known = hidden_game()
    table = sit(known)
    with pytest.raises(SpiderError, match="Cards still unknown: 94"):
        table.do("play-out")
    both(table, real, "deal")
    table.do("undo"), table.do("redo")
    assert table.game.position.masked() == real.position.masked() and not table.view().dialog
    table.do("restart"), table.close()
    table, real = sit(), real.restarted()
    assert table.game.start.stock[:10] == real.start.stock[:10] and not table.game.log
    while table.game.unplayable:
        if not table.view().hint:
            table.do("hint")
        both(table, real, table.view().hint.moves[0])
    assert "Every card is now known" in table.view().message
    table.do("restart"), table.do("play-out"), table.wait()
    (real := real.restarted()).replay(table.game.history)
    assert real.status == "won"


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", [*UNLIKE, "klondike", "klondike-3", "golf", "pyramid", "yukon", "tripeaks", "canfield"]
)
def test_each_told_card_lands_where_it_lay_in_the_opening(sit, variant):
    real, known = hidden_game(variant, 3)
    table, chance = sit(known), random.Random(1)
    for _ in range(40):
        if not real.legal_moves():
            break
        move = chance.choice(real.legal_moves())
        table.do("play", move=str(move)), real.play(move)
        while table.game.asked:
            place, index = table.game.asked[0]
            table.do("reveal", cards=str(real.position.at(place)[index]))
    pairs = zip(table.game.start.cards(), real.start.cards(), strict=True)
    assert all(card is true or not card.known for card, true in pairs)
    assert spidercore.loads(spidercore.dumps(table.game)).position == table.game.position


def test_a_deal_is_asked_from_left_to_right_and_no_move_comes_first(sit):
    real, known = hidden_game("spider")
    table = sit(known)
    table.do("deal"), real.play("deal")
    view = table.view()
    assert [column.cards[-1] for column in view.columns] == ["??"] * 10 and view.columns[0].cards[0] == "<??>"
    assert (view.status, view.legal_moves, view.dialog.name) == ("playing", (), "reveal")
    for command, arguments in (("deal", {}), ("hint", {}), ("send", {"source": 1})):
        table.do("key", key="escape")
        assert not table.view().dialog and "question mark" in table.view().message
        with pytest.raises(SpiderError, match="First say which card"):
            table.do(command, **arguments)
        assert table.view().dialog.name == "reveal"
    cards = turned_up(real, table.game)
    table.do("reveal", cards=[str(card).lower() for card in cards[:3]])
    assert "Column 4" in words_of(table.view().dialog)
    for card in cards[3:]:
        for key in keys_for_a_card(card, table.game):
            table.do("key", key=key)
    assert table.game.position.masked() == real.position.masked() and not table.view().dialog


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("7", "needs its suit"),
        ("7X", "not a card"),
        ("KS KS KS", "no such card left"),
        ("2S " * 11, "given: 11"),
        ("", "given: 0"),
    ],
)
def test_a_bad_answer_names_its_cause_and_changes_nothing(sit, cards, cause):
    table = sit(hidden_game("spider")[1])
    table.do("deal")
    before = table.game.start
    with pytest.raises(SpiderError, match=cause):
        table.do("reveal", cards=cards)
    assert table.game.start == before and table.view().dialog.name == "reveal"


TWO_RUNS = ending(f"{series('S', 13, 3)}", f"{series('D', 13, 4)}", "<??> <??> 2S", "<??> AD")


def test_only_cards_that_can_be_there_are_offered_and_the_last_fills_itself_in(sit):
    table = sit(spidercore.new_game("spider", position=TWO_RUNS, rules=["suits=SD"]))
    table.do("play", move="3-1x1")
    assert offered(table)[:3] == ["Ace of spades", "2 of diamonds", "3 of diamonds"]
    table.do("key", key="3"), table.do("key", key="d")
    assert table.game.log == ["3-1x1"] and table.game.unplayable
    table.do("play", move="3-2x1"), table.do("key", key="a")
    assert not table.game.unplayable and str(table.game.start.columns[3][0]) == "<2D>"


def test_a_game_with_unknown_cards_is_one_stored_game(sit):
    real, known = hidden_game("spider")
    table = sit(known)
    both(table, real, "deal")
    table.do("deal"), table.close()
    table = sit()
    assert table.view().dialog.name == "reveal" and table.game.log == ["deal", "deal"]
    table.do("new")
    assert "as game 1." in table.view().message


def test_a_position_that_was_entered_is_kept_though_no_move_was_made(sit):
    table = sit(known := hidden_game()[1])
    table.do("new"), table.do("new"), table.do("resume", game=1)
    assert table.game.position == known.position


def test_two_windows_that_are_told_different_cards_keep_both_games(sit):
    first = sit(hidden_game("spider")[1])
    first.do("deal")
    second = sit()
    first.do("reveal", cards="7S"), second.do("reveal", cards="8H")
    assert [str(table.game.start.stock[0]) for table in (first, second)] == ["7S", "8H"]
    second.do("resume", game=1)
    assert str(second.game.start.stock[0]) == "7S"


def test_a_drag_of_several_moves_is_finished_before_the_card_that_it_uncovers_is_asked(sit):
    table = sit(ending("<??> " * 50 + "9S", "<??> " * 51 + "8H 7S"))
    table.do("drop", source=2, target=1, count=2)
    assert len(table.game.log) == 3 and "Column 2" in words_of(table.view().dialog)
    table.do("reveal", cards="KD")
    assert str(table.game.position.columns[1][-1]) == "KD"


def test_a_card_that_finishes_a_run_as_it_is_told_takes_the_run_away(sit):
    hidden = ["<??> " * 7 + card for card in "2H 3H 4H 5H 6H 7H 8H 9H TH".split()]  # noqa: SIM905
    table = sit(ending("<??> " * 10 + series("S", 13, 2), *hidden, stock="?? " * 10))
    table.do("deal"), table.do("reveal", cards="AS KD")
    assert len(table.game.runs) == 1 and table.game.asked[:2] == [(0, 9), (2, 8)]


def test_rules_that_shuffle_are_refused_with_the_reason(sit, tmp_path):
    registry = spidercore.Registry([recipe_file("shake", tmp_path)])
    seen = spidercore.new_game("spider", 1).position.masked()
    table = sit(
        spidercore.new_game("spider", position=seen, rules=registry.local_rules, registry=registry), registry
    )
    table.do("play", move="shake-1")
    with pytest.raises(SpiderError, match="must be known from the start"):
        table.do("reveal", cards="KD")
    table.do("undo")
    assert table.game.position.columns == seen.columns


def test_a_wrong_card_is_corrected_after_it_has_moved(sit):
    table = sit(ending("<??> " * 30 + "9S", "<??> " * 30 + "8H", "<??> " * 41 + "2C"))
    table.do("play", move="2-1x1"), table.do("reveal", cards="5D"), table.do("key", key="backspace")
    assert "Column 2" in words_of(table.view().dialog)
    table.do("hold", source=1, count=1), table.do("key", key="8"), table.do("key", key="s")
    assert (str(table.game.start.columns[1][-1]), table.game.log, table.view().dialog) == (
        "8S",
        ["2-1x1"],
        None,
    )
    table.do("correct", place=1, card="KS")
    assert not table.game.log and "taken back" in table.view().message and "as game 1" in table.view().message
    assert [str(card) for card in table.game.start.columns[1][-2:]] == ["<5D>", "KS"]


def test_a_card_that_filled_itself_in_changes_places_with_the_wrong_one(sit):
    table = sit(spidercore.new_game("spider", position=ending(series("S", 13, 4), "<??> <??> 3S")))
    table.do("play", move="2-1x1"), table.do("reveal", cards="A"), table.do("correct", place=2, card="2S")
    assert table.game.position.columns[1] == (Card.parse("<AS>"), Card.parse("2S"))


def test_the_cards_of_a_numbered_deal_cannot_be_corrected(sit):
    table = sit(spidercore.new_game("spider", 1))
    assert not {"correct", "reveal"} & {offer.name for offer in table.view().commands}
    with pytest.raises(SpiderError, match="position that you have given"):
        table.do("correct", place=1, card="KS")
    with pytest.raises(SpiderError, match="numbered deal"):
        table.game.amend(table.game.start)


def test_a_review_uses_what_was_seen(sit):
    real, known = hidden_game()
    table = sit(known)
    both(table, real, real.legal_moves()[0]), table.do("deal"), table.do("cancel")
    table.do("review"), table.wait()
    assert table.view().dialog.name == "review"
    press(table, "Close")


def test_a_copy_without_its_hidden_cards_can_be_pasted_back(sit):
    table = sit(spidercore.new_game("spider-2suit", 5), remote=True)
    table.do("deal"), table.do("copy")
    seen = table.game.position.masked()
    table.do("paste", text=table.view().events[-1].text)
    assert (table.game.position, table.game.rules.name) == (seen, "spider-2suit")


def test_a_player_who_is_stuck_elsewhere_gets_one_hint_after_another(sit):
    table = sit(spidercore.new_game("spider", 1))
    table.do("paste", text=reference("faults/stuck-elsewhere.txt").read_text())
    for _ in range(2):
        table.do("hint")
        while table.view().hint:
            table.do("follow")
        while table.game.asked:
            press(table, offered(table)[0])
            if any(item.selected for item in table.view().dialog.sections[1].items if table.game.asked):
                press(
                    table, next(label for label in offered(table) if label.endswith("s") and " " not in label)
                )
    assert len(table.game.log) > 1 and table.view().tone == "news"
