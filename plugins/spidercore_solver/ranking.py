"""Choosing among the plans that a search has found, and giving each its chance of winning."""

from typing import NamedTuple

from spidercore import Position, Rules
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.general.searches import player_for
from spidercore_solver.model import chances
from spidercore_solver.model.plans import PLAN_MOVE_COST
from spidercore_solver.searching import Line, Plan


class Choice(NamedTuple):
    moves: Line
    chance: float | None = None


def ranked(player: Player, start: Position, plans: list[Plan]) -> list[Choice]:
    """The best first. Where there is no network for the game, the plans keep their order and have no chance."""
    forecaster = chances.forecaster_for(player.game, start)
    if not forecaster or player.has_own_measure:
        return [Choice(plan.moves) for plan in plans]
    unseen, reached, merits = chances.unseen_ranks(start), {Line(): start}, {}
    for cost, moves in plans:
        dealing = moves[-1].is_deal
        end = _end_of(player.rules, moves[:-1] if dealing else moves, reached)
        if player.rules.is_won(end):
            return [Choice(moves, 1.0)]
        length = sum(move.count > 0 for move in moves)
        cost -= PLAN_MOVE_COST * length
        odds = forecaster.odds(end, dealing, unseen, cost)
        merits[Choice(moves, forecaster.chance(odds))] = chances.merit(odds, cost, length)
    return sorted(merits, key=lambda choice: -merits[choice])


def chance_of(rules: Rules, position: Position, moves: Line) -> float | None:
    """The chance after a plan of the player's own. Only its last move may turn a card or deal."""
    player, start = player_for(rules), rules.settled(position).masked()
    if not moves:
        return None
    dealing = moves[-1].is_deal
    end = _end_of(rules, moves[:-1] if dealing else moves, {Line(): start})
    cost = judge_for(player.game, f"fair-{player.game.suits}", int(dealing)).judge(end)[0]
    effort = PLAN_MOVE_COST * sum(move.count > 0 for move in moves)
    return ranked(player, start, [Plan(cost + effort, moves)])[0].chance


def _end_of(rules: Rules, moves: Line, reached: dict[Line, Position]) -> Position:
    """`reached` keeps where each line has led, since plans often begin alike."""
    for length in range(1, len(moves) + 1):
        if moves[:length] not in reached:
            reached[moves[:length]] = rules.play(reached[moves[: length - 1]], moves[length - 1])
    return reached[moves]
