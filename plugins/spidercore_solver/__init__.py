"""Solving and hints, for any rules. Nothing heavy is imported until one of them is asked for."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spidercore import Hint, Message, Position, Rules, Solution, Solver, SpiderError, hookimpl


def _solve(rules: Rules, position: Position, **options: Any) -> Solution:
    from spidercore_solver.solving import solve

    return solve(rules, position, **options)


def _hint(rules: Rules, position: Position) -> Hint:
    from spidercore_solver.hints import hint

    if not isinstance(rules, Rules):
        raise SpiderError("A hint needs a Rules, such as game.rules, and then a position.")
    return hint(rules, position)


def _limitation() -> str | None:
    if find_spec("numba"):
        return None
    return Message('For much stronger advice, install the solver extra: pip install ".[solver]"')


@hookimpl
def spider_solvers() -> list[Solver]:
    return [Solver("beam", _solve, _hint, limitation=_limitation)]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
