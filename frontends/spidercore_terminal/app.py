"""The full-screen game, with Textual: input goes to the table, and `refresh_view` shows what comes back."""

from contextlib import suppress

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, ScrollableContainer
from textual.message import Message as Signal
from textual.timer import Timer
from textual.widgets import Input, Static

from spidercore import Game, Message, Registry, SpiderError
from spidercore_table import Table
from spidercore_table.views import Event
from spidercore_terminal.dialogs import DialogScreen
from spidercore_terminal.repeats import NEXT_REPEAT, Repeats
from spidercore_terminal.widgets import Button, Felt

# A terminal reports characters, not keys: these are the digit row, shifted on QWERTY, and plain on AZERTY.
_SHIFTED, _AZERTY, _DIGITS = "!@#$%^&*()", "&é\"'(-è_çà", "1234567890"
# Those that come and go, or whose labels change, are last, so that no other moves.
_BUTTONS = ("menu", "help", "undo", "redo", "deal", "hint", "follow", "actions", "finish")
_ONLY_WHILE_ENABLED = ("follow", "actions", "finish")
_KEYPAD_LINES = 7
_OPTIONS = ("winnable", "grade", "autoplay", "four_colours", "clock", "score", "language")
_MARKS = Message(
    "Marks: > the cursor, * cards in hand, ? cards that the hint moves, ! where they go, or a column at fault. "
    "#5 is five face-down cards, and : the folded middle of a series. "
    "+7 is seven cards of a tall column, listed on the last line."
)


def play(game: Game | None, registry: Registry) -> int | None:
    with Table(registry, game, wake=lambda: app.wake(), options=_OPTIONS, notes=[_MARKS]) as table:
        app = SpiderApp(table)
        app.run()
    return app.return_code


def _key_name(event: events.Key, columns: int) -> str:
    """& and ( are on both rows: they mean columns 17 and 19 only where there are so many."""
    sign = event.character or "no character"
    if sign in _SHIFTED and (sign not in _AZERTY or 10 + _SHIFTED.index(sign) < columns):
        return f"shift+{_DIGITS[_SHIFTED.index(sign)]}"
    return _DIGITS[_AZERTY.index(sign)] if sign in _AZERTY else event.key


class _Woken(Signal):
    pass


class SpiderApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = ""
    CSS_PATH = "app.tcss"

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.felt = table, Felt(self.do)
        self._status, self._message, self._deal = (
            Static(id="status"),
            Static(id="message"),
            Static(id="number"),
        )
        self._buttons = {name: Button(name, self.do) for name in _BUTTONS}
        self._repeats = Repeats[events.Key]()
        self._dialog: DialogScreen | None = None
        self._timer: Timer | None = None
        self._own_message = ""  # It takes the place of the table's, until the next command.

    def compose(self) -> ComposeResult:
        yield self._status
        yield ScrollableContainer(self.felt, id="felt", can_focus=False)
        yield self._message
        yield Horizontal(*self._buttons.values(), self._deal, id="buttons")

    def wake(self) -> None:
        """Safe from any thread."""
        self.post_message(_Woken())

    def do(self, command: str, **arguments: object) -> None:
        self._own_message = ""
        with suppress(SpiderError):  # A refusal is in the view.
            self.table.do(command, **arguments)
        self.refresh_view()

    def refresh_view(self) -> None:
        self.shown = view = self.table.view()
        say, offers = self.table.translate, {offer.name: offer for offer in view.commands}
        counters = [(say(Message("Stock")), view.stock)] if view.has_stock else []
        counters += [(say(Message("Runs")), len(view.runs))] if view.has_runs else []
        figures = [
            f"{label} {value}" for label, value in [*counters, *((c.label, c.value) for c in view.counters)]
        ]
        self._status.update(Text("  ".join([*figures, view.title])))
        self._deal.update(Text(view.subtitle))
        has_a_keypad = view.dialog and any(each.kind == "keypad" for each in view.dialog.sections)
        below = _KEYPAD_LINES if has_a_keypad else 1 + max(1, self._message.size.height)
        self.felt.show(view, self.size.width, self.size.height - 1 - below)
        for name, button in self._buttons.items():
            offer = offers.get(name)
            is_idle = name in _ONLY_WHILE_ENABLED and not (offer and offer.enabled)
            button.show(None if is_idle or (name == "deal" and not view.has_stock) else offer)
        self._show_dialog()
        if self._timer:
            self._timer.stop()
        self._timer = None if view.due is None else self.set_timer(view.due + 0.001, self.wake)
        for event in view.events:
            self._answer(event)
        is_covered = view.dialog and not view.dialog.docked
        self._message.update(Text("" if is_covered else say(self._own_message) or view.message))

    def on_mount(self) -> None:
        self.refresh_view()

    def on_resize(self) -> None:
        self.call_after_refresh(self.refresh_view)

    def on__woken(self) -> None:
        self.refresh_view()

    def on_paste(self, event: events.Paste) -> None:
        if not self._dialog:
            self.do("paste", text=event.text)

    async def on_event(self, event: events.Event) -> None:
        """Every key comes through here first."""
        if not isinstance(event, events.Key) or event.is_forwarded:
            await super().on_event(event)
            return
        typing = isinstance(self.focused, Input) and event.is_printable
        may_repeat = typing or event.key in self.shown.repeating_keys
        for press in self._repeats.arrive(None if may_repeat else event.key, event.time, event):
            await self._press(press)
        self.set_timer(NEXT_REPEAT * 1.2, self._press_overdue)

    async def _press_overdue(self) -> None:
        for press in self._repeats.overdue(events.Event().time):
            await self._press(press)

    async def _press(self, event: events.Key) -> None:
        if self._dialog and event.key not in self._dialog.dialog.keys:
            await super().on_event(event)
        else:
            self.do("key", key=_key_name(event, len(self.shown.columns)))

    def _show_dialog(self) -> None:
        view = self.shown
        if self._dialog and not (view.dialog and self._dialog.can_show(view.dialog)):
            self._dialog = None
            self.pop_screen()
        if view.dialog and not self._dialog:
            self._dialog = DialogScreen(view.dialog, self.do)
            self.push_screen(self._dialog)
        if view.dialog and self._dialog:
            self._dialog.show(view.dialog, "" if view.tone == "news" else view.message)

    def _answer(self, event: Event) -> None:
        if event.kind == "quit":
            self.exit()
        elif event.kind == "copy":
            # A terminal never says whether it has done this.
            self.copy_to_clipboard(event.text)
            self._own_message = (
                Message(
                    "The position was sent to your terminal's clipboard. Some terminals ignore that, so use Save if it "
                    "does not paste."
                )
                if "\n" in event.text
                else Message(
                    "This was sent to your terminal's clipboard, which some terminals ignore: {text}",
                    text=event.text,
                )
            )
        elif event.kind == "paste" and self.clipboard:
            self.do("paste", text=self.clipboard)
        elif event.kind == "paste":
            self._own_message = Message("Use your terminal's own key to paste.")
