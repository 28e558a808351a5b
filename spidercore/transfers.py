"""The only code that moves or turns a card, so that none is ever lost and each change has its event."""

from collections.abc import Iterable

from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.frozen import FrozenDict
from spidercore.piles import RUNS, STOCK, Transfer
from spidercore.position import Position, face_up, unchecked


def carry_out(position: Position, transfers: Iterable[Transfer], events: list[Event]) -> Position:
    """Make each transfer in turn. A group keeps its order. The host has checked that the cards are there."""
    columns, stock, piles, runs = list(position.columns), position.stock, position.piles, position.runs
    for source, target, count in transfers:
        if isinstance(source, int):
            cards, columns[source] = columns[source][-count:], columns[source][:-count]
        elif source == STOCK:
            cards, stock = stock[:count], stock[count:]
        else:
            cards, piles = piles[source][-count:], FrozenDict({**piles, source: piles[source][:-count]})

        if isinstance(target, int):
            columns[target] += cards
        elif target == STOCK:
            stock += face_up(cards)
        elif target == RUNS:
            runs += (face_up(cards),)
        else:
            piles = FrozenDict({**piles, target: piles[target] + face_up(cards)})

        if target == RUNS:
            events.append(RunFinished(runs[-1], source))
        elif source != STOCK:
            events.append(Moved(cards, source, target))
        elif target != STOCK:
            events += [Dealt(card, target) for card in cards]
    return unchecked(tuple(columns), stock, piles, runs, position.memory)


def turn_up(position: Position, column: int, events: list[Event]) -> Position:
    """Turn the free card of a column face up."""
    columns = list(position.columns)
    card = columns[column][-1].turned()
    columns[column] = (*columns[column][:-1], card)
    events.append(Turned(card, column))
    return unchecked(tuple(columns), position.stock, position.piles, position.runs, position.memory)
