"""Fit the formula that gives a hint's chance of winning in a game of patience, such as Klondike.

python -m training.patience_chances VARIANT [--deals N] [--first-deal N]

It plays whole games by hints, and fits the formula in `engines/patience/chances.py` to their results.
"""

import argparse
import json
from collections.abc import Sequence

import numpy as np

import spidercore
from spidercore_solver.engines.patience import chances
from spidercore_table.coach.advice import as_known
from spidercore_table.coach.reports import find_hint
from training import FIRST_DEAL

# With these weights, the chance that a hint gives is just the plan's worth on the guessed cards.
_UNCORRECTED = [0.0, 1.0, 0.0, 0.0]
# How firmly the weights are held there. The hints of one game share its result, so they prove less than they seem to.
_STIFFNESS = 3.0


def play(registry: spidercore.Registry, game: spidercore.Game) -> list[list[float]]:
    """Follow hints to the end. Returns the evidence of each that gave a chance."""
    rows = []
    while (hint := find_hint(registry, game)).moves:
        if hint.chance is not None and hint.chance < 1:
            rows.append(chances.evidence(hint.chance, as_known(game)))
        game.replay(hint.moves)
    return rows


def fitted(rows: list[list[float]], results: list[bool]) -> list[float]:
    """Logistic regression, by Newton's method."""
    inputs, weights = np.array(rows), np.array(_UNCORRECTED)
    for _ in range(30):
        guesses = 1 / (1 + np.exp(-(inputs @ weights)))
        curvature = (inputs.T * guesses * (1 - guesses)) @ inputs + _STIFFNESS * np.eye(len(weights))
        slope = inputs.T @ (np.array(results) - guesses) - _STIFFNESS * (weights - _UNCORRECTED)
        weights += np.linalg.solve(curvature, slope) / 2
    return [round(float(weight), 4) for weight in weights]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("variant")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL)
    options = parser.parse_args(arguments)
    registry = spidercore.Registry()
    rules, formulas = registry.rules(options.variant), chances.formulas()
    if not (key := chances.fingerprint(rules)):
        parser.error(f"{options.variant} has a rule that the formula cannot allow for.")
    formulas[key], rows, results, wins = _UNCORRECTED, [], [], 0
    for deal in range(options.first_deal, options.first_deal + options.deals):
        game = spidercore.Game(rules, deal)
        its_rows = play(registry, game)
        rows += its_rows
        results += [game.status == "won"] * len(its_rows)
        wins += game.status == "won"
    formulas[key] = fitted(rows, results)
    chances.FORMULAS.write_text(
        json.dumps(json.loads(chances.FORMULAS.read_text()) | {key: formulas[key]}) + "\n"
    )
    print(f"{options.variant}: {wins} of {options.deals} won; weights {formulas[key]}")


if __name__ == "__main__":
    main()
