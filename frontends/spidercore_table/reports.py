"""The core's values in the plain forms that the command line, the engine and a view all give."""

from spidercore import Game, Hint, Place, Registry, Solution, events
from spidercore_table import views


def variants(registry: Registry) -> list[dict[str, str]]:
    found = registry.variants.values()
    return [{"name": each.name, "title": each.title, "description": each.description} for each in found]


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


def place(end: Place | str) -> str:
    """A place as move text names it."""
    return str(end + 1 if isinstance(end, int) else end)


def event(happened: events.Event) -> views.Event:
    """An event, with no hidden card in it."""
    match happened:
        case events.Moved(cards, source, target):
            seen = tuple(str(card) if card.face_up else "<??>" for card in cards)
            return views.Event("moved", seen, place(source), place(target))
        case events.Dealt(card, target):
            return views.Event("dealt", (str(card),), "stock", place(target))
        case events.Turned(card, column):
            return views.Event("turned", (str(card),), place(column), place(column))
        case events.RunFinished(cards, source):
            return views.Event("finished", tuple(map(str, cards)), place(source), "runs")
        case events.Undone(move):
            return views.Event("undone", text=str(move))
    return views.Event("won")
