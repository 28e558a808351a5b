"""What the table does for the games that are not of Spider's family."""

import pytest

import spidercore
from desk import Desk
from helpers import ROOT, press


def test_a_card_that_is_dropped_on_the_wrong_foundation_goes_to_its_own(sit):
    table = sit(spidercore.new_game("klondike", 1))
    desk = Desk(table)
    desk.drag(desk.at(6), desk.at("f1"))
    assert table.game.log[0] == "7-f2x1"


def test_quick_clicks_on_a_stock_that_is_turned_card_by_card_all_count_but_do_not_turn_the_waste_over(sit):
    desk = Desk(sit(spidercore.new_game("klondike-3", 1)))
    for _ in range(9):
        desk.click(desk.stock, pause=0.2)
    assert desk.game.log == ["deal"] * 8
    desk.wait(), desk.draw()  # The empty stock has an arrow to draw.
    desk.click(desk.stock)
    assert desk.game.log[-1] == "turn-over"


def test_a_deal_of_three_is_fanned_and_a_pyramid_has_no_spaces(sit):
    threes, pyramid = (sit(spidercore.new_game(name, 1)).view() for name in ("klondike-3", "pyramid"))
    assert [pile.spot.fan for pile in threes.piles] == [1, 1, 1, 1, 3]
    assert {pile.spot.outlined for pile in pyramid.columns} == {False} and threes.columns[0].spot.outlined


def test_a_click_on_a_covered_king_says_why_it_stays(sit):
    desk = Desk(sit(spidercore.new_game("pyramid", 1)))
    desk.click(desk.at(14))
    assert desk.said == "You cannot use the King of hearts while another card covers it."


@pytest.mark.parametrize(("text", "title"), [("klondike", "Klondike"), ("free cell", "FreeCell")])
def test_the_chooser_finds_them(sit, text, title):
    table = sit(spidercore.new_game("spider", 1))
    table.do("search", text=text), table.do("choose")
    assert table.view().title == title


@pytest.mark.parametrize(
    "name", ["spidike", "yukon", "freecell", "forty-thieves", "golf", "pyramid", "tripeaks", "canfield"]
)
def test_an_opening_is_read_as_its_own_game(sit, name):
    table = sit(spidercore.new_game("spider", 1))
    table.do("paste", text=str(spidercore.new_game(name, 1).start))
    assert table.game.rules.name == name


@pytest.mark.parametrize(("button", "deal"), [("Microsoft's deal", "ms146692"), ("PySolFC's deal", 146692)])
def test_a_freecell_number_that_means_two_deals_asks_which(sit, button, deal):
    table = sit(spidercore.new_game("freecell", 1))
    table.do("number"), table.do("choose", text="146692")
    assert table.view().dialog.name == "which-deal"
    press(table, button)
    assert table.game.deal == deal


def test_cards_that_fan_sideways_are_picked_up_where_they_are_drawn(sit):
    registry = spidercore.Registry([ROOT / "examples" / "more_patience.py"])
    game = spidercore.new_game("beleaguered-castle", 1, registry=registry)
    desk, move = (
        Desk(sit(game, registry)),
        next(move for move in game.legal_moves() if isinstance(move.target, int)),
    )
    left, right = desk.at(0), desk.at(4)
    assert left[0] < desk.at("f1")[0] < right[0] and abs(left[1] - right[1]) < 2
    desk.drag(desk.at(move.source), desk.at(move.target))
    assert desk.game.history[:1] == [move]
