"""Solving and hints, for any rules. Nothing heavy is imported until one of them is asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from spidercore import Hint, Move, Position, Rules, Solution, Solver, SpiderError, hookimpl
from spidercore_solver.catalogue import deals, difficulty


def _solve(rules: Rules, position: Position, **options: Any) -> Solution:
    from spidercore_solver.solve import solve

    return solve(rules, position, **options)


def _hint(rules: Rules, position: Position, wait: bool = True, remembers: bool = False) -> Hint:
    from spidercore_solver.hints.pipeline import hint

    if not isinstance(rules, Rules):
        raise SpiderError("A hint needs a Rules, such as game.rules, and then a position.")
    return hint(rules.for_a_hint(), position, wait=wait, remembers=remembers)


def _chance(rules: Rules, position: Position, moves: Sequence[Move]) -> float | None:
    from spidercore_solver.hints.appraisal import chance_of

    return chance_of(rules.for_a_hint(), position, tuple(moves))


def _get_ready(rules: Rules, position: Position, say: Callable[[str], None]) -> None:
    from spidercore_solver.engines.choice import engines_for

    engines_for(rules.for_a_hint(), position.masked(), for_hints=True, say=say)


def _describe(rules: Rules) -> list[str]:
    from spidercore_solver.engines.choice import describe

    return describe(rules.for_a_search())


def _find_fault(rules: Rules, position: Position) -> str | None:
    from spidercore_solver.engines.choice import find_fault

    return find_fault(rules, position)


def _limitation() -> str | None:
    from spidercore_solver.speed.choice import limitation

    return limitation()


@hookimpl
def spider_solvers() -> list[Solver]:
    return [
        Solver(
            "beam",
            _solve,
            _hint,
            limitation=_limitation,
            quick_hint=partial(_hint, wait=False),
            hint_from_memory=partial(_hint, remembers=True),
            chance=_chance,
            deals=deals,
            difficulty=difficulty,
            get_ready=_get_ready,
            describe=_describe,
            find_fault=_find_fault,
        )
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
