"""Finished runs that wait for the player to take them."""

from collections.abc import Iterable

from spidercore import RUNS, IllegalMove, Move, Position, Rules


def take_finished_runs(rules: Rules, position: Position) -> tuple[tuple[Move, ...], Position]:
    """Play each action that only takes a run off the table. Returns those moves, and where they lead."""
    for action in rules.actions(position).values() if rules.plugins_for("spider_runs_stay") else ():
        if not action.refusal and {target for _, target, _ in action.transfers} == {RUNS}:
            move = Move.parse(action.name)
            more, position = take_finished_runs(rules, rules.play(position, move))
            return (move, *more), position
    return (), position


def with_runs_taken(rules: Rules, position: Position, moves: Iterable[Move]) -> tuple[Move, ...]:
    """A line that expects runs to leave by themselves, with each run taken as soon as it is finished."""
    if not rules.plugins_for("spider_runs_stay"):
        return tuple(moves)
    line, position = take_finished_runs(rules, position)
    for move in moves:
        try:
            taken, position = take_finished_runs(rules, rules.play(position, move))
        except IllegalMove:
            return (*line, move)  # Whoever replays the line finds the same fault.
        line += (move, *taken)
    return line
