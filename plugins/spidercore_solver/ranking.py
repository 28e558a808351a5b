"""Choosing among the plans that a search has found, and giving each its chance of winning."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from statistics import fmean
from typing import NamedTuple

import attrs

from spidercore import DEAL, Hint, Position, Rules
from spidercore_solver.foresight import Candidate, best_of
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.general.searches import player_for
from spidercore_solver.model import chances
from spidercore_solver.model.plans import PLAN_MOVE_COST
from spidercore_solver.searching import Codes, Line, Plan, Reply

_SAMPLES = 12


class Choice(NamedTuple):
    moves: Line
    chance: float | None = None


def ranked(
    player: Player,
    start: Position,
    plans: list[Plan],
    replies: Callable[[Codes, int], list[Reply]] | None = None,
) -> list[Choice]:
    """The best first. Where there is no network for the game, the plans keep their order and have no chance.

    With a way to find `replies`, a close choice is settled by looking one card further.
    """
    forecaster = chances.forecaster_for(player.game, start)
    if not forecaster or player.has_own_measure:
        return [Choice(plan.moves) for plan in plans]
    unseen, reached, judged = chances.unseen_ranks(start), {Line(): start}, {}
    for cost, moves in plans:
        dealing = moves[-1].is_deal
        end = _end_of(player.rules, moves[:-1] if dealing else moves, reached)
        if player.rules.is_won(end):
            return [Choice(moves, 1.0)]
        length = sum(move.count > 0 for move in moves)
        cost -= PLAN_MOVE_COST * length
        odds = forecaster.odds(end, dealing, unseen, cost)
        merit = chances.merit(odds, cost, length)
        judged[Choice(moves, forecaster.chance(odds))] = Candidate(
            merit, end, dealing, moves[-1].source, length
        )
    choices = sorted(judged, key=lambda choice: -judged[choice].merit)
    if replies and choices:
        best = best_of(player.rules, start, [judged[choice] for choice in choices], forecaster, replies)
        choices.insert(0, choices.pop(best))
    return choices


def chance_of(
    rules: Rules, position: Position, moves: Line, hint: Callable[[Rules, Position], Hint]
) -> float | None:
    """The chance after a plan of the player's own. Only its last move may turn a card or deal.

    The network has never seen a deal made with good moves unplayed, and flatters one. So such a deal is
    made several times with cards drawn from those unseen, and judged by the hints that follow.
    """
    player, start = player_for(rules), rules.settled(position).masked()
    if not (moves and chances.forecaster_for(player.game, start)):
        return None
    dealing = moves[-1].is_deal
    end = _end_of(rules, moves[:-1] if dealing else moves, {Line(): start})
    cost = judge_for(player.game, f"fair-{player.game.suits}", int(dealing)).judge(end)[0]
    effort = PLAN_MOVE_COST * sum(move.count > 0 for move in moves)
    chance = ranked(player, start, [Plan(cost + effort, moves)])[0].chance
    if chance is None or not dealing or hint(rules, end).moves[-1:] == (DEAL,):
        return chance
    outcomes = [hint(rules, dealt).chance or 0.0 for dealt in _sample_deals(rules, end)]
    return min(chance, round(fmean(outcomes), 4))


def _sample_deals(rules: Rules, position: Position) -> Iterator[Position]:
    seen = Counter([*position.cards(), *chain.from_iterable(position.runs)])
    unseen, shuffler = list((Counter(rules.layout.pack) - seen).elements()), random.Random(0)
    for _ in range(_SAMPLES):
        stock = shuffler.sample(unseen, len(position.stock))
        yield rules.play(attrs.evolve(position, stock=stock), DEAL)


def _end_of(rules: Rules, moves: Line, reached: dict[Line, Position]) -> Position:
    """`reached` keeps where each line has led, since plans often begin alike."""
    for length in range(1, len(moves) + 1):
        if moves[:length] not in reached:
            reached[moves[:length]] = rules.play(reached[moves[: length - 1]], moves[length - 1])
    return reached[moves]
