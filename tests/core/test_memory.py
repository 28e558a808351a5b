"""What a plugin remembers travels in the position."""

import pickle

import pytest

import spidercore
from helpers import plugin, table
from spidercore import Game, PluginError, Position, hookimpl


class Counter:
    """Scores `step` for each move on the line."""

    def __init__(self, step):
        self.step = step

    @hookimpl
    def spider_remember(self, memory=0):
        return memory + self.step

    @hookimpl(wrapper=True)
    def spider_score(self, memory=0):
        return (yield) + memory


def test_each_plugin_has_its_own_memory_even_under_one_name():
    game = spidercore.new_game("spider", deal=1, rules=[Counter(1), Counter(100)])
    game.replay("deal deal")
    assert (game.score, dict(game.position.memory)) == (702, {"Counter": 2, "Counter 2": 200})


def test_an_undo_rewinds_memory_and_a_load_or_a_pickle_rebuilds_it():
    game = spidercore.new_game("spider", deal=1, rules=[Counter(10)])
    game.replay("deal deal undo")
    loaded = spidercore.loads(spidercore.dumps(game), rules=[Counter(10)])
    assert game.score == loaded.score == 509
    assert game.position == loaded.position == pickle.loads(pickle.dumps(game.position))


def test_positions_with_the_same_cards_and_another_memory_differ():
    game = table("8S", "8H 7D", rules=[Counter(1)])
    game.replay("2-1x1 1-2x1")
    assert str(game.position) == str(game.start)
    assert len({game.position, game.start}) == 2


def test_a_game_begun_from_a_position_remembers_nothing_and_so_can_be_saved():
    game = spidercore.new_game("spider", deal=1, rules=[Counter(10)])
    game.play("deal")
    later = Game(game.rules, position=game.position)
    assert spidercore.loads(spidercore.dumps(later), rules=[Counter(10)]).score == later.score == 500


def test_the_solver_goes_on_from_what_a_position_remembers():
    game = table("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "AS", "", rules=["move-limit=1"])
    game.play("2-3x1")
    assert spidercore.Registry().solver().solve(game.rules, game.position).verdict == "unwinnable"


def test_memory_cannot_hold_a_card_that_the_player_has_not_seen():
    spy = plugin(
        "@hookimpl\ndef spider_remember(position, events): return str(position), events\n"
        "@hookimpl\ndef spider_actions(): yield Action('shift-all', [(0, 1, 3)])"
    )
    rules, memories = spidercore.new_game("spider", rules=[spy]).rules, set()
    for one, other in (("2C", "9D"), ("9D", "2C")):
        after = rules.play(Position.parse(f"Stock: {one}\n: <{other}> <{one}> 7S\n: 8H"), "shift-all")
        memories.add(after.masked())
    assert len(memories) == 1
    assert "7S" in memories.pop().memory["mine"][0]


def test_memory_must_be_hashable():
    game = spidercore.new_game(
        "spider", rules=[plugin("@hookimpl\ndef spider_remember(move): return [move]")]
    )
    with pytest.raises(PluginError, match=r"spider_remember.*hashable"):
        game.play("deal")
    assert game.log == []


def test_an_argument_called_memory_keeps_its_default_in_a_plugin_that_remembers_nothing():
    older = plugin("@hookimpl\ndef spider_score(tally, memory=7): return memory")
    game = spidercore.new_game("spider", rules=["final-deals", older])
    game.play("deal")
    assert game.score == 7


def test_a_position_cannot_be_changed_through_its_mappings():
    position = spidercore.new_game("spider", rules=["cells=1"]).position
    for mapping in (position.memory, position.piles):
        with pytest.raises(TypeError):
            mapping["x"] = 1
