"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a deal or the win), so following plans never goes round in circles. Every search is bounded by a count
of positions and not by time, so the same position always gets the same advice.
"""

from spidercore import Hint, IllegalMove, Message, Move, Position, Rules
from spidercore.events import Event, RunFinished, Turned
from spidercore_solver import general, paths
from spidercore_solver.reasons import explain

# Positions looked at, for a table of 104 cards; a larger table gets fewer.
_TUNED, _TUNED_WIDE, _GENERAL, _GENERAL_WIDE = 8_000, 60_000, 600, 4_000


def hint(rules: Rules, position: Position) -> Hint:
    position = rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and not column[-1].known for column in position.columns):
        return Hint((), Message("A free card is not known: fill it in, then ask again."))
    scale = 104 / max(104, sum(map(len, position.columns)), 10 * len(position.columns))
    all_seen = not position.stock and all(card.known for card in position.cards())
    judge = general.judge_for(rules)
    if tuned := paths.tuned(rules, position):
        moves = (
            _first_part(rules, position, tuned.beam(int(60 * scale) + 1, 1, True, 1 << 30, lambda: False))
            if all_seen
            else ()
        )
        moves = moves or _first_part(rules, position, tuned.plan(int(_TUNED * scale), False), whole=True)
        moves = moves or _first_part(rules, position, tuned.plan(int(_TUNED_WIDE * scale), True), whole=True)
    else:
        allowance = iter(range(int(_GENERAL * scale)))
        win = (
            general.beam(judge, position, 6, 1 << 30, lambda: next(allowance, None) is None)
            if all_seen
            else None
        )
        moves = (
            _first_part(rules, position, win)
            or general.plan(judge, position, int(_GENERAL * scale), False)[0]
        )
    exhausted = False
    if not moves:
        moves, exhausted = general.plan(judge, position, int(_GENERAL_WIDE * scale), True)
    if moves:
        return Hint(moves, explain(rules, position, moves))
    if exhausted:
        return Hint(
            (), Message("Nothing useful is left: no line of play turns a card, finishes a run or deals.")
        )
    return Hint(
        (), Message("I found no way forward, but there are too many lines to be sure that none exists.")
    )


def _first_part(
    rules: Rules, position: Position, moves: tuple[Move, ...] | None, whole: bool = False
) -> tuple[Move, ...]:
    """A line up to its first real progress (or its last, if `whole`), checked against the rules."""
    length = 0
    for played, move in enumerate(moves or (), 1):
        events: list[Event] = []
        try:
            position = rules.play(position, move, events)
        except IllegalMove:
            break
        reveals = move.is_deal or any(isinstance(event, Turned) for event in events)
        if reveals or rules.is_won(position) or any(isinstance(event, RunFinished) for event in events):
            length = played
            if reveals or not whole:
                break
    return (moves or ())[:length]
