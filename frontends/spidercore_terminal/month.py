"""A dialog's calendar, as a grid of days."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.widgets import Static

from spidercore_table.views import Item

_CELL = 5
_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}
# The signs still tell the marks apart under NO_COLOR.
_MARKS = {
    "gold": ("★", "black on #f3c969"),
    "silver": ("☆", "black on #cfd4da"),
    "bronze": ("•", "black on #d09a62"),
    "won": ("✓", ""),
    "under-way": ("…", ""),
}


class Calendar(Static, can_focus=True):
    """The arrows select a day and Enter chooses it. A first click selects, and a second chooses."""

    ALLOW_SELECT = False

    def __init__(self, select: Callable[[Item], object], choose: Callable[[Item], object]) -> None:
        super().__init__()
        self._select, self._choose = select, choose
        self._items: Sequence[Item] = ()

    def show(self, items: Sequence[Item]) -> None:
        self._items, grid = items, Text(no_wrap=True)
        for index, item in enumerate(items):
            sign, style = _MARKS.get(item.mark, (" ", "" if item.number else "dim"))
            grid.append("\n" if index and not index % 7 else "")
            grid.append(f"{item.label[:3]:>3}{sign}", f"{style} bold reverse" if item.selected else style)
            grid.append(" ")
        for mark, words in {item.mark: item.value for item in items if item.mark in _MARKS}.items():
            grid.append(f"\n{_MARKS[mark][0]} {words}", "dim")
        self.update(grid)

    def on_key(self, event: events.Key) -> None:
        at = next((index for index, item in enumerate(self._items) if item.selected), None)
        if at is not None and event.key in (*_STEPS, "enter"):
            event.stop()
            self._press(at + _STEPS.get(event.key, 0))

    def on_click(self, event: events.Click) -> None:
        if event.x < 7 * _CELL:
            self._press(7 * event.y + event.x // _CELL)

    def _press(self, index: int) -> None:
        if 0 <= index < len(self._items) and (item := self._items[index]).number:
            (self._choose if item.selected else self._select)(item)
