"""Dialogs that look back: statistics, past games and their replay."""

from functools import cache
from typing import TYPE_CHECKING

import pygame

from spidercore import Game, Message
from spidercore_desktop.dialog import Dialog
from spidercore_desktop.widgets import Button, Chart, Listing, Row, Text
from spidercore_table import statistics as results
from spidercore_table import texts

if TYPE_CHECKING:
    from spidercore_desktop.app import App

_BARS = 15


def statistics(app: "App") -> Dialog:
    table, close = app.table, Button(Message("Close"), app.close, primary=True)
    found = results.statistics(table.database)
    if not found:
        return Dialog(
            Message("Statistics"), [(400, [Text(Message("No game has been played yet."))])], [close]
        )
    rows = [Row(texts.title_of(each.name, table), each.played) for each in found]
    names = Listing(
        lambda: rows, 13, next((i for i, each in enumerate(found) if each.name == table.game.rules.name), 0)
    )
    wins = cache(lambda index: results.recent_wins(table.database, found[index].name, _BARS))
    right = [
        Listing(lambda: [Row(*each) for each in found[names.selected].rows()], 9, focusable=False, step=24),
        Text(Message("Moves in your latest wins; assisted ones are faint"), soft=True),
        Chart(lambda: wins(names.selected), _BARS),
    ]
    return Dialog(Message("Statistics"), [(280, [names]), (420, right)], [close])


def games(app: "App") -> Dialog:
    table = app.table
    found = table.store.games()

    def watch() -> None:
        game = table.store.load(found[listing.selected].id, table.registry).game
        app.open(lambda app: replay(app, game))

    resume = app.closing(lambda: table.resume(found[listing.selected].id))
    rows = [Row(*texts.summary_of(each, table), watch if each.won else resume) for each in found]
    listing = Listing(lambda: rows, 12)
    buttons = (
        [Button(Message("Replay"), watch), Button(Message("Resume"), resume, primary=True)] if found else []
    )
    return Dialog(Message("Past games"), [(680, [listing])], [Button(Message("Close"), app.close), *buttons])


def replay(app: "App", game: Game) -> Dialog:
    steps, at = [game.restarted()], 0
    for move in game.history:
        steps.append(steps[-1].copy())
        steps[-1].play(move)

    def go(by: int) -> None:
        nonlocal at
        at = max(0, min(at + by, len(steps) - 1))

    actions = {
        pygame.K_HOME: ("|<", lambda: go(-len(steps))),
        pygame.K_LEFT: ("<", lambda: go(-1)),
        pygame.K_RIGHT: (">", lambda: go(1)),
        pygame.K_END: (">|", lambda: go(len(steps))),
    }
    buttons = [
        *(Button(label, action, label == ">") for label, action in actions.values()),
        Button(Message("Close"), app.close),
    ]
    label = Text(lambda: Message("Replay\n{step} of {steps}", step=at, steps=len(steps) - 1), 2)
    keys = {key: action for key, (_, action) in actions.items()}
    return Dialog(Message("Replay"), [(100, [label])], buttons, dict(keys), view=lambda: steps[at])
