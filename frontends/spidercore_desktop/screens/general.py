"""The menu, help, options and the win screen."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from spidercore import Message
from spidercore_desktop.dialog import Dialog
from spidercore_desktop.widgets import Button, Listing, Row, Text
from spidercore_table import texts
from spidercore_table.commands import COACH_MENU, GAME_MENU, OTHER_MENU
from spidercore_table.settings import OPTIONS
from spidercore_table.statistics import duration

if TYPE_CHECKING:
    from spidercore_desktop.app import App


def _commands(app: "App", names: Sequence[str]) -> Listing:
    rows = [
        Row(each.label, each.shortcut, app.closing(each.run, first=True))
        for each in app.commands.among(*names)
    ]
    return Listing(lambda: rows, len(rows), menu=True, step=32)


def menu(app: "App") -> Dialog:
    columns = [(300, [_commands(app, names)]) for names in (GAME_MENU, OTHER_MENU)]
    return Dialog(Message("Menu"), columns, [Button(Message("Close"), app.close)])


def coach(app: "App") -> Dialog:
    widgets = [
        Text(texts.COACH_WARNING, soft=True),
        _commands(app, COACH_MENU),
    ]
    if limitation := app.table.registry.solver().limitation():
        widgets.append(Text(limitation, soft=True))
    return Dialog(Message("Coach"), [(440, widgets)], [Button(Message("Close"), app.close)])


def help_(app: "App") -> Dialog:
    table, rules = app.table, app.table.game.rules
    words = "\n".join(map(table.translate, texts.rules_of(rules.variant, rules.house_rules, table.registry)))
    mouse = Message("Drag cards, or click one to send it to its best place. Click the stock to deal.")
    keys = Listing(lambda: [Row(*each) for each in texts.KEYS], len(texts.KEYS), focusable=False, step=24)
    widgets = [Text(words), Text(mouse, soft=True), keys]
    return Dialog(
        texts.title_of(rules.name, table),
        [(700, widgets)],
        [Button(Message("Close"), app.close, primary=True)],
    )


def options(app: "App") -> Dialog:
    table = app.table

    def rows() -> list[Row]:
        return [
            Row(each.label, each.values[table.settings[key]], turn=partial(table.turn_setting, key))
            for key, each in OPTIONS.items()
        ]

    listing = Listing(rows, len(OPTIONS), menu=True, step=32)
    return Dialog(Message("Options"), [(440, [listing])], [Button(Message("Close"), app.close, primary=True)])


def win(app: "App") -> Dialog:
    record = app.table.record
    game = record.game
    rows = [Row(Message("Moves"), game.tally.moves)]
    rows += [Row(Message("Score"), game.score)] * app.table.settings["score"]
    rows += [Row(Message("Time"), duration(game.tally.seconds))] * app.table.settings["clock"]
    widgets = [
        Listing(lambda: rows, len(rows), focusable=False),
        Text(lambda: texts.against_par(record) or texts.deal_label(game), 1),
        *[Text(Message("This win was assisted."), soft=True)] * record.assisted,
    ]
    buttons = [
        Button(Message("Statistics"), app.commands["statistics"].run),
        Button(Message("Same deal"), app.closing(app.table.restart)),
        Button(Message("New game"), app.closing(app.table.deal), primary=True),
    ]
    return Dialog(Message("You won!"), [(400, widgets)], buttons)
