"""Dialogs that start a game."""

from functools import partial
from typing import TYPE_CHECKING

from spidercore import Game, Message, Variant
from spidercore_desktop.dialog import Dialog
from spidercore_desktop.widgets import Button, Entry, Listing, Row, Text
from spidercore_table import texts
from spidercore_table.choosing import Chooser, starters

if TYPE_CHECKING:
    from spidercore_desktop.app import App


def welcome(app: "App") -> Dialog:
    table = app.table

    def start(variant: Variant) -> None:
        table.deal(table.registry.rules(variant.name))

    rows = [Row(each.title, choose=app.closing(partial(start, each))) for each in starters(table.registry)]
    widgets = [
        Text(Message("Which game would you like? The first is the easiest."), soft=True),
        Listing(lambda: rows, max(1, min(len(rows), 8)), menu=True, step=38),
    ]
    return Dialog(
        Message("Welcome to Spider"),
        [(400, widgets)],
        [Button(Message("All variants"), lambda: app.open(variants))],
    )


def variants(app: "App") -> Dialog:
    table = app.table
    chooser = Chooser(table.registry, table.game.rules)

    def chosen() -> Variant:
        return chooser.variants[names.selected]

    def about() -> str:
        return "\n".join(map(table.translate, texts.rules_of(chosen(), (), table.registry)[:2]))

    play = app.closing(lambda: table.deal(chooser.rules(chosen())))
    names = Listing(lambda: [Row(each.title, choose=play) for each in chooser.variants], 16, chooser.first)
    rules = Listing(
        lambda: [
            Row(
                each.description or each.name, chooser.value(each.name), turn=partial(chooser.turn, each.name)
            )
            for each in chooser.house_rules
        ],
        10,
        step=23,
    )
    right = [
        Text(about, 6),
        Text(Message("House rules"), soft=True),
        rules,
        Text(lambda: chooser.conflict(chosen()) or "", 2),
    ]
    buttons = [Button(Message("Cancel"), app.close), Button(Message("Play"), play, primary=True)]
    return Dialog(Message("Variants"), [(240, [names]), (460, right)], buttons)


def deal_by_number(app: "App") -> Dialog:
    table, entry = app.table, Entry(str(app.table.game.deal or ""))
    play = app.closing(lambda: table.start(Game(table.game.rules, entry.text)))
    widgets = [Text(Message("A number always gives the same cards, on any computer."), soft=True), entry]
    buttons = [Button(Message("Cancel"), app.close), Button(Message("Play"), play, primary=True)]
    return Dialog(Message("Play a deal by number"), [(400, widgets)], buttons)
