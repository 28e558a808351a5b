"""Everything that a key, a button or a menu can ask for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import pygame

from spidercore import DEAL, Message, SpiderError
from spidercore_desktop.screens import filing, general, records, starting

if TYPE_CHECKING:
    from spidercore_desktop.app import App


class Command(NamedTuple):
    """`keys` are names as `pygame.key.name` gives them, with "ctrl+" and "shift+" in that order."""

    label: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()

    @property
    def shortcut(self) -> str:
        return self.keys[0].title() if self.keys else ""


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def commands(app: "App") -> dict[str, Command]:
    table, coach = app.table, app.coach

    def hint() -> None:
        if coach.plan:
            app.play(coach.plan[:1])
        elif not coach.thinking:
            coach.hint()

    def copy() -> None:
        try:
            pygame.scrap.put_text(str(table.game.position))
        except pygame.error as error:
            raise SpiderError(Message("The clipboard cannot be used: {why}", why=str(error))) from error
        table.notices.append(Message("The position is on the clipboard, hidden cards and all."))

    def paste() -> None:
        if not (text := clipboard()).strip():
            raise SpiderError(Message("The clipboard holds no text."))
        table.open(text.encode(errors="replace"))

    return {
        "menu": Command(Message("Menu"), lambda: app.open(general.menu), ("f10",)),
        "new": Command(Message("New game"), table.deal, ("f2", "ctrl+n")),
        "restart": Command(Message("Restart"), table.restart, ("ctrl+r",)),
        "variants": Command(Message("Variants"), lambda: app.open(starting.variants), ("f3",)),
        "number": Command(
            Message("Play a deal by number"), lambda: app.open(starting.deal_by_number), ("ctrl+g",)
        ),
        "daily": Command(Message("Deal of the day"), table.deal_of_the_day),
        "open": Command(Message("Open"), lambda: app.open(filing.open_file), ("ctrl+o",)),
        "save": Command(Message("Save"), lambda: app.open(filing.save_file), ("ctrl+s",)),
        "copy": Command(Message("Copy the position"), copy, ("ctrl+c",)),
        "paste": Command(Message("Paste a position"), paste, ("ctrl+v",)),
        "undo": Command(Message("Undo"), table.undo, ("ctrl+z",)),
        "redo": Command(Message("Redo"), table.redo, ("ctrl+y", "ctrl+shift+z")),
        "deal": Command(Message("Deal"), lambda: app.play([DEAL]), ("d",)),
        "hint": Command(Message("Hint"), hint, ("h",)),
        "coach": Command(Message("Coach"), lambda: app.open(general.coach), ("f6",)),
        "winnable": Command(Message("Can this still be won?"), coach.can_be_won),
        "take back": Command(Message("Take me back to where it could"), coach.take_back),
        "play out": Command(Message("Play a win out"), lambda: coach.can_be_won(app.play_out)),
        "statistics": Command(Message("Statistics"), lambda: app.open(records.statistics), ("f4",)),
        "games": Command(Message("Past games"), lambda: app.open(records.games), ("f7",)),
        "options": Command(Message("Options"), lambda: app.open(general.options), ("f5",)),
        "full screen": Command(Message("Full screen"), app.toggle_full_screen, ("f11",)),
        "help": Command(Message("Help"), lambda: app.open(general.help_), ("f1",)),
        "quit": Command(Message("Quit"), app.quit, ("ctrl+q",)),
    }
