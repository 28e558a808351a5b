"""Questions for the solver. Each can take seconds, so the table runs them as jobs."""

from collections.abc import Callable

from spidercore import Game, Hint, Position, Registry, Rules, Solution

_SECONDS = 5.0
_MEGABYTES = 500


def hint(registry: Registry, rules: Rules, position: Position) -> Hint:
    return registry.solver().hint(rules, position.masked())


def quick_hint(registry: Registry, rules: Rules, position: Position) -> Hint:
    """A hint that does not wait for the solver to get ready."""
    solver = registry.solver()
    return (solver.quick_hint or solver.hint)(rules, position.masked())


def with_limitation(
    question: Callable[..., object], registry: Registry, *arguments: object
) -> tuple[object, str | None]:
    """An answer, and what keeps the solver from its full strength. Only the process that ran it can tell."""
    return question(registry, *arguments), registry.solver().limitation()


def warm_up(registry: Registry, rules: Rules, position: Position) -> None:
    """Ask one question of each kind, since a solver may have to compile itself the first time."""
    hint(registry, rules, position)
    win(registry, rules, position, seconds=0.001)


def win(
    registry: Registry, rules: Rules, position: Position, first: bool = True, seconds: float = _SECONDS
) -> Solution:
    """A win from here: any, or the shortest that a few seconds find, whose length is the par."""
    return registry.solver().solve(
        rules, position, seconds=seconds, first=first, jobs=1, megabytes=_MEGABYTES
    )


def winnable_deal(registry: Registry, rules: Rules, tries: int = 10) -> tuple[int, Solution] | None:
    """A random deal that the solver has won, and that win."""
    for _ in range(tries):
        game = Game(rules)
        if (found := win(registry, rules, game.position)).verdict == "won":
            return game.deal or 0, found
    return None
