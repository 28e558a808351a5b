"""What each dialog of the terminal game holds."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spidercore import Game, Message
from spidercore_table import files, statistics, texts
from spidercore_table.choosing import starters
from spidercore_table.commands import COACH_MENU, GAME_MENU, OTHER_MENU, Action
from spidercore_table.settings import OPTIONS
from spidercore_terminal.dialogs import Entries, Menu, Prompt, Variants

if TYPE_CHECKING:
    from spidercore_terminal.app import SpiderApp

_SETTINGS = ("winnable", "four_colours", "clock", "score", "language")


class Menus:
    """Each public method opens a dialog."""

    def __init__(self, app: "SpiderApp") -> None:
        self._app, self._table = app, app.table

    def actions(self) -> dict[str, Action]:
        return {
            "menu": self.menu,
            "variants": self.variants,
            "number": self.number,
            "open": self.open,
            "save": self.save,
            "coach": self.coach,
            "statistics": self.statistics,
            "games": self.games,
            "options": self.options,
            "help": self.help,
        }

    def welcome(self) -> None:
        table = self._table
        entries = [
            (each.title, partial(table.deal, table.registry.rules(each.name)))
            for each in starters(table.registry)
        ]
        self._choose(Message("Welcome to Spider"), lambda: entries)

    def menu(self) -> None:
        self._choose(Message("Menu"), lambda: self._commands(*GAME_MENU, *OTHER_MENU))

    def coach(self) -> None:
        self._choose(Message("Coach"), lambda: [(texts.COACH_WARNING, None), *self._commands(*COACH_MENU)])

    def variants(self) -> None:
        self._app.push_screen(Variants(self._table, self._attempting(self._table.deal)))

    def number(self) -> None:
        table, game = self._table, self._table.game
        self._ask(
            Message("Play a deal by number"),
            str(game.deal or ""),
            lambda text: table.start(Game(game.rules, text)),
        )

    def open(self) -> None:
        self._ask(Message("Open"), "", lambda name: self._table.open(files.read_bytes(Path(name))))

    def save(self) -> None:
        self._ask(Message("Save"), files.suggested_name(self._table.game), self._table.save)

    def help(self) -> None:
        table, say, rules = self._table, self._table.translate, self._table.game.rules
        keys = (f"{say(key):16}{say(use)}" for key, use in texts.KEYS)
        self._show(
            texts.window_title(table),
            [*texts.rules_of(rules.variant, rules.house_rules, table.registry), "", *keys],
        )

    def statistics(self) -> None:
        table, lines = self._table, []
        for each in statistics.statistics(table.database):
            lines.append(texts.title_of(each.name, table))
            lines += [f"  {table.translate(label):30}{value}" for label, value in each.rows()]
        self._show(Message("Statistics"), lines or [Message("No game has been played yet.")])

    def games(self) -> None:
        table = self._table
        entries = [
            ("    ".join(texts.summary_of(each, table)), partial(table.resume, each.id))
            for each in table.store.games()
        ]
        self._choose(Message("Past games"), lambda: entries)

    def options(self) -> None:
        table = self._table

        def entry(key: str) -> tuple[str, Action]:
            label, values = OPTIONS[key]
            return self._pair(label, values[table.settings[key]]), partial(table.turn_setting, key, 1)

        self._choose(Message("Options"), lambda: list(map(entry, _SETTINGS)), stays=True)

    def _pair(self, label: str, value: str) -> str:
        return f"{self._table.translate(label):40}{self._table.translate(value)}"

    def _commands(self, *names: str) -> Entries:
        return [
            (self._pair(each.label, each.shortcut), each.run) for each in self._app.commands.among(*names)
        ]

    def _attempting(self, action: Callable[..., object]) -> Callable[..., bool]:
        return lambda *arguments: self._app.attempt(partial(action, *arguments))

    def _show(self, title: str, lines: Sequence[str]) -> None:
        self._choose(title, lambda: [(line, None) for line in lines])

    def _choose(self, title: str, entries: Callable[[], Entries], stays: bool = False) -> None:
        def translated() -> Entries:
            return [(self._table.translate(label), run and self._attempting(run)) for label, run in entries()]

        self._app.push_screen(Menu(self._table.translate(title), translated, stays))

    def _ask(self, title: str, text: str, accept: Callable[[str], object]) -> None:
        """A refusal leaves the prompt open, with its reason."""

        def refusal(typed: str) -> str | None:
            return None if self._attempting(accept)(typed) else self._app.message

        self._app.push_screen(Prompt(self._table.translate(title), text, refusal))
