"""The only code that moves or turns a card, so that none is ever lost and each change has its event."""

import zlib
from collections.abc import Iterable
from typing import Any

from spidercore.cards import UNKNOWN, Cards
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.frozen import FrozenDict
from spidercore.piles import RUNS, SHUFFLE, STOCK, Heap, Transfer
from spidercore.position import Position, face_up, unchecked
from spidercore.shuffle import shuffled


def carry_out(
    position: Position, transfers: Iterable[Transfer], events: list[Event], foresight: bool = True
) -> Position:
    """Make each transfer in turn. A group keeps its order. The host has checked that the cards are there.

    Without `foresight`, the cards that a shuffle gives are unknown.
    """
    for source, target, count in transfers:
        if source == SHUFFLE:
            position = _shuffle(position, heap_of(target), count, foresight)
            continue
        giver, taker = heap_of(source), heap_of(target)
        held = _cards_of(position, giver)
        first = source[1] if isinstance(source, tuple) else 0 if source == STOCK else len(held) - count
        cards = held[first : first + count]
        position = _with(position, giver, held[:first] + held[first + count :])
        if target == RUNS:
            runs = (*position.runs, face_up(cards))
            position = unchecked(position.columns, position.stock, position.piles, runs, position.memory)
            events.append(RunFinished(runs[-1], giver))
            continue
        held = _cards_of(position, taker)
        first = target[1] if isinstance(target, tuple) else len(held)
        position = _with(position, taker, held[:first] + cards + held[first:])
        if giver != STOCK:
            events.append(Moved(cards, giver, taker))
        elif taker != STOCK:
            events += [Dealt(card, taker) for card in cards]
    return position


def heap_of(end: object) -> Any:
    """The place, or the stock, that an end of a transfer lies in."""
    return end[0] if isinstance(end, tuple) else end


def _cards_of(position: Position, heap: Heap) -> Cards:
    if isinstance(heap, int):
        return position.columns[heap]
    return position.stock if isinstance(heap, str) else position.piles[heap]


def _with(position: Position, heap: Heap, cards: Cards) -> Position:
    columns, stock, piles = position.columns, position.stock, position.piles
    if isinstance(heap, int):
        columns = (*columns[:heap], cards, *columns[heap + 1 :])
    elif isinstance(heap, str):
        stock = cards if len(cards) < len(stock) else face_up(cards)
    else:
        piles = FrozenDict({**piles, heap: cards if len(cards) < len(piles[heap]) else face_up(cards)})
    return unchecked(columns, stock, piles, position.runs, position.memory)


def _shuffle(position: Position, heap: Heap, count: int, foresight: bool) -> Position:
    """The position itself is the seed, so every load shuffles alike. Each card faces as the one before it did."""
    held = _cards_of(position, heap)
    first = 0 if heap == STOCK else len(held) - count
    before = held[first : first + count]
    if foresight and all(card.known for card in position.cards()):
        after = shuffled(before, 2**32 + zlib.crc32(" ".join(map(str, position.cards())).encode()))
    else:
        after = [UNKNOWN] * count
    cards = tuple(card.turned(like.face_up) for card, like in zip(after, before, strict=True))
    return _with(position, heap, held[:first] + cards + held[first + count :])


def turn_up(position: Position, column: int, events: list[Event]) -> Position:
    """Turn the free card of a column face up."""
    columns = list(position.columns)
    card = columns[column][-1].turned()
    columns[column] = (*columns[column][:-1], card)
    events.append(Turned(card, column))
    return unchecked(tuple(columns), position.stock, position.piles, position.runs, position.memory)
