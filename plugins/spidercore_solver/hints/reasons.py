"""What a plan achieves, in a game that builds series."""

from itertools import pairwise

from spidercore import Card, Message, Move, Position
from spidercore.events import Event, Moved, RunFinished, Turned
from spidercore_solver.progress import Measure


def reason_for(measure: Measure, start: Position, moves: tuple[Move, ...]) -> str:
    steps = [move for move in moves if not move.is_deal]
    end = start
    events: list[Event] = []
    for move in steps:
        end = measure.rules.play(end, move, events)
    gains = _gains(measure, start, end, events)
    gain = gains[0] if len(gains) == 1 else Message("{first} and {second}", first=gains[0], second=gains[1])
    if moves[-1].is_deal:
        gain = Message("{gain}; then deal", gain=gain)
    if len(steps) == 1:
        return Message("One move: {gain}.", gain=gain)
    return Message("{count} moves: {gain}.", count=len(steps), gain=gain)


def _gains(measure: Measure, start: Position, end: Position, events: list[Event]) -> list[str]:
    """What is better at the end, the most important first."""
    rules = measure.rules
    if rules.is_won(end):
        return [Message("wins the game")]
    finished = any(isinstance(event, RunFinished) for event in events)
    gains: list[str] = [Message("finishes a run")] if finished else []
    if any(isinstance(event, Moved) and measure.is_done_with(event.target) for event in events):
        gains.append(Message("builds a foundation"))
    if (rules.progress(end) or 0) > (rules.progress(start) or 0):
        gains.append(Message("brings the win nearer"))
    if card := card_over_the_turned(events):
        gains.append(Message("turns the card under {card}", card=card.name))
    before, after = (position.columns.count(()) for position in (start, end))
    if after > before:
        gains.append(Message("empties a column"))
    elif after and after == before:
        gains.append(
            Message("keeps your empty column") if after == 1 else Message("keeps your empty columns")
        )
    if not finished and _joins(measure, end) > _joins(measure, start):
        gains.append(Message("builds a longer series"))
    if before and not after and not any(isinstance(event, Turned | RunFinished) for event in events):
        gains.append(Message("fills every column"))
    return gains or [Message("puts the columns in better order")]


def card_over_the_turned(events: list[Event]) -> Card | None:
    """The card that lay on the first one that these events turn."""
    heads: dict[object, Card] = {}
    for event in events:
        if isinstance(event, Moved):
            heads[event.source] = event.cards[0]
        elif isinstance(event, RunFinished):
            heads[event.column] = event.cards[0]
        elif isinstance(event, Turned) and event.column in heads:
            return heads[event.column]
    return None


def _joins(measure: Measure, position: Position) -> int:
    return sum(
        measure.model.is_linked(card, onto) for column in position.columns for onto, card in pairwise(column)
    )
