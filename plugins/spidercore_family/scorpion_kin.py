"""Scorpion's relatives that have reserves, or are won in place."""

from spidercore import ACE, Card, Layout, Message, Variant, hookimpl, packs
from spidercore_classic import BuildAlternating, KingsOnly, Refill, Runs, WinInPlace, Wrap, piles


class BuildUpFromAces:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Build up in suit; only an Ace fills an empty column."""
        return card.rank == ACE if onto is None else (onto.rank, onto.suit) == (card.rank - 1, card.suit)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"build": Message("Build up in suit."), "empty": Message("Only an Ace fills an empty column.")}


VARIANTS = [
    Variant(
        "three-blind-mice",
        [Layout(packs(1), [*3 * ["UUUUUUUddd"], *2 * ["U" * 10], "r1", "r2"], piles=piles("reserve", 2))],
        base="scorpion",
        title=Message("Three Blind Mice"),
        description=Message(
            "Scorpion on ten columns, with no stock. Two cards wait in reserves, and can be played at any "
            "time."
        ),
    ),
    Variant(
        "farmers-wife",
        [BuildAlternating(), KingsOnly(), Runs("alternating")],
        base="three-blind-mice",
        title=Message("Farmer's Wife"),
        description=Message("Three Blind Mice, but build down and finish runs in alternating colours."),
    ),
    Variant(
        "applegate",
        [
            Layout(packs(1), [*2 * ["Udddddd"], *5 * ["U" * 7], "r1", "r2", "r3"], piles=piles("reserve", 3)),
            Wrap(),
            WinInPlace(),
        ],
        base="scorpion",
        title=Message("Applegate"),
        description=Message(
            "Scorpion with three reserves and no stock, where a King also goes on the Ace of its suit. "
            "Nothing leaves the table: win by putting each suit in order in a column of its own."
        ),
    ),
    Variant(
        "chelicera",
        [Layout(packs(1), 4 * ["U" * 7] + 3 * ["....UUU"]), Refill(3), WinInPlace()],
        base="scorpion",
        title=Message("Chelicera"),
        description=Message(
            "Scorpion with the cards face up. You never deal: a column that you empty takes three cards "
            "from the stock. Nothing leaves the table: win by putting each suit in order in a column of "
            "its own."
        ),
    ),
    Variant(
        "daddy-longlegs",
        [Layout(packs(1), "UUUU"), BuildUpFromAces(), WinInPlace(rising=True)],
        base="wasp",
        title=Message("Daddy Longlegs"),
        description=Message(
            "Four columns, built up in suit. Only an Ace fills an empty column. Deal at any time. Nothing "
            "leaves the table: win by putting each suit in a column of its own, from Ace to King."
        ),
    ),
]
