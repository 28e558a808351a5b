"""A rule can make the opening, keep a card face down, hide a side pile, and turn a card where it lies."""

import json

import pytest

import harder_games
import spidercore
from helpers import plugin, texts
from spidercore import Layout, Pile, PluginError, Position, Registry, SpiderError, packs, testing
from spidercore.events import Turned
from spidercore.testing import small_game
from spidercore_classic import Cells

HARDER = Registry([harder_games])


def with_an_opening(body, variant="spiderette"):
    source = "import attrs\n@hookimpl\ndef spider_opening(cards, rules):\n"
    source += f"    dealt = rules.layout.dealt(cards)\n    return {body}"
    return spidercore.new_game(variant, 1, rules=[plugin(source)])


@pytest.mark.parametrize("variant", ["spider", "klondike", "canfield", "trapdoor-spider"])
def test_dealing_the_cards_that_the_hook_is_given_makes_the_usual_opening(variant):
    assert with_an_opening("dealt", variant).start == spidercore.new_game(variant, 1).start


def test_the_opening_is_the_start_of_the_game_and_no_move():
    game = spidercore.new_game("bakers-dozen", 1, registry=HARDER)
    assert all(
        column[0].rank == 13 or all(card.rank < 13 for card in column) for column in game.start.columns
    )
    assert (game.log, game.can_undo, game.restarted().start) == ([], False, game.start)
    assert spidercore.loads(spidercore.dumps(game), registry=HARDER).start == game.start


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("attrs.evolve(dealt, stock=dealt.stock[1:])", "it loses [0-9A-Z]{2}: keep every card"),
        ("attrs.evolve(dealt, stock=[*dealt.stock, Card(1, 'S')])", "it adds AS"),
        ("attrs.evolve(dealt, columns=[*dealt.columns, []])", "8 columns, but the layout has 7"),
        ("attrs.evolve(dealt, piles={Pile('cell'): []})", "the side pile c1"),
        ("attrs.evolve(dealt, memory={'mine': 1})", "an opening has no memory"),
        ("cards", "return a spidercore.Position"),
    ],
)
def test_a_faulty_opening_names_its_plugin_and_the_fault(body, fault):
    with pytest.raises(PluginError, match=f"Plugin 'mine', hook spider_opening: .*{fault}"):
        with_an_opening(body)


def test_cards_that_the_opening_takes_out_are_in_the_text_and_come_back_from_it():
    game = spidercore.new_game("gaps", 1, registry=HARDER)
    assert "Gone: A" in str(game.position) and game.position.columns.count(()) == 4
    assert spidercore.new_game("gaps", position=str(game.position), registry=HARDER).position == game.position


def test_a_card_that_stays_down_cannot_be_used_and_is_asked_about_after_each_move():
    rule = plugin("@hookimpl\ndef spider_turns_up(position): return not position.columns[2]")
    game = small_game("spider", ": <9S>\n: 8H\n: 7H", [rule])
    for move in ("1-4x1", "2-1x1"):
        assert "face" in (reason := game.rules.refusal(game.position, move).lower()) and "9" not in reason
    assert not [move for move in game.legal_moves() if 0 in (move.source, move.target)]
    heard = []
    game.listen(heard.append), game.play("3-2x1")
    assert heard[-1] == Turned(spidercore.Card(9, "S"), 0) and "2-1x2" in texts(game.legal_moves())


def test_a_hidden_reserve_is_masked_kept_in_text_and_turns_up_card_by_card():
    game = small_game("canfield", "Reserve 1: <2D> <9H> 7C\nFoundation 1: JD\n: 8H\n: 2S\n: 3S\n: 4S")
    assert "Reserve 1: <??> <??> 7C" in str(game.position.masked())
    assert Position.parse(str(game.position)) == game.position
    game.play("r1-1x1")
    assert "Reserve 1: <2D> 9H" in str(game.position)


def test_a_card_can_be_turned_where_it_lies():
    game = spidercore.new_game("paid-peek", 1, registry=HARDER)
    game.play("peek-1-2")
    assert [card.face_up for card in game.position.columns[0]] == [False, True, False, False, False, True]
    assert game.score == 490 and game.position.masked().columns[0][1].known


@pytest.mark.parametrize(
    ("transfer", "fault"),
    [
        ("(TURN, (0, 0), 2)", "to turn a card over"),
        ("(TURN, STOCK, 1)", "to turn a card over"),
        ("(TURN, (0, 9), 1)", "none at the index 9"),
        ("(TURN, 0, 1)", "it would turn up again at once"),
    ],
)
def test_a_turn_that_cannot_be_made_is_an_error(transfer, fault):
    rule = plugin(f"@hookimpl\ndef spider_actions(): return [Action('turn-it', [{transfer}])]")
    with pytest.raises(PluginError, match=fault):
        spidercore.new_game("spider", 1, rules=[rule]).play("turn-it")


@pytest.mark.slow
@pytest.mark.parametrize("variant", harder_games.spider_variants(), ids=lambda variant: variant.name)
def test_a_game_that_needs_these_conforms(variant):
    assert testing.check(HARDER.rules(variant.name), deals=[1], steps=8, seconds=0) > 0


def test_a_face_down_card_that_would_turn_up_at_once_is_not_passed_over_in_silence():
    with pytest.warns(UserWarning, match="column 2 is dealt face down, but it will turn up at once"):
        spidercore.new_game(rules=[Layout(packs(1), ["Ud"])])


def test_overriding_dealt_is_an_error_that_names_the_hook_to_use():
    class Mine(Layout):
        def dealt(self, pack):
            return super().dealt(pack)

    with pytest.raises(PluginError, match=r"overrides dealt.*spider_opening"):
        spidercore.new_game(rules=[Mine(packs(1), ["UU"])])


def test_a_row_can_deal_to_the_pile_of_a_block():
    game = spidercore.new_game(rules=[Layout(packs(1), ["UU", "c2"]), Cells(2)])
    assert len(game.position.at(Pile("cell", 2))) == 1


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"fans": {0: "up"}}, "a fan is one of down, right, left, none"),
        ({"fans": {2: "left"}}, "its fans name 2"),
        ({"labels": {Pile("cell"): "Pocket"}}, "its labels name"),
    ],
)
def test_a_fan_or_a_label_with_a_mistake_is_an_error(options, fault):
    with pytest.raises(PluginError, match=fault):
        spidercore.new_game(rules=[Layout(packs(1), ["UU"], **options)])


def test_microsofts_numbers_are_other_cards_from_32000_and_survive_a_save():
    plain, microsofts = (spidercore.new_game("freecell", each) for each in (146692, " MS146692"))
    assert (plain.deal, microsofts.deal) == (146692, "ms146692") and plain.start != microsofts.start
    assert spidercore.loads(spidercore.dumps(microsofts)).start == microsofts.restarted().start
    assert spidercore.new_game("freecell", "ms11982").deal == 11982
    for wrong in ("ms0", "ms2147483648", "ms", "ms-1"):
        with pytest.raises(SpiderError, match="deal"):
            spidercore.new_game("freecell", wrong)


def test_a_small_game_needs_only_the_cards_that_matter():
    game = small_game("freecell", ": 7S\n: 8H")
    assert {"1-2x1", "1-c4x1", "1-8x1"} <= set(texts(game.legal_moves()))
    game = small_game("klondike", "Foundation 2: QS\nWaste: KS")
    game.play("w-f2x1")
    assert game.status == "won"
    with pytest.raises(SpiderError, match="7S 2 times"):
        small_game("freecell", ": 7S 7S")


def test_an_edited_score_is_noticed_in_a_save_of_this_release():
    game = spidercore.new_game("klondike", 3)
    game.play("deal")
    save = json.loads(spidercore.dumps(game))
    save["checksums"]["score"] = "0"
    with pytest.raises(SpiderError, match="another score"):
        spidercore.loads(json.dumps(save))
