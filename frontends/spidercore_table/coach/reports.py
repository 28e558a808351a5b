"""Answers in the plain forms that the command line and the engine give. It is quick to import."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from spidercore import Game, Hint, Registry, Solution, SpiderError, events
from spidercore_table.coach import advice
from spidercore_table.coach.advice import clock_note
from spidercore_table.games.lines import moves_in
from spidercore_table.variants.graded_deals import catalogue, listed
from spidercore_table.words.notices import event_seen
from spidercore_table.words.rule_book import rules_of
from spidercore_table.words.texts import place_name, why_it_is_over

if TYPE_CHECKING:
    from spidercore_table.coach.findings import Findings

__all__ = [
    "asked",
    "catalogue",
    "clock_note",
    "event",
    "find_hint",
    "findings",
    "hint",
    "look_back",
    "review",
    "rules_of",
    "shown_by_the_rules",
    "solution",
    "variants",
]


def variants(registry: Registry) -> list[dict[str, str]]:
    found = registry.variants.values()
    return [{"name": each.name, "title": each.title, "description": each.description} for each in found]


def find_hint(registry: Registry, game: Game) -> Hint:
    if reason := why_it_is_over(game):
        return Hint((), reason)
    return advice.hint(registry, game.rules.for_a_search(game.tally), advice.as_known(game))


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
    note = clock_note(game)
    game.set_clock(None, 0 if note else None)
    game.replay(moves)
    score = game.score if found.verdict == "won" else None
    limit: dict[str, object] = {"stopped_by": found.stopped_by} if found.stopped_by else {}
    limit |= {"note": note} if note else {}
    return {"verdict": found.verdict, "moves": moves, "score": score, "method": found.method, **limit}


def review(
    game: Game, *, registry: Registry | None = None, progress: Callable[[float], None] | None = None
) -> dict[str, Any]:
    """What `spider review --json` gives. `progress` is told how much of the work is done, from 0 to 1."""
    if not isinstance(game, Game):
        raise SpiderError("A review needs a Game.")
    return findings(look_back(registry or Registry(), game, progress or (lambda done: None)))


def look_back(registry: Registry, game: Game, progress: Callable[[float], None]) -> "Findings":
    """The whole review, hidden cards and all."""
    from spidercore_table.coach import analysis
    from spidercore_table.coach.findings import answered

    if game.unplayable and not game.log:
        raise SpiderError(game.unplayable)
    catalogued = listed(registry, game)
    known = moves_in(catalogued.line) if catalogued else ()
    return answered(analysis.reviewing(game, known=known), registry, progress)


def findings(found: "Findings", stored_par: int | None = None) -> dict[str, Any]:
    pars = [stored_par, found.shortest.length if found.shortest else None]
    return {
        "par": min((each for each in pars if each is not None), default=None),
        "lost_at": found.lost_at,
        "proved": found.proved,
        "summary": found.summary,
        "notes": [
            {"at": each.at, "better": list(map(str, each.better)), "reason": each.reason}
            for each in found.notes
        ],
        "spare": found.spare,
        "detours": [
            {"at": each.at, "played": list(map(str, each.played)), "better": list(map(str, each.better))}
            for each, _ in found.detours
        ],
    }


def shown_by_the_rules(game: Game) -> dict[str, object]:
    """A key is there only if a rule has something to show."""
    counters, marks = game.rules.counters(game.position, game.tally), game.rules.marks(game.position)
    spots = [(spot if isinstance(spot, tuple) else (spot, None), text) for spot, text in marks.items()]
    shown: dict[str, object] = {
        "counters": [{"name": name, "label": label, "value": str(value)} for name, label, value in counters],
        "marks": [
            {"place": place_name(place), "index": index, "text": text} for (place, index), text in spots
        ],
        "reason": game.outcome is not True and game.outcome,
    }
    return {key: value for key, value in shown.items() if value}


def asked(game: Game) -> dict[str, object]:
    """The key is there only while the player must say which cards have turned up."""
    spots = [{"place": place_name(place), "index": index} for place, index in game.asked]
    return {"asked": spots} if spots else {}


def event(happened: events.Event) -> dict[str, Any]:
    return attrs.asdict(event_seen(happened))
