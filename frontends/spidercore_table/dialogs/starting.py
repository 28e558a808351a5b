"""Dialogs that start a game."""

from functools import partial

from spidercore import Message
from spidercore_table.choosing import starters
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State


def welcome(state: State, after_lesson: bool = False) -> Dialog:
    rows = [
        Row(each.title, choose=partial(state.do, "new", variant=each.name))
        for each in starters(state.registry)
    ]
    parts = [
        paragraphs(Message("Which game would you like? The first is the easiest."), kind="note"),
        Part("menu", rows),
    ]
    buttons = [Row(Message("All variants"), choose=partial(state.do, "variants"))]
    if not after_lesson and any(each.lesson for each in state.registry.variants.values()):
        buttons.append(Row(Message("Learn in two minutes"), choose=partial(state.do, "lesson")))
    title = Message("That is all there is to it") if after_lesson else Message("Welcome to Spider")
    return lambda: Form("welcome", title, parts, buttons)


def deal_by_number(state: State) -> Dialog:
    number = str(state.sitting.game.deal or "")
    parts = [
        paragraphs(Message("A number always gives the same cards, on any computer."), kind="note"),
        Part("entry", [Row("", number)]),
    ]
    play = Row(
        Message("Play"), choose=lambda: state.do("number", deal=state.typed.strip() or number), selected=True
    )
    return lambda: Form("number", Message("Play a deal by number"), parts, [way_out(Message("Cancel")), play])
