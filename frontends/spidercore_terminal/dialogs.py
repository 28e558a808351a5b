"""Any of the table's dialogs, as a Textual screen."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static
from textual.widgets.option_list import Option

from spidercore_table.views import Dialog, Item, Section
from spidercore_terminal.keypad import Keypad
from spidercore_terminal.month import Calendar
from spidercore_terminal.widgets import Do

_WIDTH, _SLIDER = 74, 40
_BARS = "▁▂▃▄▅▆▇█"


def _line(item: Item, width: int) -> Text:
    value = f"‹ {item.value} ›" if item.turns else "*" if item.mark == "favourite" else item.value
    return Text(
        item.label + value.rjust(max(len(value) + 2, width - len(item.label))) if value else item.label
    )


def _chart(items: Sequence[Item], width: int) -> Text:
    """A bar for each value, and beside it one for any mark."""
    tallest = max((int(number or 0) for item in items for number in (item.value, item.mark)), default=0) or 1
    chart, wide = Text(), 2 * len(items) <= width
    for item in items:
        bar, mark = (_BARS[7 * int(number or item.value) // tallest] for number in (item.value, item.mark))
        style = "reverse" if item.selected else "dim" if item.faint else ""
        chart.append(bar, style)
        if wide:
            chart.append(mark, "#ffd75f" if item.mark else style)
    return chart


def _option(item: Item, width: int) -> Option:
    """A line with no number is a heading."""
    return Option(
        _line(item, width) if item.number else Text(item.label.upper(), "bold"), disabled=not item.number
    )


def _words(section: Section, width: int) -> Text:
    """A section that is only read."""
    if section.kind == "chart":
        return _chart(section.items, width)
    if section.kind == "slider":
        item = section.items[0]
        done = round(_SLIDER * int(item.value) / max(int(item.mark), 1))
        return Text(f"{'━' * done}●{'─' * (_SLIDER - done)}  {item.label}")
    return Text("\n", "dim" if section.kind == "note" else "").join(
        _line(item, width) for item in section.items
    )


class DialogScreen(ModalScreen[None]):
    """It keeps the focus and the typed text from one view of a dialog to the next."""

    AUTO_FOCUS = ""

    def __init__(self, dialog: Dialog, do: Do) -> None:
        super().__init__(classes="docked" if dialog.docked else dialog.name)
        self.dialog, self._do, self._refusal = dialog, do, ""
        self._width = _WIDTH // len({section.pane for section in dialog.sections})
        self._widgets = [self._widget(section) for section in dialog.sections]
        self._buttons = [Button(Text(item.label), compact=True) for item in dialog.buttons]
        self._note = Static(id="refusal")
        self._shown: list[Section | None] = [None] * len(self._widgets)

    def can_show(self, dialog: Dialog) -> bool:
        def shape(each: Dialog) -> object:
            return (
                each.name,
                [section.kind for section in each.sections],
                len(each.buttons),
            )

        return shape(dialog) == shape(self.dialog)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = Text(self.dialog.title)
            with Horizontal(classes="panes"):
                for pane in sorted({section.pane for section in self.dialog.sections}):
                    pairs = zip(self._widgets, self.dialog.sections, strict=True)
                    widgets = [widget for widget, section in pairs if section.pane == pane]
                    only_read = not any(widget.can_focus for widget in widgets)
                    yield VerticalScroll(
                        *widgets, classes="pane", can_focus=only_read and not self.dialog.docked
                    )
            yield self._note
            yield Horizontal(*self._buttons, classes="choices")

    def on_mount(self) -> None:
        self.show(self.dialog, self._refusal)
        defaults = [
            button for button, item in zip(self._buttons, self.dialog.buttons, strict=True) if item.selected
        ]
        next(
            iter([widget for widget in self._widgets if widget.can_focus] + defaults + self._buttons)
        ).focus()

    def show(self, dialog: Dialog, refusal: str) -> None:
        self.dialog, self._refusal = dialog, refusal
        self._note.update(Text(refusal))
        self._note.display = bool(refusal)
        for button, item in zip(self._buttons, dialog.buttons, strict=True):
            button.label = Text(item.label)
        for index, (widget, section) in enumerate(zip(self._widgets, dialog.sections, strict=True)):
            if section != self._shown[index]:
                self._fill(widget, section)
                self._shown[index] = section

    def on_key(self, event: events.Key) -> None:
        """Left and Right change a value, and the arrows scroll what is only read."""
        focused, item = self.focused, self._highlighted(self.focused)
        if event.key in ("left", "right") and item and item.turns:
            self._choose(item, -1 if event.key == "left" else 1)
        elif event.key in ("left", "right") and not isinstance(focused, Input):
            (self.focus_previous if event.key == "left" else self.focus_next)()
        elif event.key == "down" and isinstance(focused, Input):
            self.focus_next()
        elif event.key in ("up", "down") and isinstance(focused, Button):
            for pane in self.query(VerticalScroll):
                pane.scroll_relative(y=-1 if event.key == "up" else 1, animate=False)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if (item := self._highlighted(event.option_list)) and not item.selected and self.is_current:
            self._do("select", item=item.number)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if item := self._highlighted(event.option_list):
            self._choose(item)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._choose(self.dialog.buttons[self._buttons.index(event.button)])

    def on_click(self, event: events.Click) -> None:
        for widget, section in zip(self._widgets, self.dialog.sections, strict=True):
            if section.kind == "slider" and event.widget is widget and event.x <= _SLIDER:
                self._do("seek", to=round(event.x * int(section.items[0].mark) / _SLIDER))

    def on_input_changed(self, event: Input.Changed) -> None:
        section = self.dialog.sections[self._widgets.index(event.input)]
        if section.kind == "search" and event.value != section.items[0].value and self.is_current:
            self._do("search", text=event.value)

    def on_input_submitted(self) -> None:
        self._choose(None)

    def _widget(self, section: Section) -> Widget:
        if section.kind in ("entry", "search"):
            return Input(section.items[0].value, section.items[0].label, compact=True)
        if section.kind == "picture":
            return Static(classes="picture")
        if section.kind == "keypad":
            return Keypad(self._choose)
        if section.kind == "calendar":
            return Calendar(lambda item: self._do("select", item=item.number), self._choose)
        return OptionList(classes=section.kind) if section.kind in ("menu", "list") else Static()

    def _fill(self, widget: Widget, section: Section) -> None:
        if isinstance(widget, Calendar | Keypad):
            widget.show(section.items)
        elif isinstance(widget, Static):
            widget.update(_words(section, self._width - 2))
        elif isinstance(widget, OptionList):
            lines = [_option(item, self._width - 5) for item in section.items]
            chosen = next(
                (index for index, item in enumerate(section.items) if item.selected), widget.highlighted
            )
            with widget.prevent(OptionList.OptionHighlighted):
                if [line.prompt for line in lines] != [option.prompt for option in widget.options]:
                    widget.clear_options().add_options(lines)
                first = next((index for index, item in enumerate(section.items) if item.number), None)
                widget.highlighted = first if chosen is None else chosen

    def _highlighted(self, widget: Widget | None) -> Item | None:
        if not isinstance(widget, OptionList) or widget.highlighted is None:
            return None
        return self.dialog.sections[self._widgets.index(widget)].items[widget.highlighted]

    def _choose(self, item: Item | None, step: int = 1) -> None:
        typed = "".join(widget.value for widget in self._widgets if isinstance(widget, Input))
        if self.is_current:
            self._do("choose", item=item and item.number, text=typed, step=step)
