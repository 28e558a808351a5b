"""Spider with reserves, a tail or a waste."""

from typing import Any

from spidercore import STOCK, Layout, Message, Pile, Position, Rules, Transfer, Variant, hookimpl, packs
from spidercore_classic import DealToWaste, FreeDeal, LiftInAnySuit, Tail, piles

_TRAPDOORS = piles("reserve", 10)
_EACH_ABOVE_ITS_COLUMN: dict[Any, tuple[float, float]] = {
    **{pile: (1.14 * index, 0.0) for index, pile in enumerate(_TRAPDOORS)},
    **{index: (1.14 * index, 1.2) for index in range(10)},
}


class Trapdoors:
    @hookimpl
    def spider_deal(self, position: Position) -> list[Transfer]:
        """Each reserve drops its card on its column, and then takes another from the stock."""
        drops: list[Transfer] = [(pile, pile.number - 1, len(position.at(pile))) for pile in _TRAPDOORS]
        return [*drops, *((STOCK, pile, 1) for pile in _TRAPDOORS)]

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.layout.columns != len(_TRAPDOORS):
            return Message(
                "Each of the ten reserves needs a column beneath it, and no column is without one."
            )
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "deal": Message(
                "A deal drops each reserve's card on the column beneath it, and refills the reserves."
            )
        }


VARIANTS = [
    Variant(
        "trapdoor-spider",
        [
            Layout(
                packs(2),
                [*3 * ["d" * 10], "d..d..d..d", "U" * 10, *map(str, _TRAPDOORS)],
                piles=_TRAPDOORS,
                spots=_EACH_ABOVE_ITS_COLUMN,
            ),
            FreeDeal(),
            Trapdoors(),
        ],
        base="spider",
        title=Message("Trapdoor Spider"),
        description=Message(
            "Spider with a card in reserve above each column, which can be played at any time. A deal, at "
            "any time, drops those that are left onto their columns and puts ten more in reserve."
        ),
    ),
    Variant(
        "long-tail",
        [Layout(packs(1), "UUUUU r1 r1", piles=[Pile("reserve")]), Tail(), FreeDeal()],
        base="spider",
        title=Message("Long Tail"),
        description=Message(
            "One pack on five columns, with a reserve that takes any number of cards, one at a time, and "
            "gives back the last. Deal at any time."
        ),
    ),
    Variant(
        "short-tail",
        [Layout(packs(2), "UUUUUUUU r1 r1", piles=[Pile("reserve")])],
        base="long-tail",
        title=Message("Short Tail"),
        description=Message("Long Tail with two packs on eight columns."),
    ),
    Variant(
        "brush",
        [Layout(packs(2), [*4 * ["U" * 10], "w"], piles=[Pile("waste")]), DealToWaste()],
        base="spider",
        title=Message("Brush"),
        description=Message(
            "Spider with forty cards face up. A deal, at any time, turns one card onto the waste, whose "
            "last card can be played."
        ),
    ),
    Variant(
        "rachel",
        [Layout(packs(1), "UUUUUU w", piles=[Pile("waste")]), LiftInAnySuit()],
        base="brush",
        title=Message("Rachel"),
        description=Message(
            "Brush with one pack on six columns, where a series moves together whatever its suits."
        ),
    ),
]
