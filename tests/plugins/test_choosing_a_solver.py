"""Which solver answers, and at which speed."""

import json
import pickle
import time

import pytest

import spidercore
from helpers import NEARLY_WON, spider, spider_apart
from spidercore import Registry, SpiderError
from spidercore.host.registry import installed
from spidercore_solver.engines.spider.advising import Advising
from spidercore_solver.speed.compiled import CompiledSpeed

STRANGER = """
from spidercore import Hint, Solution, Solver, hookimpl

@hookimpl
def spider_solvers():
    return [Solver("shrug", lambda *_, **__: Solution("unknown"), lambda *_: Hint((), "Who knows."))]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "fault",
    [
        "raise ImportError('Numba needs NumPy 2.2 or less.')",
        "raise OSError('libllvmlite.so will not load')",
        None,
    ],
)
def test_a_broken_numba_falls_back_on_the_plain_path_with_one_notice(tmp_path, fault):
    if fault:
        (tmp_path / "numba.py").write_text(fault)
    environment = {"PYTHONPATH": str(tmp_path)} if fault else {"NUMBA_DISABLE_JIT": "1"}
    done = spider_apart(
        "solve", "spider", "--from", "-", "--first", "--json", stdin=NEARLY_WON, env=environment
    )
    result = json.loads(done.stdout)
    assert (result["verdict"], result["method"]) == ("won", "general")
    assert done.stderr.count("numba does not work here") == 1


def test_a_numba_that_cannot_compile_is_given_up_too(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("LLVM is confused")

    monkeypatch.setattr("spidercore_solver.speed.choice._faults", [])
    monkeypatch.setattr(CompiledSpeed, "load", fail)
    game, solver = spidercore.new_game("spider", deal=1), installed().solver()
    assert solver.hint(game.rules, game.position).moves
    assert "LLVM is confused" in solver.limitation()


def test_a_fault_in_one_search_does_not_weaken_the_next(monkeypatch):
    game, solver = spidercore.new_game("spider", deal=1), installed().solver()
    before = solver.hint(game.rules, game.position)
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Advising, "_searcher", lambda self, which: [][0])
        solver.hint(game.rules, game.position)
    assert solver.limitation() is None and solver.hint(game.rules, game.position).chance == before.chance


@pytest.fixture
def compiling(monkeypatch):
    """As after an install. Each time that compiling would have been waited for, the clock jumps by an hour."""
    waits, load, now = [], CompiledSpeed.load, time.monotonic
    monkeypatch.setattr(CompiledSpeed, "is_ready", lambda *_: False)
    monkeypatch.setattr(CompiledSpeed, "load", lambda *arguments: (waits.append(3600), load(*arguments)))
    monkeypatch.setattr(time, "monotonic", lambda: now() + sum(waits))
    return waits


def test_a_quick_hint_never_waits_for_compiling(compiling):
    game, solver = spidercore.new_game("spider", deal=1), installed().solver()
    assert solver.quick_hint(game.rules, game.position).moves and not compiling
    assert solver.hint(game.rules, game.position).moves and compiling


@pytest.mark.parametrize("variant", ["spider-1suit", "freecell"])
def test_compiling_is_announced_and_does_not_count_against_the_seconds(compiling, variant):
    hinted = spider("hint", variant, "--deal", 1)
    assert hinted.stderr.startswith("Compiling the solver.") and hinted.stdout
    solved = spider("solve", variant, "--deal", 1, "--first", "--seconds", 1800)
    assert solved.stderr.startswith("Compiling the solver.") and solved.stdout.startswith("Won in")


def test_a_solver_is_chosen_by_name(tmp_path):
    (stranger := tmp_path / "stranger.py").write_text(STRANGER)
    ask = ["hint", "spider", "--deal", 1, "--plugin", stranger, "--solver"]
    assert spider(*ask, "shrug").stdout == "Who knows.\n"
    assert "turn the card" in spider(*ask, "beam").stdout
    assert "beam" in spider(*ask, "bean").stderr


def test_the_choice_of_solver_reaches_a_worker_process(tmp_path):
    (stranger := tmp_path / "stranger.py").write_text(STRANGER)
    for name in ("beam", "shrug"):
        assert pickle.loads(pickle.dumps(Registry([stranger], solver=name))).solver().name == name
    with pytest.raises(SpiderError, match="beam"):
        Registry(solver="shrug").solver()
