"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a card on a foundation, a deal or the win), or failing that in a strictly lower cost, so following plans
never goes round in circles. Every search is bounded by a count of positions and not by time, so the
same position always gets the same advice.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import attrs

from spidercore import Card, Hint, IllegalMove, Message, Position, Rules
from spidercore.events import Event
from spidercore_solver import paths
from spidercore_solver.general import lookahead
from spidercore_solver.general.player import Player
from spidercore_solver.general.searches import PlainSearches, player_for
from spidercore_solver.hinting import trained
from spidercore_solver.hinting.ranking import appraised, ranked
from spidercore_solver.hinting.reasons import explain
from spidercore_solver.hinting.shortest import shortest_turn, turns_a_card
from spidercore_solver.hinting.steps import steps_of
from spidercore_solver.hinting.taste import CERTAIN, LONG_PLAN, NO_FORESIGHT, Foresight
from spidercore_solver.networks import chances
from spidercore_solver.patience import hints as patience
from spidercore_solver.patience.learning import patience_at
from spidercore_solver.searching import Choice, Line, length_of
from spidercore_solver.solving.tuning import BeamStyle
from spidercore_solver.taking import takings

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import TunedSearches

# Positions judged for a table of 104 cards, on each path. More finds deeper plans, and takes longer.
TUNED_BUDGET, GENERAL_BUDGET = 12_000, 600
# The width of the search for the win, once nothing is hidden. A wider one finds shorter wins.
_TUNED_WIDTH, _GENERAL_WIDTH = 100, 8
# The rules themselves get these multiples of `GENERAL_BUDGET`: to show that there is no plan, to tidy the table
# instead, and to find the shortest way to turn a card.
_TO_BE_SURE, _TO_TIDY, _TO_TURN = 3, 2, 1
_ALTERNATIVES = 3
# A long plan can be cut where it has made this many joins' worth.
_WORTH_STOPPING_FOR = 0.25

_LOST = Message(
    "Nothing useful is left: no line of play turns a card, finishes a run or deals, so the game is lost."
)
_SEEMS_LOST = Message(
    "The game seems lost: I found no line of play that turns a card, finishes a run or deals."
)
_UNSURE = Message("I found no way forward, but there are too many lines to be sure that none exists.")


def hint(
    rules: Rules, position: Position, wait: bool = True, foresight: bool = True, recalled: Sequence[Card] = ()
) -> Hint:
    """Unless it may `wait` for the kernels to compile, it takes the plain path until they have.

    Without `foresight`, it is several times quicker and a little weaker. `recalled` is the stock as the player
    remembers it.
    """
    position = rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and not column[-1].known for column in position.columns):
        return Hint((), Message("A free card is not known: fill it in, then ask again."))
    if game := patience_at(rules, position):
        return patience.hint(game, attrs.evolve(position, stock=recalled or position.stock), wait)
    player, tuned = player_for(rules), _tuned_if_ready(rules, position, wait)
    searches = _searches(player, tuned, position, Foresight() if foresight else NO_FORESIGHT)
    choices = next(filter(None, (_allowed(player, position, each) for each in searches)), [])
    budget = int(GENERAL_BUDGET * _scale(position))
    if not (choices or (tuned and tuned.has_more_positions_than(_TO_BE_SURE * budget))):
        # Only the rules themselves, with every move tried, can show that there is no plan.
        plans, exhausted = lookahead.find_plans(player, position, _TO_BE_SURE * budget, every_move=True)
        if not plans and exhausted:
            return Hint((), _LOST)
        choices = _allowed(player, position, ranked(player, position, plans))
    if not choices:
        return _without_progress(player, tuned, position, _TO_TIDY * budget)
    choices = _first_parts(player, position, choices)
    choices = _with_the_shortest_turn(player, position, choices, _TO_TURN * budget)
    best, *others = (_told(player, position, choice) for choice in choices)
    return attrs.evolve(best, alternatives=tuple(_no_likelier(best, other) for other in others))


def chance_of(player: Player, position: Position, choice: Choice) -> float | None:
    """A win that has been found is certain under any rules. Otherwise only the network can tell."""
    if choice.odds == CERTAIN:
        return 1.0
    if choice.odds is None or not trained.knows_the_chance(player, position):
        return None
    return chances.chance(player.game.suits, choice.odds)


def _tuned_if_ready(rules: Rules, position: Position, wait: bool) -> "TunedSearches | None":
    tuned = paths.tuned(rules, position)
    if tuned and (wait or not tuned.needs_compiling(for_hints=True)):
        return tuned if paths.works(partial(tuned.warm_up, for_hints=True)) else None
    return None


def _searches(
    player: Player, tuned: "TunedSearches | None", position: Position, foresight: Foresight
) -> Iterator[list[Choice]]:
    """What each search finds, the best search first. Any may find nothing, or lines that the rules refuse."""
    scale, plain = _scale(position), PlainSearches(player.rules, position)

    def by_the_kernels(tuned: "TunedSearches", every_move: bool) -> list[Choice]:
        if trained.can_rank(player, position):
            return tuned.choices(int(TUNED_BUDGET * scale), every_move, foresight)
        return ranked(player, position, tuned.plans(int(TUNED_BUDGET * scale), every_move))

    yield [Choice(takings(player.rules, position)[0][:1])]
    if _all_seen(position):
        # Nothing is hidden, so looking for the win itself is fair.
        width = int((_TUNED_WIDTH if tuned else _GENERAL_WIDTH) * scale) + 1
        win = (tuned or plain).beam(width, lambda: False, BeamStyle()) or ()
        is_certain = _checked(player, position, win) == win
        yield [Choice(_checked(player, position, win, whole=False), CERTAIN if is_certain else None)]
    found = by_the_kernels(tuned, every_move=False) if tuned else []
    yield found
    if found or not tuned:
        yield ranked(player, position, plain.plans(int(GENERAL_BUDGET * scale), every_move=False))
    yield [Choice(lookahead.fill(player, position))]
    if tuned:
        yield by_the_kernels(tuned, every_move=True)


def _allowed(player: Player, position: Position, choices: Iterable[Choice]) -> list[Choice]:
    """The best plan that the rules allow, and then the best of those that end in other ways."""
    by_ending: dict[object, Choice] = {}
    for choice in choices:
        if choice.moves and choice.moves[-1].source not in by_ending and len(by_ending) <= _ALTERNATIVES:
            moves = _checked(player, position, choice.moves)
            if moves:
                by_ending.setdefault(moves[-1].source, choice if moves == choice.moves else Choice(moves))
    return list(by_ending.values())


def _with_the_shortest_turn(
    player: Player, position: Position, choices: list[Choice], budget: int
) -> list[Choice]:
    """It is the last alternative, unless a plan here is as short."""
    lengths = [len(each.moves) for each in choices if turns_a_card(player, position, each.moves)]
    if not (moves := shortest_turn(player, position, min(lengths, default=LONG_PLAN + 1), budget)):
        return choices
    others = [each for each in choices[1:] if each.moves[-1].source != moves[-1].source]
    return [choices[0], *others[: _ALTERNATIVES - 1], appraised(player, position, moves)]


def _without_progress(player: Player, tuned: "TunedSearches | None", position: Position, budget: int) -> Hint:
    if tuned and tuned.runs_out_of_positions(int(TUNED_BUDGET * _scale(position))):
        return Hint((), _SEEMS_LOST)
    if not (moves := lookahead.tidy(player, position, budget)):
        return Hint((), _UNSURE)
    tidying = _told(player, position, Choice(moves))
    words = Message("{reason} This only tidies the table. {plan}", reason=_UNSURE, plan=tidying.reason)
    return attrs.evolve(tidying, reason=words)


def _told(player: Player, position: Position, choice: Choice) -> Hint:
    rules, moves = player.rules, choice.moves
    steps, chance = steps_of(rules, position, moves), chance_of(player, position, choice)
    return Hint(moves, explain(rules, position, moves), steps=steps, chance=chance)


def _no_likelier(best: Hint, other: Hint) -> Hint:
    """The best plan is chosen on its length and its replies too, so another's first estimate can be a little higher.

    The network cannot tell so small a difference, and showing it would only make the player doubt the advice.
    """
    if best.chance is None or other.chance is None:
        return attrs.evolve(other, chance=None)
    return attrs.evolve(other, chance=min(best.chance, other.chance))


def _first_parts(player: Player, position: Position, choices: list[Choice]) -> list[Choice]:
    """Two plans may begin with the same part."""
    parts: dict[Line, Choice] = {}
    for choice in choices:
        moves = _first_part(player, position, choice.moves)
        parts.setdefault(moves, choice._replace(moves=moves))
    return list(parts.values())


def _first_part(player: Player, position: Position, moves: Line) -> Line:
    """A plan that is too long to follow stops at its tidiest table, and the next hint goes on from there."""
    if length_of(moves) <= LONG_PLAN:
        return moves
    least, best = lookahead.tidiness_cost(player, position) - _WORTH_STOPPING_FOR, moves
    for played, move in enumerate(moves[:-1], 1):
        if played > LONG_PLAN and best is not moves:
            break
        position = player.rules.play(position, move)
        if (cost := lookahead.tidiness_cost(player, position)) < least:
            least, best = cost, moves[:played]
    return best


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
