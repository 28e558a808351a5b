"""The Textual widgets on the table, which read the mouse."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.containers import ScrollableContainer
from textual.geometry import Region
from textual.widgets import Static

from spidercore import Move, Place
from spidercore_table.commands import Action, Command
from spidercore_table.cursor import Cursor
from spidercore_table.language import Translator
from spidercore_table.table import Table
from spidercore_terminal.board import Cell, cell_width, cells

Spot = tuple[int, int]  # A column, and how many cards lie from the one pointed at to the free end.

_INKS = {"S": "#1c2028", "C": "#1c2028", "H": "#c01830", "D": "#c01830"}
_FOUR_INKS = _INKS | {"C": "#11702f", "D": "#1455c0"}


class Button(Static):
    ALLOW_SELECT = False

    def __init__(self, name: str, command: Command, attempt: Callable[[Action], object]) -> None:
        super().__init__(classes="button", id=name)
        self._command, self._attempt = command, attempt

    def show(self, translate: Translator) -> None:
        key = self._command.shortcut.replace("Ctrl+", "^")
        self.update(Text.assemble((key, "bold #ffd75f"), " ", translate(self._command.label)))

    def on_click(self) -> None:
        self._attempt(self._command.run)


class Columns(Static):
    """Calls `gesture` with the spots where the button went down and came up."""

    ALLOW_SELECT = False

    def __init__(self, gesture: Callable[[Spot, Spot], object]) -> None:
        super().__init__()
        self._gesture = gesture
        self._cells: list[list[Cell]] = []
        self._heights: list[int] = []
        self._pressed: Spot | None = None
        self.pitch = 4

    def show(self, table: Table, cursor: Cursor, hint: Move | None, size: tuple[int, int]) -> None:
        game, inks = table.game, _FOUR_INKS if table.settings["four_colours"] else _INKS
        columns = game.position.columns
        self.pitch = cell_width(size[0], len(columns))
        self._cells = [
            cells(game.rules, game.position, i, size[1] - 1, table.translate) for i in range(len(columns))
        ]
        self._heights = [len(column) for column in columns]
        # Marks are characters as well as colours, so that they show under NO_COLOR.
        marks: dict[Place, tuple[int, str]] = {}
        if hint and not hint.is_deal:
            marks |= {hint.source: (hint.count, "?"), hint.target: (1, "!")}
        if cursor.shown:
            marks[cursor.column] = (1 if cursor.held else cursor.count, ">")
        if cursor.held:
            marks[cursor.held[0]] = (cursor.held[1], "*")
        text, width = Text(no_wrap=True), self.pitch - 1
        for number in range(1, len(columns) + 1):
            text.append(" " + str(number).center(width), "bold")
        for row in range(max(size[1] - 1, *map(len, self._cells))):
            text.append("\n")
            for index, column in enumerate(self._cells):
                count, mark = marks.get(index, (0, " "))
                if row >= len(column):
                    text.append(mark + "·".center(width) if row == 0 else " " * self.pitch)
                    continue
                cell, end = (
                    column[row],
                    column[row + 1].first if row + 1 < len(column) else self._heights[index],
                )
                marked = end > self._heights[index] - count
                text.append(mark if marked else " ", "bold #ffd75f")
                paper = "#ffe9a0" if marked else "#fafaf2"
                text.append(
                    cell.text.center(width),
                    f"bold {inks[cell.suit]} on {paper}" if cell.suit else "#c8d6ee on #24456e",
                )
        self.styles.width = self.pitch * len(columns)
        self.update(text)
        if cursor.shown and isinstance(self.parent, ScrollableContainer):
            free = Region(cursor.column * self.pitch, len(self._cells[cursor.column]), self.pitch, 1)
            self.parent.scroll_to_region(free, animate=False)

    def _spot(self, event: events.MouseEvent) -> Spot | None:
        index = event.x // self.pitch
        if event.button != 1 or not 0 <= index < len(self._cells):
            return None
        column = self._cells[index]
        return index, self._heights[index] - column[event.y - 1].first if 0 < event.y <= len(column) else 0

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._spot(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and (released := self._spot(event)):
            self._gesture(pressed, released)
