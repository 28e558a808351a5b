from itertools import combinations

import pytest

import spidercore
from helpers import VARIANTS, table, texts
from spidercore import IllegalMove, SpiderError, testing

RULES = [
    "relaxed",
    "open",
    "kings-only",
    "wrap",
    "same-colour",
    "columns=8",
    "undos=1",
    "moves",
    "timed",
    "suits=1",
    "suits=3",
]
REFUSED = {
    ("fechters-game", "suits=1"): "as many red cards as black",
    ("fechters-game", "suits=3"): "as many red cards as black",
    ("jolly-roger", "suits=3"): "sets of four",
    ("jolly-roger", "wrap"): "cannot wrap",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_conforms_alone_and_with_each_house_rule_or_says_why_not(variant):
    assert testing.check(variant) > 0
    for rule in RULES:
        if reason := REFUSED.get((variant, rule)):
            with pytest.raises(SpiderError, match=reason):
                spidercore.new_game(variant, rules=[rule])
        else:
            assert testing.check(variant, [rule], deals=[1, 2], steps=40) > 0


def test_house_rules_combine_in_either_order():
    for pair in set(combinations(RULES[:-1], 2)) - {("moves", "timed")}:
        one, other = (spidercore.new_game("spider", deal=3, rules=rules) for rules in (pair, pair[::-1]))
        assert (one.position, one.legal_moves(), one.score) == (
            other.position,
            other.legal_moves(),
            other.score,
        )
        assert testing.check(one, steps=15) > 0


@pytest.mark.parametrize(
    ("variant", "rules", "reason"),
    [
        ("spider", ["timed", "moves"], "one way to score"),
        ("autumn-leaves", ["columns=3"], "a column of its own"),
        ("will-o-the-wisp", ["columns=30"], "too few cards"),
    ],
)
def test_a_combination_that_cannot_work_is_refused_at_the_start(variant, rules, reason):
    with pytest.raises(SpiderError, match=reason):
        spidercore.new_game(variant, rules=rules)


@pytest.mark.parametrize(
    ("variant", "rule", "columns", "moves"),
    [
        ("spider", "kings-only", ["5S", "KD QD", ""], ["2-3x2"]),
        ("spider", "wrap", ["KS", "AH"], ["1-2x1"]),
        ("wasp", "wrap", ["KS", "AH", "AS"], ["1-3x1"]),
        ("spider", "same-colour", ["8S 7C", "9D", "8H 7S"], ["1-2x2"]),
    ],
)
def test_a_house_rule_changes_the_moves(variant, rule, columns, moves):
    assert texts(table(*columns, variant=variant, rules=[rule]).legal_moves()) == moves


def test_relaxed_deals_to_an_empty_column():
    game = table("5S", "", stock="2S 3S", rules=["relaxed"])
    game.play("deal")
    assert str(game.position) == "Stock:\n: 5S 2S\n: 3S\n"


def test_open_shows_the_same_cards_face_up():
    shown, usual = (
        str(spidercore.new_game("spider", deal=1, rules=rules).position) for rules in (["open"], [])
    )
    assert shown == usual.replace("<", "").replace(">", "")


def test_columns_spreads_the_opening_evenly():
    columns = spidercore.new_game("spider", deal=1, rules=["columns=8"]).position.columns
    assert [(len(column), sum(card.face_up for card in column)) for column in columns] == 6 * [(7, 1)] + 2 * [
        (6, 1)
    ]


@pytest.mark.parametrize(("allowed", "reason"), [(0, "without undo"), (2, "no undo left")])
def test_undos_run_out(allowed, reason):
    game = spidercore.new_game("spider", rules=[f"undos={allowed}"])
    game.replay(["deal"] * 3 + ["undo"] * allowed)
    with pytest.raises(IllegalMove, match=reason):
        game.undo()


def test_the_moves_score_is_the_count_and_lower_is_better():
    game = table("8S", "7S", rules=["moves"])
    game.replay(["2-1x1", "undo", "redo"])
    assert (game.score, game.rules.low_score_wins) == (2, True)
