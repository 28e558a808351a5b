"""The JSON that the command line and the engine both give."""

from spidercore import Game, Hint, Registry, Solution


def variants(registry: Registry) -> list[dict[str, str]]:
    found = registry.variants.values()
    return [{"name": each.name, "title": each.title, "description": each.description} for each in found]


def hint(found: Hint) -> dict[str, object]:
    return {"moves": [str(move) for move in found.moves], "reason": found.reason}


def solution(game: Game, found: Solution) -> dict[str, object]:
    """A solution from a game's position, with the score that the game would end on."""
    moves, game = [str(move) for move in found.moves], game.copy()
    game.replay(moves)
    score = game.score if found.verdict == "won" else None
    return {"verdict": found.verdict, "moves": moves, "score": score, "method": found.method}
