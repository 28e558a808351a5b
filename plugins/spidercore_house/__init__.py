"""House rules and other ways to score. Each goes on top of any variant."""

from pathlib import Path

from spidercore import HouseRule, Message, hookimpl
from spidercore_classic import FreeDeal, KingsOnly, LiftInColour, Wrap
from spidercore_house.rules import Columns, MoveCount, Open, Timed, Undos


@hookimpl
def spider_house_rules() -> list[HouseRule]:
    return [
        HouseRule("relaxed", FreeDeal(), description=Message("Deal even when a column is empty.")),
        HouseRule("open", Open(), description=Message("All cards in the columns lie face up.")),
        HouseRule("kings-only", KingsOnly(), description=Message("Only a King may fill an empty column.")),
        HouseRule("wrap", Wrap(), description=Message("A King goes on an Ace.")),
        HouseRule(
            "same-colour", LiftInColour(), description=Message("A series in one colour moves together.")
        ),
        HouseRule(
            "columns",
            Columns.parse,
            description=Message("Play on this many columns."),
            choices=("8", "9", "10", "11", "12", "13", "16", "20"),
        ),
        HouseRule(
            "undos",
            Undos.parse,
            description=Message("Allow only this many undos."),
            choices=("0", "1", "3", "5", "10"),
        ),
        HouseRule("moves", MoveCount(), description=Message("Score the moves alone; lower is better.")),
        HouseRule("timed", Timed(), description=Message("Lose a point for every ten seconds.")),
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
