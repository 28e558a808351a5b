"""Blocks for free cells and reserves."""

from collections.abc import Generator

import attrs

from spidercore import Card, Layout, Message, Pile, Place, Position, Transfer, hookimpl, limits
from spidercore_classic.parameters import YES_OR_NO, is_kind, only_if, whole_number, with_piles

_RESERVE = Pile("reserve")


def piles(kind: str, count: int) -> list[Pile]:
    """The side piles of one kind, numbered from 1."""
    return [Pile(kind, number) for number in range(1, count + 1)]


@attrs.frozen
class Cells:
    """Adds free cells, each of which holds any one card."""

    count: int = attrs.field(validator=whole_number(0, limits.PILES))

    # Outermost, so that no other wrapper can remake the layout without the cells.
    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        return with_piles((yield), *piles("cell", self.count))

    @hookimpl
    def spider_accepts(self, onto: Card | None, target: Place) -> bool | str | None:
        if is_kind(target, "cell"):
            return onto is None or Message("A cell holds only one card.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+piles": Message("Each free cell holds any one card.")} if self.count else {}


@attrs.frozen
class Reserve:
    """Adds a reserve, and deals it `count` cards just before the columns are dealt. Its top card can be played.

    If it is `hidden`, the cards under the top one are face down. If it `fills_spaces`, its top card goes to any empty
    column by itself.
    """

    count: int = attrs.field(validator=whole_number(1, limits.CARDS))
    hidden: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)
    fills_spaces: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        rows = list(layout.rows)
        first_column_row = next(index for index, row in enumerate(rows) if row[0] in "dU.")
        covered = f"<{_RESERVE}>" if self.hidden else str(_RESERVE)
        rows[first_column_row:first_column_row] = [*[covered] * (self.count - 1), str(_RESERVE)]
        return attrs.evolve(with_piles(layout, _RESERVE), rows=rows)

    @only_if(lambda reserve: reserve.fills_spaces)
    @hookimpl
    def spider_follow_up(self, position: Position) -> list[Transfer]:
        if position.at(_RESERVE) and () in position.columns:
            return [(_RESERVE, position.columns.index(()), 1)]
        return []

    @only_if(lambda reserve: reserve.fills_spaces)
    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"refill": (_RESERVE, 1)}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if not self.fills_spaces:
            return {}
        return {
            "+empty": Message("But while the reserve has cards, its top card fills an empty column at once.")
        }


class Tail:
    @hookimpl
    def spider_accepts(self, target: Place) -> bool | None:
        """A reserve takes any card, on any card."""
        return is_kind(target, "reserve") or None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+piles": Message(
                "You can put any number of cards on the reserve, one at a time. Only its top card can be played."
            )
        }
