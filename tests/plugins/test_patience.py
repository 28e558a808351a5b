"""The games that are not of Spider's family, against their rule books and against other programs."""

import json

import pytest

import spidercore
from helpers import along_a_win, reference, texts
from spidercore import IllegalMove, Pile, Position, SpiderError, testing
from spidercore.host.registry import installed

WASTE = Pile("waste")


def refusal(variant, text, move, rules=()):
    """The position need not hold the whole pack."""
    stack = installed().rules(variant, rules)
    position = Position.parse(text)
    columns = [*position.columns, *[()] * (stack.layout.columns - len(position.columns))]
    piles = {pile: position.piles.get(pile, ()) for pile in stack.layout.piles}
    return stack.refusal(Position(columns, position.stock, piles=piles), move)


def test_the_openings_are_those_of_pysolfc():
    for variant, deals in json.loads(reference("classic-openings.json").read_text()).items():
        for deal, opening in deals.items():
            start = spidercore.new_game(variant, deal).start
            assert [" ".join(texts(cards)) for cards in start.columns] == opening["columns"]
            assert (texts(start.stock), texts(start.piles.get(WASTE, ()))) == (
                opening["stock"].split(),
                opening["waste"].split(),
            )


@pytest.mark.parametrize(("variant", "turned"), [("klondike", 1), ("klondike-3", 3)])
def test_the_stock_comes_round_again_in_the_same_order(variant, turned):
    game = spidercore.new_game(variant, 1)
    game.play("deal")
    assert game.position.piles[WASTE] == game.start.stock[:turned]
    game.replay(["deal"] * (24 // turned - 1) + ["turn-over"])
    assert str(game.position) == str(game.start) and game.tally.moves == 0


def test_klondike_scores_as_its_players_expect_and_a_card_may_come_back():
    game = spidercore.new_game("klondike", 1)
    game.play("7-f2x1")
    assert game.score == 10 + 5
    game.replay(["deal"] * 24 + ["turn-over"])
    assert game.score == 0
    assert refusal("klondike", "Stock:\nFoundation 1: AC 2C\n: 3H", "f1-1x1") is None
    assert "Nothing comes back" in refusal("freecell", "Stock:\nFoundation 1: AC 2C\n: 3H", "f1-1x1")


def test_a_series_in_freecell_needs_room_and_its_own_target_is_no_room():
    cells = "Stock:\nCell 1: KS\nCell 2: KH\nCell 3: KD\n: 9S 8H 7S 6H\n: TH\n: QS\n: QH\n: QD\n: QC\n: JS\n"
    assert refusal("freecell", cells, "1-2x4") is None
    assert "is 2" in refusal("freecell", cells, "1-8x3")
    assert "is 2" in refusal("freecell", cells + ": JH\n", "1-2x4")


def test_in_golf_a_queen_goes_on_a_king_but_an_ace_does_not():
    table = "Stock:\nWaste: KS\n: QH\n: AH\n: JS"
    assert refusal("golf", table, "1-wx1") is None
    assert (
        refusal("golf", table, "2-wx1")
        and refusal("golf", table, "3-1x1")
        and refusal("golf", table, "w-4x1")
    )
    won = along_a_win("golf", 1)
    assert won.status == "won" and won.score == -len(won.position.stock)


def test_in_pyramid_only_uncovered_cards_pair_and_the_stock_comes_round_twice():
    game = spidercore.new_game("pyramid", 1)
    assert "covers it" in game.rules.refusal(game.position, "15-f1x1")
    game.play("23-28x1")
    assert (game.position.at(22), game.position.at(27), game.score) == ((), (), 26)
    assert spidercore.new_game("pyramid", position=str(game.position)).position == game.position
    game.replay((["deal"] * 24 + ["turn-over"]) * 2 + ["deal"] * 24)
    with pytest.raises(IllegalMove, match="cannot be turned over again"):
        game.play("turn-over")


def test_safe_cards_go_up_as_part_of_the_move_and_one_that_is_still_needed_stays():
    game = spidercore.new_game("klondike", 1, rules=["autoplay"])
    game.play("deal")
    assert sorted(str(card) for cards in game.position.piles.values() for card in cards) == ["4H", "AH", "AS"]
    game.undo()
    assert game.position == game.start
    rules = installed().rules("freecell", ["autoplay"])
    piles = dict.fromkeys(rules.layout.piles, ()) | {Pile("foundation", 1): spidercore.packs(1)[:2]}
    start = Position([[spidercore.Card.parse(each)] for each in ["3C", "9H", "TS"]] + [()] * 5, piles=piles)
    assert texts(rules.play(start, "2-3x1").at(0)) == ["3C"]


@pytest.mark.parametrize(
    ("variant", "rule", "reason"),
    [
        ("klondike", "manual-runs", "No run leaves"),
        ("klondike", "runs=2", "No run leaves"),
        ("klondike", "suits=1", "no card could ever be built"),
        ("golf", "kings-only", "No card is built"),
        ("golf", "autoplay", "no foundations"),
        ("pyramid", "autoplay", "no foundations"),
        ("pyramid", "columns=8", "shape of its own"),
        ("spider", "autoplay", "no foundations"),
    ],
)
def test_a_house_rule_that_makes_no_sense_is_refused_with_the_reason(variant, rule, reason):
    with pytest.raises(SpiderError, match=reason):
        spidercore.new_game(variant, rules=[rule])


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["klondike", "freecell", "golf", "pyramid", "canfield"])
def test_every_other_house_rule_conforms(variant):
    conformed = 0
    for name, rule in installed().house_rules.items():
        try:
            rules = installed().rules(variant, [f"{name}={rule.choices[-1]}" if rule.choices else name])
        except SpiderError:
            continue
        conformed += bool(testing.check(rules, deals=[2], steps=6, seconds=0))
    assert conformed >= 8
