import inspect
import re
from itertools import combinations

import pytest

import spidercore
from helpers import UNLIKE, VARIANTS, along_a_win, ending, series, table, texts, wander
from spidercore import IllegalMove, Pile, SpiderError, testing
from spidercore.host.registry import installed

RULES = [
    "relaxed",
    "open",
    "kings-only",
    "any-card",
    "wrap",
    "same-colour",
    "columns=8",
    "undos=1",
    "moves",
    "timed",
    "cells=2",
    "manual-runs",
    "final-deals",
    "deals-count",
    "move-limit=12",
    "sun-score",
    "runs=2",
    "target=700",
    "time-limit=60",
    "suits=1",
    "suits=3",
]
NEW_IDEAS = RULES[10:16]
REFUSED = {
    ("fechters-game", "suits=1"): "as many red cards as black|no card could ever be built",
    ("fechters-game", "suits=3"): "as many red cards as black|no card could ever be built",
    ("jolly-roger", "suits=3"): "sets of four",
    ("jolly-roger", "wrap"): "cannot wrap",
    ("daddy-longlegs", "wrap"): "cannot wrap",
    ("daddy-longlegs", "columns=8"): "too few cards",
    ("long-tail", "columns=8"): "too few cards",
    ("rachel", "columns=8"): "too few cards",
    **{
        (name, "runs=2"): "No run leaves"
        for name in ("autumn-leaves", "chelicera", "cicely", "daddy-longlegs", "scorpion-towers", "spidike")
    },
    ("autumn-leaves", "manual-runs"): "No run leaves",
    ("cicely", "cells=2"): "needs at least 8",
    ("scorpion-towers", "cells=2"): "needs at least 3",
    ("trapdoor-spider", "columns=8"): "needs a column beneath it",
}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_conforms(variant):
    assert testing.check(variant, deals=[1], steps=15, seconds=0) > 0


@pytest.mark.slow
@pytest.mark.parametrize("variant", UNLIKE)
def test_each_kind_of_game_conforms_with_each_house_rule_or_says_why_not(variant):
    """Every rule is started in every kind of game, and is put through the whole check in every third kind."""
    checked = RULES[UNLIKE.index(variant) % 3 :: 3]
    for rule in RULES:
        if reason := REFUSED.get((variant, rule)):
            with pytest.raises(SpiderError, match=reason):
                spidercore.new_game(variant, rules=[rule])
        elif rule in checked:
            assert testing.check(variant, [rule], deals=[2], steps=4, seconds=0) > 0
        else:
            assert spidercore.new_game(variant, deal=2, rules=[rule]).legal_moves()


@pytest.mark.slow
def test_house_rules_combine_in_either_order():
    pairs = sorted(
        set(combinations(RULES[:-1], 2)) - {("moves", each) for each in ("timed", "sun-score", "target=700")}
    )
    for pair in pairs:
        one, other = (spidercore.new_game("spider", deal=3, rules=rules) for rules in (pair, pair[::-1]))
        assert (one.position, one.legal_moves(), one.score) == (
            other.position,
            other.legal_moves(),
            other.score,
        )
    for pair in pairs:
        assert testing.check("spider", pair, deals=[3], steps=3, seconds=0) > 0


@pytest.mark.parametrize(
    ("variant", "rules", "reason"),
    [
        ("spider", ["timed", "moves"], "one way to score"),
        ("spider", ["sun-score", "moves"], "one way to score"),
        ("spider", ["moves", "sun-score"], "one way to score"),
        ("spider", ["moves", "target=700"], "a lower score is better"),
        ("spider", ["target=400"], "starts at 500"),
        ("spider", ["runs=9"], "fewer than 9 runs"),
        ("trillium", ["runs=1"], "No run leaves"),
        ("spider", ["cells=53"], "from 0 to 52"),
        ("spider", ["move-limit=0"], "from 1 to"),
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


def test_a_cell_holds_any_one_card_and_gives_it_back_by_the_usual_rules():
    game = table("8S 7S", "8H", "KD", rules=["cells=2"])
    game.play("1-c2x1")
    assert str(game.position) == "Stock:\nCell 1:\nCell 2: 7S\n: 8S\n: 8H\n: KD\n"
    assert texts(game.legal_moves()) == ["1-c1x1", "2-c1x1", "3-c1x1", "c2-1x1", "c2-2x1", "c2-c1x1"]
    assert game.rules.refusal(game.position, "3-c2x1") == "A cell holds only one card."


@pytest.mark.parametrize("order", [1, -1])
def test_kings_only_and_columns_leave_the_cells_alone(order):
    game = table("5S", "", rules=["cells=1", "kings-only"][::order])
    game.play("1-c1x1")
    assert game.legal_moves() == []
    position = spidercore.new_game("spider", deal=1, rules=["cells=3", "columns=8"][::order]).position
    assert (len(position.columns), texts(position.piles)) == (8, ["c1", "c2", "c3"])


def test_a_card_in_a_cell_is_not_cleared_and_can_fill_a_column_for_the_deal():
    game = table(series("S", 13, 2), "AS", "5H", rules=["cells=1"])
    game.replay("3-c1x1 2-1x1")
    assert (game.status, game.position.at(Pile("cell"))) == ("playing", (spidercore.Card(5, "H"),))
    game = table("5H", "9S", stock="2S 3S", rules=["cells=1"])
    game.play("1-c1x1")
    assert game.rules.dead_end(game.position) is None


def test_a_run_stays_until_it_is_taken_and_taking_it_is_free():
    game = table(f"<4D> {series('S', 13, 2)}", "AS", rules=["manual-runs"])
    with pytest.raises(IllegalMove, match="Column 1 does not end in a finished run"):
        game.play("take-1")
    game.play("2-1x1")
    assert (game.tally.runs, game.score, texts(game.legal_moves())[-2:]) == (0, 499, ["1-2x13", "take-1"])
    game.play("take-1")
    assert (game.tally.runs, game.tally.moves, game.score, str(game.position)) == (
        1,
        1,
        599,
        "Stock:\n: 4D\n:\n",
    )


def test_moves_since_a_final_deal_can_be_undone_but_not_the_deal():
    game = table("8S", "7H", stock="9D 8D", rules=["final-deals"])
    game.replay("2-1x1 undo deal 2-1x1 undo")
    assert not game.can_undo
    with pytest.raises(IllegalMove, match="A deal is final"):
        game.undo()


@pytest.mark.parametrize(("rules", "score"), [([], 496), (["moves"], 3)])
def test_a_deal_that_counts_costs_what_a_move_does(rules, score):
    game = table("8S", "7H", stock="9D 8D", rules=["deals-count", *rules])
    game.replay("deal undo redo 2-1x1")
    assert game.score == score


def test_the_move_limit_counts_the_line_being_played():
    game = table("8S", "8D 7H", stock="9D 8C 2S 3S", rules=["move-limit=2"])
    game.replay("2-1x1 undo redo deal 2-1x1")
    assert game.status == "stuck"
    with pytest.raises(IllegalMove, match="limit of 2 moves"):
        game.play("deal")
    game.undo()
    assert "deal" in texts(game.legal_moves())


def test_at_the_move_limit_a_run_can_be_taken_but_no_other_action_moves_a_card():
    class Shift:
        @spidercore.hookimpl
        def spider_actions(self, position):
            return [spidercore.Action("shift-one", [(0, 1, 1)])] if position.columns[0] else []

    game = table(series("S", 13, 2), "AS", rules=["move-limit=1", "manual-runs", Shift()])
    game.play("2-1x1")
    assert texts(game.legal_moves()) == ["take-1"]


def test_the_sun_score_adds_up_what_has_been_achieved():
    game = spidercore.new_game("spider", deal=1, rules=["sun-score"])
    assert game.score == 0
    game.play("2-3x1")  # A Jack on the Queen of another suit, and a card turns.
    assert game.score == 10
    # Forty-three cards turned, nine columns open, ten cards on the next of their suit, and seven runs.
    position = ending(f"<KS> {series('S', 12, 2)}", "AS")
    assert spidercore.new_game("spider", position=position, rules=["sun-score"]).score == 430 + 135 + 20 + 350


def test_the_sun_score_of_a_win_at_spider_is_990():
    game = spidercore.new_game("spider", deal=1, rules=["sun-score"])
    game.replay(along_a_win("spider", 1).history)
    assert (game.status, game.score) == ("won", 990)


@pytest.mark.parametrize("rules", [*([rule] for rule in NEW_IDEAS), NEW_IDEAS], ids=" ".join)
def test_a_rule_plays_undoes_saves_and_reloads(rules):
    game = wander(spidercore.new_game("spider-2suit", deal=4, rules=rules), 200)
    loaded = spidercore.loads(spidercore.dumps(game))
    assert game.tally.undos > 0
    for part in ("position", "tally", "score", "can_undo", "status"):
        assert getattr(loaded, part) == getattr(game, part)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rule", [*NEW_IDEAS[:4], "move-limit=150", "sun-score"])
def test_a_rule_conforms_to_a_win_and_its_hints_are_legal(rule, path):
    assert testing.check("spider-1suit", [rule], deals=[1], steps=20, seconds=200) == 20
    game = spidercore.new_game("spider-1suit", deal=1, rules=[rule])
    while game.tally.runs < 1 and (moves := installed().solver().hint(game.rules, game.position).moves):
        game.replay(moves)
    assert game.tally.runs > 0


def test_no_house_rule_takes_more_than_25_lines_besides_what_it_tells_the_player():
    for rule in installed().house_rules.values():
        plugin = rule.plugin(rule.choices[0]) if rule.choices else rule.plugin
        parts = inspect.getsource(type(plugin)).split("\n\n")
        deciding = "\n\n".join(
            part for part in parts if not re.search("spider_(describe|counters|dead_end|conflict)", part)
        )
        assert rule.name in ("columns", "cells") or len(deciding.splitlines()) <= 25, rule.name
