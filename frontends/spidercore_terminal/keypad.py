"""A row of a dialog's keypad. The table itself answers the keyboard."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual import events
from textual.widgets import Static

from spidercore_table.views import Item

_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", "back": "←", "next": "→", "erase": "⌫"}


class Keypad(Static):
    ALLOW_SELECT = False

    def __init__(self, choose: Callable[[Item], object]) -> None:
        super().__init__()
        self._choose = choose
        self._under_each_character: list[Item] = []

    def show(self, items: Sequence[Item]) -> None:
        row, self._under_each_character = Text(no_wrap=True), []
        for item in items:
            face = (item.value + _SIGNS.get(item.mark, "")).center(4)
            style = "bold reverse" if item.selected else "dim" if item.faint else "on #3a4a44"
            row.append(face if item.number else " " * len(face), style if item.number else "").append(" ")
            self._under_each_character += [item] * (len(face) + 1)
        self.update(row)

    def on_click(self, event: events.Click) -> None:
        for item in self._under_each_character[event.x : event.x + 1]:
            if item.number:
                self._choose(item)
