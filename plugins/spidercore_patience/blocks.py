"""What several of these games share."""

from collections.abc import Generator, Iterable
from typing import Any

import attrs

from spidercore import STOCK, Action, Message, Move, Pile, Position, Transfer, hookimpl
from spidercore_classic import Foundations

WASTE = Pile("waste")
# From one place to the next, in card widths and in card heights.
ACROSS, DOWN = 1.14, 1.2


def in_a_row(places: Iterable[Any], y: float) -> dict[Any, tuple[float, float]]:
    """Spots from the left edge. `None` leaves a gap."""
    return {place: (at * ACROSS, y) for at, place in enumerate(places) if place is not None}


def on_foundations(position: Position) -> int:
    return sum(len(cards) for pile, cards in position.piles.items() if pile.kind == "foundation")


def in_columns(position: Position) -> int:
    return sum(map(len, position.columns))


class OpenFoundations(Foundations):
    """Foundations whose cards may come back."""

    spider_veto = None  # type: ignore[assignment]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return super().spider_describe() | {"+piles": Message("A card may come back from a foundation.")}


class DealThree:
    @hookimpl
    def spider_deal(self) -> list[Transfer]:
        return [(STOCK, WASTE, 3)]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"deal": Message("A deal turns three cards onto the waste, whose last card can be played.")}


class Redeal:
    """An empty stock takes the waste back, in the same order."""

    @hookimpl
    def spider_actions(self, position: Position) -> list[Action]:
        if position.stock or not (waste := position.piles[WASTE]):
            return []
        return [
            Action("turn-over", [(WASTE, STOCK, len(waste))], title=Message("Turn the waste over"), at=STOCK)
        ]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+deal-when": Message("When the stock is empty, it takes the waste back.")}


@attrs.frozen
class RedealLimit:
    """It goes on top of `Redeal`."""

    most: int

    @hookimpl
    def spider_remember(self, move: Move, memory: int = 0) -> int | None:
        return memory + (move.action == "turn-over") or None

    @hookimpl(wrapper=True)
    def spider_actions(self, memory: int = 0) -> Generator[None, list[Action], list[Action]]:
        actions = yield
        refusal = Message("The waste cannot be turned over again.") if memory >= self.most else None
        return [attrs.evolve(each, refusal=refusal) if each.name == "turn-over" else each for each in actions]

    @hookimpl
    def spider_counters(self, memory: int = 0) -> list[tuple[str, str, int]]:
        return [("redeals", Message("Redeals"), self.most - memory)]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+deal-when": Message("Redeals allowed: {count}.", count=self.most)}


class CardsHome:
    @hookimpl
    def spider_score(self, position: Position) -> int:
        return on_foundations(position)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"score": Message("Each card on a foundation scores a point.")}


class LowScoreWins:
    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return True
