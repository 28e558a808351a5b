"""A playable table in a notebook: `<spider-table>`, through anywidget."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from spidercore import Game, Registry, SpiderError, how_to_install
from spidercore_notebook.picture import draw
from spidercore_table import Table
from spidercore_web.assets import element_files
from spidercore_web.session import Session, fit_for_pages, next_look

try:
    from anywidget import AnyWidget
except ImportError as error:
    raise SpiderError(f"The widget needs the extra called notebook: {how_to_install('notebook')}") from error

_MOST_PAGES = 8
# Code that plays faster than this is shown only now and then, and once more when it has done.
_SECONDS_BETWEEN_PICTURES = 0.1
_SECONDS_BETWEEN_LOOKS = 0.2


@cache
def _script() -> str:
    modules = {name: content.decode() for name, content in element_files().items()}
    return (
        Path(__file__)
        .with_name("widget.js")
        .read_text("utf-8")
        .replace('"__MODULES__"', json.dumps(json.dumps(modules)))
    )


class Widget(AnyWidget):
    """Moves made by hand reach `game`, and moves made in code reach the picture. Nothing is stored.

    Views go as messages and not as the widget's state, so a saved notebook holds none. `height` is in pixels.
    """

    _esm = _script()

    def __init__(self, game: Game, registry: Registry | None = None, *, height: int = 480) -> None:
        if not isinstance(game, Game):
            raise SpiderError("Widget() takes a Game, such as spidercore.new_game() gives.")
        table = Table(registry, game, store=":memory:", background=False, wake=lambda: None)
        self._session, self._height = Session(fit_for_pages(table, without=["quit"])), height
        self._pages: list[str] = []
        # A kernel may take a widget's messages on a thread of their own.
        self._lock, self._is_obeying, self._shown_at = threading.RLock(), False, 0.0
        self._has_nudged = False
        self._stop_listening: Callable[[], None] = game.listen(self._hear_a_move)
        super().__init__()
        self.on_msg(self._hear_a_page)

    @property
    def game(self) -> Game:
        """The game on the table: the one that was given, until the player starts another."""
        return self._session.table.game

    def close(self) -> None:
        if hasattr(self, "_stop_listening"):  # A widget that was refused is closed too, when it is collected.
            self._stop_listening()
            self._session.table.close()
            super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A reader who has no kernel sees a still picture."""
        data, details = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": repr(self.game), "image/svg+xml": draw(self.game.position)}, details

    def _hear_a_page(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """A message with no text only asks for a view."""
        page = str(message.get("page"))
        with self._lock:
            if page not in self._pages:
                self._pages = [*self._pages, page][-_MOST_PAGES:]
                self._session.greet(page)
            game, self._is_obeying, self._has_nudged = self.game, True, False
            try:
                with suppress(SpiderError):
                    self._session.obey(page, message.get("text", ""))
                self._report()
            finally:
                self._is_obeying = False
            if self.game is not game:
                self._stop_listening()
                self._stop_listening = self.game.listen(self._hear_a_move)

    def _hear_a_move(self, _event: object) -> None:
        with self._lock:
            if self._is_obeying or not self._pages:
                return
            if time.monotonic() > self._shown_at + _SECONDS_BETWEEN_PICTURES:
                self._report()
            elif not self._has_nudged:
                self._has_nudged = True
                self.send({"due": _SECONDS_BETWEEN_PICTURES})

    def _report(self) -> None:
        """The page asks again when a view is due, so that no thread of ours touches the game."""
        view, self._shown_at = self._session.table.view(), time.monotonic()
        due = _SECONDS_BETWEEN_LOOKS if view.busy or self._has_nudged else next_look(view)
        for page in self._pages:
            report = self._session.report(page, view, **self._session.save_for(view))
            self.send({"page": page, "report": report, "due": due, "height": self._height})
