"""What a plan is for, in words that follow "to": "empty column 3"."""

from itertools import pairwise

from spidercore import Card, Message, Move, Pile, Position
from spidercore.events import Event, Moved, RunFinished, Turned
from spidercore_solver.progress import Measure


def goal_of(measure: Measure, start: Position, moves: tuple[Move, ...]) -> str:
    """It names the two most important gains. A deal that ends the plan is one more."""
    ends_in_a_deal, end, events = moves[-1].is_deal, start, list[Event]()
    for move in moves[: len(moves) - ends_in_a_deal]:
        end = measure.rules.play(end, move, events)
    first, *others = _gains(measure, start, end, events) or _smaller_gain(measure, start, end, events)
    if ends_in_a_deal:
        return Message("{goal} before you deal", goal=first)
    return Message("{first} and {second}", first=first, second=others[0]) if others else first


def _gains(measure: Measure, start: Position, end: Position, events: list[Event]) -> list[str]:
    """What is better at the end, the most important first."""
    rules, gains = measure.rules, list[str]()
    if rules.is_won(end):
        return [Message("win the game")]
    if measure.model.runs and any(isinstance(event, RunFinished) for event in events):
        gains.append(Message("finish a run"))
    if card := card_over_the_turned(events):
        gains.append(Message("turn the card under {card}", card=card.name))
    if measure.has_useful_spaces and end.columns.count(()) > start.columns.count(()):
        index = next(index for index, cards in enumerate(end.columns) if start.columns[index] and not cards)
        gains.append(Message("empty column {number}", number=index + 1))
    if cleared := _cleared(measure, events):
        gains.append(cleared)
    if (rules.progress(end) or 0) > (rules.progress(start) or 0):
        gains.append(Message("come nearer to the win"))
    return gains


def _cleared(measure: Measure, events: list[Event]) -> str | None:
    """The cards that go where they can stay: to a foundation, or in a game such as Golf to the waste."""
    arrivals = [event for event in events if isinstance(event, Moved) and measure.is_done_with(event.target)]
    cards = [card for event in arrivals for card in event.cards]
    # In a game with no runs, this event is for any cards that a rule takes off the table.
    taken_off = [
        card
        for event in events
        if isinstance(event, RunFinished) and not measure.model.runs
        for card in event.cards
    ]
    if not (cards := cards + taken_off):
        return None
    labelled = measure.rules.layout.labels
    if not taken_off and all(
        _kind(event.target) == "foundation" and event.target not in labelled for event in arrivals
    ):
        if len(cards) == 1:
            return Message("put {card} on a foundation", card=cards[0].name)
        return Message("put {count} cards on the foundations", count=len(cards))
    if len(cards) == 1:
        return Message("clear {card}", card=cards[0].name)
    return Message("clear {count} cards", count=len(cards))


def _smaller_gain(measure: Measure, start: Position, end: Position, events: list[Event]) -> list[str]:
    for event in reversed(events):
        if isinstance(event, Moved) and _kind(event.source) == "waste" and isinstance(event.target, int):
            return [Message("play {card} from the waste", card=event.cards[0].name)]
    if _joins(measure, end) > _joins(measure, start):
        return [Message("build a longer series")]
    if not all(start.columns) and all(end.columns):
        return [Message("fill every column")]
    return [
        Message("put the cards in better order")
        if any(measure.model.links)
        else Message("come nearer to the win")
    ]


def _kind(place: object) -> str | None:
    return place.kind if isinstance(place, Pile) else None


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
