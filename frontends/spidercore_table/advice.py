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


def winnable_deal(registry: Registry, rules: Rules, tries: int = 10) -> int | None:
    """A random deal that the solver has won."""
    for _ in range(tries):
        game = Game(rules)
        if win(registry, rules, game.position).verdict == "won":
            return game.deal
    return None


def moves_back_to_a_win(registry: Registry, game: Game) -> int | None:
    """How many undos reach the last position known to be winnable; `None` if not even the start is."""
    positions = [game.start]
    for move in game.history:
        positions.append(game.rules.play(positions[-1], move))
    # Whatever comes before a winnable position is winnable, so halving finds the edge.
    good, bad, probe = -1, len(positions), len(positions) - 1
    while bad - good > 1:
        if win(registry, game.rules, positions[probe], seconds=_SECONDS / 2).verdict == "won":
            good = probe
        else:
            bad = probe
        probe = (good + bad) // 2
    return None if good < 0 else len(positions) - 1 - good
