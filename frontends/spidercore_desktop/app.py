"""What a widget keeps beside the table's view: where things lie, and how they are moving."""

from collections.abc import Callable
from contextlib import suppress

from spidercore import SpiderError
from spidercore_art.colours import THEMES
from spidercore_art.sounds import OF_EVENTS
from spidercore_desktop import celebration
from spidercore_desktop.board import Board
from spidercore_desktop.clipboard import Clipboard
from spidercore_desktop.deck import Look
from spidercore_desktop.dialog import Panel
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.pointer import Pointer
from spidercore_desktop.scene import Scene
from spidercore_desktop.sound import Sounds
from spidercore_desktop.style import Style
from spidercore_table import Table
from spidercore_table.views import Event, View


class App:
    """Input goes to the table through `do`, `refresh` takes its next view, and a `Frame` draws that."""

    def __init__(
        self,
        table: Table,
        size: Point,
        now: float = 0.0,
        clipboard: Clipboard | None = None,
        on_quit: Callable[[], object] | None = None,
        has_a_bar: bool = True,
    ) -> None:
        self.table, self.size, self.now = table, size, now
        self.pointer, self.scene, self._sounds = Pointer(self.do), Scene(), Sounds()
        self.panel: Panel | None = None
        self.won_at: float | None = None
        self.clipboard, self._on_quit = clipboard, on_quit
        self.view, self._pictures, self._has_a_bar = table.view(), table.card_pictures, has_a_bar
        self.board, self.geometry = Board.of(self.view), Geometry.of(self.view, size, has_a_bar)
        self._show(fresh=True)
        self._follow(self.view)

    @property
    def style(self) -> Style:
        return Style(THEMES[self.view.settings.table], self.geometry.unit, Look.of(self.view, self._pictures))

    @property
    def celebrating(self) -> bool:
        return (
            self.won_at is not None
            and self.now < self.won_at + celebration.SECONDS
            and self.view.settings.motion
        )

    @property
    def animating(self) -> bool:
        return self.scene.busy(self.now) or self.celebrating

    def do(self, command: str, **arguments: object) -> View:
        with suppress(SpiderError):  # A refusal is in the view.
            self.table.do(command, **arguments)
        self.refresh()
        return self.view

    def refresh(self) -> None:
        before, self.view = self.view, self.table.view()
        self._pictures = self.table.card_pictures
        board, geometry = Board.of(self.view), Geometry.of(self.view, self.size, self._has_a_bar)
        if geometry.shape != self.geometry.shape:
            self.geometry = geometry
            self.scene.settle()
        if (fresh := before.showing != self.view.showing) or board != self.board:
            self.board, self.won_at = board, None
            self.pointer.cancel()
            self._show(fresh)
        elif self.pointer.carried and not self.view.held:
            self.pointer.cancel()
            self.fly_home()
        self._follow(self.view)

    def fly_home(self) -> None:
        """Let cards that were being carried go back."""
        self._show(fresh=False)

    def _show(self, fresh: bool) -> None:
        self.scene.show(self.board, self.geometry, self.now, fresh)
        if not self.view.settings.motion:
            self.scene.settle()

    def _follow(self, view: View) -> None:
        if view.dialog is None:
            self.panel = None
        else:
            if not (self.panel and self.panel.can_show(view.dialog)):
                self.panel = Panel(view.dialog, self.do)
            self.panel.show(view.dialog, self.style, self.size)
        kinds = {event.kind for event in view.events}
        if view.settings.sound and (heard := [sound for kind, sound in OF_EVENTS.items() if kind in kinds]):
            self._sounds.play(heard[0])
        for event in view.events:
            self._answer(event)

    def _answer(self, event: Event) -> None:
        if event.kind == "won":
            self.won_at = self.now
        elif event.kind == "quit" and self._on_quit:
            self._on_quit()
        elif event.kind == "copy" and self.clipboard:
            self.clipboard.put_text(event.text)
        elif event.kind == "paste" and self.clipboard:
            self.do("paste", text=self.clipboard.get_text())
