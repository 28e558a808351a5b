"""Blocks with parameters, the games that are written with them, and the house rules that change them."""

import json

import pytest

import spidercore
from helpers import ROOT, reference, texts
from spidercore import Card, Layout, Registry, SpiderError, packs, testing
from spidercore.host.registry import installed
from spidercore.testing import small_game
from spidercore_classic import (
    Build,
    BuildDown,
    Cells,
    Change,
    Covering,
    DealToWaste,
    Foundations,
    Lift,
    Pairs,
    Reserve,
    Spaces,
    StartWith,
)

MORE = Registry([ROOT / "examples" / "more_patience.py"])
EXAMPLES = [name for name in MORE.variants if name not in installed().variants]


def legal(game):
    return texts(game.legal_moves())


@pytest.mark.parametrize(
    ("block", "goes_on"),
    [
        (Build(), "2S 2H 2D 2C"),
        (Build("down", "colour"), "2S 2C"),
        (Build("up", "same"), ""),
        (Build("up", "same", wrap=True), "KS"),
        (Build("either", "alternating", wrap=True), "2H KH 2D KD"),
        (Build("none"), ""),
    ],
)
def test_what_the_ace_of_spades_goes_on(block, goes_on):
    rules = installed().rules("spider", [block])
    assert {str(onto) for onto in packs(1) if rules.can_stack(Card(1, "S"), onto)} == set(goes_on.split())


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: Build("sideways"), "Build.direction=. is one of 'down', 'up'"),
        (lambda: Build(wrap="yes"), "wrap"),
        (lambda: Lift("one", "same"), "takes no suits"),
        (lambda: Lift("one", limit="free cells"), "takes no limit"),
        (lambda: DealToWaste(draw=0), "a whole number from 1"),
        (lambda: DealToWaste(draw=3, open_stock=True), "draw must be 1"),
        (lambda: Foundations(base=5, kings=True), "leave base and step out"),
        (lambda: Foundations(step=0), "cannot be 0"),
        (lambda: Cells(-1), "a whole number from 0"),
        (lambda: Change(DealToWaste, drew=3), "no parameter 'drew': it has draw, passes"),
        (lambda: StartWith({"f1": "1X"}), "not a card"),
        (lambda: installed().rules("spider", [Change(Reserve, count=3)]), "no block Reserve beneath"),
        (lambda: installed().rules("spider", [Foundations(base=5)]), "wrap=True"),
        (
            lambda: installed().rules("spider", [Foundations(step=[1, 2], wrap=True)]),
            "There are 8 foundations",
        ),
        (lambda: installed().rules("spider", [Covering()]), "spots that overlap"),
        (
            lambda: spidercore.new_game("golf", rules=[StartWith({"w": "AS AS"})]),
            "more of AS than the pack has",
        ),
    ],
)
def test_a_parameter_that_cannot_work_is_refused_with_the_cure(make, fault):
    with pytest.raises(SpiderError, match=fault):
        make()


def test_a_shorthand_can_be_changed_like_the_block_that_it_stands_for():
    rules = installed().rules("spider", [BuildDown(), Change(Build, suits="same")])
    assert rules.can_stack(Card(1, "S"), Card(2, "S")) and not rules.can_stack(Card(1, "S"), Card(2, "H"))


def test_a_space_can_be_kept_for_the_waste_until_any_card_frees_it():
    position, rules = "Waste: 4S\n: 9H 5S", [Spaces(only_from="waste")]
    assert [move for move in legal(small_game("klondike", position, rules)) if "-2x" in move] == ["w-2x1"]
    assert "1-2x1" in legal(small_game("klondike", position, [*rules, "any-card"]))


def test_pairs_can_be_of_one_rank():
    game = small_game("golf", ": 7S\n: 7H\n: 6H", [Pairs(None)])
    game.play("1-2x1")
    assert [len(column) for column in game.position.columns[:3]] == [0, 0, 1]


def test_cards_can_start_in_a_column_and_in_a_pile_with_two_blocks():
    rules = [Layout(packs(1), ["UU"]), StartWith({1: "KS KH"}), StartWith({"r1": "<AS> AH"})]
    for deal in range(1, 30):
        lines = str(spidercore.new_game(deal=deal, rules=rules).position).splitlines()
        assert lines[1] == "Reserve 1: <AS> AH" and lines[3].startswith(": KS KH ")


# TriPeaks and Canfield


def test_the_openings_are_pysolfcs_and_microsofts():
    for variant, deals in json.loads(reference("more-openings.json").read_text()).items():
        for deal, text in deals.items():
            assert (
                spidercore.new_game(variant, deal).start == spidercore.new_game(variant, position=text).start
            )


def test_the_first_deals_never_change():
    assert "Waste: 4H\n: <JD>\n: <2D>" in str(spidercore.new_game("tripeaks", 1).start)
    assert str(spidercore.new_game("canfield", 1).start).endswith(": KS\n: 2S\n: 3H\n: KH\n")
    assert "\n: JC 8C 9S TC 2C 5C 5D\n" in str(spidercore.new_game("freecell", "ms146692").start)


def test_a_peak_turns_up_when_both_cards_over_it_have_gone_and_a_streak_scores_more():
    game = small_game("tripeaks", "Stock: 9C\nWaste: QH\n: <8S>\n:\n:\n: KS\n: AS")
    game.play("4-wx1")
    assert not game.position.columns[0][0].face_up
    game.play("5-wx1")
    assert game.position.columns[0][0].face_up and game.score == 1 + 2
    game.replay("deal 1-wx1")
    assert (game.status, game.score) == ("won", 1 + 2 + 1)


def test_canfields_foundations_start_at_the_first_cards_rank_and_turn_the_corner():
    game = small_game("canfield", "Foundation 1: QD KD\n: AD\n: QS\n: 5H")
    assert [move for move in legal(game) if "f" in move] == ["1-f1x1", "2-f2x1", "2-f3x1", "2-f4x1"]


def test_canfield_moves_one_card_or_a_whole_column_and_fills_it_from_the_reserve():
    game = small_game("canfield", "Reserve 1: <9C> 9H\nFoundation 1: 7D\n: AH KS QH\n: 2S\n: AD\n: KC")
    assert [move for move in legal(game) if move[0] == "1"] == ["1-2x3", "1-4x1"]
    game.play("1-2x3")
    assert "Reserve 1: 9C\n" in str(game.position) and texts(game.position.columns[0]) == ["9H"]


# The examples


@pytest.mark.slow
@pytest.mark.parametrize("variant", EXAMPLES)
def test_an_example_conforms_and_has_no_hook_of_its_own(variant):
    rules = MORE.rules(variant)
    assert testing.check(rules, deals=[1], steps=10, seconds=0) > 0
    assert all(type(layer.plugin).__module__.startswith("spidercore") for layer in rules.layers)


def test_each_of_solvitaires_deals_opens_in_its_example_game_and_has_its_shape():
    def shape(position):
        return [len(position.at(place)) for place in position.places()]

    records = [json.loads(line) for line in reference("more-verdicts.jsonl").read_text().splitlines()]
    assert {record["variant"] for record in records} == set(EXAMPLES)
    for record in records:
        game = spidercore.new_game(record["variant"], position=record["start"], registry=MORE)
        assert shape(game.start) == shape(spidercore.Game(game.rules, 1).start)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:The top card")
@pytest.mark.parametrize("name", ["aces_up", "bakers_dozen", "canfield", "gaps", "monte_carlo", "tripeaks"])
def test_a_game_that_was_written_with_hooks_alone_still_runs(name):
    registry = Registry([reference(f"hooks-only/{name}.py")])
    assert testing.check(registry.rules(name.replace("_", "-")), deals=[1], steps=6, seconds=0) > 0


# House rules


@pytest.mark.parametrize("count", [0, 2, 4, 7, 12])
def test_freecell_can_have_any_number_of_cells_on_the_same_deal(count):
    game = spidercore.new_game("freecell", 1, rules=[f"cells={count}"])
    assert sum(pile.kind == "cell" for pile in game.position.piles) == count
    assert game.start.columns == spidercore.new_game("freecell", 1).start.columns


@pytest.mark.parametrize(
    ("variant", "passes", "turns"), [("klondike", 1, 0), ("klondike-3", 3, 2), ("golf", 2, 1)]
)
def test_the_passes_through_the_stock_can_be_set(variant, passes, turns):
    game = spidercore.new_game(variant, 1, rules=[f"passes={passes}"])
    while moves := {"deal", "turn-over"} & set(legal(game)):
        game.play(moves.pop())
    assert game.tally.actions == turns


def test_vegas_pays_for_the_pack_and_wins_for_each_card():
    game = small_game("klondike", ": AS\n: 5H", ["vegas"])
    game.play("1-f2x1")
    assert (game.score, game.rules.counters(game.position, game.tally)[0][2]) == (-47, "-$47")


def test_golf_can_turn_the_corner_and_klondike_can_fill_a_space_with_any_card():
    assert legal(small_game("golf", "Waste: KS\n: AH")) == []
    assert legal(small_game("golf", "Waste: KS\n: AH", ["wrap"])) == ["1-wx1"]
    assert "1-2x1" in legal(small_game("klondike", ": 9S 5H", ["any-card"]))


def test_with_an_open_stock_the_next_card_shows_pairs_and_comes_round_in_order():
    game, closed = spidercore.new_game("pyramid", 1, rules=["open-stock"]), spidercore.new_game("pyramid", 1)
    assert game.start.at(spidercore.Pile("reserve")) + game.start.stock == closed.start.stock
    game.replay(["deal"] * 23 + ["turn-over"])
    assert str(game.position) == str(game.start)
    game = small_game("pyramid", "Stock: 2C\nReserve 1: 6S\nWaste: 7H\n: 9S", ["open-stock"])
    game.play("r1-wx1")
    assert "Stock:\nFoundation 1: 7H 6S\nReserve 1: 2C\nWaste:\n" in str(game.position)


@pytest.mark.parametrize(
    ("variant", "offered", "not_offered"),
    [
        ("spider", "relaxed wrap cells runs kings-only", "passes vegas open-stock any-card autoplay"),
        ("klondike", "passes vegas any-card autoplay open", "relaxed kings-only manual-runs runs open-stock"),
        ("freecell", "cells kings-only autoplay", "passes relaxed open final-deals any-card"),
        ("golf", "wrap passes", "kings-only cells vegas open-stock"),
        ("tripeaks", "passes open", "wrap columns"),
        ("pyramid", "open-stock passes", "wrap columns any-card autoplay"),
    ],
)
def test_a_house_rule_is_offered_only_where_it_changes_something(variant, offered, not_offered):
    rules = [*offered.split(), *not_offered.split()]
    assert [rule for rule in rules if installed().offers(rule, variant)] == offered.split()


@pytest.mark.parametrize(
    ("variant", "rule", "reason"),
    [
        ("spider", "passes=2", "does not deal its stock to a waste"),
        ("spider", "vegas", "no foundations"),
        ("klondike", "open-stock", "No cards leave in pairs"),
        ("klondike", "passes=0", "from 1 to 100, or unlimited"),
        ("tripeaks", "columns=8", "a shape of its own"),
        ("cicely", "cells=2", "needs at least 8"),
    ],
)
def test_a_house_rule_that_makes_no_sense_in_a_game_says_why(variant, rule, reason):
    with pytest.raises(SpiderError, match=reason):
        installed().rules(variant, [rule])


# Klondike's score, and saves from before these changes


def test_klondikes_score_stops_at_zero_and_carries_no_debt():
    game = small_game("klondike", "Waste: 9D\nFoundation 2: AS\n: 2S\n: 5H")
    game.replay("turn-over deal turn-over deal turn-over")
    assert game.score == 0
    game.play("1-f2x1")
    assert game.score == 10


@pytest.mark.parametrize(
    ("name", "rules", "score"), [("klondike-in-debt", "klondike", 15), ("idle-house-rule", "astrocyte", 499)]
)
def test_a_save_of_the_first_release_opens_whole(name, rules, score):
    text = (ROOT / "tests" / "data" / f"save-v1-{name}.json").read_text()
    game = spidercore.loads(text)
    assert (game.rules.name, game.log, game.score) == (rules, json.loads(text)["log"].split(), score)
