"""Starting a game: the welcome, the lesson, a new deal, and a deal by its number."""

from spidercore import Game, Message, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.variants.choices import starters

ELSEWHERE = Message("Help with a game played elsewhere")
_BY_NUMBER, _LESSON = Message("Play a deal by number"), Message("Learn in two minutes")


def welcome(parts: Parts, title: str, offers_the_lesson: bool = True) -> None:
    rows = [parts.commands.button(each.title, "new", variant=each.name) for each in starters(parts.registry)]
    rows += [
        parts.commands.button(each.title, "new", variant=each.name)
        for each in parts.registry.variants.values()
        if each.levels and not each.featured
    ]
    sections = [
        paragraphs(Message("Which game would you like? The first is the easiest."), kind="note"),
        Section("menu", rows),
    ]
    buttons = [parts.commands.button(Message("All variants"), "variants")]
    if offers_the_lesson and any(each.lesson for each in parts.registry.variants.values()):
        buttons.append(parts.commands.button(_LESSON, "lesson"))
    buttons.append(parts.commands.button(ELSEWHERE, "enter"))
    parts.dialogs.show(Form("welcome", title, sections, buttons))


@command("new", Message("New game"), "f2", "ctrl+n", place=(Menu.GAME, 10))
def new(
    parts: Parts, variant: str | None = None, rules: list[str] | None = None, deal: int | str | None = None
) -> None:
    """A new deal, under the same rules unless others are named."""
    stack = parts.current.game.rules
    if variant is not None or rules is not None:
        stack = parts.registry.rules(
            variant or stack.variant.name, parts.dealer.with_home_rules(()) if rules is None else rules
        )
    else:
        stack = parts.dealer.rules_after(stack)
    if deal is None:
        parts.dealer.new_game(stack)
    else:
        parts.dealer.start(Game(stack, deal))


@command("restart", Message("Restart"), "ctrl+r", place=(Menu.GAME, 20))
def restart(parts: Parts) -> None:
    parts.dealer.restart()


@command("number", _BY_NUMBER, "ctrl+g", place=(Menu.GAME, 40))
def number(parts: Parts, deal: int | str | None = None) -> None:
    if deal is not None:
        parts.dealer.start(Game(parts.current.game.rules, deal))
        return
    now = str(parts.current.game.deal or "")
    sections = [
        paragraphs(Message("A number always gives the same cards, on any computer."), kind="note"),
        Section("entry", [Row("", now)]),
    ]
    play = Row(
        Message("Play"),
        choose=lambda: parts.commands.do("number", deal=parts.dialogs.typed.strip() or now),
        selected=True,
    )
    parts.dialogs.show(Form("number", _BY_NUMBER, sections, [close_button(Message("Cancel")), play]))


@command("lesson", _LESSON, place=(Menu.HELP, 20))
def lesson(parts: Parts) -> None:
    variant = next((each for each in parts.registry.variants.values() if each.lesson), None)
    if not (variant and variant.lesson):
        raise SpiderError(Message("No installed game has a lesson."))
    parts.dealer.start(Game(parts.registry.rules(variant.name), position=variant.lesson.position))
