"""Transfers that reach into a place, shuffles, and cards that leave without being a run."""

import pytest

import spidercore
from helpers import plugin, spider, table
from spidercore import PluginError, Position
from spidercore.host.registry import installed
from spidercore_table.coach.reports import find_hint


def offering(transfers):
    return plugin(f"@hookimpl\ndef spider_actions(): return [Action('do-it', {transfers})]")


@pytest.mark.parametrize(
    ("transfers", "after"),
    [
        ("[((0, 1), 1, 1)]", "Stock: 2C 3C\n: 9S 5D\n: KH 7H\n"),
        ("[((0, -3), 0, 1)]", "Stock: 2C 3C\n: 7H 5D 9S\n: KH\n"),
        ("[(1, (0, 0), 1)]", "Stock: 2C 3C\n: KH 9S 7H 5D\n:\n"),
        ("[((0, 3), 1, 0)]", "Stock: 2C 3C\n: 9S 7H 5D\n: KH\n"),
        ("[((STOCK, 1), 1, 1)]", "Stock: 2C\n: 9S 7H 5D\n: KH 3C\n"),
        ("[(0, (STOCK, 0), 1)]", "Stock: 5D 2C 3C\n: 9S 7H\n: KH\n"),
    ],
)
def test_a_transfer_reaches_any_card(transfers, after):
    game = table("9S 7H 5D", "KH", stock="2C 3C", rules=[offering(transfers)])
    assert str(game.rules.play(game.position, "do-it")) == after


def test_a_card_that_is_not_there_is_refused():
    with pytest.raises(PluginError, match="none at the index 3"):
        table("9S 7H 5D", "KH", rules=[offering("[((0, 3), 1, 1)]")]).legal_moves()


def test_a_shuffle_is_the_same_after_an_undo_and_a_load_and_keeps_as_many_cards_down():
    rule = offering("[(SHUFFLE, 0, 99)]")
    game = spidercore.new_game("spider", 1, rules=[rule])
    game.play("do-it")
    before, after = game.start.columns[0], game.position.columns[0]
    assert after != before and [card.face_up for card in after] == [card.face_up for card in before]
    assert sorted(str(card.turned()) for card in after) == sorted(str(card.turned()) for card in before)
    game.replay("undo do-it")
    assert game.position.columns[0] == after
    assert spidercore.loads(spidercore.dumps(game), rules=[rule]).position == game.position


def test_a_hint_cannot_foresee_a_shuffle_even_of_open_cards():
    game = spidercore.new_game("simple-simon", 1, rules=[offering("[(SHUFFLE, 0, 99)]")])
    assert not any(card.known for card in game.rules.for_a_hint().play(game.position, "do-it").columns[0])
    moves = [str(move) for move in find_hint(installed(), game).moves]
    assert moves and "do-it" not in moves[:-1]


def test_cards_that_left_without_being_a_run_are_in_the_text_and_read_back(tmp_path):
    rule = offering("[(0, RUNS, 1)]")
    game = spidercore.new_game("spider", 1, rules=[rule])
    game.play("do-it")
    assert "\nGone: 8H\n" in str(game.position)
    again = spidercore.new_game("spider", position=str(game.position), rules=[rule])
    assert str(spidercore.loads(spidercore.dumps(again), rules=[rule]).position) == str(game.position)
    (tmp_path / "table.txt").write_text(str(game.position))
    assert "Gone: 8H" in spider("show", "spider", "--from", tmp_path / "table.txt").stdout
    assert str(Position.parse(str(game.position))) == str(game.position)
