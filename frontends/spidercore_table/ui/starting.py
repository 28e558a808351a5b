"""Starting a game: the welcome, the lesson, a new deal, and a deal by its number."""

from spidercore import Game, Message, Registry, SpiderError
from spidercore_table.choosing import starters
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Part, Row, paragraphs, way_out

ELSEWHERE = Message("Help with a game played elsewhere")
_BY_NUMBER, _LESSON = Message("Play a deal by number"), Message("Learn in two minutes")


def welcome(
    registry: Registry, commands: Commands, dialogs: Dialogs, /, title: str, offers_the_lesson: bool = True
) -> None:
    rows = [commands.button(each.title, "new", variant=each.name) for each in starters(registry)]
    rows += [
        commands.button(each.title, "new", variant=each.name)
        for each in registry.variants.values()
        if each.levels and not each.featured
    ]
    parts = [
        paragraphs(Message("Which game would you like? The first is the easiest."), kind="note"),
        Part("menu", rows),
    ]
    buttons = [commands.button(Message("All variants"), "variants")]
    if offers_the_lesson and any(each.lesson for each in registry.variants.values()):
        buttons.append(commands.button(_LESSON, "lesson"))
    buttons.append(commands.button(ELSEWHERE, "enter"))
    dialogs.show(Form("welcome", title, parts, buttons))


@command("new", Message("New game"), "f2", "ctrl+n", place=(Menu.GAME, 10))
def new(
    dealer: Dealer,
    current: CurrentGame,
    registry: Registry,
    /,
    variant: str | None = None,
    rules: list[str] | None = None,
    deal: int | str | None = None,
) -> None:
    """A new deal, under the same rules unless others are named."""
    stack = current.game.rules
    if variant is not None or rules is not None:
        stack = registry.rules(
            variant or stack.variant.name, dealer.with_home_rules(()) if rules is None else rules
        )
    else:
        stack = dealer.rules_after(stack)
    if deal is None:
        dealer.new_game(stack)
    else:
        dealer.start(Game(stack, deal))


@command("restart", Message("Restart"), "ctrl+r", place=(Menu.GAME, 20))
def restart(dealer: Dealer, /) -> None:
    dealer.restart()


@command("number", _BY_NUMBER, "ctrl+g", place=(Menu.GAME, 40))
def number(
    dealer: Dealer,
    current: CurrentGame,
    commands: Commands,
    dialogs: Dialogs,
    /,
    deal: int | str | None = None,
) -> None:
    if deal is not None:
        dealer.start(Game(current.game.rules, deal))
        return
    now = str(current.game.deal or "")
    parts = [
        paragraphs(Message("A number always gives the same cards, on any computer."), kind="note"),
        Part("entry", [Row("", now)]),
    ]
    play = Row(
        Message("Play"),
        choose=lambda: commands.do("number", deal=dialogs.typed.strip() or now),
        selected=True,
    )
    dialogs.show(Form("number", _BY_NUMBER, parts, [way_out(Message("Cancel")), play]))


@command("lesson", _LESSON, place=(Menu.HELP, 20))
def lesson(dealer: Dealer, registry: Registry, /) -> None:
    variant = next((each for each in registry.variants.values() if each.lesson), None)
    if not (variant and variant.lesson):
        raise SpiderError(Message("No installed game has a lesson."))
    dealer.start(Game(registry.rules(variant.name), position=variant.lesson.position))
