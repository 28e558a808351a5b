"""A hint, from the cards that the player has seen.

Whatever an engine offers, a hint is given only if it ends nearer to a win than it began (`progress.Distance`), or else
as near with a tidier table. So following hints never comes back to a position. The one exception is a shuffle, which is
offered only when nothing else was found, and whose result no one can know.

Every search is bounded by a count of positions and not by time, so the same position always gets the same hint.
"""

from collections.abc import Iterable

import attrs

from spidercore import Hint, IllegalMove, Message, Position, Rules
from spidercore_solver.engines.attempt import Line, legal_part, length_of
from spidercore_solver.engines.choice import engines_for
from spidercore_solver.engines.interface import Engine, Plan
from spidercore_solver.hints import words
from spidercore_solver.hints.shortest import shortest_turn, turns_a_card
from spidercore_solver.progress import MOVE, Measure, measure_of

# A person can keep about this many moves in mind.
LONG_PLAN = 12
_ALTERNATIVES = 3
# A long plan can be cut where it has made the table this much tidier.
_WORTH_STOPPING_FOR = MOVE // 4

_LOST = Message("I tried every possible way to play on, and none makes progress, so the game is lost.")
_OUT_OF_MOVES = Message(
    "This game can no longer be won in the moves that are left. Undo, and try another way."
)
_FOUND_NOTHING = Message("I found no way forward. There may still be one, since I could not try every move.")


def hint(
    rules: Rules, position: Position, *, wait: bool = True, effort: float = 1, remembers: bool = False
) -> Hint:
    """Unless it may `wait` for compiling, it runs plain Python until that has been done.

    With less `effort` it is quicker and weaker. If the player `remembers`, every card that is known in the
    position is used, even if it is face down or in the stock.
    """
    position = rules.settled(position) if remembers else rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and column[-1].face_up and not column[-1].known for column in position.columns):
        return Hint(
            (), Message("One of the top cards is not known. Say which card it is, and then ask again.")
        )
    measure = measure_of(rules)
    engines = engines_for(rules, position, for_hints=True, wait=wait)
    if engines[0].is_out_of_moves():
        return Hint((), _OUT_OF_MOVES)
    for engine in engines:
        for offered in engine.plans(effort):
            if plans := _allowed(measure, position, offered):
                return _told(measure, engine, _with_the_shortest_turn(measure, engine, plans))
        if engine.model.sees_every_move(position) and engine.is_lost():
            return Hint((), _LOST)
    for engine in engines:
        if (moves := engine.tidying()) and _is_tidier(
            measure, position, legal_part(rules, position, moves)[1]
        ):
            tidying = words.told(measure, position, moves)
            reason = Message(
                "{reason} This only tidies the table. {plan}", reason=_FOUND_NOTHING, plan=tidying.reason
            )
            return attrs.evolve(tidying, reason=reason)
    return Hint((), _FOUND_NOTHING)


def _allowed(measure: Measure, start: Position, offered: Iterable[Plan]) -> list[Plan]:
    """The best plan that passes the check, and then the best of those that end in other ways."""
    by_ending: dict[object, Plan] = {}
    for plan in offered:
        if len(by_ending) > _ALTERNATIVES:
            break
        is_new = plan.moves and (plan.is_a_long_view or plan.moves[-1].source not in by_ending)
        if is_new and (checked := _checked(measure, start, plan)):
            by_ending.setdefault(checked.moves[-1].source, checked)
    # Two plans may begin with the same part.
    parts: dict[Line, Plan] = {}
    for plan in by_ending.values():
        moves = _first_part(measure, start, plan.moves)
        parts.setdefault(moves, plan._replace(moves=moves))
    return list(parts.values())


def _checked(measure: Measure, start: Position, plan: Plan) -> Plan | None:
    """The part of a plan that the rules allow and that makes progress. It stops at the first new card."""
    rules, position, nearest = measure.rules, start, measure.distance(start)
    lengths: list[int] = []  # Of each part that ends in progress.
    for played, move in enumerate(plan.moves, 1):
        try:
            position = rules.play(position, move)
        except IllegalMove:
            break
        if rules.is_won(position):
            return Plan(plan.moves[: lengths[0] if lengths and plan.is_a_long_view else played], 1.0)
        distance = measure.distance(position)
        # Dealing through cards that are known is only on the way to something, unless the plan ends there.
        is_on_the_way = not move.count and played < len(plan.moves) and distance[:-1] == nearest[:-1]
        if measure.shows_a_new_card(start, position):
            if distance < measure.distance(start) or measure.is_shuffled(start, position):
                lengths.append(played)
            break
        if distance < nearest and not is_on_the_way:
            lengths, nearest = [*lengths, played], distance
    if not lengths:
        return None
    length = lengths[0 if plan.is_a_long_view else -1]
    return plan._replace(is_a_long_view=False) if length == len(plan.moves) else Plan(plan.moves[:length])


def _is_tidier(measure: Measure, before: Position, after: Position) -> bool:
    return measure.distance(after) <= measure.distance(before) and measure.untidiness(
        after
    ) < measure.untidiness(before)


def _first_part(measure: Measure, start: Position, moves: Line) -> Line:
    """A plan that is too long to follow stops at its tidiest table, and the next hint goes on from there."""
    if length_of(moves) <= LONG_PLAN:
        return moves
    position, least, best = start, measure.untidiness(start) - _WORTH_STOPPING_FOR, moves
    for played, move in enumerate(moves[:-1], 1):
        if played > LONG_PLAN and best is not moves:
            break
        position = measure.rules.play(position, move)
        if measure.untidiness(position) < least and _is_tidier(measure, start, position):
            least, best = measure.untidiness(position), moves[:played]
    return best


def _with_the_shortest_turn(measure: Measure, engine: Engine, plans: list[Plan]) -> list[Plan]:
    """The shortest way to turn a card is the last alternative, unless a plan here is as short."""
    start = engine.position
    lengths = [len(plan.moves) for plan in plans if turns_a_card(measure.rules, start, plan.moves)]
    moves = shortest_turn(measure, start, min(lengths, default=LONG_PLAN + 1))
    if not moves or not _checked(measure, start, Plan(moves)):
        return plans
    others = [plan for plan in plans[1:] if plan.moves[-1].source != moves[-1].source]
    return [plans[0], *others[: _ALTERNATIVES - 1], Plan(moves, engine.chance_after(moves))]


def _told(measure: Measure, engine: Engine, plans: list[Plan]) -> Hint:
    """An alternative is left out if it would be told in just the same words as a better plan."""
    by_reason: dict[str, Hint] = {}
    for plan in plans:
        told = words.told(measure, engine.position, plan.moves)
        reason = plan.reason or told.reason
        by_reason.setdefault(reason, attrs.evolve(told, reason=reason, chance=plan.chance))
    best, *others = by_reason.values()
    return attrs.evolve(best, alternatives=tuple(_no_likelier(best, other) for other in others))


def _no_likelier(best: Hint, other: Hint) -> Hint:
    """The best plan is chosen on its length and its replies too, so another's first estimate can be a little higher.

    The network cannot tell so small a difference, and showing it would only make the player doubt the advice.
    """
    if best.chance is None or other.chance is None:
        return attrs.evolve(other, chance=None)
    return attrs.evolve(other, chance=min(best.chance, other.chance))
