"""FreeCell."""

from spidercore import Layout, Message, Move, Position, Tally, Variant, hookimpl, packs
from spidercore_classic import BuildAlternating, Cells, Foundations, LiftAlternating, piles
from spidercore_patience.blocks import DOWN, LowScoreWins, in_a_row
from spidercore_patience.refusing import SensibleRules

_PILES = [*piles("cell", 4), *piles("foundation", 4)]
_LAYOUT = Layout(
    packs(1),
    [*6 * ["UUUUUUUU"], "UUUU...."],
    piles=_PILES,
    spots=in_a_row(_PILES, 0) | in_a_row(range(8), DOWN),
)


class RoomToCarry:
    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        """Each free cell carries one more card, and each empty column doubles that."""
        if move.count < 2:
            return None
        cells = sum(not cards for pile, cards in position.piles.items() if pile.kind == "cell")
        columns = sum(not cards for index, cards in enumerate(position.columns) if index != move.target)
        if move.count <= (most := (cells + 1) * 2**columns):
            return None
        return Message(
            "With these free cells and empty columns, the most cards that can move is {most}.", most=most
        )

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+move": Message(
                "The free cells and empty columns must be enough to carry it one card at a time."
            )
        }


class MovesScore(LowScoreWins):
    @hookimpl
    def spider_score(self, tally: Tally) -> int:
        return tally.moves

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"score": Message("The score is the number of moves, and lower is better.")}


VARIANTS = [
    Variant(
        "freecell",
        [
            _LAYOUT,
            Cells(4),
            BuildAlternating(),
            LiftAlternating(),
            RoomToCarry(),
            Foundations(),
            MovesScore(),
            SensibleRules(cells=4),
        ],
        title=Message("FreeCell"),
        description=Message(
            "Every card is face up, and four free cells hold one each. Build down in alternating colours, "
            "and put every card on the foundations. Deals below 32000 are Microsoft's."
        ),
        usual=True,
    )
]
