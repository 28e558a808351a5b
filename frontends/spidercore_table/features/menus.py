"""The menus, the rules and the help."""

from functools import partial

from spidercore import Message, Registry, Rules
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, close_only, paragraphs
from spidercore_table.games.traits import builds_foundations_in_suit
from spidercore_table.words import texts
from spidercore_table.words.rule_book import rules_of

_PANES = (
    {Menu.GAME: Message("Games"), Menu.FILES: Message("Files")},
    {Menu.HELP: Message("Learning"), Menu.OTHER: Message("More")},
)
_KEYS = [
    (Message("Arrows"), Message("Choose a column, and how many of its cards")),
    (Message("Space"), Message("Pick up, or drop")),
    (Message("Enter"), Message("Send the cards to their best place")),
    ("1 ... 0", Message("Move from one column to another, by their numbers (Shift: 11 to 20)")),
    ("D", Message("Deal")),
    ("H", Message("Get a hint. Press again for another")),
    ("P, V", Message("Play the hint's next move, or watch all its moves")),
    ("Ctrl+Z, Ctrl+Y", Message("Undo, redo")),
    ("F10", Message("The menu, which lists the other keys")),
]


def _lines_of(menu: Menu, commands: Commands) -> list[Row]:
    """Each line shows its command's key, and answers to it."""
    places = {
        name: each.place[1] for name, each in commands.named.items() if each.place and each.place[0] is menu
    }
    listed = [commands.named[name] for name in sorted(places, key=places.__getitem__)]
    return [
        Row(label, "".join(each.keys[:1]).title(), partial(commands.press, each.name), keys=each.keys)
        for each in listed
        if commands.is_enabled(each) and (label := commands.label_of(each))
    ]


@command("menu", Message("Menu"), "f10")
def menu(parts: Parts) -> None:
    sections = [
        Section(
            "menu",
            [
                row
                for group, heading in groups.items()
                for row in (Row(heading), *_lines_of(group, parts.commands))
            ],
            pane,
        )
        for pane, groups in enumerate(_PANES)
    ]
    parts.dialogs.show(Form("menu", Message("Menu"), sections, [close_button()]))


@command("coach", Message("Coach"), "f6", place=(Menu.HELP, 30))
def coach(parts: Parts) -> None:
    fair = Message(
        "This help uses only the cards that you can see. If it plays a move for you, this game can set no "
        "record."
    )
    peeking = Message(
        "This help looks at the hidden cards, so this deal can then set no record. You are asked first."
    )
    sections = [
        paragraphs(fair, kind="note"),
        Section("menu", _lines_of(Menu.FAIR_ADVICE, parts.commands)),
        paragraphs(peeking, kind="note", pane=1),
        Section("menu", _lines_of(Menu.ADVICE_THAT_PEEKS, parts.commands), pane=1),
    ]
    if parts.limitation.text:
        sections.append(paragraphs(parts.limitation.text, kind="note", pane=1))
    parts.dialogs.show(Form("coach", Message("Coach"), sections, [close_button()]))


def _in_words(rules: Rules, registry: Registry) -> Section:
    return paragraphs(*rules_of(rules, registry))


@command("rules", Message("Rules"))
def show_the_rules(parts: Parts) -> None:
    rules = parts.current.game.rules
    title = texts.title_of(rules.name, parts.registry, parts.translate)
    parts.dialogs.show(Form("rules", title, [_in_words(rules, parts.registry)], close_only()))


@command("help", Message("Help"), "f1", place=(Menu.HELP, 10))
def help_(parts: Parts) -> None:
    game, keys = parts.current.game, list(_KEYS)
    if letters := dict.fromkeys(str(pile)[0].upper() for pile in game.position.piles):
        keys.insert(
            4,
            (", ".join(letters), Message("Choose a side pile by its first letter. Press again for the next")),
        )
    if builds_foundations_in_suit(game.rules):
        keys.insert(-1, ("S", Message("Send cards to the foundations (or right-click)")))
    if game.rules.plugins_for("spider_actions"):
        keys.insert(-1, ("A", Message("Play a special move that the rules offer")))
    mouse = Message("Drag cards, or click one to send it to its best place. Click the stock to deal.")
    par = Message(
        "Moves counts every move that you make, even one that you undo. Net moves leaves out those that you "
        "undid. Par is the shortest win that the solver has found for this deal, seeing every card. Best is "
        "your own shortest win of this deal, in net moves."
    )
    sections = [
        Section("facts", [Row(*each) for each in keys], pane=1),
        paragraphs(mouse, *parts.frontend.notes, par, kind="note", pane=1),
        _in_words(game.rules, parts.registry),
    ]
    parts.dialogs.show(
        Form("help", texts.title_of(game.rules.name, parts.registry, parts.translate), sections, close_only())
    )


@command("quit", Message("Quit"), "ctrl+q", place=(Menu.OTHER, 90))
def quit_(parts: Parts) -> None:
    parts.notices.signal("quit")
