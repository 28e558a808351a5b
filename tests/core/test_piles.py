"""Side piles, and rules that go by a move's place."""

import re

import pytest

import spidercore
from helpers import NEARLY_WON, plugin, spider, table, texts
from spidercore import Layout, Move, Pile, PluginError, Position, SpiderError, packs

TEXT = "Stock: 5H\nCell 1: 7C\nCell 2:\nFoundation 1: AC 2C\nReserve 10: KD\nWaste: 3S 4S\n: <TS> 8D 7D\n:\n"


def test_side_piles_have_their_lines_in_order_whatever_order_they_are_given_in():
    position = Position.parse(TEXT)
    shuffled = Position(position.columns, position.stock, piles=dict(reversed(position.piles.items())))
    assert (str(position), str(shuffled), shuffled) == (TEXT, TEXT, position)
    assert texts(position.places()) == ["0", "1", "c1", "c2", "f1", "r10", "w"]


def test_masking_hides_no_card_of_a_side_pile():
    assert str(Position.parse(TEXT).masked()) == TEXT.replace("5H", "??").replace("<TS>", "<??>")


@pytest.mark.parametrize("text", ["3-c1x1", "c1-f2x1", "r10-5x1", "w-4x1", "w2-wx1", "take-3"])
def test_move_text_reads_back(text):
    assert str(Move.parse(text)) == text


@pytest.mark.parametrize("text", ["c0-1x1", "c99-1x1", "q1-1x1", "c-1x1", "take", "dael", "take-"])
def test_other_text_is_not_a_move(text):
    with pytest.raises(SpiderError, match="is not a move"):
        Move.parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Stock:\nCell 1:\nCell 1:\n: AS", "Line 3 gives Cell 1 a second time"),
        ("Stock:\nCell 0:\n: AS", "Line 2: A pile's number"),
        ("Stock:\nPocket 1:\n: AS", "Line 2 should start with"),
    ],
)
def test_a_bad_line_for_a_side_pile_is_named(text, cause):
    with pytest.raises(SpiderError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-c3x1", "Cell 3 is not in this game."),
        ("c2-2x1", "Cell 2 is empty."),
        ("c1-c1x1", "The card is already there."),
        ("w-2x2", "Only one card at a time can be moved to or from that pile."),
        ("1-c2x2", "Only one card at a time can be moved to or from that pile."),
        ("1-wx1", "Waste does not take the 7 of diamonds."),
        ("c1-1x1", "You cannot put the 7 of clubs on the 7 of diamonds."),
    ],
)
def test_a_refusal_names_the_pile(move, reason):
    assert spidercore.new_game("spider").rules.refusal(Position.parse(TEXT), move) == reason


def test_by_default_a_side_pile_takes_nothing_and_gives_its_free_card():
    moves = spidercore.new_game("spider").rules.legal_moves(Position.parse(TEXT), deals=False)
    assert texts(moves) == ["1-2x1", "1-2x2", "c1-2x1", "f1-2x1", "r10-2x1", "w-2x1"]


def test_an_opening_deals_to_side_piles_in_its_turn():
    plain, aside = (
        spidercore.new_game("spider", deal=5, rules=[layout]).position
        for layout in (
            Layout(packs(1), "UU"),
            Layout(packs(1), "UU c2 w w", piles=[Pile("waste"), Pile("cell", 2)]),
        )
    )
    assert (aside.columns, aside.stock) == (plain.columns, plain.stock[3:])
    assert list(aside.piles.values()) == [plain.stock[:1], plain.stock[1:3]]


def test_the_columns_rule_keeps_what_an_opening_deals_to_side_piles():
    layout = Layout(packs(1), "w dddd UUUU", piles=[Pile("waste")])
    position = spidercore.new_game("spider", deal=5, rules=[layout, "columns=3"]).position
    assert [len(position.at(place)) for place in position.places()] == [3, 3, 2, 1]


def test_a_rule_can_allow_a_move_by_its_place_and_forbid_one_with_a_reason():
    rule = plugin("@hookimpl\ndef spider_accepts(target): return {0: True, 1: 'Closed.'}.get(target)")
    game = table("2S", "8H", "7D", "8C", rules=[rule])
    assert texts(game.legal_moves()) == ["2-1x1", "3-1x1", "3-4x1", "4-1x1"]
    assert game.rules.refusal(game.position, "3-2x1") == "Closed."


def test_what_a_pile_accepts_can_depend_on_the_position():
    game = table(
        "2S",
        "8H",
        stock="KC KD",
        rules=[plugin("@hookimpl\ndef spider_accepts(position): return not position.stock")],
    )
    assert texts(game.legal_moves()) == ["deal"]
    game.play("deal")
    assert texts(game.legal_moves()) == ["1-2x1", "2-1x1"]


def test_a_position_gets_the_empty_piles_that_it_lacks_and_may_have_no_others():
    game = spidercore.new_game("spider", position=NEARLY_WON, rules=["cells=1"])
    assert texts(game.position.piles) == ["c1"]
    with pytest.raises(SpiderError, match="side piles that spider does not: Cell 1"):
        spidercore.new_game("spider", position=game.position)


READS_COLUMNS = (
    "@hookimpl\ndef spider_veto(position, move): return 'No.' if position.columns[move.source][20:] else None"
)


def test_a_plugin_that_knows_only_columns_gets_a_clear_error_beside_side_piles():
    game = table("8S", "7H", rules=["cells=1", plugin(READS_COLUMNS)])
    game.play("2-c1x1")
    with pytest.raises(PluginError, match=r"'mine', hook spider_veto.*c1-1x1 has a side pile.*position\.at"):
        game.legal_moves()


def test_the_picture_shows_each_side_pile_with_its_free_card():
    labels = re.findall(">([^<]+)</(?:text|title)>", Position.parse(TEXT)._repr_svg_())
    assert labels == ["Stock: 1", "c1", "7C", "c2", "f1", "2C", "r10", "KD", "w", "4S", "8D", "7D"]


@pytest.mark.slow
def test_the_command_line_reads_back_a_position_with_side_piles():
    game = spidercore.new_game("spider", deal=1, rules=["cells=2"])
    game.play("1-c2x1")
    assert spider("show", "--rule", "cells=2", "--from", "-", stdin=str(game.position)).stdout == str(
        game.position
    )
    assert "side piles" in spider("show", "spider", "--from", "-", stdin=str(game.position)).stderr


@pytest.mark.slow
def test_plain_text_plays_side_piles_and_actions(tmp_path):
    (tmp_path / "end.txt").write_text(NEARLY_WON)
    rules = "--rule", "cells=1", "--rule", "manual-runs"
    result = spider("--from", tmp_path / "end.txt", *rules, stdin="2 c1\nc1\ntake-2\ntake-1")
    assert ["c1: AS" in result.stdout, "Take the run in column 1" in result.stdout] == [True, True]
    assert result.stdout.endswith("You won! Moves: 2. Score: 1298.\n")
    assert "Column 2 does not end in a finished run." in result.stderr
