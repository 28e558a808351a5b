"""Menus, help, options and the win."""

from collections.abc import Callable, Iterable
from functools import partial

from spidercore import Message
from spidercore_table import texts
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.settings import OPTIONS
from spidercore_table.state import State
from spidercore_table.statistics import duration

Dialog = Callable[[], Form]

_GAME_MENU = "new", "restart", "variants", "number", "daily", "open", "save", "copy", "paste"
_OTHER_MENU = "coach", "statistics", "games", "replay", "options"
_COACH_MENU = "hint", "winnable", "take-back", "play-out"
_ON_THE_TABLE = "menu", "deal", "undo", "redo", "follow", "actions", "rules", "reset-statistics"
_KEYS = [
    (Message("Arrows"), Message("Point at a column, and at more or fewer of its cards")),
    (Message("Space"), Message("Pick up, or drop")),
    (Message("Enter"), Message("Send the cards to their best place")),
    ("1 ... 0", Message("Name a column to take from, then one to put on (Shift: 11 to 20)")),
    ("D", Message("Deal")),
    ("H", Message("Hint; again to play its next move")),
    ("Ctrl+Z, Ctrl+Y", Message("Undo, redo")),
    ("F10", Message("The menu, which lists the other keys")),
]


def _menu_of(state: State, names: Iterable[str], pane: int = 0) -> Part:
    """Each line shows its command's key, and answers to it."""
    verbs = {name: state.verbs[name] for name in names}
    rows = [
        Row(verb.label, "".join(verb.keys[:1]).title(), partial(state.do, name), keys=verb.keys)
        for name, verb in verbs.items()
    ]
    return Part("menu", rows, pane)


def menu(state: State) -> Dialog:
    placed = {*_GAME_MENU, *_OTHER_MENU, *_COACH_MENU, *_ON_THE_TABLE, "help", "quit"}
    added = [name for name, verb in state.verbs.items() if verb.label and name not in placed]
    parts = [_menu_of(state, _GAME_MENU), _menu_of(state, [*_OTHER_MENU, *added, "help", "quit"], pane=1)]
    return lambda: Form("menu", Message("Menu"), parts, [way_out()])


def coach(state: State) -> Dialog:
    warning = Message(
        "A hint sees only what you see. The others see the hidden cards. They mark a win as assisted, "
        "and so does any move that is played for you."
    )
    parts = [paragraphs(warning, kind="note"), _menu_of(state, _COACH_MENU)]
    if limitation := state.sitting.limitation:
        parts.append(paragraphs(limitation, kind="note"))
    return lambda: Form("coach", Message("Coach"), parts, [way_out()])


def actions(state: State) -> Dialog:
    offered = texts.actions_of(state.sitting.game.rules, state.sitting.game.position)
    rows = [Row(label, move, partial(state.do, "play", move=move)) for move, label in offered.items()]
    return lambda: Form("actions", Message("Actions"), [Part("menu", rows)], [way_out()])


def _rules_in_words(state: State) -> Part:
    rules = state.sitting.game.rules
    return paragraphs(*texts.rules_of(rules.variant, rules.house_rules, state.registry))


def rules(state: State) -> Dialog:
    title = texts.title_of(state.sitting.game.rules.name, state.registry, state.translate)
    return lambda: Form("rules", title, [_rules_in_words(state)], [way_out(default=True)])


def help_(state: State) -> Dialog:
    game, keys = state.sitting.game, list(_KEYS)
    if letters := dict.fromkeys(str(pile)[0].upper() for pile in game.position.piles):
        keys.insert(4, (", ".join(letters), Message("Name a side pile of that letter; again for the next")))
    if game.rules.plugins_for("spider_actions"):
        keys.insert(-1, ("A", Message("Play an action, or choose among several")))
    mouse = Message("Drag cards, or click one to send it to its best place. Click the stock to deal.")
    parts = [
        _rules_in_words(state),
        paragraphs(mouse, kind="note"),
        Part("facts", [Row(*each) for each in keys]),
    ]
    title = texts.title_of(game.rules.name, state.registry, state.translate)
    return lambda: Form("help", title, parts, [way_out(default=True)])


def options(state: State) -> Dialog:
    settings = state.sitting.settings

    def row(key: str) -> Row:
        label, values = OPTIONS[key]
        return Row(
            label,
            values[settings[key]],
            turn=lambda step: state.do("set", option=key, value=settings.after(key, step)),
        )

    return lambda: Form(
        "options", Message("Options"), [Part("menu", list(map(row, state.options)))], [way_out(default=True)]
    )


def win(state: State) -> Dialog:
    record, settings = state.sitting.record, state.sitting.settings

    def form() -> Form:
        game = record.game
        facts = [Row(Message("Moves"), game.tally.moves)]
        if settings["score"]:
            facts.append(Row(Message("Score"), texts.score_of(game)))
        if settings["clock"]:
            facts.append(Row(Message("Time"), duration(game.tally.seconds)))
        parts = [Part("facts", facts), paragraphs(texts.against_par(record) or texts.deal_label(game))]
        if record.assisted or record.autoplayed:
            parts.append(paragraphs(Message("This win was assisted, so it sets no record."), kind="note"))
        elif record.partial:
            parts.append(paragraphs(Message("This was not a whole deal, so it sets no record."), kind="note"))
        buttons = [
            Row(Message("Statistics"), choose=partial(state.do, "statistics")),
            Row(Message("Same deal"), choose=partial(state.do, "restart")),
            Row(Message("New game"), choose=partial(state.do, "new"), selected=True),
        ]
        return Form("win", Message("You won!"), parts, buttons)

    return form
