"""The messages between a table and the pages that show it. `docs/browser.md` describes them."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import attrs

from spidercore import Game, Message, Registry, SpiderError, dumps, limits
from spidercore_table import Table
from spidercore_table.views import Offer, View
from spidercore_web import look
from spidercore_web.attributes import bring_to_the_table

# A browser keeps these for reloading and for opening a window.
_BROWSER_KEYS = "f5", "ctrl+r", "ctrl+n"
_MOST_PAGES = 1000
_SECONDS_BETWEEN_LOOKS = 10
_SHAPE = 'A message is {"number": N, "command": "NAME", "arguments": {...}}.'


def fit_for_pages(table: Table, **options: Any) -> Table:
    """`options` are more of those of `Table.embed`."""
    note = Message("On a touch screen, tap or drag. A tap on a column with a yellow arrow opens it out.")
    table.embed(remote=True, reserved_keys=_BROWSER_KEYS, notes=[note], **options)
    return table


def table_for_pages(registry: Registry, game: Game | None, **options: Any) -> Table:
    return fit_for_pages(Table(registry, game, **options))


def next_look(view: View) -> float | None:
    """The seconds until the page needs another view. It runs the clock by itself, but the time must be stored."""
    return _SECONDS_BETWEEN_LOOKS if view.seconds is not None and not view.busy else view.due


def _fields_of(value: Any) -> dict[str, object]:
    """Letting `json` walk a view takes a third of the time that `View.as_dict` does."""
    if isinstance(value, Offer):
        return _fields_of_an_offer(value)
    return {each.name: getattr(value, each.name) for each in value.__attrs_attrs__}


_fields_of_an_offer = lru_cache(maxsize=1000)(attrs.asdict)


class Session:
    """Each page has a name, and numbers its messages so that none is obeyed twice.

    `done` has the last number of each page. If the table's store `is_shared` with other processes, or outlives this one,
    the numbers are also kept in the store.
    """

    def __init__(self, table: Table, is_shared: bool = False) -> None:
        self.table, self._is_shared = table, is_shared
        self.done: dict[str, int] = {}
        self._watching: set[str] = set()
        self._looks_sent: dict[str, object] = {}
        self._picture_servers: dict[str, str | None] = {}

    def greet(self, page: str, picture_server: str | None = None) -> None:
        """A page has come, or come back. It names a `picture_server` if it cannot show pictures that come in a message."""
        self._looks_sent.pop(page, None)
        self._picture_servers[page] = picture_server
        self._once(page, 0, lambda: None)
        if len(self.done) > _MOST_PAGES:
            oldest = next(iter(self.done))
            del self.done[oldest]
            self._looks_sent.pop(oldest, None)
            self._picture_servers.pop(oldest, None)

    def catch_up(self) -> None:
        """Take up whatever another process has done on the same store."""
        if self._is_shared:
            self.table.once("", 0, lambda: None)

    def obey(self, page: str, text: str) -> None:
        """A message of the wrong shape raises `SpiderError`. A command's refusal is in the next view."""
        limits.require(Message("bytes in a message"), len(text.encode(errors="replace")), limits.FILE_BYTES)
        match limits.parse_json(text):
            case {"number": int(number), "command": str(command), "arguments": dict(arguments)}:
                self._once(page, number, lambda: self._do(page, command, arguments))
            case {"number": int(number), "wanted": dict(wanted)}:
                with suppress(SpiderError):
                    self._once(page, number, lambda: bring_to_the_table(self.table, wanted))
            case _:
                raise SpiderError(_SHAPE)

    def look_away(self, page: str) -> None:
        """The clock stops only when no page is in front of the player."""
        self._watching.discard(page)
        self.table.do("pause", paused=not self._watching)

    def report(self, page: str, view: View, **more: object) -> str:
        """What to send a page: the view, the number of its last command, and the look if that is new to it."""
        report = {"done": self.done.get(page, 0), "view": view, **more}
        if self._looks_sent.get(page) != look.key_of(self.table, view):
            self._looks_sent[page] = look.key_of(self.table, view)
            report["look"] = look.look_of(self.table, view, self._picture_servers.get(page))
        return json.dumps(report, separators=(",", ":"), default=_fields_of)

    def save_for(self, view: View) -> dict[str, str]:
        """What a report needs if the player has asked for a save, and there is no address to download it from."""
        return {"save": dumps(self.table.game)} if any(event.kind == "save" for event in view.events) else {}

    def _once(self, page: str, number: int, deed: Callable[[], object]) -> None:
        # The page goes to the end, so that the pages last heard from are the last to be forgotten.
        last = self.done.pop(page, 0)
        self.done[page] = max(last, number)
        if self._is_shared:
            self.done[page] = max(last, self.table.once(page, number if number > last else 0, deed))
        elif number > last:
            deed()

    def _do(self, page: str, command: str, arguments: dict[str, Any]) -> None:
        if command == "pause" and arguments.get("paused", True):
            self.look_away(page)
            return
        if command == "pause":
            self._watching.add(page)
        with suppress(SpiderError):
            self.table.do(command, **arguments)
