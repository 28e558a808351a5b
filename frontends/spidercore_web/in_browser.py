"""The tables of a static site. This runs in Pyodide, and `page/standalone/table-worker.js` calls it."""

import json
import re
import traceback
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from spidercore import Command, Game, Message, Registry, SpiderError
from spidercore_table import Table
from spidercore_web.session import Session, fit_for_pages, next_look
from spidercore_web.site_rules import own_rules
from spidercore_web.words import language
from spidercore_web.workers import Workers

_PAGE = "page"
_BUILT_IN = Path(__file__).parent.with_name("built-in-plugins")


class PageTables:
    """Every table of one page, by its number. `due` is the seconds until the one last reported needs another look."""

    def __init__(self, start: Callable[[int, str], None], cancel: Callable[[int], None]) -> None:
        self.workers = Workers(start, cancel)
        self._sessions: dict[int, Session] = {}
        self._woken: set[int] = set()
        self._requests: dict[str, str] = {}
        self.due: float | None = None

    def open(self, number: int, store: str, is_our_page: bool) -> None:
        """A table on the site's own plugins. One with no store searches for nothing unasked, to spare a reader's battery."""
        registry = _sites_registry()
        commands = [
            Command("link", self._link, label=Message("Copy a link to this deal")),
            Command("playground", self._playground, label=Message("Playground: write a rule")),
        ]
        table = Table(
            registry,
            store=store or ":memory:",
            jobs=self.workers,
            background=bool(store),
            commands=commands if is_our_page else (),
            home=own_rules(registry) if _plugin_files() else None,
        )
        self._seat(number, table, without=() if is_our_page else ["quit"])

    def try_rule(self, number: int, file: str, code: str, playing: str, languages: str) -> str:
        """Play a plugin file, on the deal that a report last gave as `playing`.

        Returns JSON: null, or its fault's text and line.
        """
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(code, "utf-8", "replace")
        variant, deal = json.loads(playing) or (None, None)
        try:
            registry = Registry([file])
            rules = own_rules(registry, variant) or registry.rules()
            game = Game(rules, None if rules.variant.levels else deal)
            game.legal_moves(), game.score
            table = Table(registry, game, store=":memory:", jobs=self.workers, background=False)
        except SpiderError as error:
            return json.dumps(_fault(error, file))
        table.do("set", option="system_language", value=languages)
        self._seat(number, table, without=["quit"])
        return "null"

    def obey(self, number: int, text: str) -> None:
        if number in self._sessions:
            self._sessions[number].obey(_PAGE, text)
            self.wake(number)

    def wake(self, number: int) -> None:
        if number in self._sessions:
            self._woken.add(number)

    def next_woken(self) -> int | None:
        """A table that has something to report."""
        return self._woken.pop() if self._woken else None

    def report(self, number: int) -> str:
        session, more = self._sessions[number], self._requests
        view, game = session.table.view(), session.table.game
        self.due, self._requests = next_look(view), {}
        playing = game.rules.variant.name, game.deal and str(game.deal)
        return session.report(_PAGE, view, playing=playing, **session.save_for(view), **more)

    def close(self, number: int) -> None:
        self._woken.discard(number)
        if number in self._sessions:
            self._sessions.pop(number).table.close()

    def _seat(self, number: int, table: Table, **options: Any) -> None:
        self.close(number)
        self._sessions[number] = Session(fit_for_pages(table, wake=partial(self.wake, number), **options))
        self.wake(number)

    def _link(self, table: Table) -> str:
        game = table.game
        if game.deal is None:
            raise SpiderError(Message("A game that began from a position has no link. Save it instead."))
        parts = {"variant": game.rules.variant.name, "rule": game.rules.house_rules, "deal": game.deal}
        self._requests["link"] = "?" + urlencode(parts, doseq=True)
        return Message("The link is copied.")

    def _playground(self, table: Table) -> None:
        self._requests["visit"] = f"?playground&lang={language(table)}"


def _plugin_files() -> list[Path]:
    return sorted(_BUILT_IN.glob("*/*.py"))


@cache
def _sites_registry() -> Registry:
    return Registry(_plugin_files())


def _fault(error: SpiderError, file: str) -> dict[str, object]:
    """Our own words for it, and the line of the file that it came from if there is one."""
    line, cause = None, error.__cause__
    if isinstance(cause, SyntaxError) and cause.filename == file:
        line = cause.lineno
    elif cause:
        lines = [
            frame.lineno for frame in traceback.extract_tb(cause.__traceback__) if frame.filename == file
        ]
        line = lines[-1] if lines else None
    text = re.sub(r"(?: Mend or remove it\.| Mend the hook\.)? See \S+, line \d+\.$", "", str(error))
    return {"text": text, "line": line}
