"""A dialog as the table holds it: what it says, and what each line does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spidercore import Game, Message, Place, Position
from spidercore_table import views
from spidercore_table.words.language import Translator

Callback = Callable[[], object]


class Row(NamedTuple):
    """`choose` closes the dialog unless the row `stays`. `turn(step)` changes the row's value.

    A row that `leaves` acts as Esc does. One that is `withdrawn` is not offered, but keeps its number, so that a quick
    second press is not taken for another row.
    """

    label: object
    value: object = ""
    choose: Callback | None = None
    turn: Callable[[int], object] | None = None
    select: Callback | None = None
    selected: bool = False
    stays: bool = False
    keys: Sequence[str] = ()
    faint: bool = False
    mark: str = ""
    leaves: bool = False
    withdrawn: bool = False

    @property
    def responds(self) -> bool:
        return bool(self.choose or self.turn or self.select or self.leaves)


class Section(NamedTuple):
    kind: str
    rows: Sequence[Row]
    pane: int = 0


class Selection:
    """Which line of a list is highlighted."""

    def __init__(self, index: int = 0) -> None:
        self.index = index

    def move_to(self, index: int) -> None:
        self.index = index


def paragraphs(*lines: object, kind: str = "text", pane: int = 0) -> Section:
    return Section(kind, [Row(line) for line in lines if line], pane)


def close_button(label: str = Message("Close"), default: bool = False) -> Row:
    return Row(label, selected=default, leaves=True)


def close_only() -> list[Row]:
    """The buttons of a dialog that is only to be read."""
    return [close_button(default=True)]


class Pointing(NamedTuple):
    """A dialog that is about one card on the table, which is `at` a place and an index.

    `move_to` takes a place that the player has pressed, with the index of any card. `keys` are those of no row.
    """

    at: tuple[Place, int]
    move_to: Callable[[Place, int | None], object] | None = None
    keys: Sequence[Row] = ()


class Form(NamedTuple):
    """With a `game`, the table shows that game in place of the player's, and its cards as they are `seen`."""

    name: str
    title: object
    sections: Sequence[Section]
    buttons: Sequence[Row]
    game: Game | None = None
    seen: Position | None = None
    lasting: bool = False  # Esc does not close it.
    pointing: Pointing | None = None

    def with_keys(self) -> list[Row]:
        return [*self.responding(), *(self.pointing.keys if self.pointing else ())]

    def responding(self) -> list[Row]:
        """The rows that have a number, in order."""
        return [
            row
            for rows in (*(section.rows for section in self.sections), self.buttons)
            for row in rows
            if row.responds
        ]

    def shown(self, translate: Translator, keys: Sequence[str]) -> views.Dialog:
        """`keys` work in every dialog."""
        numbers = iter(range(1, len(self.responding()) + 1))

        def item(row: Row) -> views.Item:
            number = next(numbers) if row.responds else None
            return views.Item(
                translate(row.label),
                translate(row.value),
                None if row.withdrawn else number,
                bool(row.turn),
                row.selected,
                row.faint or row.withdrawn,
                row.mark,
            )

        sections = tuple(
            views.Section(each.kind, tuple(map(item, each.rows)), each.pane) for each in self.sections
        )
        own_keys = [key for row in self.with_keys() for key in row.keys]
        buttons = tuple(map(item, self.buttons))
        return views.Dialog(
            self.name,
            translate(self.title),
            sections,
            buttons,
            (*keys, *own_keys),
            docked=self.game is not None or self.pointing is not None,
            points=bool(self.pointing and self.pointing.move_to),
        )
