"""Games where a card also goes on its own rank."""

from spidercore import Layout, Message, Variant, packs
from spidercore_classic import BuildInSuit, KingsOnly, SameRank, WinInPlace

VARIANTS = [
    Variant(
        "arachnida",
        [Layout(packs(2), [*4 * ["dddddddddd"], "dddd......", "UUUUUUUUUU"]), SameRank()],
        base="spider",
        title=Message("Arachnida"),
        description=Message(
            "Spider, but a card also goes on its own rank, and cards of one rank move together."
        ),
    ),
    Variant(
        "harvestman",
        [Layout(packs(2), [*4 * ["d" * 10], "dddd......", "U" * 10]), BuildInSuit(), SameRank()],
        base="spider",
        title=Message("Harvestman"),
        description=Message(
            "Spider, but a card goes only on the next of its own suit or on its own rank. Cards of one "
            "rank also move together."
        ),
    ),
    Variant(
        "nordic",
        [Layout(packs(1), [*4 * ["U" * 10], "U........U", "U" * 10]), WinInPlace()],
        base="harvestman",
        title=Message("Nordic"),
        description=Message(
            "Harvestman with one pack, all face up on ten columns. Nothing leaves the table: win by "
            "putting each suit in order in a column of its own."
        ),
    ),
    Variant(
        "miss-muffet",
        [KingsOnly()],
        base="nordic",
        title=Message("Miss Muffet"),
        description=Message("Nordic, but only a King may fill an empty column."),
    ),
    Variant(
        "curds-and-whey",
        [Layout(packs(1), 4 * ["U" * 13]), KingsOnly()],
        base="nordic",
        title=Message("Curds and Whey"),
        description=Message(
            "Nordic on thirteen columns of four cards, where only a King may fill an empty column."
        ),
    ),
]
