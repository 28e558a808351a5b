"""The only code that moves or turns a card, so that none is ever lost and each change has its event."""

import zlib
from collections.abc import Iterable
from typing import Any

from spidercore.cards import UNKNOWN, Cards
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.frozen import FrozenDict
from spidercore.piles import RUNS, SHUFFLE, STOCK, TURN, Heap, Pile, Place, Transfer
from spidercore.position import Position, face_up, unchecked
from spidercore.shuffle import shuffled


def carry_out(
    position: Position, transfers: Iterable[Transfer], events: list[Event], foresight: bool = True
) -> Position:
    """Make each transfer in turn. A group keeps its order. The host has checked that the cards are there.

    Without `foresight`, the cards that a shuffle gives are unknown.
    """
    heaps: dict[Heap, Cards] = {STOCK: position.stock}
    heaps.update(enumerate(position.columns))
    heaps.update(position.piles.items())
    runs = position.runs
    for source, target, count in transfers:
        taker = heap_of(target)
        if source == SHUFFLE:
            heaps[taker] = _shuffled(heaps, taker, count, foresight)
            continue
        if source == TURN:
            held = heaps[taker]
            index = target[1] if isinstance(target, tuple) else len(held) - 1
            card = held[index].turned(not held[index].face_up)
            heaps[taker] = (*held[:index], card, *held[index + 1 :])
            events.append(Turned(card, taker))
            continue
        held = heaps[giver := heap_of(source)]
        first = source[1] if isinstance(source, tuple) else 0 if source == STOCK else len(held) - count
        cards, heaps[giver] = held[first : first + count], held[:first] + held[first + count :]
        if target == RUNS:
            runs += (face_up(cards),)
            events.append(RunFinished(runs[-1], giver))
            continue
        held, arriving = heaps[taker], cards if isinstance(taker, int) else face_up(cards)
        first = target[1] if isinstance(target, tuple) else len(held)
        heaps[taker] = held[:first] + arriving + held[first:]
        if giver != STOCK:
            events.append(Moved(cards, giver, taker))
        elif taker != STOCK:
            events += [Dealt(card, taker) for card in cards]
    stock, *places = heaps.values()
    columns = tuple(places[: len(position.columns)])
    piles = position.piles and FrozenDict(zip(position.piles, places[len(columns) :], strict=True))
    return unchecked(columns, stock, piles, runs, position.memory)


def heap_of(end: object) -> Any:
    """The place, or the stock, that an end of a transfer lies in."""
    return end[0] if isinstance(end, tuple) else end


def _shuffled(heaps: dict[Heap, Cards], heap: Heap, count: int, foresight: bool) -> Cards:
    """All the cards are the seed, so every load shuffles alike. Each card faces as the one before it did."""
    held, every_card = heaps[heap], [card for cards in heaps.values() for card in cards]
    first = 0 if heap == STOCK else len(held) - count
    before = held[first : first + count]
    if foresight and all(card.known for card in every_card):
        after = shuffled(before, 2**32 + zlib.crc32(" ".join(map(str, every_card)).encode()))
    else:
        after = [UNKNOWN] * count
    cards = tuple(card.turned(like.face_up) for card, like in zip(after, before, strict=True))
    return held[:first] + cards + held[first + count :]


def turn_up(position: Position, place: Place, events: list[Event]) -> Position:
    """Turn the free card of a place face up. For a column, which is the usual case, it takes a short cut."""
    if isinstance(place, Pile):
        return carry_out(position, [(TURN, place, 1)], events)
    columns = list(position.columns)
    card = columns[place][-1].turned()
    columns[place] = (*columns[place][:-1], card)
    events.append(Turned(card, place))
    return unchecked(tuple(columns), position.stock, position.piles, position.runs, position.memory)
