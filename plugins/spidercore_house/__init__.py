"""House rules and other ways to score. Each goes on top of a variant, and says which variants it suits."""

from collections.abc import Callable
from pathlib import Path

from spidercore import HouseRule, Message, hookimpl
from spidercore_classic import FreeDeal, KingsOnly, LiftInColour, MoveCount, Wrap
from spidercore_house import where
from spidercore_house.challenges import RunsToWin, TargetScore, TimeLimit
from spidercore_house.layouts import CellCount, Columns, Open
from spidercore_house.limits import FinalDeals, MoveLimit, Undos
from spidercore_house.runs import ManualRuns
from spidercore_house.scores import DealsCount, SunScore, Timed
from spidercore_house.spaces import AnyCard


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
            applies=where.a_deal_can_be_refused,
        ),
        HouseRule(
            "open",
            Open(),
            title=Message("Open cards"),
            description=Message("All cards in the columns lie face up."),
            applies=where.hides_cards_in_columns,
        ),
        HouseRule(
            "kings-only",
            KingsOnly(),
            title=Message("Kings only"),
            description=Message("Only a King may fill an empty column."),
            applies=where.spaces_take_more_than_kings,
        ),
        HouseRule(
            "any-card",
            AnyCard(),
            title=Message("Any card in a space"),
            description=Message("Any card may fill an empty column."),
            applies=where.spaces_refuse_some_cards,
        ),
        HouseRule(
            "wrap",
            Wrap(),
            title=Message("King on Ace"),
            description=Message("King and Ace count as next to each other."),
            applies=where.does_not_wrap_yet,
        ),
        HouseRule(
            "same-colour",
            LiftInColour(),
            title=Message("Lift by colour"),
            description=Message("A series in one colour moves together."),
            applies=where.lifts_only_in_suit,
        ),
        HouseRule(
            "columns",
            _numbered(Columns, 3, 40),
            title=Message("Columns"),
            description=Message("Play on this many columns."),
            choices=("8", "9", "10", "11", "12", "13", "16", "20"),
            applies=where.has_plain_columns,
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
            _numbered(CellCount, 0, 52),
            title=Message("Free cells"),
            description=Message("Play with this many free cells, each for any one card."),
            choices=range(9),
            applies=where.has_room_for_cells,
        ),
        HouseRule(
            "manual-runs",
            ManualRuns(),
            title=Message("Take runs by hand"),
            description=Message("A finished run stays until you take it."),
            applies=where.needs_runs,
        ),
        HouseRule(
            "final-deals",
            FinalDeals(),
            title=Message("Deals are final"),
            description=Message("No undo past a deal."),
            applies=where.has_a_stock,
        ),
        HouseRule(
            "deals-count",
            DealsCount(),
            title=Message("Deals cost a point"),
            description=Message("A deal costs a point, as a move does."),
            applies=where.has_a_stock,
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
            applies=where.has_runs,
        ),
        HouseRule(
            "runs",
            _numbered(RunsToWin, 1, 1000),
            title=Message("Runs to win"),
            description=Message("Win at this many finished runs."),
            choices=range(1, 8),
            applies=where.has_runs,
        ),
        HouseRule(
            "target",
            _numbered(TargetScore, 1, 1_000_000),
            title=Message("Target score"),
            description=Message("Win at this score."),
            choices=("600", "700", "800", "1000", "1100", "1150"),
            applies=where.scores_points,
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
