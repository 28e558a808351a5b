"""TriPeaks. Each of its 28 cards is a column of its own, counted row by row from the top."""

from typing import Any, NamedTuple

from spidercore import STOCK, Layout, Message, Move, Pile, Variant, hookimpl, packs
from spidercore_classic import ClearColumns, Covering, DealToWaste, Neighbours

# How far along each card of a row is, in cards.
_PEAKS: list[list[float]] = [
    [1.5, 4.5, 7.5],
    [1, 2, 4, 5, 7, 8],
    [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5],
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
]
_CARDS = [(1.06 * along, 0.5 * row) for row, cards in enumerate(_PEAKS) for along in cards]
_SPOTS: dict[Any, tuple[float, float]] = {
    **dict(enumerate(_CARDS)),
    STOCK: (4.1, 2.8),
    Pile("waste"): (5.44, 2.8),
}


class _Scored(NamedTuple):
    streak: int = 0
    total: int = 0


_NOTHING_YET = _Scored()


class StreakScore:
    @hookimpl
    def spider_remember(self, move: Move, memory: _Scored = _NOTHING_YET) -> _Scored:
        if not move.count:
            return _Scored(0, memory.total)
        if move.target != Pile("waste") or isinstance(move.source, Pile):
            return memory
        return _Scored(memory.streak + 1, memory.total + memory.streak + 1)

    @hookimpl
    def spider_score(self, memory: _Scored = _NOTHING_YET) -> int:
        return memory.total

    @hookimpl
    def spider_counters(self, memory: _Scored = _NOTHING_YET) -> list[tuple[str, str, int]]:
        return [("streak", Message("Streak"), memory.streak)]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "goal": Message(
                "Clear the three peaks. A face-down card turns up when both cards over it have gone."
            ),
            "score": Message(
                "The first card that you play after a deal scores 1, the second scores 2, and so on until you deal again."
            ),
        }


VARIANTS = [
    Variant(
        "tripeaks",
        [
            Layout(packs(1), ["d" * 18 + "U" * 10, "w"], spots=_SPOTS),
            Covering(),
            DealToWaste(draw=1, passes=1),
            Neighbours(wrap=True),
            ClearColumns(),
            StreakScore(),
        ],
        title=Message("TriPeaks"),
        popular=True,
        description=Message(
            "Clear three peaks of cards onto the waste, each card one rank higher or lower than the last. "
            "Long streaks score more."
        ),
    )
]
