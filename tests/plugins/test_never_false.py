"""Every engine against brute force, under random rules.

To try many more, run `PYTHONPATH=tests python tests/plugins/test_never_false.py 200`.
"""

import sys
from collections import Counter

import pytest

from small_positions import FAMILIES, small_games
from spidercore.host.registry import installed
from spidercore_solver.engines.attempt import Attempt
from spidercore_solver.engines.choice import engines_for, find_fault

solver = installed().solver()


def verdicts_of_each_search(game):
    """Each search of each engine runs alone, so that none can hide behind a quicker one."""
    for engine in engines_for(game.rules, game.position, for_hints=False):
        for index in range(3):
            attempt = Attempt(game.rules, game.position, seconds=1e6, memory=10**7)
            for search in engine.searches(attempt, 0)[index : index + 1]:
                for _ in zip(range(3000 if index else 3), search.steps, strict=False):
                    if attempt.is_decided():
                        break
                yield engine.name, attempt.result.verdict


def follow_hints(game, is_winnable):
    """Returns whether the first hint said that the game is lost."""
    game, seen = game.copy(), {game.position}
    while (hint := solver.hint(game.rules, game.position)).moves:
        game.replay(hint.moves)
        assert game.position not in seen
        seen.add(game.position)
    is_called_lost = len(seen) == 1 and "lost" in hint.reason
    assert not (is_called_lost and is_winnable)
    return is_called_lost


def compare(family, seeds, endings):
    found = Counter()
    for seed in seeds:
        for game, is_winnable in small_games(family, seed, endings):
            truth = "won" if is_winnable else "unwinnable"
            try:
                assert find_fault(game.rules, game.position) is None
                for engine, verdict in verdicts_of_each_search(game):
                    assert verdict in (truth, "unknown"), engine
                    found[engine, verdict] += 1
                assert (
                    solver.solve(game.rules, game.position, seconds=600, first=True, jobs=1).verdict == truth
                )
                found["hint", "lost"] += follow_hints(game, is_winnable)
            except Exception as error:
                error.add_note(
                    f"{family.__name__} {seed}: {[each.plugin for each in game.rules.layers]}\n{game.position}"
                )
                raise
    return found


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_a_few_verdicts_and_hints_agree_with_brute_force(family):
    assert compare(family, range(2), 3).total()


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_many_verdicts_and_hints_agree_with_brute_force(family, path):
    found = compare(family, range(10, 24) if path == "tuned" else range(30, 36), 8)
    fast = "Spider" if family.__name__ == "spider" else "patience"
    assert all(found[engine, verdict] for engine in (fast, "generic") for verdict in ("won", "unwinnable")), (
        found
    )


if __name__ == "__main__":
    for each in FAMILIES:
        print(each.__name__, dict(compare(each, range(100, 100 + int(sys.argv[1])), 10)), flush=True)
