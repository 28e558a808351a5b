"""Answers in the plain forms that the command line and the engine give. It is quick to import."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from spidercore import Game, Hint, Registry, Solution, events
from spidercore_table.catalogue import catalogue
from spidercore_table.coach import advice
from spidercore_table.notices import event_seen

if TYPE_CHECKING:
    from spidercore_table.coach.analysis import Findings

__all__ = ["catalogue", "event", "find_hint", "hint", "review", "solution", "variants"]


def variants(registry: Registry) -> list[dict[str, str]]:
    found = registry.variants.values()
    return [{"name": each.name, "title": each.title, "description": each.description} for each in found]


def find_hint(registry: Registry, game: Game) -> Hint:
    return advice.hint(registry, game.rules, game.position)


def hint(found: Hint) -> dict[str, object]:
    """A plan that its solver did not divide is one step."""
    steps = found.steps or ((found,) if found.moves else ())
    return _plan(found) | {
        "steps": list(map(_plan, steps)),
        "alternatives": [_plan(each) | {"chance": each.chance} for each in found.alternatives],
        "chance": found.chance,
    }


def _plan(found: Hint) -> dict[str, object]:
    return {"moves": [str(move) for move in found.moves], "reason": found.reason}


def solution(game: Game, found: Solution) -> dict[str, object]:
    """A solution from a game's position, with the score that the game would end on."""
    moves, game = [str(move) for move in found.moves], game.copy()
    game.replay(moves)
    score = game.score if found.verdict == "won" else None
    limit = {"stopped_by": found.stopped_by} if found.stopped_by else {}
    return {"verdict": found.verdict, "moves": moves, "score": score, "method": found.method, **limit}


def review(registry: Registry, game: Game, progress: Callable[[float], None]) -> "Findings":
    """The whole review, hidden cards and all. `progress` is told how much of it is done, from 0 to 1."""
    from spidercore_table.coach import analysis

    return analysis.answered(analysis.reviewing(game), registry, progress)


def event(happened: events.Event) -> dict[str, Any]:
    return attrs.asdict(event_seen(happened))
