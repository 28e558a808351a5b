"""The deals that a solver has graded, and knows to be winnable."""

from collections.abc import Sequence

from spidercore import Game, GradedDeal, Message, Registry, Rules
from spidercore_table.variants.choices import popular, starters

GRADES = {
    "easy": Message("Easy"),
    "medium": Message("Medium"),
    "hard": Message("Hard"),
    "expert": Message("Expert"),
}


def catalogue(registry: Registry, rules: Rules) -> Sequence[GradedDeal]:
    return next(filter(None, (solver.deals(rules) for solver in registry.solvers.values())), ())


def listed(registry: Registry, game: Game) -> GradedDeal | None:
    return next((each for each in catalogue(registry, game.rules) if each.number == game.deal), None)


def games_with_challenges(registry: Registry, variant: str) -> list[Rules]:
    """Those of the featured and the popular games, and of this one, that have a catalogue. The easiest comes first."""
    names = dict.fromkeys([*(each.name for each in (*starters(registry), *popular(registry))), variant])
    found = (registry.rules(name) for name in names if name in registry.variants)
    return [rules for rules in found if catalogue(registry, rules)]


def deals_for_challenges(registry: Registry, name: str) -> Sequence[GradedDeal]:
    """A table's own house rules do not change the day's deal. `name` is that of a variant, or of its rules."""
    return catalogue(registry, registry.rules(name.partition(" + ")[0]))
