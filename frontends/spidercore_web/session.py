"""The messages between a table and the pages that show it. `docs/browser.md` describes them."""

import json
from contextlib import suppress
from typing import Any

from spidercore import Game, Message, Registry, SpiderError, limits
from spidercore_table import Table
from spidercore_table.views import View
from spidercore_web import look

# A browser keeps these for reloading and for opening a window.
_BROWSER_KEYS = "f5", "ctrl+r", "ctrl+n"
_MOST_PAGES = 1000
_SHAPE = 'A message is {"number": N, "command": "NAME", "arguments": {...}}.'


def table_for_pages(registry: Registry, game: Game | None, **options: Any) -> Table:
    note = Message("On a touch screen, tap or drag. A wide game scrolls if you drag the table itself.")
    return Table(registry, game, remote=True, reserved_keys=_BROWSER_KEYS, notes=[note], **options)


class Session:
    """Each page has a name, and numbers its commands so that none is obeyed twice."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._done: dict[str, int] = {}
        self._watching: set[str] = set()
        self._looks_sent: dict[str, object] = {}

    def greet(self, page: str) -> None:
        """A page has come, or come back."""
        self._looks_sent.pop(page, None)
        self._done[page] = self._done.pop(page, 0)
        if len(self._done) > _MOST_PAGES:
            oldest = next(iter(self._done))
            del self._done[oldest]
            self._looks_sent.pop(oldest, None)

    def obey(self, page: str, text: str) -> None:
        """A message of the wrong shape raises `SpiderError`. A command's refusal is in the next view."""
        limits.require("bytes in a message", len(text), limits.FILE_BYTES)
        match limits.parse_json(text):
            case {"number": int(number), "command": str(command), "arguments": dict(arguments)}:
                if number > self._done.get(page, 0):
                    self._done[page] = number
                    self._do(page, command, arguments)
            case _:
                raise SpiderError(_SHAPE)

    def look_away(self, page: str) -> None:
        """The clock stops only when no page is in front of the player."""
        self._watching.discard(page)
        self.table.do("pause", paused=not self._watching)

    def report(self, page: str, view: View, **more: object) -> str:
        """What to send a page: the view, the number of its last command, and the look if that is new to it."""
        report = {"done": self._done.get(page, 0), "view": view.as_dict(), **more}
        if self._looks_sent.get(page) != look.key_of(view):
            self._looks_sent[page] = look.key_of(view)
            report["look"] = look.look_of(self.table, view)
        return json.dumps(report, separators=(",", ":"))

    def _do(self, page: str, command: str, arguments: dict[str, Any]) -> None:
        if command == "pause" and arguments.get("paused", True):
            self.look_away(page)
            return
        if command == "pause":
            self._watching.add(page)
        with suppress(SpiderError):
            self.table.do(command, **arguments)
