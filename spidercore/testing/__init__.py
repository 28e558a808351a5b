"""One conformance suite for any rules. `spider check` runs it, and so can a plugin's own tests."""

import copy
import random
import warnings
from collections.abc import Iterable
from functools import partial
from numbers import Integral, Real

from spidercore.arguments import expect, tuple_of
from spidercore.errors import SpiderError
from spidercore.game import Game
from spidercore.host.catalogue import Solver
from spidercore.host.registry import installed
from spidercore.rules import Rules
from spidercore.testing.endings import endings
from spidercore.testing.small_games import small_game
from spidercore.testing.trial import ConformanceError, Trial

__all__ = ["ConformanceError", "NoWinWarning", "check", "small_game"]


class NoWinWarning(UserWarning):
    """The solver won none of the deals that it tried, so the rules may be impossible to win."""


def check(
    variant: str | Rules | Game,
    rules: Iterable[object] = (),
    *,
    deals: Iterable[int] = (1, 2, 3),
    steps: int = 100,
    seconds: float = 6,
) -> int:
    """Raise `ConformanceError` at the first fault in some rules. Returns the number of random moves played.

    `variant` and `rules` are as for `new_game`; given a game, play starts from its opening instead of
    from `deals`, and a series is played from each of its levels. The suite plays each deal at random,
    finishes each run of the pack, and follows a win that the solver finds within `seconds` in all
    (0: it does not look). All along, it tests the settings in `spider_model`. Then it asks everything again.
    """
    expect(steps, Integral), expect(seconds, Real)
    if isinstance(variant, Game):
        stack, openings = variant.rules, [variant.restarted()]
    else:
        stack = variant if isinstance(variant, Rules) else installed().rules(variant, rules)
        openings = _levels(stack) or [Game(stack, deal) for deal in tuple_of(deals, object)]
    new_trial = partial(Trial, stack, copy.copy(stack), _solver_if_any())
    starts = [opening.deal or opening.start for opening in openings]
    trials = list(map(new_trial, starts))
    played = sum(trial.wander(steps, seed=0) for trial in trials)
    # A hook that keeps notes by the move's number shows itself only when one deal is played two ways.
    for start in starts[:1]:
        trials.append(new_trial(start))
        trials[-1].wander(steps, seed=1)
    for position in endings(stack):
        trials.append(new_trial(position))
        trials[-1].finish_a_run()
    if seconds and openings:
        trials += _first_win(stack, list(map(new_trial, starts)), seconds)
    questions = [(trial, question) for trial in trials for question in trial.asked]
    random.Random(0).shuffle(questions)
    for trial, question in questions:
        trial.ask_again(question)
    return played


def _solver_if_any() -> Solver | None:
    try:
        return installed().solver()
    except SpiderError:
        return None


def _levels(rules: Rules) -> list[Game]:
    games = []
    for number, level in enumerate(rules.variant.levels, 1):
        try:
            games.append(Game(rules, position=level) if isinstance(level, str) else Game(rules, level))
        except SpiderError as error:
            raise ConformanceError(f"Level {number} of {rules.name} cannot start. {error}") from error
    return games


def _first_win(rules: Rules, trials: list[Trial], seconds: float) -> list[Trial]:
    """A trial that follows the solver's line to a win, or none and a warning."""
    try:
        solver = installed().solver()
    except SpiderError as error:
        warnings.warn(NoWinWarning(f"No win of {rules.name} was looked for. {error}"), stacklevel=3)
        return []
    verdicts = []
    for trial in trials:
        verdicts.append(trial.win(solver, seconds / len(trials)))
        if verdicts[-1] == "won":
            return [trial]
    text = (
        f"No sampled deal of {rules.name} could be won: of {len(verdicts)}, {verdicts.count('unwinnable')} were "
        f"proved unwinnable, and {verdicts.count('unknown')} gave no win in {seconds / len(trials):.2g} s each. "
        "The rules may be impossible to win, or only hard: `spider survey` can look for longer."
    )
    warnings.warn(NoWinWarning(text), stacklevel=3)
    return []
