"""Plugins from outside, and the errors that teach their authors."""

import pickle
import types

import pluggy
import pytest

import spidercore
from helpers import VARIANTS, ending, plugin, table
from spidercore import Layout, PluginError, Registry, SpiderError, Variant, hookimpl, packs


class Anywhere:
    @hookimpl
    def spider_can_stack(self):
        return True


@pytest.mark.parametrize("rule", [Anywhere(), plugin("@hookimpl\ndef spider_can_stack(onto): return True")])
def test_an_object_or_a_module_is_a_rule_for_one_game_only(rule):
    assert len(spidercore.new_game("spider", deal=1, rules=[rule]).legal_moves()) == 91
    assert len(spidercore.new_game("spider", deal=1).legal_moves()) < 30


def test_the_top_of_the_stack_answers_first_and_none_passes_down():
    never = plugin("@hookimpl\ndef spider_can_stack(card): return False if card.rank == 7 else None")
    assert [str(move) for move in table("7S", "KD", rules=[Anywhere(), never]).legal_moves()] == ["2-1x1"]
    assert len(table("7S", "KD", rules=[never, Anywhere()]).legal_moves()) == 2


@pytest.mark.parametrize(
    ("source", "lesson"),
    [
        ("@hookimpl\ndef spider_can_stak(card): ...", "spider_can_stak.*Did you mean 'spider_can_stack'"),
        (
            "@hookimpl\ndef spider_can_stack(card, on_to): ...",
            "spider_can_stack.*no argument 'on_to'.*Did you mean 'onto'",
        ),
        ("def spider_can_stack(card): ...", "spider_can_stack.*hookimpl above it"),
        ("x = 1", "no rules hook.*hookimpl"),
        ("@hookimpl\ndef spider_can_stack(card): return 'yes'", "spider_can_stack.*'yes'.*True or False"),
        ("@hookimpl\ndef spider_score(): return True", "spider_score.*whole number"),
        ("@hookimpl\ndef spider_veto(): return False", "spider_veto.*a reason"),
        ("@hookimpl\ndef spider_completed(): return 13", "spider_completed.*how many of the 1 cards"),
        ("@hookimpl\ndef spider_deal_targets(): return [10]", "spider_deal_targets.*0 to 9"),
        (
            "@hookimpl\ndef spider_layout(): return Layout(packs(1), 6 * ['U' * 10])",
            "spider_layout.*60 cards from a pack of 52",
        ),
        (
            "@hookimpl\ndef spider_layout(): return Layout(packs(1), 'UU U')",
            "spider_layout.*one letter for each column",
        ),
        ("@hookimpl\ndef spider_can_deal(): return 1 / 0", "spider_can_deal.*ZeroDivisionError.*line 3"),
        ("@hookimpl\ndef spider_can_stack(onto): return onto.rank > 1", "None for an empty column"),
        ("@hookimpl\ndef spider_can_stack(card): return card.color", "Did you mean 'colour'"),
        (
            "@hookimpl\ndef spider_score(position, tally, rules): return rules.score(position, tally)",
            "write a wrapper",
        ),
        ("@hookimpl(wrapper=True)\ndef spider_score():\n  return 1\n  yield", "must reach `answer = yield`"),
        ("@hookimpl(wrapper=True)\ndef spider_score():\n  yield\n  yield", "only once"),
        ("@hookimpl(wrapper=True)\ndef spider_score():\n  return str((yield))", "'500'.*whole number"),
        ("@hookimpl(wrapper=True)\ndef spider_score():\n  yield", "spider_score.*erased the answer.*return"),
        ("@hookimpl\ndef spider_can_stack(card, memory): ...", "no argument 'memory'.*see spider_accepts"),
        ("@hookimpl\ndef spider_score(memory): return memory + 1", "None at first.*memory=0"),
        ("@hookimpl\ndef spider_can_deal(position, rules): rules.legal_moves(position)", "deals=False"),
        (
            "@hookimpl\ndef spider_layout(): return Layout(packs(1), 'UU c1')",
            "'c1', which is not one of its side piles",
        ),
        ("@hookimpl\ndef spider_deal(): return [(STOCK, 10, 1)]", "spider_deal.*10 is not a column's index"),
        ("@hookimpl\ndef spider_deal(): return [(STOCK, Pile('waste'), 1)]", "a side pile of this game"),
        ("@hookimpl\ndef spider_deal(): return [(0, 1, 6), (0, 1, 1)]", "0 holds 0 cards"),
        ("@hookimpl\ndef spider_deal(): return [(0, 1, -1)]", "-1 is not a number of cards"),
        ("@hookimpl\ndef spider_deal(): return [(RUNS, 1, 1)]", "cannot come from RUNS"),
        ("@hookimpl\ndef spider_deal(): return (STOCK, 1, 1)", "a list of transfers"),
        ("@hookimpl\ndef spider_actions(): yield Action('undo')", "cannot name an action"),
        ("@hookimpl\ndef spider_actions(): yield Action('go-on', [(0, 0, 1)])", "back to its own source"),
        ("@hookimpl\ndef spider_actions(): return ['take-1']", "list of spidercore.Action"),
        ("@hookimpl\ndef spider_score():\n  return (yield)", "spider_score.*wrapper=True"),
    ],
)
def test_a_mistake_names_the_plugin_the_hook_and_the_cure(source, lesson):
    with pytest.raises(PluginError, match=f"Plugin 'mine'.*{lesson}"):
        game = spidercore.new_game("spider", deal=1, rules=[plugin(source)])
        game.legal_moves(), game.score


def test_a_class_in_place_of_an_instance_is_explained():
    with pytest.raises(PluginError, match=r"'Anywhere' is a class.*Anywhere\(\)"):
        spidercore.new_game("spider", rules=[Anywhere])


def test_a_hook_that_raises_in_mid_move_leaves_the_game_as_it_was():
    fussy = plugin("@hookimpl\ndef spider_is_won(position): return None if position.stock[45:] else 1 / 0")
    game = spidercore.new_game("spider", deal=1, rules=[fussy])
    with pytest.raises(PluginError, match="spider_is_won"):
        game.play("deal")
    assert (game.position, game.log, game.tally) == (game.start, [], spidercore.Tally())


def test_two_strangers_cannot_share_a_name():
    source = "@hookimpl\ndef spider_variants(): return [Variant('wasp', [])]"
    with pytest.raises(
        PluginError, match=r"'other', hook spider_variants.*'wasp' is already taken by plugin 'mine'"
    ):
        Registry([plugin(source), plugin(source, "other")])


def test_a_strangers_rule_takes_the_place_of_a_built_in_one():
    registry = Registry([plugin("@hookimpl\ndef spider_score(): return 7", "cells")])
    assert spidercore.new_game(rules=["cells"], registry=registry).score == 7
    assert registry.displaced == {"cells": ("house rule cells",)}


def test_built_in_games_keep_our_base_and_a_stranger_may_build_on_the_game_that_it_displaces():
    source = """@hookimpl\ndef spider_variants():
        return [Variant('spider', ['suits=1'], base='spider'), Variant('x', [], base='spider')]"""
    registry = Registry([plugin(source)])
    suits = [
        len({card.suit for card in registry.rules(name).layout.pack}) for name in ("spider", "x", "tarantula")
    ]
    assert suits == [1, 1, 4]
    assert registry.solver().deals(registry.rules("spider-2suit")) != ()


def test_a_strangers_game_does_not_get_the_deals_of_the_one_that_it_displaces():
    registry = Registry(
        [plugin("@hookimpl\ndef spider_variants(): return [Variant('spider', [], base='wasp')]")]
    )
    assert registry.solver().deals(registry.rules("spider")) == ()


def test_a_plugin_that_fails_in_play_names_its_own_file_and_line(tmp_path):
    source = "import json, spidercore\n@spidercore.hookimpl\ndef spider_veto():\n    json.loads('{')\n"
    (tmp_path / "fragile.py").write_text(source)
    game = spidercore.new_game(deal=1, rules=["fragile"], registry=Registry([tmp_path / "fragile.py"]))
    with pytest.raises(PluginError, match=r"JSONDecodeError.* See fragile\.py, line 4\.$"):
        game.play("deal")


def test_a_stack_needs_a_layout():
    registry = Registry([plugin("@hookimpl\ndef spider_variants(): yield Variant('bare', ['relaxed'])")])
    with pytest.raises(PluginError, match=r"'bare' \(relaxed\) answers spider_layout: add"):
        registry.rules("bare")


def test_a_variant_cannot_be_its_own_base():
    with pytest.raises(PluginError, match="its own base"):
        Registry([plugin("@hookimpl\ndef spider_variants(): yield Variant('a', [], base='a')")]).rules("a")


def test_a_missing_base_names_the_variant_that_needs_it():
    registry = Registry(plugin("@hookimpl\ndef spider_variants(): yield Variant('a', [], base='spidr')"))
    with pytest.raises(PluginError, match=r"'a' builds on 'spidr'.*Did you mean 'spider'"):
        registry.rules("a")


def test_one_plugin_needs_no_list_around_it():
    registry = Registry(plugin("@hookimpl\ndef spider_variants(): yield Variant('a', 'open', base='spider')"))
    game = spidercore.new_game("a", deal=1, rules=Anywhere(), registry=registry)
    game = spidercore.loads(spidercore.dumps(game), rules=Anywhere(), registry=registry)
    assert (game.rules.name, "<" in str(game.position)) == ("a + Anywhere", False)


def test_a_name_is_plain():
    with pytest.raises(PluginError, match="small letters"):
        Variant("=cmd\x1b[2J", [])


def test_a_broken_installed_plugin_is_reported_and_the_rest_work(tmp_path, monkeypatch):
    (tmp_path / "bad-1.dist-info").mkdir()
    (tmp_path / "bad-1.dist-info" / "METADATA").write_text("Name: bad\nVersion: 1\n")
    (tmp_path / "bad-1.dist-info" / "entry_points.txt").write_text("[spidercore]\naaa = no_such_module\n")
    monkeypatch.syspath_prepend(tmp_path)
    registry = Registry()
    assert "'aaa' failed to import: ModuleNotFoundError" in str(*registry.problems)
    assert list(registry.variants) == VARIANTS


def test_a_file_is_a_house_rule_and_its_games_pickle(tmp_path):
    (tmp_path / "random.py").write_text(
        "from spidercore import hookimpl\n@hookimpl\ndef spider_score(): return 7"
    )
    registry = Registry([tmp_path / "random.py"])
    game = spidercore.new_game("spider", deal=1, rules=registry.local_rules, registry=registry)
    assert (game.rules.name, pickle.loads(pickle.dumps(game)).score) == ("spider + random", 7)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (["relaxd"], "Did you mean 'relaxed'"),
        (["suits"], "needs an argument"),
        (["suits=5"], "1, 2, 3 or 4"),
        (["open=1"], "takes no argument"),
        (["suits=1", "suits=2"], "given twice"),
        (["columns=x"], "whole number"),
    ],
)
def test_a_bad_house_rule_is_explained(rules, cause):
    with pytest.raises(SpiderError, match=cause):
        spidercore.new_game("spider", rules=rules)


def test_finished_runs_are_recognised_even_if_no_move_could_build_them():
    pairs = plugin(
        "@hookimpl\ndef spider_completed(cards): return 2 * (len(cards) > 1 and cards[-1].rank == cards[-2].rank)"
    )
    assert spidercore.new_game("spider", position=ending("7S", "7H"), rules=[pairs]).tally.runs == 51


def test_a_layout_alone_is_a_game_by_the_defaults():
    registry = Registry(
        [types.SimpleNamespace(spider_variants=hookimpl(lambda: [Variant("x", [Layout(packs(1), "UU")])]))]
    )
    game = spidercore.new_game("x", deal=1, registry=registry)
    assert (game.legal_moves(), game.score) == ([spidercore.DEAL], 0)


@pytest.mark.parametrize("wrapped", [False, True])
def test_the_order_of_asking_is_pluggys_with_or_without_a_wrapper(wrapped):
    def scoring(score, **options):
        return type(f"Score{score}", (), {"spider_score": hookimpl(**options)(lambda self: score)})()

    @hookimpl(wrapper=True)
    def spider_score():
        return -(yield)

    rules = [*[spider_score] * wrapped, scoring(1, tryfirst=True), scoring(2), scoring(3, trylast=True)]
    game = spidercore.new_game("spider", deal=1, rules=rules)
    # A wrapper is outside every plain answer, even one above it in the stack.
    assert game.score == (-1 if wrapped else 1)
    assert game.rules.plugins_for("spider_score")[wrapped:] == ["Score1", "Score2", "ClassicScore", "Score3"]


@pytest.mark.parametrize(
    "source",
    [
        "@hookimpl\n@functools.cache\ndef spider_score(tally): return 7",
        "@functools.lru_cache(9)\n@hookimpl\ndef spider_score(tally): return 7",
        "spider_score = hookimpl(functools.partial(lambda score, tally: score, 7))",
        "class Seven:\n  def __call__(self, tally): return 7\nspider_score = hookimpl(Seven())",
        "class A:\n  @hookimpl\n  @functools.cache\n  def spider_score(self, tally): return 7\nit = A()",
        "class A:\n  @hookimpl\n  @staticmethod\n  def spider_score(tally): return 7\nit = A()",
        "class A:\n  @classmethod\n  @hookimpl\n  def spider_score(cls): return 7\nit = A()",
        "@hookimpl\n@functools.cache\ndef spider_score(tally): return 7\nit = spider_score",
    ],
)
def test_any_callable_can_be_marked_as_a_hook(source):
    module = plugin(f"import functools\n{source}")
    assert spidercore.new_game("spider", deal=1, rules=[getattr(module, "it", module)]).score == 7


def test_pluggy_makes_the_calls(monkeypatch):
    asked, call = [], pluggy.HookCaller.__call__
    monkeypatch.setattr(
        pluggy.HookCaller, "__call__", lambda hook, **given: asked.append(hook.name) or call(hook, **given)
    )
    game = spidercore.new_game("spider", deal=1, rules=[Anywhere()])
    game.play(game.legal_moves()[0])
    assert game.score == 499
    assert {"spider_can_stack", "spider_can_deal", "spider_completed", "spider_score"} <= set(asked)


FAILING = "@hookimpl\ndef spider_score(): return 1 // 0"


def test_a_wrapper_can_catch_what_is_raised_beneath_it():
    source = "@hookimpl(wrapper=True)\ndef spider_score():\n  try: return (yield)\n  except ZeroDivisionError: return -1"
    passing = plugin("@hookimpl(wrapper=True)\ndef spider_score(): return (yield)", "between")
    assert spidercore.new_game("spider", rules=[plugin(FAILING), passing, plugin(source, "net")]).score == -1


def test_an_error_that_a_wrapper_lets_through_is_blamed_on_its_own_plugin():
    tidy = plugin(
        "done = []\n@hookimpl(wrapper=True)\ndef spider_score():\n  try: return (yield)\n  finally: done.append(1)",
        "tidy",
    )
    with pytest.raises(PluginError, match=r"^Plugin 'mine'.*ZeroDivisionError"):
        spidercore.new_game("spider", rules=[plugin(FAILING), tidy]).score  # noqa: B018
    assert tidy.done == [1]
