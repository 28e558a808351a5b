"""Games that the solver is told nothing about."""

import warnings

import pytest

import spidercore
from helpers import plugin, reference, table, texts
from spidercore import testing
from spidercore.host.registry import installed

solver = installed().solver()

HOOKS_ONLY = ["aces_up", "bakers_dozen", "canfield", "gaps", "monte_carlo", "tripeaks"]
SPIDERS_WORDS = "run ", "series", "your empty column", "better order"


def hooks_only(name, deal):
    registry = spidercore.Registry([reference(f"hooks-only/{name}.py")])
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # TriPeaks deals cards face down that turn at once.
        return spidercore.Game(registry.rules(name.replace("_", "-")), deal)


def solve(game):
    return solver.solve(game.rules, game.position, seconds=600, first=True, jobs=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bakers_dozen", "monte_carlo", "tripeaks"])
def test_a_game_written_with_hooks_alone_is_won(name):
    game = hooks_only(name, 1)
    game.replay(solve(game).moves)
    assert game.status == "won"


@pytest.mark.slow
@pytest.mark.parametrize("name", HOOKS_ONLY)
def test_following_hints_ends_and_their_words_are_not_spiders(name):
    game, seen = hooks_only(name, 1), set()
    while (found := solver.hint(game.rules, game.position)).moves:
        assert game.position not in seen and not any(word in found.reason for word in SPIDERS_WORDS)
        seen.add(game.position)
        game.replay(found.moves)
    assert len(seen) > 5


def test_a_hint_discards_before_it_deals_and_moves_before_it_shuffles():
    for name in ("aces_up", "gaps"):
        games = (hooks_only(name, deal) for deal in range(1, 9))
        game = next(each for each in games if any(move.count for move in each.legal_moves()))
        assert solver.hint(game.rules, game.position).moves[0].count


UNLOCK = """
@hookimpl
def spider_actions(memory=False):
    return [] if memory else [Action("un-lock", [], title="Unlock the table")]

@hookimpl
def spider_remember(move, memory=False):
    return memory or move.action == "un-lock" or None

@hookimpl
def spider_veto(memory=False):
    return None if memory else "The table is locked."
"""


def test_an_action_is_offered_when_it_is_the_only_way_on():
    game = table("<2C> 8S", "9C", rules=[plugin(UNLOCK)])
    found = solver.hint(game.rules, game.position)
    assert texts(found.moves) == ["un-lock", "1-2x1"] and found.steps[0].reason == "Unlock the table"


def test_a_shuffle_is_offered_only_when_nothing_else_helps():
    shuffling = plugin(
        "@hookimpl\ndef spider_actions():\n    return [Action('mix-up', [(SHUFFLE, 0, 2)], title='Mix')]"
    )
    stuck, free = table("2C 8S", "KC", rules=[shuffling]), table("4D 2C 8S", "<KC> 7C", rules=[shuffling])
    assert texts(solver.hint(stuck.rules, stuck.position).moves) == ["mix-up"]
    assert texts(solver.hint(free.rules, free.position).moves) == ["2-1x1"]


def test_a_plugin_can_supply_the_words():
    own = plugin(
        "@hookimpl\ndef spider_explain(position, move):\n    return f'Hop {position.at(move.source)[-1]}'"
    )
    game = table("<2C> 8S", "9C", rules=[own])
    assert solver.hint(game.rules, game.position).reason == "Hop 8S."


DETOUR = """
class Counting:
    @hookimpl
    def spider_remember(self, move, memory=0):
        return min(memory + 1, 3)

    @hookimpl
    def spider_score(self, memory=0):
        return memory

@hookimpl
def spider_is_won(position, rules):
    return rules.score(position, Tally()) == 3
"""


def test_a_memory_that_only_keeps_score_counts_where_another_plugin_reads_it():
    """The card can only go to and fro, so the win is a position that has been seen before, with another score."""
    reader = plugin(DETOUR)
    game = table("8S", "", rules=[reader.Counting(), reader])
    assert solve(game).verdict == "won" and "lost" not in solver.hint(game.rules, game.position).reason


def test_lost_is_said_only_after_a_proof():
    never = plugin("@hookimpl\ndef spider_is_won(position):\n    return False")
    small, large = (
        testing.small_game("spider", text, [never]) for text in (": 5S", ": 5S\n: 7H\n: 9D\n: JC\n: KS")
    )
    assert solver.hint(small.rules, small.position).reason.endswith("the game is lost.")
    assert solver.hint(large.rules, large.position).reason.startswith("I found no way forward")
