"""Putting the plans that a search has found in order. `tuned/choosing.py` is the compiled twin for classic Spider."""

from spidercore import Position, Rules
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.player import Player
from spidercore_solver.hinting import trained
from spidercore_solver.hinting.taste import CERTAIN, FOR_ANY_GAME, Judged, merits
from spidercore_solver.networks.chances import forecaster_for
from spidercore_solver.searching import Choice, Line, Plan, length_of


def ranked(player: Player, start: Position, plans: list[Plan]) -> list[Choice]:
    """The best first. Where there is no network for the game, that is by their costs and lengths alone."""
    if not trained.can_rank(player, start):
        return [Choice(plan.moves) for plan in sorted(plans, key=_cost_with_effort)]
    reached = {Line(): start}
    judged = [_judge(player, plan, reached) for plan in plans]
    worth = merits(judged, trained.taste_for(player, start))
    order = sorted(range(len(plans)), key=lambda index: -worth[index])
    return [Choice(plans[index].moves, judged[index].odds) for index in order]


def appraised(player: Player, start: Position, moves: Line) -> Choice:
    """A plan that no search has judged. Only its last move may turn a card or deal."""
    end = end_of(player.rules, moves, {Line(): start})
    cost = judge_for(player.game, f"fair-{player.game.suits}", int(moves[-1].is_deal)).judge(end)[0]
    return ranked(player, start, [Plan(cost, moves)])[0]


def end_of(rules: Rules, moves: Line, reached: dict[Line, Position]) -> Position:
    """Where a plan ends, before any deal. `reached` keeps where each line has led, since plans often begin alike."""
    moves = moves[:-1] if moves[-1].is_deal else moves
    for length in range(1, len(moves) + 1):
        if moves[:length] not in reached:
            reached[moves[:length]] = rules.play(reached[moves[: length - 1]], moves[length - 1])
    return reached[moves]


def _cost_with_effort(plan: Plan) -> float:
    return plan.cost + FOR_ANY_GAME.plan_move_cost * length_of(plan.moves)


def _judge(player: Player, plan: Plan, reached: dict[Line, Position]) -> Judged:
    end, length = end_of(player.rules, plan.moves, reached), length_of(plan.moves)
    if player.rules.is_won(end):
        return Judged(length, 0.0, CERTAIN, 0.0)
    odds, moves = forecaster_for(player.game.suits).forecast(end, plan.moves[-1].is_deal, plan.cost)
    return Judged(length, plan.cost, min(odds, CERTAIN - 1), moves)
