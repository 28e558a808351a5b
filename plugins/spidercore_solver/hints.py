"""The fair player: advice from the face-up cards alone.

Every plan ends in something that cannot be taken back without an undo (a card turned, a run finished,
a deal or the win), or failing that in a strictly lower cost, so following plans never goes round in
circles. Every search is bounded by a count of positions and not by time, so the same position
always gets the same advice.
"""

from spidercore import Hint, IllegalMove, Message, Move, Position, Rules
from spidercore.events import Event, RunFinished, Turned
from spidercore_solver import general, paths
from spidercore_solver.reasons import explain

# Positions looked at, for a table of 104 cards; a larger table gets fewer.
_TUNED, _GENERAL, _EXACT = 40_000, 1_500, 1_500
_ENDGAME_WIDTH = 60


def hint(rules: Rules, position: Position) -> Hint:
    position = rules.settled(position).masked()
    if rules.is_won(position):
        return Hint((), Message("The game is already won."))
    if reason := rules.dead_end(position):
        return Hint((), reason)
    if any(column and not column[-1].known for column in position.columns):
        return Hint((), Message("A free card is not known: fill it in, then ask again."))
    scale = 104 / max(104, sum(map(len, position.columns)), 10 * len(position.columns))
    judge, tuned = general.judge_for(rules), paths.tuned(rules, position)
    moves: tuple[Move, ...] = ()
    all_seen = not position.stock and all(card.known for card in position.cards())
    if all_seen:
        # Nothing is hidden, so looking for the win itself is fair.
        allowance = iter(range(int(_GENERAL * scale)))
        if tuned:
            win = tuned.beam(int(_ENDGAME_WIDTH * scale) + 1, 1, True, 1 << 30, lambda: False)
        else:
            win = general.beam(judge, position, 6, 1 << 30, lambda: next(allowance, None) is None)
        moves = _checked(rules, position, win or (), whole=False)
    if not moves:
        line = (
            tuned.plan(int(_TUNED * scale), False)
            if tuned
            else general.plan(judge, position, int(_GENERAL * scale), False)[0]
        )
        moves = _checked(rules, position, line) or _checked(rules, position, general.fill(judge, position))
    if not moves and tuned:
        moves = _checked(rules, position, tuned.plan(int(_TUNED * scale), True))
    exhausted = False
    if not moves:
        moves, exhausted = general.plan(judge, position, int(_EXACT * scale), True)
    if all_seen and not (moves or exhausted):
        moves = general.tidy(judge, position, int(_GENERAL * scale))
    if moves:
        return Hint(moves, explain(rules, position, moves))
    if exhausted:
        return Hint(
            (), Message("Nothing useful is left: no line of play turns a card, finishes a run or deals.")
        )
    return Hint(
        (), Message("I found no way forward, but there are too many lines to be sure that none exists.")
    )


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
        reveals = move.is_deal or any(isinstance(event, Turned) for event in events)
        if reveals or rules.is_won(position) or any(isinstance(event, RunFinished) for event in events):
            length = played
            if reveals or not whole:
                break
    return moves[:length]
