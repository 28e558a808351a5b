"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a card on a foundation, a deal or the win), or failing that in a strictly lower cost, so following plans
never goes round in circles. Every search is bounded by a count of positions and not by time, so the
same position always gets the same advice.
"""

from collections.abc import Iterator
from functools import partial

from spidercore import Hint, IllegalMove, Message, Position, Rules
from spidercore.events import Event
from spidercore_solver import paths
from spidercore_solver.general import lookahead
from spidercore_solver.general.player import Player
from spidercore_solver.general.searches import PlainSearches, player_for
from spidercore_solver.model.tuning import BeamStyle
from spidercore_solver.reasons import explain
from spidercore_solver.searching import Line, Searches
from spidercore_solver.taking import takings

# Positions looked at, and the width of a search for the win, for a table of 104 cards.
_TUNED, _GENERAL = 40_000, 1_500
_TUNED_WIDTH, _GENERAL_WIDTH = 60, 8


def hint(rules: Rules, position: Position, wait: bool = True) -> Hint:
    """Unless it may `wait` for the kernels to compile, it takes the plain path until they have."""
    position = rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and not column[-1].known for column in position.columns):
        return Hint((), Message("A free card is not known: fill it in, then ask again."))
    player, tuned = player_for(rules), paths.tuned(rules, position)
    if tuned and not (
        (wait or not tuned.needs_compiling(hints_only=True)) and paths.works(partial(tuned.warm_up, True))
    ):
        tuned = None
    moves = next(filter(None, _likely_plans(player, tuned, position)), ())
    budget, exhausted = int(_GENERAL * _scale(position)), False
    if not moves:
        # Only the rules themselves, with every move tried, can show that there is no plan.
        moves, exhausted = lookahead.plan(player, position, budget, every_move=True)
    if not (moves or exhausted) and _all_seen(position):
        moves = lookahead.tidy(player, position, budget)
    if moves:
        return Hint(moves, explain(rules, position, moves))
    if exhausted:
        return Hint(
            (), Message("Nothing useful is left: no line of play turns a card, finishes a run or deals.")
        )
    return Hint(
        (), Message("I found no way forward, but there are too many lines to be sure that none exists.")
    )


def _likely_plans(player: Player, tuned: Searches | None, position: Position) -> Iterator[Line]:
    """What each search finds, the best search first. Any may find nothing, or a line that the rules refuse."""
    scale, plain = _scale(position), PlainSearches(player.rules, position)
    yield takings(player.rules, position)[0][:1]
    if _all_seen(position):
        # Nothing is hidden, so looking for the win itself is fair.
        width = int((_TUNED_WIDTH if tuned else _GENERAL_WIDTH) * scale) + 1
        win = (tuned or plain).beam(width, lambda: False, BeamStyle())
        yield _checked(player, position, win or (), whole=False)
    if tuned:
        yield _checked(player, position, line := tuned.plan(int(_TUNED * scale), every_move=False))
    if not tuned or line:
        yield plain.plan(int(_GENERAL * scale), every_move=False)
    yield _checked(player, position, lookahead.fill(player, position))
    if tuned:
        yield _checked(player, position, tuned.plan(int(_TUNED * scale), every_move=True))


def _scale(position: Position) -> float:
    """A larger table costs more to search, so it gets a share of the budget."""
    return 104 / max(104, sum(map(len, position.columns)), 10 * len(position.columns))


def _all_seen(position: Position) -> bool:
    return not position.stock and all(card.known for card in position.cards())


def _checked(player: Player, position: Position, moves: Line, whole: bool = True) -> Line:
    """A line up to its last real progress (its first, unless `whole`), as far as the rules allow it."""
    length, start = 0, position
    for played, move in enumerate(moves, 1):
        events: list[Event] = []
        try:
            position = player.rules.play(position, move, events)
        except IllegalMove:
            break
        ends = player.reveals(events) or move.is_deal or player.rules.is_won(position)
        if ends or player.gains(start, position, events):
            length = played
            if ends or not whole:
                break
    return moves[:length]
