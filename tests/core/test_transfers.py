"""Deals, follow-ups and actions: all that moves cards is a list of transfers."""

import pytest

import spidercore
from helpers import plugin, series, table, texts
from spidercore import STOCK, Card, IllegalMove, Pile, PluginError, Position, events


def rules_with(*sources):
    return spidercore.new_game("spider", rules=[plugin(f"@hookimpl\ndef {each}") for each in sources]).rules


def played(rules, text, move):
    heard = []
    return str(rules.play(Position.parse(text), move, heard)), heard


def cards(text):
    return tuple(map(Card.parse, text.split()))


def test_a_deal_can_drop_reserves_and_refill_them_until_the_stock_runs_out():
    rules = rules_with(
        "spider_deal(position): piles = list(position.piles); "
        "return [(pile, pile.number - 1, len(position.at(pile))) for pile in piles] + [(STOCK, pile, 1) for pile in piles]"
    )
    after, heard = played(rules, "Stock: 2S\nReserve 1:\nReserve 2: 9C\n: KD\n: QD", "deal")
    assert after == "Stock:\nReserve 1: 2S\nReserve 2:\n: KD\n: QD 9C\n"
    assert heard == [
        events.Moved(cards("9C"), Pile("reserve", 2), 1),
        events.Dealt(Card(2, "S"), Pile("reserve")),
    ]


def test_a_deal_is_finished_before_a_run_leaves():
    after, _ = played(
        rules_with("spider_deal(): return [(STOCK, 0, 2)]"), f"Stock: AS 5D\n: {series('S', 13, 2)}", "deal"
    )
    assert after == f"Stock:\n: {series('S')} 5D\n"


def test_a_deal_that_would_move_nothing_is_refused():
    rules = rules_with("spider_deal(): return [(0, 1, 0)]")
    assert "No column can take" in rules.refusal(Position.parse("Stock: 2S\n: KD\n: QD"), "deal")


def test_cards_go_under_the_stock_face_up_and_what_they_uncover_turns():
    rules = rules_with("spider_actions(): yield Action('bury-two', [(0, STOCK, 2)])")
    after, heard = played(rules, "Stock: 2S\n: <KD> <4C> 9H", "bury-two")
    assert after == "Stock: 2S 4C 9H\n: KD\n"
    assert heard == [events.Moved(cards("<4C> 9H"), 0, STOCK), events.Turned(Card(13, "D"), 0)]


def test_follow_ups_of_several_plugins_go_on_until_none_is_left():
    rules = rules_with(
        "spider_follow_up(position): return [(STOCK, i, 1) for i, column in enumerate(position.columns) if not column]",
        "spider_follow_up(position): return [(i, RUNS, 1) for i, c in enumerate(position.columns) if c and c[-1].rank == 1]",
    )
    after = rules.play(Position.parse("Stock: AS AH 5C 6C\n: 8H\n: 7S"), "2-1x1")
    assert (str(after), after.runs) == (
        "Stock: 6C\nGone: AS\nGone: AH\n: 8H 7S\n: 5C\n",
        (cards("AS"), cards("AH")),
    )


def test_a_follow_up_that_never_ends_is_named_and_nothing_is_told():
    rules, heard = rules_with("spider_follow_up(): return [(0, 1, 1), (1, 0, 1)]"), []
    with pytest.raises(PluginError, match="'mine', hook spider_follow_up: it never ends"):
        rules.play(Position.parse("Stock:\n: 8H\n: 7S"), "2-1x1", heard)
    assert heard == []


SWAP = plugin("@hookimpl\ndef spider_actions(): yield Action('shift-one', [(0, 1, 1)])", "shift")


def test_an_action_is_listed_logged_undone_redone_and_saved_as_its_text():
    game = spidercore.new_game("spider", deal=1, rules=[SWAP])
    assert texts(game.legal_moves())[-2:] == ["shift-one", "deal"]
    game.replay("shift-one undo redo")
    loaded = spidercore.loads(spidercore.dumps(game), rules=[SWAP])
    assert (loaded.position, texts(loaded.history)) == (game.position, ["shift-one"])
    assert loaded.tally == spidercore.Tally(actions=2, undos=1)


def test_an_action_that_is_not_on_offer_is_refused():
    with pytest.raises(IllegalMove, match="take-1 is not a move that these rules offer"):
        table("8S").play("take-1")


def test_the_actions_of_all_plugins_are_joined_and_the_higher_of_two_alike_holds():
    rules = rules_with(
        "spider_actions(): return [Action('do-this', title='low'), Action('do-that')]",
        "spider_actions(): yield Action('do-this', title='high')",
    )
    offered = rules.actions(Position.parse("Stock:\n: 8H"))
    assert {name: action.title for name, action in offered.items()} == {"do-this": "high", "do-that": ""}


def test_a_veto_written_for_moves_and_deals_never_meets_an_action():
    game = table("8S", "7H", rules=[SWAP, plugin("@hookimpl\ndef spider_veto(): return 'No.'")])
    assert texts(game.legal_moves()) == ["shift-one"]


def test_a_hook_can_ask_for_the_moves_other_than_its_own():
    rules = rules_with(
        "spider_actions(position, rules): "
        "return [] if rules.legal_moves(position, deals=False, actions=False) else [Action('give-up')]"
    )
    stuck, free = (Position.parse(f"Stock: 2S\n: 8H\n: {card}") for card in ("KS", "7S"))
    assert (texts(rules.legal_moves(stuck)), texts(rules.legal_moves(free))) == (
        ["give-up", "deal"],
        ["2-1x1", "deal"],
    )
