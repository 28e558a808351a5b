"""Declaring commands, and running them."""

import difflib
import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any

import attrs

from spidercore import Message, SpiderError
from spidercore.limits import quote
from spidercore_table.arguments import checked
from spidercore_table.notices import Notices
from spidercore_table.ui.asking import ask_first
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Row
from spidercore_table.ui.parts import Parts


class Menu(Enum):
    """The two panes of the menu, and the two of the coach's."""

    GAME = auto()
    OTHER = auto()
    FAIR_ADVICE = auto()
    ADVICE_THAT_PEEKS = auto()


@attrs.frozen
class Declared:
    """A command. Before its `/`, the handler names the `Parts` that it needs; after it, the command's arguments.

    `enabled`, `shown_as` and `cost` are functions that name their parts in the same way.
    """

    handler: Callable[..., object]
    name: str
    label: str = ""
    # In small letters, after "ctrl+" and "shift+" in that order.
    keys: tuple[str, ...] = ()
    # Its menu, and a number by which the lines of that menu are sorted.
    place: tuple[Menu, int] | None = None
    # Unless it is quiet, a command clears the message and closes the dialog.
    quiet: bool = False
    enabled: Callable[..., bool] | None = None
    # Its label just now, or `None` if this game has no use for it.
    shown_as: Callable[..., str | None] | None = None
    # What the player would lose by it just now, if anything. A key, a menu or a button then asks first.
    cost: Callable[..., str | None] | None = None
    # Arguments that a key, a menu or a button gives it.
    when_pressed: Mapping[str, object] = attrs.field(factory=dict)
    parameters: tuple[inspect.Parameter, ...] = attrs.field()

    @parameters.default
    def _those_after_the_parts(self) -> tuple[inspect.Parameter, ...]:
        parameters = inspect.signature(self.handler).parameters.values()
        return tuple(each for each in parameters if each.kind is not each.POSITIONAL_ONLY)

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.parameters)


def command(
    name: str, label: str = "", *keys: str, **others: Any
) -> Callable[[Callable[..., object]], Declared]:
    """Declare the function below as a command. `others` are the fields of `Declared`."""
    return lambda handler: Declared(handler, name, label, keys, **others)


class Commands:
    """`do` is the table's, so that a key or a line of a dialog is the same as the command called by its name."""

    def __init__(
        self,
        parts: Parts,
        dialogs: Dialogs,
        notices: Notices,
        do: Callable[..., None],
        reserved_keys: Iterable[str],
    ) -> None:
        self._parts, self._dialogs, self._notices, self.do = parts, dialogs, notices, do
        self._taken_keys = set(reserved_keys)
        self.named: dict[str, Declared] = {}

    def add(self, declared: Declared) -> None:
        """A command cannot take the name or a key of another."""
        if declared.name in self.named:
            warning = Message(
                "A plugin's command is left out, since the name {name} is taken.", name=declared.name
            )
            self._notices.warn(warning)
            return
        keys = tuple(key for key in declared.keys if key not in self._taken_keys)
        self._taken_keys.update(keys)
        self.named[declared.name] = attrs.evolve(declared, keys=keys)

    def run(self, name: str, arguments: Mapping[str, object]) -> None:
        declared, dialog = self._find(name), self._dialogs.current
        arguments = checked(name, declared.parameters, arguments)
        if not declared.quiet:
            self._notices.clear()
        self._parts.call(declared.handler, **arguments)
        if not declared.quiet and dialog and self._dialogs.current is dialog:
            self._dialogs.close()

    def press(self, name: str, /, **arguments: object) -> None:
        """Do a command for a key, a menu or a button, which ask before help that has a cost."""
        declared = self._find(name)
        cost = self._parts.call(declared.cost) if declared.cost else None
        ask_first(
            self._dialogs, declared.label, cost, partial(self.do, name, **declared.when_pressed, **arguments)
        )

    def button(self, label: str, name: str, /, selected: bool = False, **arguments: object) -> Row:
        return Row(label, choose=partial(self.press, name, **arguments), selected=selected)

    def label_of(self, declared: Declared) -> str | None:
        return self._parts.call(declared.shown_as) if declared.shown_as else declared.label

    def is_enabled(self, declared: Declared) -> bool:
        return self._parts.call(declared.enabled) if declared.enabled else True

    def _find(self, name: str) -> Declared:
        if isinstance(name, str) and name in self.named:
            return self.named[name]
        near = difflib.get_close_matches(name[:100], self.named, 1) if isinstance(name, str) else []
        cure = f"Did you mean {near[0]!r}?" if near else f"They are {', '.join(self.named)}."
        raise SpiderError(f"There is no command {quote(name)}. {cure}")
