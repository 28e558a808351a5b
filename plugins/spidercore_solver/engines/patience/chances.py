"""The chance of winning a game of patience by following hints.

A plan's worth on guessed cards is too high to be that chance, since each search saw every card. So a formula corrects
it. `training/patience_chances.py` fits the formula to whole games, and only a game that it has fitted gets a chance.
"""

import json
import math
import zlib
from functools import cache

from spidercore import Position, Rules
from spidercore_solver.model.reading import model_of
from spidercore_solver.networks.files import FOLDER

FORMULAS = FOLDER / "chances-patience.json"
# Only a win that has been found is certain.
_LEAST, _MOST = 0.005, 0.99


@cache
def formulas() -> dict[str, list[float]]:
    """For each `fingerprint`, what each of the `evidence` weighs in the log-odds."""
    return dict(json.loads(FORMULAS.read_text()))


def fingerprint(rules: Rules) -> str | None:
    """It is the same for two games that differ only in their names or their scores."""
    model = model_of(rules)
    moves = model.takes, model.lifts, model.most_cards, model.lift_limit, model.spaces_only_from
    facts = rules.layout.rows, len(model.pack), moves, model.deal, model.passes, sorted(model.won_when_empty)
    is_plain = model.is_exact and not (model.refill or model.moves_left or model.deal_needs_full_columns)
    return f"{zlib.crc32(repr(facts).encode()):08x}" if is_plain else None


def evidence(worth: float, position: Position) -> list[float]:
    """The more cards are unknown, the more a search gains by seeing them."""
    worth = min(max(worth, _LEAST), _MOST)
    face_down = sum(not card.known for column in position.columns for card in column)
    return [
        1,
        math.log(worth / (1 - worth)),
        face_down / 10,
        sum(not card.known for card in position.stock) / 10,
    ]


def chance(weights: list[float], worth: float, position: Position) -> float:
    odds = sum(weight * value for weight, value in zip(weights, evidence(worth, position), strict=True))
    return min(round(1 / (1 + math.exp(-odds)), 4), _MOST)
