"""The table of a static site. This runs in Pyodide, and `page/standalone/table-worker.js` calls it."""

import json
import os
import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from spidercore import Command, Game, Message, Registry, SpiderError, dumps
from spidercore_table import Table
from spidercore_web.opening import own_rules
from spidercore_web.session import Session, table_for_pages
from spidercore_web.workers import Workers

_PAGE = "page"
_BUILT_IN = Path(__file__).parent.with_name("built-in-plugins")


class Standalone:
    """A table on the site's own plugins and `store`, or in the playground on one file after another."""

    def __init__(
        self, languages: str, start: Callable[[int, str], None], cancel: Callable[[int], None]
    ) -> None:
        os.environ["LANGUAGE"] = languages
        self.workers = Workers(start, cancel)
        self._session: Session | None = None
        self._requests: dict[str, str] = {}
        self.due: float | None = None

    def open(self, store: str) -> None:
        """Go on with the stored game. On a first visit to a site with plugins, start the game that they make."""
        files, first_visit = sorted(_BUILT_IN.glob("*/*")), not Path(store).exists()
        registry = Registry(files)
        rules = own_rules(registry) if files and first_visit else None
        commands = [
            Command("link", self._link, label=Message("Copy a link to this deal")),
            Command("playground", self._playground, label=Message("Playground: write a rule")),
        ]
        self._sit(registry, Game(rules) if rules else None, store=store, commands=commands)

    def try_rule(self, file: str, code: str) -> str:
        """Play a plugin file, on the deal now on the table. Returns JSON: null, or its fault's text and line."""
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(code, "utf-8", "replace")
        before = self._session and self._session.table.game
        try:
            registry = Registry([file])
            usual = before.rules.variant.name if before else None
            rules = own_rules(registry, usual) or registry.rules()
            game = Game(rules, before.deal if before and not rules.variant.levels else None)
            game.legal_moves(), game.score
            self._sit(registry, game, store=":memory:", background=False)
        except SpiderError as error:
            return json.dumps(_fault(error, file))
        return "null"

    def obey(self, text: str) -> None:
        if self._session:
            self._session.obey(_PAGE, text)

    def report(self) -> str | None:
        if not self._session:
            return None
        table, more = self._session.table, dict(self._requests)
        view = table.view()
        self.due, self._requests = view.due, {}
        if any(event.kind == "save" for event in view.events):
            more["save"] = dumps(table.game)
        return self._session.report(_PAGE, view, **more)

    def _sit(self, registry: Registry, game: Game | None, **options: Any) -> None:
        session = Session(table_for_pages(registry, game, jobs=self.workers, wake=lambda: None, **options))
        if self._session:
            self._session.table.close()
        self._session = session

    def _link(self, table: Table) -> str:
        game = table.game
        if game.deal is None:
            raise SpiderError(Message("A game that began from a position has no link. Save it instead."))
        parts = {"variant": game.rules.variant.name, "rule": game.rules.house_rules, "deal": game.deal}
        self._requests["link"] = "?" + urlencode(parts, doseq=True)
        return Message("The link is copied.")

    def _playground(self, _table: Table) -> None:
        self._requests["visit"] = "?playground"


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
