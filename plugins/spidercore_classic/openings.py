"""Blocks that arrange the opening, and helpers for laying out the table."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any

import attrs

from spidercore import Card, Layout, Pile, Place, Position, Rules, SpiderError, hookimpl
from spidercore_classic.parameters import with_piles

# From one place to the next, in card widths and in card heights.
ACROSS, DOWN = 1.14, 1.2


def in_rows(*rows: Iterable[Place | str | None]) -> dict[Any, tuple[float, float]]:
    """`spots` for a layout whose places lie in rows, one beneath another.

    A place is a column's index, `STOCK`, or a side pile or its text. `None` leaves a gap.
    """
    return {
        _place(place): (across * ACROSS, down * DOWN)
        for down, row in enumerate(rows)
        for across, place in enumerate(row)
        if place is not None
    }


def _place(place: Place | str) -> Place | str:
    return Pile.parse(place) if isinstance(place, str) and place != "stock" else place


class StartWith:
    """Certain cards start in certain places, as in `StartWith({"f1": "AS"})`. The layout's rows deal only the others."""

    def __init__(self, cards: Mapping[Place | str, str]) -> None:
        if not isinstance(cards, Mapping) or not all(isinstance(text, str) for text in cards.values()):
            raise SpiderError('StartWith takes a dict from each place to its cards, such as {"f1": "AS"}.')
        self._cards: list[tuple[Any, Card]] = [
            (_place(place), Card.parse(word)) for place, text in cards.items() for word in text.split()
        ]

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        """A row for each of these cards comes first, so they end up at the bottom of their places."""
        layout = yield
        rows = [self._row(place, card, layout) for place, card in self._cards]
        piles = [place for place, _ in self._cards if isinstance(place, Pile)]
        return attrs.evolve(with_piles(layout, *piles), rows=[*rows, *layout.rows])

    def _row(self, place: Place, card: Card, layout: Layout) -> str:
        if isinstance(place, Pile):
            return str(place) if card.face_up else f"<{place}>"
        if place not in range(layout.columns):
            raise SpiderError(
                f"StartWith names {place!r}, which is not a side pile or the index of a column."
            )
        letter = "U" if card.face_up else "d"
        return "".join(letter if column == place else "." for column in range(layout.columns))

    @hookimpl(wrapper=True)
    def spider_opening(
        self, cards: tuple[Card, ...], rules: Rules
    ) -> Generator[None, Position | None, Position]:
        """Each of these cards changes places with the one that was dealt where it belongs."""
        dealt = (yield) or rules.layout.dealt(cards)
        heaps: dict[Any, list[Card]] = {place: list(dealt.at(place)) for place in dealt.places()}
        heaps["stock"] = list(dealt.stock)
        done: list[tuple[Any, int]] = []
        for place, card in self._cards:
            index = sum(each == place for each, _ in done)
            found = [
                (heap, at)
                for heap, held in heaps.items()
                for at, each in enumerate(held)
                if each.turned() is card.turned() and (heap, at) not in done
            ]
            if not found:
                raise SpiderError(f"StartWith needs more of {card.turned()} than the pack has.")
            heap, at = found[0]
            heaps[heap][at] = heaps[place][index].turned(heaps[heap][at].face_up)
            heaps[place][index] = card
            done.append((place, index))
        columns = [heaps[index] for index in range(len(dealt.columns))]
        return attrs.evolve(
            dealt, columns=columns, stock=heaps["stock"], piles={pile: heaps[pile] for pile in dealt.piles}
        )
