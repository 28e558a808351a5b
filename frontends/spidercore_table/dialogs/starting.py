"""Dialogs that start a game."""

from functools import partial

from spidercore import Message
from spidercore_table import texts
from spidercore_table.choosing import Chooser, starters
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


def variants(state: State) -> Dialog:
    chooser = Chooser(state.registry, state.sitting.game.rules)

    def play() -> None:
        state.do("new", variant=chooser.variant.name, rules=chooser.chosen())

    def form() -> Form:
        names = [
            Row(
                each.title,
                choose=play,
                select=partial(chooser.select_variant, each),
                selected=each is chooser.variant,
            )
            for each in state.registry.variants.values()
        ]
        house_rules = [
            Row(
                each.name,
                chooser.value(each.name),
                turn=partial(chooser.turn, each.name),
                select=partial(chooser.select_rule, each),
                selected=each is chooser.rule,
            )
            for each in state.registry.house_rules.values()
        ]
        about_rule = chooser.conflict() or (chooser.rule and chooser.rule.description)
        parts = [
            Part("list", names),
            paragraphs(*texts.rules_of(chooser.variant, (), state.registry)[:2], pane=1),
            paragraphs(Message("House rules"), kind="note", pane=1),
            Part("list", house_rules, pane=1),
            paragraphs(about_rule, pane=1),
        ]
        buttons = [way_out(Message("Cancel")), Row(Message("Play"), choose=play, selected=True)]
        return Form("variants", Message("Variants"), parts, buttons)

    return form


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
