"""Everything that a key, a button or a menu can ask for, under the same name and keys in every frontend."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from spidercore import DEAL, Message
from spidercore_table.coach import Coach
from spidercore_table.table import Table

Action = Callable[[], object]

# A key is written in small letters, after "ctrl+" and "shift+" in that order.
_COMMANDS = {
    "menu": (Message("Menu"), "f10"),
    "new": (Message("New game"), "f2 ctrl+n"),
    "restart": (Message("Restart"), "ctrl+r"),
    "variants": (Message("Variants"), "f3"),
    "number": (Message("Play a deal by number"), "ctrl+g"),
    "daily": (Message("Deal of the day"), ""),
    "open": (Message("Open"), "ctrl+o"),
    "save": (Message("Save"), "ctrl+s"),
    "copy": (Message("Copy the position"), "ctrl+c"),
    "paste": (Message("Paste a position"), "ctrl+v"),
    "undo": (Message("Undo"), "ctrl+z"),
    "redo": (Message("Redo"), "ctrl+y ctrl+shift+z"),
    "deal": (Message("Deal"), "d"),
    "hint": (Message("Hint"), "h"),
    "coach": (Message("Coach"), "f6"),
    "winnable": (Message("Can this still be won?"), ""),
    "take back": (Message("Take me back to where it could"), ""),
    "play out": (Message("Play a win out"), ""),
    "statistics": (Message("Statistics"), "f4"),
    "games": (Message("Past games"), "f7"),
    "options": (Message("Options"), "f5"),
    "full screen": (Message("Full screen"), "f11"),
    "help": (Message("Help"), "f1"),
    "quit": (Message("Quit"), "ctrl+q"),
}

GAME_MENU = ("new", "restart", "variants", "number", "daily", "open", "save", "copy", "paste")
OTHER_MENU = ("coach", "statistics", "games", "options", "full screen", "help", "quit")
COACH_MENU = ("hint", "winnable", "take back", "play out")


class Command(NamedTuple):
    label: str
    keys: list[str]
    run: Action

    @property
    def shortcut(self) -> str:
        return self.keys[0].title() if self.keys else ""


class Commands(dict[str, Command]):
    """Those that need no screen, and those for which a frontend has actions of its `own`."""

    def __init__(self, table: Table, coach: Coach, own: Mapping[str, Action]) -> None:
        actions: dict[str, Action] = {
            "new": table.deal,
            "restart": table.restart,
            "daily": table.deal_of_the_day,
            "undo": table.undo,
            "redo": table.redo,
            "deal": lambda: table.play(DEAL),
            "hint": coach.hint,
            "winnable": coach.can_be_won,
            "take back": coach.take_back,
            **own,
        }
        for name, run in actions.items():
            label, keys = _COMMANDS[name]
            self[name] = Command(label, keys.split(), run)
        self.by_key = {key: command for command in self.values() for key in command.keys}

    def among(self, *names: str) -> list[Command]:
        return [self[name] for name in names if name in self]
