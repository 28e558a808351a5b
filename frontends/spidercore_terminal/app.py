"""The full-screen game, with Textual: input changes the table through `attempt`, and `catch_up` shows it."""

from contextlib import closing
from functools import partial

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, ScrollableContainer
from textual.message import Message as Signal
from textual.widgets import Static

from spidercore import Game, Message, Move, Registry, SpiderError
from spidercore_table import gestures, texts
from spidercore_table.coach import Coach
from spidercore_table.commands import Action, Commands
from spidercore_table.cursor import Cursor
from spidercore_table.table import Table
from spidercore_terminal.menus import Menus
from spidercore_terminal.widgets import Button, Columns, Spot

# A terminal reports characters, not keys: these are the digit row, shifted on QWERTY, and plain on AZERTY.
_QWERTY, _AZERTY = "1234567890!@#$%^&*()", "&é\"'(-è_çà"
_BUTTONS = ("menu", "deal", "hint", "undo", "redo", "help")


def play(game: Game | None, registry: Registry) -> int | None:
    with closing(Table(registry, game, columns_only=True)) as table:
        app = SpiderApp(table)
        with closing(app.coach):
            app.run()
        return app.return_code


def _column_of(character: str, columns: int) -> int | None:
    """& and ( are on both rows: they mean columns 17 and 19 only where there are so many."""
    named = [row.index(character) for row in (_QWERTY, _AZERTY) if character in row]
    return next((column for column in named if column < columns), named[0]) if named else None


class _Woken(Signal):
    pass


class SpiderApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = "OptionList, Input"
    CSS_PATH = "app.tcss"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.cursor = table, Cursor()
        self.coach = Coach(table, lambda: self.post_message(_Woken()))
        self._menus = Menus(self)
        self.commands = Commands(table, self.coach, self._menus.actions() | {"quit": self.exit})
        self.message = ""
        self._seen: object = None
        self.columns = Columns(lambda *spots: self.attempt(partial(self._gesture, *spots)))
        self._felt = ScrollableContainer(self.columns, id="felt", can_focus=False)
        self._status, self._message, self._deal = (
            Static(id="status"),
            Static(id="message"),
            Static(id="number"),
        )
        self._buttons = [Button(name, self.commands[name], self.attempt) for name in _BUTTONS]

    def compose(self) -> ComposeResult:
        yield from (
            self._status,
            self._felt,
            self._message,
            Horizontal(*self._buttons, self._deal, id="buttons"),
        )

    def on_mount(self) -> None:
        self.set_interval(1, self._show_status)
        self.catch_up()
        if self.table.first_visit:
            self._menus.welcome()

    def on_resize(self) -> None:
        self.call_after_refresh(self.catch_up)

    def on__woken(self) -> None:
        self.catch_up()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        table, cursor = self.table, self.cursor
        if command := self.commands.by_key.get(event.key):
            self.attempt(command.run)
        elif event.key in Cursor.KEYS:
            self.attempt(lambda: table.play(*cursor.key(table.game, event.key)))
        elif event.key == "escape":
            self.attempt(self._escape)
        elif (
            event.character
            and (column := _column_of(event.character, len(table.game.position.columns))) is not None
        ):
            self.attempt(lambda: table.play(*cursor.name(table.game, column)))

    def attempt(self, action: Action) -> bool:
        """Do something that the player asked for. A refusal is shown with its reason, and gives `False`."""
        self.message = self.message if self.coach.plan else ""
        try:
            action()
        except SpiderError as error:
            self.table.notices.append(error)
            return False
        else:
            return True
        finally:
            self.catch_up()

    def catch_up(self) -> None:
        table = self.table
        try:
            self.coach.poll()
            self._follow_game()
        except SpiderError as error:
            table.notices.append(error)
        self.message = table.take_notices() or self.message
        self._message.update(Text(table.translate(texts.THINKING) if self.coach.thinking else self.message))
        self.columns.show(
            table, self.cursor, next(iter(self.coach.plan), None), (self.size.width, self.size.height - 3)
        )
        for button in self._buttons:
            button.show(table.translate)
        self._show_status()

    def _follow_game(self) -> None:
        table, game = self.table, self.table.game
        if self._seen is not game.position:
            self._seen = game.position
            self.cursor.reset(game)
            if game.status == "won":
                table.notices += filter(None, [texts.won_in(game), texts.against_par(table.record)])
            elif trouble := table.trouble():
                table.notices.append(trouble)

    def _show_status(self) -> None:
        table, game = self.table, self.table.game
        table.pause(len(self.screen_stack) > 1)
        figures = {Message("Stock"): len(game.position.stock), Message("Runs"): len(game.runs)}
        parts = [
            f"{table.translate(label)} {value}"
            for label, value in (figures | texts.figures(table, game)).items()
        ]
        self._status.update(Text("  ".join([*parts, texts.title_of(game.rules.name, table)])))
        self._deal.update(Text(table.translate(texts.deal_label(game))))

    def _gesture(self, pressed: Spot, released: Spot) -> None:
        """A click sends cards to their best place; a drag takes them to a column."""
        table, (source, count), target = self.table, pressed, released[0]
        self.cursor.shown, self.cursor.held = False, None
        if source != target:
            move = Move(source, target, count) if count else gestures.move_between(table.game, source, target)
            table.play(*gestures.carry(table.game, move))
        elif count:
            table.play(gestures.best_move(table.game, source, count))

    def _escape(self) -> None:
        if self.cursor.held or self.coach.plan or self.coach.thinking:
            self.cursor.reset(self.table.game)
            self.coach.cancel()
        else:
            self._menus.menu()
