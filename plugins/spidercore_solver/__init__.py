"""Solving and hints, for any rules. Nothing heavy is imported until one of them is asked for."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from spidercore import Hint, Move, Position, Rules, Solution, Solver, SpiderError, hookimpl
from spidercore_solver.catalogue import deals, difficulty


def _solve(rules: Rules, position: Position, **options: Any) -> Solution:
    from spidercore_solver.solving.solve import solve

    return solve(rules, position, **options)


def _hint(rules: Rules, position: Position, wait: bool = True) -> Hint:
    from spidercore_solver.hinting.hints import hint

    if not isinstance(rules, Rules):
        raise SpiderError("A hint needs a Rules, such as game.rules, and then a position.")
    return hint(rules.for_a_hint(), position, wait)


def _hint_from_memory(rules: Rules, position: Position) -> Hint:
    from spidercore_solver.hinting.hints import hint

    return hint(rules.for_a_hint(), position, recalled=position.stock)


def _chance(rules: Rules, position: Position, moves: Sequence[Move]) -> float | None:
    from spidercore_solver.hinting.appraisal import chance_of

    return chance_of(rules.for_a_hint(), position, tuple(moves))


def _limitation() -> str | None:
    from spidercore_solver.paths import limitation

    return limitation()


@hookimpl
def spider_solvers() -> list[Solver]:
    quick = partial(_hint, wait=False)
    return [
        Solver(
            "beam",
            _solve,
            _hint,
            limitation=_limitation,
            quick_hint=quick,
            hint_from_memory=_hint_from_memory,
            chance=_chance,
            deals=deals,
            difficulty=difficulty,
        )
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
