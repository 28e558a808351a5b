"""Fechter's Game."""

from collections.abc import Sequence

from spidercore import KING, Card, Layout, Message, Position, Rules, Variant, hookimpl, packs
from spidercore_classic import BuildAlternating, FreeDeal, KingsOnly, LiftAlternating, Runs


def _alternates(card: Card, onto: Card) -> bool:
    return onto.face_up and onto.rank == card.rank + 1 and onto.colour != card.colour


def _from_king(cards: Sequence[Card]) -> int:
    """The length of the alternating series at the free end, if a King starts it; otherwise 0."""
    length = 1
    while length < len(cards) and _alternates(cards[-length], cards[-length - 1]):
        length += 1
    return length if cards and cards[-length].rank == KING else 0


class Fechter:
    @hookimpl
    def spider_deal_targets(self, position: Position) -> list[int]:
        """A deal skips each column that ends in a series from a King."""
        return [index for index, column in enumerate(position.columns) if not _from_king(column)]

    @hookimpl
    def spider_model(self, rules: Rules) -> dict[str, object]:
        """A series from a King is the beginning of a run, unless another plugin has changed what a run is."""
        runs_alternate = rules.layers_for("spider_completed")[0].plugin == Runs("alternating")
        return {"deal_skips": "begun runs"} if runs_alternate else {}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "deal": Message("A deal puts a card on each column that does not end in a series from a King.")
        }


VARIANTS = [
    Variant(
        "fechters-game",
        [
            Layout(packs(2), 2 * ["d" * 12, "U" * 12]),
            BuildAlternating(),
            LiftAlternating(),
            Runs("alternating"),
            Fechter(),
            KingsOnly(),
            FreeDeal(),
        ],
        base="spider",
        title=Message("Fechter's Game"),
        description=Message(
            "Build down, move and finish runs in alternating colours. Only a King fills an empty column. "
            "Deal at any time; a column that ends in a series from a King is skipped."
        ),
    )
]
