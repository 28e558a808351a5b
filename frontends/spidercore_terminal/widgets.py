"""The Textual widgets on the table, which read the mouse."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.containers import ScrollableContainer
from textual.geometry import Region
from textual.widgets import Static

from spidercore_table.views import Cards, Offer, View
from spidercore_terminal.board import Board

Do = Callable[..., object]
_DOUBLE_CLICK = 0.5


class Button(Static):
    """A command with its key, or nothing while no command is on offer."""

    ALLOW_SELECT = False

    def __init__(self, name: str, do: Do) -> None:
        super().__init__(classes="button", id=name)
        self._do, self._command = do, name

    def show(self, offer: Offer | None) -> None:
        self.display = offer is not None
        if offer:
            self._command, key = offer.name, "".join(offer.keys[:1]).title().replace("Ctrl+", "^")
            self.update(Text.assemble((key, "bold #ffd75f"), " ", offer.label))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1 or self._command not in ("deal", "actions"):
            self._do("choose", button=self._command)


class Felt(Static):
    """The cards. A click sends them to their best place, and a drag takes them to another."""

    ALLOW_SELECT = False

    def __init__(self, do: Do) -> None:
        super().__init__()
        self._do = do
        self._pressed: Cards | None = None
        self._dragging = False
        self._last_click = (-1, -1), 0.0
        self.board: Board | None = None

    def show(self, view: View, width: int, height: int) -> None:
        self.board = board = Board(view, width, height)
        self.styles.width = board.width
        self.update(board.text)
        if view.cursor and isinstance(self.parent, ScrollableContainer):
            x, y = board.free_cards[view.cursor.place]
            self.parent.scroll_to_region(Region(x - 1, y, board.pitch, 1), animate=False)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed, self._dragging = self._spot(event) if event.button == 1 else None, False
        if event.button == 3:
            self._do("send-up")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        pressed, spot = self._pressed, self._spot(event)
        if pressed and pressed.count and spot and spot.place != pressed.place and not self._dragging:
            self._dragging = True
            self._do("hold", source=pressed.place, count=pressed.count)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        pressed, released, self._pressed = self._pressed, self._spot(event), None
        if pressed and released and released.place != pressed.place:
            self._do("drop", source=pressed.place, target=released.place, count=pressed.count or None)
        elif self._dragging:
            self._do("let-go")
        elif pressed and released and pressed.count and not self._is_a_second_click(event):
            self._do("send", source=pressed.place, count=pressed.count)

    def _is_a_second_click(self, event: events.MouseUp) -> bool:
        """The second half of a double click must not move the card that the first half uncovered."""
        where, when = self._last_click
        if where == (event.x, event.y) and event.time - when < _DOUBLE_CLICK:
            return True
        self._last_click = (event.x, event.y), event.time
        return False

    def _spot(self, event: events.MouseEvent) -> Cards | None:
        return self.board.spots.get((event.x, event.y)) if self.board else None
