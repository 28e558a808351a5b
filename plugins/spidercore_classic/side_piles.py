"""Blocks that add side piles, with their rules."""

from collections.abc import Generator
from functools import lru_cache

import attrs

from spidercore import ACE, KING, Card, Layout, Message, Move, Pile, Place, Position, Rules, hookimpl


def piles(kind: str, count: int) -> list[Pile]:
    """The side piles of one kind, numbered from 1."""
    return [Pile(kind, number) for number in range(1, count + 1)]


def _is(place: Place, kind: str) -> bool:
    return isinstance(place, Pile) and place.kind == kind


@attrs.frozen
class Cells:
    """Free cells, each of which holds any one card."""

    _count: int

    # Outermost, so that no other wrapper can remake the layout without the cells.
    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        return attrs.evolve(layout, piles=[*layout.piles, *piles("cell", self._count)])

    @hookimpl
    def spider_accepts(self, onto: Card | None, target: Place) -> bool | str | None:
        if _is(target, "cell"):
            return onto is None or Message("A cell holds only one card.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+piles": Message("Each free cell holds any one card.")}


class Tail:
    @hookimpl
    def spider_accepts(self, target: Place) -> bool | None:
        """A reserve takes any card, on any card."""
        return _is(target, "reserve") or None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+piles": Message(
                "The reserve takes any number of cards, one at a time, and gives back the last."
            )
        }


@attrs.frozen
class Foundations:
    """A foundation for each run of the pack, built in suit from the Ace. Every card must end on one.

    With `kings`, half of them are built down from the King.
    """

    _kings: bool = attrs.field(default=False, kw_only=True)

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        return attrs.evolve(layout, piles=[*layout.piles, *piles("foundation", len(layout.pack) // 13)])

    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place, rules: Rules) -> bool | None:
        if not (isinstance(target, Pile) and target.kind == "foundation"):
            return None
        first, step = _foundations(rules, self._kings)[target.number - 1]
        return card is first if onto is None else (card.suit, card.rank) == (first.suit, onto.rank + step)

    @hookimpl
    def spider_veto(self, move: Move) -> str | None:
        return Message("Nothing comes back from a foundation.") if _is(move.source, "foundation") else None

    @hookimpl
    def spider_completed(self) -> int:
        return 0

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        elsewhere = (cards for pile, cards in position.piles.items() if pile.kind != "foundation")
        return not (position.stock or any(position.columns) or any(elsewhere))

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if self._kings:
            goal = Message(
                "Put every card on the foundations, in suit: half go up from the Ace, and half down from the King."
            )
        else:
            goal = Message("Put every card on the foundations, which go up in suit from Ace to King.")
        return {"goal": goal, "+piles": Message("Nothing comes back from a foundation.")}

    @hookimpl
    def spider_marks(self, rules: Rules) -> dict[Place, str]:
        firsts = [first for first, _ in _foundations(rules, self._kings)]
        return {
            Pile("foundation", number): Message("Ace") if first.rank == ACE else Message("King")
            for number, first in enumerate(firsts, 1)
        }


@lru_cache(maxsize=64)
def _foundations(rules: Rules, kings: bool) -> list[tuple[Card, int]]:
    """The first card of each foundation, and the step from one rank to the next."""
    suits = sorted((card.suit for card in rules.layout.pack if card.rank == ACE), key="CSHD".index)
    up, down = (suits[::2], suits[1::2]) if kings else (suits, [])
    return [(Card(ACE, suit), 1) for suit in up] + [(Card(KING, suit), -1) for suit in down]
