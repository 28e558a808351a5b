"""How the solver shares its time among beams. The clock here is made up, and only the beams move it."""

from types import SimpleNamespace

import pytest

import spidercore
from spidercore import Move, Solution
from spidercore_solver.solving import attempt, schedule

SECONDS, FIRST_WIDTH = 10, 40


def beam_times(monkeypatch, narrowest_takes):
    """How long each beam ran, where every beam finds the same win in a time that goes with its width."""
    win, times = Solution("won", (Move(0, 1, 1),) * 100, "tuned"), []
    for module in (attempt, schedule):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: sum(times)))
    game = spidercore.new_game("spider", 1)
    search = attempt.Attempt(game.rules, game.position, False, 10**9, lambda text: None)
    search.begin(SECONDS, "tuned")

    def beam(self, like, kept, width, *rest):
        times.append(narrowest_takes * width / FIRST_WIDTH * (1 - len(kept) / win.length))
        search.result = win
        return True

    monkeypatch.setattr(schedule._Schedule, "_beam", beam)
    schedule.run(search, SimpleNamespace(first_width=FIRST_WIDTH, bytes_per_place=1), jobs=1)
    return times


@pytest.mark.parametrize(("narrowest_takes", "least", "most"), [(0.05, 0.4, 0.5), (0.8, 0.6, 0.8)])
def test_a_long_game_gives_most_of_its_time_to_one_beam(monkeypatch, narrowest_takes, least, most):
    assert least < max(beam_times(monkeypatch, narrowest_takes)) / SECONDS < most
