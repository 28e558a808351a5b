"""The full-screen game, with Textual."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, ScrollableContainer
from textual.message import Message as Signal
from textual.widgets import Static

from spidercore import DEAL, Game, Message, Move, Registry, SpiderError
from spidercore_table import files, gestures, statistics, texts
from spidercore_table.choosing import starters
from spidercore_table.coach import Coach
from spidercore_table.cursor import Cursor
from spidercore_table.settings import OPTIONS
from spidercore_table.table import Table
from spidercore_terminal.screens import Entries, Menu, Prompt, Variants
from spidercore_terminal.widgets import Columns, Spot

Action = Callable[[], object]

# A terminal reports characters, not keys: these are the digit row, shifted on QWERTY, and plain on AZERTY.
_COLUMN_KEYS = {
    **{key: index for index, key in enumerate("&é\"'(-è_çà")},
    **{key: index for index, key in enumerate("1234567890!@#$%^&*()")},
}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_SETTINGS = ("winnable", "four_colours", "clock", "score", "language")


def play(game: Game | None, registry: Registry) -> int | None:
    with closing(Table(registry, game)) as table:
        app = SpiderApp(table)
        with closing(app.coach):
            app.run()
        return app.return_code


class _Woken(Signal):
    pass


class _Button(Static):
    ALLOW_SELECT = False

    def __init__(self, key: str, label: str, action: Action) -> None:
        super().__init__(classes="button", id=key)
        self.key, self.label, self._action = key, label, action

    def on_click(self) -> None:
        self._action()


class SpiderApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "OptionList, Input"
    CSS = """
    #status, #buttons { height: 1; background: #0b3324; color: #f4f7f2; }
    #message { height: auto; min-height: 1; max-height: 4; background: #0b3324; color: #ffd75f; }
    #felt { height: 1fr; background: #17603f; color: #cfe6d8; scrollbar-size: 0 0; align-horizontal: center; }
    .button { width: auto; padding-right: 2; }
    .button:hover { text-style: reverse; }
    ModalScreen { align: center middle; }
    .dialog { width: 78; max-width: 100%; height: auto; max-height: 100%; border: round $accent; background: $surface; }
    .dialog OptionList { border: none; height: auto; max-height: 20; }
    #lists { height: 14; }
    #lists OptionList { width: 1fr; height: 14; }
    #about { height: 7; padding: 1 1 0 1; }
    """

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.cursor = table, Cursor()
        self.coach = Coach(table, lambda: self.post_message(_Woken()))
        self.message = ""
        self._seen: object = table.game.position
        self.cursor.reset(table.game)
        table.notices += filter(None, [table.trouble()])
        self.columns = Columns(lambda *spots: self.attempt(partial(self._gesture, *spots)))
        self._felt = ScrollableContainer(self.columns, id="felt", can_focus=False)
        self._status, self._message = Static(id="status"), Static(id="message")
        self._commands: dict[str, tuple[str, Action]] = {
            "f10": (Message("Menu"), self._menu),
            "d": (Message("Deal"), lambda: table.play(DEAL)),
            "h": (Message("Hint"), self._hint),
            "ctrl+z": (Message("Undo"), table.undo),
            "ctrl+y": (Message("Redo"), table.redo),
            "f1": (Message("Help"), self._help),
            "f2": (Message("New game"), table.deal),
            "ctrl+r": (Message("Restart"), table.restart),
            "f3": (Message("Variants"), lambda: self.push_screen(Variants(table, self._later(table.deal)))),
            "ctrl+g": (Message("Play a deal by number"), self._deal_by_number),
            "f4": (Message("Statistics"), self._statistics),
            "f5": (Message("Options"), self._options),
            "f6": (Message("Coach"), self._coach),
            "f7": (Message("Past games"), self._games),
            "ctrl+s": (Message("Save"), self._save),
            "ctrl+o": (
                Message("Open"),
                lambda: self._ask(Message("Open"), "", lambda name: table.open(files.read_bytes(Path(name)))),
            ),
            "ctrl+q": (Message("Quit"), self.exit),
        }
        self._buttons = [
            _Button(key.replace("ctrl+", "ctrl-"), label, partial(self.attempt, action))
            for key, (label, action) in list(self._commands.items())[:6]
        ]

    def compose(self) -> ComposeResult:
        yield from (self._status, self._felt, self._message, Horizontal(*self._buttons, id="buttons"))

    def on_mount(self) -> None:
        table = self.table
        self.set_interval(1, self._show_status)
        self.call_after_refresh(self.catch_up)
        if table.first_visit:
            entries = [
                (each.title, partial(table.deal, table.registry.rules(each.name)))
                for each in starters(table.registry)
            ]
            self._choose(Message("Welcome to Spider"), lambda: entries)

    def on_resize(self) -> None:
        self.call_after_refresh(self.catch_up)

    def on__woken(self) -> None:
        self.catch_up()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        game, cursor = self.table.game, self.cursor
        if event.key in self._commands:
            self.attempt(self._commands[event.key][1])
        elif event.key in _ARROWS:
            self.attempt(lambda: cursor.step(game, *_ARROWS[event.key]))
        elif event.key in ("space", "enter"):
            self.attempt(
                lambda: self._play(cursor.press(game) if event.key == "space" else cursor.send(game))
            )
        elif event.key == "escape":
            self.attempt(self._escape)
        elif (column := _COLUMN_KEYS.get(event.character or "")) is not None:
            # & and ( are columns 17 and 19 on QWERTY, and 1 and 5 on AZERTY.
            if column >= len(game.position.columns) and event.character in ("&", "("):
                column = {"&": 0, "(": 4}[event.character]
            self.attempt(partial(self._name_column, column))

    def attempt(self, action: Action) -> None:
        """Do something that the player asked for. A refusal is shown, with its reason."""
        self.message = self.message if self.coach.plan else ""
        try:
            action()
        except SpiderError as error:
            self.table.notices.append(error.args[0])
        self.catch_up()

    def catch_up(self) -> None:
        table = self.table
        try:
            self.coach.poll()
            game = table.game
            if self._seen is not game.position:
                self._seen = game.position
                self.cursor.reset(game)
                words = (
                    [texts.won_in(game), texts.against_par(table.record)]
                    if game.status == "won"
                    else [table.trouble()]
                )
                table.notices += filter(None, words)
        except SpiderError as error:
            table.notices.append(error.args[0])
        if table.notices:
            self.message = " ".join(map(table.translate, table.notices))
            table.notices.clear()
        self._message.update(
            Text(table.translate(Message("Thinking…")) if self.coach.thinking else self.message)
        )
        self.columns.show(
            table, self.cursor, next(iter(self.coach.plan), None), (self.size.width, self.size.height - 3)
        )
        for button in self._buttons:
            key = button.key.replace("ctrl-", "^").upper()
            button.update(Text.assemble((key, "bold #ffd75f"), " ", table.translate(button.label)))
        self._show_status()

    def _show_status(self) -> None:
        table, game = self.table, self.table.game
        table.pause(len(self.screen_stack) > 1)
        figures = [
            (Message("Stock"), len(game.position.stock)),
            (Message("Runs"), len(game.runs)),
            (Message("Moves"), game.tally.moves),
        ]
        parts = [f"{table.translate(label)} {value}" for label, value in figures]
        parts += [f"{table.translate(Message('Par'))} {table.record.par}"] * (table.record.par is not None)
        parts += (
            [f"{table.translate(Message('Score'))} {texts.score_of(game)}"] if table.settings["score"] else []
        )
        parts += [statistics.duration(game.tally.seconds)] * table.settings["clock"]
        self._status.update(
            Text("  ".join([*parts, texts.window_title(table)]), no_wrap=True, overflow="ellipsis")
        )

    def _play(self, moves: Iterable[Move]) -> None:
        for move in moves:
            self.table.play(move)

    def _name_column(self, column: int) -> None:
        self._play(self.cursor.name(self.table.game, column))

    def _gesture(self, pressed: Spot, released: Spot) -> None:
        """A click sends cards to their best place; a drag takes them to a column."""
        game, (source, count), target = self.table.game, pressed, released[0]
        self.cursor.shown, self.cursor.held = False, None
        if source != target:
            self._play(
                gestures.carry(
                    game,
                    Move(source, target, count) if count else gestures.move_between(game, source, target),
                )
            )
        elif count:
            self._play([gestures.best_move(game, source, count)])

    def _escape(self) -> None:
        if self.cursor.held or self.coach.plan or self.coach.thinking:
            self.cursor.reset(self.table.game)
            self.coach.cancel()
        else:
            self._menu()

    def _hint(self) -> None:
        if self.coach.plan:
            self._play(self.coach.plan[:1])
        elif not self.coach.thinking:
            self.coach.hint()

    def _later(self, action: Callable[..., object]) -> Callable[..., None]:
        return lambda *arguments: self.attempt(partial(action, *arguments))

    def _choose(self, title: str, entries: Callable[[], Entries], stays: bool = False) -> None:
        def translated() -> Entries:
            return [
                (self.table.translate(label), action and self._later(action)) for label, action in entries()
            ]

        self.push_screen(Menu(self.table.translate(title), translated, stays))

    def _ask(self, title: str, text: str, accept: Callable[[str], object]) -> None:
        self.push_screen(Prompt(self.table.translate(title), text, self._later(accept)))

    def _menu(self) -> None:
        say = self.table.translate
        self._choose(
            Message("Menu"),
            lambda: [
                (f"{say(label):40}{key.title()}", run)
                for key, (label, run) in list(self._commands.items())[5:]
            ],
        )

    def _help(self) -> None:
        table, say, rules = self.table, self.table.translate, self.table.game.rules
        lines = [
            *texts.rules_of(rules.variant, rules.house_rules, table.registry),
            "",
            *(f"{say(key):16}{say(use)}" for key, use in texts.KEYS),
        ]
        self._choose(texts.window_title(table), lambda: [(line, None) for line in lines])

    def _statistics(self) -> None:
        table, lines = self.table, []
        for each in statistics.statistics(table.database):
            lines.append(texts.title_for(each.name, table.registry, table.translate))
            lines += [f"  {table.translate(label):30}{value}" for label, value in each.rows()]
        self._choose(
            Message("Statistics"),
            lambda: [(line, None) for line in lines or [Message("No game has been played yet.")]],
        )

    def _options(self) -> None:
        table = self.table

        def entries() -> Entries:
            options = {key: OPTIONS[key] for key in _SETTINGS}
            return [
                (
                    f"{table.translate(each.label):40}{table.translate(each.values[table.settings[key]])}",
                    partial(table.turn_setting, key, 1),
                )
                for key, each in options.items()
            ]

        self._choose(Message("Options"), entries, stays=True)

    def _coach(self) -> None:
        entries = [
            (texts.COACH_WARNING, None),
            (Message("Hint"), self._hint),
            (Message("Can this still be won?"), self.coach.can_be_won),
            (Message("Take me back to where it could"), self.coach.take_back),
        ]
        self._choose(Message("Coach"), lambda: entries)

    def _games(self) -> None:
        table = self.table
        entries = [
            ("    ".join(texts.summary_of(each, table)), partial(table.resume, each.id))
            for each in table.store.games()
        ]
        self._choose(Message("Past games"), lambda: entries)

    def _deal_by_number(self) -> None:
        game = self.table.game
        self._ask(
            Message("Play a deal by number"),
            str(game.deal or ""),
            lambda text: self.table.start(Game(game.rules, text)),
        )

    def _save(self, name: str | None = None) -> None:
        def save(typed: str) -> None:
            if typed != name and os.path.exists(os.path.expanduser(typed)):
                self._save(typed)
            else:
                self.table.save(typed)

        title = Message("{path} exists. Save again to replace it.", path=name) if name else Message("Save")
        self._ask(title, name or files.suggested_name(self.table.game), save)
