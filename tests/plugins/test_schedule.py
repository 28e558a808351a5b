"""How the solver shares its time. The clock here is made up, and only the searches move it."""

from itertools import repeat
from types import SimpleNamespace

import pytest

import spidercore
from spidercore import Move, Solution
from spidercore_solver import solve
from spidercore_solver.engines import attempt
from spidercore_solver.engines.interface import Search
from spidercore_solver.engines.spider import solving
from spidercore_solver.engines.spider.engine import SpiderEngine

SECONDS, FIRST_WIDTH = 10, 12


@pytest.fixture
def times(monkeypatch):
    """How long each step has taken so far."""
    taken = []
    for module in (attempt, solving, solve):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: sum(taken)))
    return taken


@pytest.mark.parametrize(("narrowest_takes", "least", "most"), [(0.05, 0.4, 0.5), (0.8, 0.6, 0.8)])
def test_a_long_game_gives_most_of_its_time_to_one_beam(monkeypatch, times, narrowest_takes, least, most):
    """Every beam finds the same win, in a time that goes with its width."""
    win, game = Solution("won", (Move(0, 1, 1),) * 100), spidercore.new_game("spider", 1)
    search = attempt.Attempt(game.rules, game.position, seconds=SECONDS, first=False, memory=10**10)
    engine = SpiderEngine(game.rules, game.position)

    def beam(self, kept, width, *rest):
        times.append(narrowest_takes * width / FIRST_WIDTH * (1 - len(kept) / win.length))
        search.result, search.winner = win, engine
        return True

    monkeypatch.setattr(solving.Solving, "_beam", beam)
    solve._run(search, [engine])
    assert least < max(times) / SECONDS < most


@pytest.mark.parametrize(
    ("knows_every_rule", "was_misled", "first_ends", "share"),
    [
        (True, False, False, 0),
        (False, False, False, 0.05),
        (False, True, False, 0.5),
        (True, False, True, 0.9),
    ],
)
def test_the_generic_engine_gets_time_only_where_the_fast_one_may_not_do(
    times, knows_every_rule, was_misled, first_ends, share
):
    game, steps = spidercore.new_game("spider", 1), []
    search = attempt.Attempt(game.rules, game.position, seconds=SECONDS)
    search.has_failed, search.was_misled = True, was_misled

    def steps_of(name, count):
        for _ in repeat(None, count):
            times.append(0.01), steps.append(name)
            yield

    fast, generic = Search(steps_of("fast", 100 if first_ends else 9999)), Search(steps_of("generic", 9999))
    solve._take_turns(search, [[fast], [generic]], knows_every_rule)
    assert steps.count("generic") / len(steps) == pytest.approx(share, abs=0.01)
