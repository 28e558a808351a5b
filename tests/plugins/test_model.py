"""The model of a game: what it is told, what it leaves out, and what `spider check` says of it."""

import pytest

import spidercore
from helpers import DEALT, along_a_win, plugin, spider, spread
from spidercore import Message, hookimpl, testing
from spidercore.host.registry import installed
from spidercore_classic import Lift, StrictDeal
from spidercore_solver.engines.choice import describe, fast_engine, find_fault
from spidercore_solver.model.reading import model_of


def unknown(variant, *rules):
    return model_of(installed().rules(variant, rules)).unknown


@pytest.mark.slow
@pytest.mark.parametrize("variant", DEALT)
def test_a_fast_engine_plays_each_game_as_its_rules_do_all_along_a_win(variant):
    won = along_a_win(variant, 1)
    positions = [won.start]
    for move in won.history:
        positions.append(won.rules.play(positions[-1], move))
    # A trapdoor drops whatever it holds, which no setting can say.
    assert (fast_engine(won.rules, won.start).why_no_proof() is None) == (variant != "trapdoor-spider")
    assert not any(find_fault(won.rules, position) for position in (*spread(positions, 8), won.position))


@pytest.mark.parametrize(
    "source",
    [
        "def spider_is_won(position):\n    return len(position.stock) == 3 or None",
        "def spider_actions(position):\n    return []",
        "def spider_accepts(target, move):\n    return None",
        "def spider_veto(position):\n    return None",
        "def spider_can_deal(memory):\n    return None",
        "def spider_completed(cards):\n    return None",
        "def spider_follow_up():\n    return None",
        "def spider_turns_up():\n    return None",
        "def spider_outcome():\n    return None",
    ],
)
def test_a_hook_that_cannot_be_read_is_named(source):
    [sentence] = unknown("spider-1suit", plugin(f"@hookimpl\n{source}"))
    assert sentence.startswith(f"mine: {source.split()[1].partition('(')[0]} ")


@pytest.mark.parametrize(
    "rule", ["sun-score", "final-deals", "undos=3", "cells=2", "kings-only", "relaxed", "wrap"]
)
def test_a_rule_that_only_scores_or_takes_only_cards_keeps_the_model_exact(rule):
    assert unknown("spider-2suit", rule) == ()


def test_a_wrapper_cannot_be_read():
    wrapper = plugin("@hookimpl(wrapper=True)\ndef spider_can_deal():\n    return (yield)")
    assert unknown("spider-1suit", wrapper) == ("mine: spider_can_deal is a wrapper.",)


def test_a_hook_that_a_higher_plugin_always_answers_first_does_not_matter():
    assert (
        unknown(
            "spider-1suit", plugin("@hookimpl\ndef spider_can_deal(position):\n    return True"), "relaxed"
        )
        == ()
    )


def test_a_subclass_that_changes_a_hook_does_not_keep_its_parents_settings():
    class Renamed(StrictDeal):
        @hookimpl
        def spider_describe(self):
            return {"deal-when": Message("Only with every column full.")}

    class Changed(StrictDeal):
        @hookimpl
        def spider_can_deal(self, position):
            return True

    assert not unknown("spider-1suit", Renamed()) and unknown("spider-1suit", Changed())


@pytest.mark.parametrize(
    "settings", ["{'pases': 3}", "{'passes': 0}", "{'refill': 7}", "{'covered_by': {99: [0]}}"]
)
def test_a_setting_that_is_not_understood_is_said_and_supports_no_proof(settings):
    [sentence] = unknown("spider-1suit", plugin(f"@hookimpl\ndef spider_model():\n    return {settings}"))
    assert sentence.startswith("mine: this solver does not understand")


def test_two_limits_on_lifting_are_more_than_the_model_holds():
    assert unknown("freecell", Lift("series", "alternating", limit="whole column"))


def test_places_are_alike_only_if_every_rule_treats_them_alike():
    middle = plugin("@hookimpl\ndef spider_veto(move):\n    return 'No.' if move.target == 3 else None")
    plain, other = (model_of(installed().rules("yukon", rules)).like[:7] for rules in ([], [middle]))
    assert (plain, other) == ((0,) * 7, (0, 0, 0, 3, 0, 0, 0))


FALSE_SETTING = """
@hookimpl
def spider_can_deal(position):
    return True

@hookimpl
def spider_model():
    return {"deal_needs_full_columns": True}
"""


def test_the_conformance_suite_catches_a_setting_that_is_not_true():
    game = testing.small_game("spider-1suit", "Stock: 2S\n: 5S\n: 6S", [plugin(FALSE_SETTING)])
    with pytest.raises(
        testing.ConformanceError, match=r"the rules allow deal, but the settings do not.*mine"
    ):
        testing.check(game, seconds=0)


def test_spider_check_says_which_engine_serves_and_why(tmp_path):
    (idle := tmp_path / "idle.py").write_text(
        "import spidercore\n@spidercore.hookimpl\ndef spider_veto(position): pass"
    )
    quick = "--deal", 1, "--steps", 2, "--seconds", 0
    assert "The fast patience engine searches this game." in spider("check", "golf", *quick).stdout
    said = spider("check", "golf", *quick, "--plugin", idle).stdout
    assert "Only the slow generic engine can prove" in said and "idle: spider_veto takes position" in said


def test_a_game_that_no_fast_engine_can_play_is_told_why():
    measured = plugin("@hookimpl\ndef spider_progress(position):\n    return 0")
    first, patience, fast = describe(spidercore.new_game("spider", 1, rules=[measured]).rules)
    assert "generic engine" in first and "making runs" in patience and "spider_progress" in fast
