"""Spider with one, two and four suits and with eight packs, and the blocks they are built from."""

from pathlib import Path

from spidercore import HouseRule, Layout, Message, Variant, hookimpl, packs
from spidercore_classic.blocks import ClassicScore, FreeDeal, MoveCount, StrictDeal, Suits, is_suit_run
from spidercore_classic.building import (
    Build,
    BuildAlternating,
    BuildDown,
    BuildInSuit,
    KingsOnly,
    SameRank,
    Spaces,
    Wrap,
)
from spidercore_classic.clearing import ClearColumns, Covering, Neighbours, Pairs
from spidercore_classic.dealing import Refill, SkippingDeal
from spidercore_classic.foundations import Foundations, FoundationScore
from spidercore_classic.goals import Runs, SuitRuns, WinInPlace
from spidercore_classic.lesson import LESSON
from spidercore_classic.lifting import (
    Lift,
    LiftAlternating,
    LiftAnything,
    LiftInAnySuit,
    LiftInColour,
    LiftInSuit,
    LiftSingly,
)
from spidercore_classic.openings import StartWith, in_rows
from spidercore_classic.parameters import Change
from spidercore_classic.side_piles import Cells, Reserve, Tail, piles
from spidercore_classic.waste import DealToWaste

__all__ = [
    "Build",
    "BuildAlternating",
    "BuildDown",
    "BuildInSuit",
    "Cells",
    "Change",
    "ClassicScore",
    "ClearColumns",
    "Covering",
    "DealToWaste",
    "FoundationScore",
    "Foundations",
    "FreeDeal",
    "KingsOnly",
    "Lift",
    "LiftAlternating",
    "LiftAnything",
    "LiftInAnySuit",
    "LiftInColour",
    "LiftInSuit",
    "LiftSingly",
    "MoveCount",
    "Neighbours",
    "Pairs",
    "Refill",
    "Reserve",
    "Runs",
    "SameRank",
    "SkippingDeal",
    "Spaces",
    "StartWith",
    "StrictDeal",
    "SuitRuns",
    "Suits",
    "Tail",
    "WinInPlace",
    "Wrap",
    "in_rows",
    "is_suit_run",
    "piles",
]

# Dealt as PySolFC deals it, then rearranged to have the long columns on the left.
_TWO_PACKS = Layout(
    packs(2), [*4 * ["dddddddddd"], "d..d..d..d", "UUUUUUUUUU"], order=[0, 3, 6, 9, 1, 2, 4, 5, 7, 8]
)
_EIGHT_PACKS = Layout(packs(8), [*9 * ["d" * 20], "d" * 16 + "....", "U" * 20])
_FAMILY = Message("Spider")


@hookimpl
def spider_variants() -> list[Variant]:
    return [
        Variant(
            "spider",
            [_TWO_PACKS, BuildDown(), LiftInSuit(), StrictDeal(), SuitRuns(), ClassicScore()],
            title=Message("Spider, four suits"),
            description=Message(
                "Build down in any suit. A series in one suit moves together, and King to Ace in one suit "
                "leaves the table. Deal when no column is empty. Clear the table in the fewest moves. "
                "The score starts at 500, loses 1 for each move or undo, and gains 100 for each run."
            ),
            featured=True,
            family=_FAMILY,
        ),
        Variant(
            "spider-2suit",
            [Suits(2)],
            base="spider",
            title=Message("Spider, two suits"),
            description=Message("Spider with spades and hearts only."),
            lesson=LESSON,
            featured=True,
            family=_FAMILY,
        ),
        Variant(
            "spider-1suit",
            [Suits(1)],
            base="spider",
            title=Message("Spider, one suit"),
            description=Message("Spider with spades only: the place to start."),
            featured=True,
            family=_FAMILY,
        ),
        Variant(
            "spider-8deck",
            [_EIGHT_PACKS],
            base="spider",
            title=Message("Spider, eight decks"),
            description=Message("Spider with 416 cards on twenty columns: ten deals and 32 runs."),
            featured=True,
            family=_FAMILY,
        ),
    ]


@hookimpl
def spider_house_rules() -> list[HouseRule]:
    return [
        HouseRule(
            "suits",
            Suits,
            title=Message("Suits"),
            description=Message("Play with this many suits."),
            choices=("1", "2", "3", "4"),
        )
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
