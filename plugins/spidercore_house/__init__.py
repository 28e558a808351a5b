"""House rules and other ways to score. Each goes on top of any variant."""

from collections.abc import Callable
from pathlib import Path

from spidercore import HouseRule, Message, hookimpl
from spidercore_classic import Cells, FreeDeal, KingsOnly, LiftInColour, Wrap
from spidercore_house.challenges import RunsToWin, TargetScore, TimeLimit
from spidercore_house.layouts import Columns, Open
from spidercore_house.limits import FinalDeals, MoveLimit, Undos
from spidercore_house.runs import ManualRuns
from spidercore_house.scores import DealsCount, MoveCount, SunScore, Timed


def _numbered(rule: Callable[[int], object], least: int, most: int) -> Callable[[str], object]:
    """From the text of a house rule's argument to its plugin."""

    def build(text: str) -> object:
        if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
            raise ValueError(
                Message("choose a whole number from {least} to {most:,}.", least=least, most=most)
            )
        return rule(int(text))

    return build


@hookimpl
def spider_house_rules() -> list[HouseRule]:
    return [
        HouseRule(
            "relaxed",
            FreeDeal(),
            title=Message("Relaxed deal"),
            description=Message("Deal even when a column is empty."),
        ),
        HouseRule(
            "open",
            Open(),
            title=Message("Open cards"),
            description=Message("All cards in the columns lie face up."),
        ),
        HouseRule(
            "kings-only",
            KingsOnly(),
            title=Message("Kings only"),
            description=Message("Only a King may fill an empty column."),
        ),
        HouseRule(
            "wrap", Wrap(), title=Message("King on Ace"), description=Message("A King goes on an Ace.")
        ),
        HouseRule(
            "same-colour",
            LiftInColour(),
            title=Message("Lift by colour"),
            description=Message("A series in one colour moves together."),
        ),
        HouseRule(
            "columns",
            _numbered(Columns, 3, 40),
            title=Message("Columns"),
            description=Message("Play on this many columns."),
            choices=("8", "9", "10", "11", "12", "13", "16", "20"),
        ),
        HouseRule(
            "undos",
            _numbered(Undos, 0, 1_000_000),
            title=Message("Undo limit"),
            description=Message("Allow only this many undos."),
            choices=("0", "1", "3", "5", "10"),
        ),
        HouseRule(
            "moves",
            MoveCount(),
            title=Message("Score by moves"),
            description=Message("Score the moves alone; lower is better."),
        ),
        HouseRule(
            "timed",
            Timed(),
            title=Message("Timed score"),
            description=Message("Lose a point for every ten seconds."),
        ),
        HouseRule(
            "cells",
            _numbered(Cells, 1, 8),
            title=Message("Free cells"),
            description=Message("Add this many free cells, each for any one card."),
            choices=range(1, 9),
        ),
        HouseRule(
            "manual-runs",
            ManualRuns(),
            title=Message("Take runs by hand"),
            description=Message("A finished run stays until you take it."),
        ),
        HouseRule(
            "final-deals",
            FinalDeals(),
            title=Message("Deals are final"),
            description=Message("No undo past a deal."),
        ),
        HouseRule(
            "deals-count",
            DealsCount(),
            title=Message("Deals cost a point"),
            description=Message("A deal costs a point, as a move does."),
        ),
        HouseRule(
            "move-limit",
            _numbered(MoveLimit, 1, 1_000_000),
            title=Message("Move limit"),
            description=Message("After this many moves, no card moves."),
            choices=("100", "120", "150", "200", "300"),
        ),
        HouseRule(
            "sun-score",
            SunScore(),
            title=Message("Sun score"),
            description=Message(
                "Score 10 for a card turned, 15 for a column with none face down, "
                "2 for a card on the next of its suit, and 50 for a run."
            ),
        ),
        HouseRule(
            "runs",
            _numbered(RunsToWin, 1, 1000),
            title=Message("Runs to win"),
            description=Message("Win at this many finished runs."),
            choices=range(1, 8),
        ),
        HouseRule(
            "target",
            _numbered(TargetScore, 1, 1_000_000),
            title=Message("Target score"),
            description=Message("Win at this score."),
            choices=("600", "700", "800", "1000", "1100", "1150"),
        ),
        HouseRule(
            "time-limit",
            _numbered(TimeLimit, 1, 1_000_000),
            title=Message("Time limit"),
            description=Message("Lose after this many seconds."),
            choices=("180", "300", "600", "900", "1800"),
        ),
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
