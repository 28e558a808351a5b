"""The kinds of dialog in the terminal game."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from spidercore import Message, Rules, Variant
from spidercore_table import texts
from spidercore_table.choosing import Chooser
from spidercore_table.commands import Action
from spidercore_table.table import Table

Entries = Sequence[tuple[str, Action | None]]


class _Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._frame = Vertical(classes="dialog")
        self._frame.border_title = Text(title)


def _fill(options: OptionList, labels: Sequence[str]) -> None:
    highlighted = options.highlighted or 0
    options.clear_options()
    options.add_options([Text(label) for label in labels])
    options.highlighted = highlighted


class Menu(_Dialog):
    """Lines to read or choose from. Choosing closes it, unless it `stays`."""

    def __init__(self, title: str, entries: Callable[[], Entries], stays: bool = False) -> None:
        super().__init__(title)
        self._entries, self._stays = entries, stays

    def compose(self) -> ComposeResult:
        with self._frame:
            yield OptionList()

    def on_mount(self) -> None:
        self._shown = self._entries()
        _fill(self.query_one(OptionList), [label for label, _ in self._shown])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        action = self._shown[event.option_index][1]
        if not self._stays:
            self.dismiss()
        if action:
            action()
        if self._stays:
            self.on_mount()


class Prompt(_Dialog):
    """A line to type. `accept` gives the reason if it refuses the line, which can then be mended."""

    def __init__(self, title: str, text: str, accept: Callable[[str], str | None]) -> None:
        super().__init__(title)
        self._text, self._accept, self._refusal = text, accept, Static(id="refusal")

    def compose(self) -> ComposeResult:
        with self._frame:
            yield Input(self._text)
            yield self._refusal

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if refusal := self._accept(event.value.strip()):
            self._refusal.update(Text(refusal))
        else:
            self.dismiss()


class Variants(_Dialog):
    """Enter on a variant plays it; Enter on a house rule changes it."""

    def __init__(self, table: Table, play: Callable[[Rules], object]) -> None:
        super().__init__(table.translate(Message("Variants")))
        self._table, self._play, self._chooser = table, play, Chooser(table.registry, table.game.rules)
        self._names = OptionList(*(Text(table.translate(each.title)) for each in self._chooser.variants))
        self._rules, self._about = OptionList(), Static(id="about")

    def compose(self) -> ComposeResult:
        with self._frame:
            yield Horizontal(self._names, self._rules, id="lists")
            yield self._about

    def on_mount(self) -> None:
        self._names.highlighted = self._chooser.first
        self._list_rules()

    @property
    def _variant(self) -> Variant:
        return self._chooser.variants[self._names.highlighted or 0]

    def _list_rules(self) -> None:
        chooser = self._chooser
        _fill(
            self._rules,
            [
                f"{each.name:16}{self._table.translate(chooser.value(each.name))}"
                for each in chooser.house_rules
            ],
        )
        self._describe()

    def _describe(self) -> None:
        lines: Sequence[object] = texts.rules_of(self._variant, (), self._table.registry)[:2]
        if self._rules.has_focus and self._chooser.house_rules:
            lines = [self._chooser.house_rules[self._rules.highlighted or 0].description]
        conflict = self._chooser.conflict(self._variant)
        self._about.update(Text("\n".join(map(self._table.translate, [conflict] if conflict else lines))))

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def on_descendant_focus(self) -> None:
        self._describe()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_list is self._rules:
            self._chooser.turn(self._chooser.house_rules[event.option_index].name, 1)
            self._list_rules()
        elif not self._chooser.conflict(self._variant):
            self.dismiss()
            self._play(self._chooser.rules(self._variant))
