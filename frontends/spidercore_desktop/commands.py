"""The commands that need the window."""

from functools import partial
from typing import TYPE_CHECKING

import pygame

from spidercore import DEAL, Message, SpiderError
from spidercore_desktop.screens import filing, general, records, starting
from spidercore_table.commands import Action
from spidercore_table.table import Table

if TYPE_CHECKING:
    from spidercore_desktop.app import App

_SCREENS = {
    "menu": general.menu,
    "variants": starting.variants,
    "number": starting.deal_by_number,
    "open": filing.open_file,
    "save": filing.save_file,
    "coach": general.coach,
    "statistics": records.statistics,
    "games": records.games,
    "options": general.options,
    "help": general.help_,
}


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


def _copy(table: Table) -> None:
    try:
        pygame.scrap.put_text(str(table.game.position))
    except pygame.error as error:
        raise SpiderError(Message("The clipboard cannot be used: {why}", why=str(error))) from error
    table.notices.append(Message("The position is on the clipboard, hidden cards and all."))


def _paste(table: Table) -> None:
    if not (text := clipboard()).strip():
        raise SpiderError(Message("The clipboard holds no text."))
    table.open(text.encode(errors="replace"))


def actions(app: "App") -> dict[str, Action]:
    return {
        **{name: partial(app.open, screen) for name, screen in _SCREENS.items()},
        "copy": partial(_copy, app.table),
        "paste": partial(_paste, app.table),
        "deal": partial(app.play, [DEAL]),
        "play out": partial(app.coach.can_be_won, app.play_out),
        "full screen": app.toggle_full_screen,
        "quit": app.quit,
    }
