"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a deal or the win), or failing that in a strictly lower cost, so following plans never goes round in
circles. Every search is bounded by a count of positions and not by time, so the same position
always gets the same advice.
"""

from collections.abc import Iterator

from spidercore import Hint, IllegalMove, Message, Move, Position, Rules
from spidercore.events import Dealt, Event, RunFinished, Turned
from spidercore_solver import paths
from spidercore_solver.general import plans, wins
from spidercore_solver.general.judge import judge_for
from spidercore_solver.reasons import explain
from spidercore_solver.taking import takings

# Positions looked at, and the width of a search for the win, for a table of 104 cards.
_TUNED, _GENERAL = 40_000, 1_500
_TUNED_WIDTH, _GENERAL_WIDTH = 60, 6


def hint(rules: Rules, position: Position) -> Hint:
    position = rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and not column[-1].known for column in position.columns):
        return Hint((), Message("A free card is not known: fill it in, then ask again."))
    moves, judge = next(filter(None, _likely_plans(rules, position)), ()), judge_for(rules)
    budget, exhausted = int(_GENERAL * _scale(position)), False
    if not moves:
        # Only the rules themselves, with every move tried, can show that there is no plan.
        moves, exhausted = plans.plan(judge, position, budget, every_move=True)
    if not (moves or exhausted) and _all_seen(position):
        moves = plans.tidy(judge, position, budget)
    if moves:
        return Hint(moves, explain(rules, position, moves))
    if exhausted:
        return Hint(
            (), Message("Nothing useful is left: no line of play turns a card, finishes a run or deals.")
        )
    return Hint(
        (), Message("I found no way forward, but there are too many lines to be sure that none exists.")
    )


def _likely_plans(rules: Rules, position: Position) -> Iterator[tuple[Move, ...]]:
    """What each search finds, the best search first. Any may find nothing."""
    judge, tuned, scale = judge_for(rules), paths.tuned(rules, position), _scale(position)
    budget = int((_TUNED if tuned else _GENERAL) * scale)
    yield takings(rules, position)[0][:1]
    if _all_seen(position):
        # Nothing is hidden, so looking for the win itself is fair.
        if tuned:
            win = tuned.beam(int(_TUNED_WIDTH * scale) + 1, lambda: False)
        else:
            allowance = iter(range(budget))
            win = wins.beam(judge, position, _GENERAL_WIDTH, lambda: next(allowance, None) is None)
        yield _checked(rules, position, win or (), whole=False)
    line = (
        tuned.plan(budget, every_move=False)
        if tuned
        else plans.plan(judge, position, budget, every_move=False)[0]
    )
    yield _checked(rules, position, line)
    yield _checked(rules, position, plans.fill(judge, position))
    if tuned:
        yield _checked(rules, position, tuned.plan(budget, every_move=True))


def _scale(position: Position) -> float:
    """A larger table costs more to search, so it gets a share of the budget."""
    return 104 / max(104, sum(map(len, position.columns)), 10 * len(position.columns))


def _all_seen(position: Position) -> bool:
    return not position.stock and all(card.known for card in position.cards())


def _checked(
    rules: Rules, position: Position, moves: tuple[Move, ...], whole: bool = True
) -> tuple[Move, ...]:
    """A line up to its last real progress (its first, unless `whole`), as far as the rules allow it."""
    length = 0
    for played, move in enumerate(moves, 1):
        events: list[Event] = []
        try:
            position = rules.play(position, move, events)
        except IllegalMove:
            break
        happened = set(map(type, events))
        reveals = happened & {Dealt, Turned}
        if reveals or RunFinished in happened or rules.is_won(position):
            length = played
            if reveals or not whole:
                break
    return moves[:length]
