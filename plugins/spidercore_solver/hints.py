"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a card on a foundation, a deal or the win), or failing that in a strictly lower cost, so following plans
never goes round in circles. Every search is bounded by a count of positions and not by time, so the
same position always gets the same advice.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import attrs

from spidercore import Hint, IllegalMove, Message, Position, Rules
from spidercore.events import Event
from spidercore_solver import paths
from spidercore_solver.general import lookahead
from spidercore_solver.general.player import Player
from spidercore_solver.general.searches import PlainSearches, player_for
from spidercore_solver.model.tuning import BeamStyle
from spidercore_solver.ranking import Choice, ranked
from spidercore_solver.reasons import explain
from spidercore_solver.searching import Line, Plan
from spidercore_solver.steps import steps_of
from spidercore_solver.taking import takings

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import TunedSearches

# Positions judged, and the width of a search for the win, for a table of 104 cards.
_TUNED, _GENERAL = 20_000, 600
_TUNED_WIDTH, _GENERAL_WIDTH = 60, 8
_ALTERNATIVES = 3
# In an open game, a plan of more moves than this is cut short where it has made this many joins' worth.
_LONG_PLAN, _WORTH_STOPPING_FOR = 12, 2.0


def hint(rules: Rules, position: Position, wait: bool = True, foresight: bool = True) -> Hint:
    """Unless it may `wait` for the kernels to compile, it takes the plain path until they have.

    Without `foresight`, it is several times quicker and a little weaker.
    """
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
    choices = next(filter(None, _likely_choices(player, tuned, position, foresight)), [])
    budget, exhausted = int(_GENERAL * _scale(position)), False
    if not (choices or (tuned and tuned.has_more_positions_than(3 * budget))):
        # Only the rules themselves, with every move tried, can show that there is no plan.
        plans, exhausted = lookahead.find_plans(player, position, 3 * budget, every_move=True)
        choices = ranked(player, position, plans)
    if _all_seen(position):
        choices = [choice._replace(moves=_next_goal(player, position, choice.moves)) for choice in choices]
    if choices:
        best, *others = (_told(rules, position, choice) for choice in _unlike(choices))
        return attrs.evolve(best, alternatives=tuple(others))
    return _without_progress(player, position, budget, exhausted)


def _without_progress(player: Player, position: Position, budget: int, exhausted: bool) -> Hint:
    reason = Message("I found no way forward, but there are too many lines to be sure that none exists.")
    if exhausted:
        reason = Message("Nothing useful is left: no line of play turns a card, finishes a run or deals.")
    if not (moves := lookahead.tidy(player, position, 2 * budget)):
        return Hint((), reason)
    tidying = _told(player.rules, position, Choice(moves))
    words = Message("{reason} This only tidies the table. {plan}", reason=reason, plan=tidying.reason)
    return attrs.evolve(tidying, reason=words)


def _told(rules: Rules, position: Position, choice: Choice) -> Hint:
    moves, chance = choice
    return Hint(moves, explain(rules, position, moves), steps=steps_of(rules, position, moves), chance=chance)


def _unlike(choices: list[Choice]) -> list[Choice]:
    """The best plan, and then the best of those that end in another way."""
    by_ending: dict[object, Choice] = {}
    for choice in choices:
        by_ending.setdefault(choice.moves[-1].source, choice)
    return list(by_ending.values())[: 1 + _ALTERNATIVES]


def _likely_choices(
    player: Player, tuned: "TunedSearches | None", position: Position, foresight: bool
) -> Iterator[list[Choice]]:
    """What each search finds, the best search first. Any may find nothing, or lines that the rules refuse."""
    scale, plain = _scale(position), PlainSearches(player.rules, position)

    def only(moves: Line, chance: float | None = None) -> list[Choice]:
        return [Choice(moves, chance)] if moves else []

    def allowed(plans: list[Plan]) -> list[Choice]:
        replies = tuned.replies() if tuned and foresight else None
        checked = (Plan(cost, _checked(player, position, moves)) for cost, moves in plans)
        return ranked(player, position, [plan for plan in checked if plan.moves], replies)

    yield only(takings(player.rules, position)[0][:1])
    if _all_seen(position):
        # Nothing is hidden, so looking for the win itself is fair.
        width = int((_TUNED_WIDTH if tuned else _GENERAL_WIDTH) * scale) + 1
        win = (tuned or plain).beam(width, lambda: False, BeamStyle()) or ()
        yield only(_checked(player, position, win, whole=False), _chance_of(player, position, win))
    if tuned:
        yield allowed(plans := tuned.plans(int(_TUNED * scale), every_move=False))
    if not tuned or plans:
        yield ranked(player, position, plain.plans(int(_GENERAL * scale), every_move=False))
    yield only(_checked(player, position, lookahead.fill(player, position)))
    if tuned:
        yield allowed(tuned.plans(int(_TUNED * scale), every_move=True))


def _chance_of(player: Player, position: Position, win: Line) -> float | None:
    """A win is certain if the rules allow all of it."""
    return 1.0 if win and _checked(player, position, win) == win else None


def _next_goal(player: Player, position: Position, moves: Line) -> Line:
    """Where nothing is hidden, real progress can be far off. A long plan then stops at a clearly tidier table."""
    bar = lookahead.tidiness_cost(player, position)
    for played, move in enumerate(moves if len(moves) > _LONG_PLAN else (), 1):
        position = player.rules.play(position, move)
        if lookahead.tidiness_cost(player, position) < bar - _WORTH_STOPPING_FOR:
            return moves[:played]
    return moves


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
