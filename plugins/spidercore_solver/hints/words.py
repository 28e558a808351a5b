"""A plan in the player's words. They come from what its moves do in this game."""

from functools import reduce
from itertools import groupby

import attrs

from spidercore import Hint, Message, Move, Pile, Position, Rules
from spidercore.events import Event, Moved, RunFinished
from spidercore_solver.engines.attempt import Line, length_of
from spidercore_solver.hints.goals import card_over_the_turned, goal_of
from spidercore_solver.hints.steps import steps_of
from spidercore_solver.progress import Measure


def told(measure: Measure, start: Position, moves: Line) -> Hint:
    """The reason says what the plan costs and what it is for, and then names its first move.

    Where series are built between deals, each step has a purpose, and its own steps are its moves. Elsewhere each move
    is a step.
    """
    model, rules = measure.model, measure.rules
    steps = each_move = _move_by_move(rules, start, moves)
    deals_to_columns = rules.layout.stock_size and any(target < model.columns for _, target in model.deal)
    builds_series = model.runs or (any(model.links) and deals_to_columns)
    if builds_series and not _has_its_own_words(rules, start, moves):
        steps = _with_their_moves(rules, start, steps_of(measure, start, moves))
    goal, count, first = goal_of(measure, start, moves), length_of(moves), each_move[0].reason
    if moves == (moves[-1],) and moves[-1].is_deal and not rules.explain(start, moves[-1]):
        reason = Message("Deal now: no move is worth making first.")
    elif not count or (len(each_move) == 1 and not _wins_or_finishes_a_run(measure, start, moves)):
        reason = Message("{step}.", step=first)
    elif count == 1:
        reason = Message("One move, to {goal}. {step}.", goal=goal, step=first)
    else:
        reason = Message("{count} moves, to {goal}. {step}.", count=count, goal=goal, step=first)
    return Hint(moves, reason, steps=steps, goal=goal)


def _wins_or_finishes_a_run(measure: Measure, start: Position, moves: Line) -> bool:
    end = reduce(measure.rules.play, moves, start)
    return measure.rules.is_won(end) or (bool(measure.model.runs) and len(end.runs) > len(start.runs))


def _with_their_moves(rules: Rules, position: Position, steps: tuple[Hint, ...]) -> tuple[Hint, ...]:
    found = []
    for step in steps:
        found.append(attrs.evolve(step, steps=_move_by_move(rules, position, step.moves)))
        position = reduce(rules.play, step.moves, position)
    return tuple(found)


def _has_its_own_words(rules: Rules, position: Position, moves: Line) -> bool:
    """Does a plugin explain one of the moves, or is one an action that does more than take a run away?"""
    if not (rules.plugins_for("spider_explain") or any(move.action for move in moves)):
        return False
    for move in moves:
        events: list[Event] = []
        words, position = rules.explain(position, move), rules.play(position, move, events)
        if words or (move.action and not any(isinstance(event, RunFinished) for event in events)):
            return True
    return False


def _move_by_move(rules: Rules, position: Position, moves: Line) -> tuple[Hint, ...]:
    """Each move is a step, but so is all the dealing that brings one card to the top of the waste."""
    steps, played = [], 0
    for is_dealing, alike in groupby(moves, lambda move: move.is_deal or move.action == "turn-over"):
        for step in [tuple(alike)] if is_dealing else [(move,) for move in alike]:
            before, events, played = position, list[Event](), played + len(step)
            for move in step:
                position = rules.play(position, move, events)
            words = rules.explain(before, step[0]) if len(step) == 1 else None
            if is_dealing and (len(step) > 1 or step[0].is_deal):
                steps.append(Hint(step, words or _dealing(before, position, moves[played : played + 1])))
            else:
                steps.append(Hint(step, words or _one_move(rules, before, step[0], events)))
    return tuple(steps)


def _dealing(before: Position, after: Position, next_moves: Line) -> str:
    ends = [end for move in next_moves if move.count for end in (move.source, move.target)]
    for pile in (end for end in ends if isinstance(end, Pile)):
        if after.at(pile)[-1:] != before.at(pile)[-1:] and after.at(pile) and after.at(pile)[-1].known:
            return Message("Deal until {card} shows", card=after.at(pile)[-1].name)
    return Message("Deal")


def _one_move(rules: Rules, position: Position, move: Move, events: list[Event]) -> str:
    if move.action:
        return rules.actions(position)[move.action].title or move.action
    lifted, beneath = position.at(move.source)[-move.count], position.at(move.target)
    card, kind = lifted.name, move.target.kind if isinstance(move.target, Pile) else "column"
    leaving = [event.cards for event in events[1:] if isinstance(event, RunFinished | Moved)]
    if beneath and (beneath[-1], lifted) in leaving:
        return Message("Pair {card} with {onto}", card=card, onto=beneath[-1].name)
    if kind == "foundation" and move.target in rules.layout.labels:
        return Message("Take {card} away", card=card)
    if kind == "foundation":
        return Message("Put {card} on a foundation", card=card)
    if kind == "cell":
        return Message("Put {card} in a free cell", card=card)
    if not beneath and isinstance(move.target, int):
        return Message("Move {card} to an empty column", card=card)
    if not beneath:
        return Message("Move {card} to the empty space", card=card)
    if card_over_the_turned(events):
        return Message("Put {card} on {onto}, and turn the card under it", card=card, onto=beneath[-1].name)
    return Message("Put {card} on {onto}", card=card, onto=beneath[-1].name)
