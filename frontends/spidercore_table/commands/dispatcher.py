"""The commands on offer: finding one by its name, checking its arguments, and running it."""

import difflib
import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cached_property, partial
from typing import Concatenate, Generic, TypeVar

import attrs

from spidercore import Message, SpiderError
from spidercore.limits import quote
from spidercore_table.dialogs.confirmation import ask_first
from spidercore_table.dialogs.forms import Row
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.words.arguments import checked
from spidercore_table.words.notices import Notices

# This is always `parts.Parts`, which holds the `Dispatcher` and so cannot be imported here.
PartsT = TypeVar("PartsT")

# A built-in command whose name has been taken is kept under one that no plugin can have.
_KEPT = "built-in "


class Menu(Enum):
    """The four groups of the menu, and the two of the coach's."""

    GAME = auto()
    FILES = auto()
    HELP = auto()
    OTHER = auto()
    FAIR_ADVICE = auto()
    ADVICE_THAT_PEEKS = auto()


@attrs.frozen
class Declared(Generic[PartsT]):
    """A command. Its `handler` is given the parts of the table, and then the command's own arguments."""

    handler: Callable[Concatenate[PartsT, ...], object]
    name: str
    label: str = ""
    # In small letters, after "ctrl+" and "shift+" in that order.
    keys: tuple[str, ...] = ()
    # Its menu, and a number by which the lines of that menu are sorted.
    place: tuple[Menu, int] | None = None
    # Unless it is quiet, a command clears the message and closes the dialog.
    quiet: bool = False
    enabled: Callable[[PartsT], bool] | None = None
    # Its label just now, or `None` if this game has no use for it.
    shown_as: Callable[[PartsT], str | None] | None = None
    # What the player would lose by it just now, if anything. A key, a menu or a button then asks first.
    cost: Callable[[PartsT], str | None] | None = None
    # Arguments that a key, a menu or a button gives it.
    when_pressed: Mapping[str, object] = attrs.field(factory=dict)
    parameters: tuple[inspect.Parameter, ...] = attrs.field()

    @parameters.default
    def _those_after_the_parts(self) -> tuple[inspect.Parameter, ...]:
        return tuple(inspect.signature(self.handler).parameters.values())[1:]

    @cached_property
    def arguments(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.parameters)


def may_be_displaced(name: str, built_in: Mapping[str, Declared[PartsT]]) -> bool:
    """The commands with no label carry a frontend's input, and no game could be played without them."""
    return name not in built_in or bool(built_in[name].label)


class Dispatcher(Generic[PartsT]):
    """`named` holds the commands on offer. `obey` is the table's `do`.

    A plugin's or a frontend's command takes the place of a built-in one of its name, and takes any of its keys.
    The dialogs of the built-in features go on using ours.
    """

    def __init__(
        self,
        dialogs: Dialogs,
        notices: Notices,
        obey: Callable[..., None],
        reserved_keys: Iterable[str],
    ) -> None:
        self._dialogs, self._notices, self._obey = dialogs, notices, obey
        self._taken_keys = set(reserved_keys)
        self.named: dict[str, Declared[PartsT]] = {}
        self._displaced: dict[str, Declared[PartsT]] = {}

    def offer(
        self, parts: PartsT, built_in: Mapping[str, Declared[PartsT]], added: Iterable[Declared[PartsT]]
    ) -> None:
        """Call this once, before any command is run. Every handler will be given these `parts`."""
        self._parts = parts
        theirs: dict[str, Declared[PartsT]] = {}
        for declared in added:
            if declared.name in theirs or not may_be_displaced(declared.name, built_in):
                warning = Message(
                    "A plugin's command is left out, since the name {name} is taken.", name=declared.name
                )
                self._notices.warn(warning)
            else:
                theirs[declared.name] = self._with_free_keys(declared)
        for name, declared in built_in.items():
            if name in theirs:
                self._displaced[_KEPT + name] = declared
            else:
                self.named[name] = self._with_free_keys(declared)
        self.named |= theirs

    def withdraw(self, names: Iterable[str], keys: Iterable[str]) -> None:
        """Stop offering some commands, and let none have these keys."""
        gone, reserved = set(names), set(keys)
        self.named = {
            name: attrs.evolve(each, keys=tuple(key for key in each.keys if key not in reserved))
            for name, each in self.named.items()
            if name not in gone
        }

    def keys_of(self, name: str) -> tuple[str, ...]:
        return self.named[name].keys if name in self.named else ()

    def do(self, name: str, /, **arguments: object) -> None:
        """Do a built-in command at once, as if it were called by its name."""
        self._obey(self._ours(name), **arguments)

    def run(self, name: str, arguments: Mapping[str, object]) -> None:
        declared, dialog = self._find(name), self._dialogs.current
        arguments = checked(name, declared.parameters, arguments)
        if not declared.quiet:
            self._notices.clear()
        declared.handler(self._parts, **arguments)
        if not declared.quiet and dialog and self._dialogs.current is dialog:
            self._dialogs.close()

    def press(self, name: str, /, **arguments: object) -> None:
        """Do the command on offer, for a key, a menu or a button. These ask before help that has a cost."""
        declared = self._find(name)
        cost = declared.cost(self._parts) if declared.cost else None
        ask_first(
            self._dialogs,
            declared.label,
            cost,
            partial(self._obey, name, **declared.when_pressed, **arguments),
        )

    def press_ours(self, name: str, /, **arguments: object) -> None:
        self.press(self._ours(name), **arguments)

    def button(self, label: str, name: str, /, selected: bool = False, **arguments: object) -> Row:
        return Row(label, choose=partial(self.press_ours, name, **arguments), selected=selected)

    def label_of(self, declared: Declared[PartsT]) -> str | None:
        return declared.shown_as(self._parts) if declared.shown_as else declared.label

    def is_enabled(self, declared: Declared[PartsT]) -> bool:
        return declared.enabled(self._parts) if declared.enabled else True

    def _with_free_keys(self, declared: Declared[PartsT]) -> Declared[PartsT]:
        keys = tuple(key for key in declared.keys if key not in self._taken_keys)
        self._taken_keys.update(keys)
        return attrs.evolve(declared, keys=keys)

    def _ours(self, name: str) -> str:
        return _KEPT + name if _KEPT + name in self._displaced else name

    def _find(self, name: str) -> Declared[PartsT]:
        if isinstance(name, str) and (found := self.named.get(name) or self._displaced.get(name)):
            return found
        near = difflib.get_close_matches(name[:100], self.named, 1) if isinstance(name, str) else []
        cure = f"Did you mean {near[0]!r}?" if near else f"They are {', '.join(self.named)}."
        raise SpiderError(f"There is no command {quote(name)}. {cure}")
