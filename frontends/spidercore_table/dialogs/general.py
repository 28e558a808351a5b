"""Menus, help, options and the win."""

from collections.abc import Callable, Iterable
from functools import partial

from spidercore import Message
from spidercore_table import texts
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State

Dialog = Callable[[], Form]

_GAME_MENU = "new", "restart", "variants", "number", "calendar", "open", "save", "copy", "paste"
_OTHER_MENU = "coach", "statistics", "games", "replay", "options", "lesson"
_FOR_A_HINT = "follow", "preview"
_FAIR_ADVICE = "hint", *_FOR_A_HINT, "bookmark", "bookmarks", "undo-to-deal"
_ADVICE_THAT_PEEKS = "review", "par", "winnable", "take-back", "play-out"
_ELSEWHERE = "menu", "deal", "undo", "redo", "actions", "rules", "reset-statistics", "daily", "share"
_KEYS = [
    (Message("Arrows"), Message("Point at a column, and at more or fewer of its cards")),
    (Message("Space"), Message("Pick up, or drop")),
    (Message("Enter"), Message("Send the cards to their best place")),
    ("1 ... 0", Message("Name a column to take from, then one to put on (Shift: 11 to 20)")),
    ("D", Message("Deal")),
    ("H", Message("Hint; again for the next best plan")),
    ("P, V", Message("Play the hint's next move; preview its plan")),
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
    placed = {*_GAME_MENU, *_OTHER_MENU, *_FAIR_ADVICE, *_ADVICE_THAT_PEEKS, *_ELSEWHERE, "help", "quit"}
    added = [name for name, verb in state.verbs.items() if verb.label and name not in placed]
    parts = [_menu_of(state, _GAME_MENU), _menu_of(state, [*_OTHER_MENU, *added, "help", "quit"], pane=1)]
    return lambda: Form("menu", Message("Menu"), parts, [way_out()])


def coach(state: State) -> Dialog:
    fair = Message("These see only what you see. A move that is played for you marks a win as assisted.")
    peeking = Message("These see the hidden cards, and so mark a game that is not yet won as assisted.")
    parts = [
        paragraphs(fair, kind="note"),
        _menu_of(state, [name for name in _FAIR_ADVICE if state.coach.moves or name not in _FOR_A_HINT]),
        paragraphs(peeking, kind="note", pane=1),
        _menu_of(state, _ADVICE_THAT_PEEKS, pane=1),
    ]
    if limitation := state.sitting.limitation:
        parts.append(paragraphs(limitation, kind="note", pane=1))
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
    par = Message(
        "Moves counts every move that you make. Line counts only those that you have not undone. Par is the "
        "shortest win that the solver has found, seeing every card, and Best is your own on this deal."
    )
    parts = [
        Part("facts", [Row(*each) for each in keys], pane=1),
        paragraphs(mouse, *state.help_notes, kind="note", pane=1),
        _rules_in_words(state),
        paragraphs(par, kind="note"),
    ]
    title = texts.title_of(game.rules.name, state.registry, state.translate)
    return lambda: Form("help", title, parts, [way_out(default=True)])
