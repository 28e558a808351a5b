"""Starting a game: the welcome, the lesson, a new deal, and a deal by its number."""

from functools import partial

from spidercore import Game, Message, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.variants.choices import popular, starters

ELSEWHERE = Message("Help with a game played elsewhere")
_BY_NUMBER, _LESSON = Message("Play a deal by number"), Message("Learn in two minutes")


def welcome(parts: Parts, title: str, offers_the_lesson: bool = True) -> None:
    registry = parts.registry
    series = [each for each in registry.variants.values() if each.levels]
    offered = dict.fromkeys(
        [*starters(registry), *popular(registry), *parts.records.recent_variants(), *series]
    )
    rows = [parts.commands.button(each.title, "new", variant=each.name) for each in offered]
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
        _start_a_deal(parts, Game(stack, deal))


def _start_a_deal(parts: Parts, game: Game) -> None:
    parts.dealer.start(game)
    if other := game.rules.variant.microsoft_deal(game.deal):
        parts.notices.say_first(
            Message(
                "Microsoft's deal {number} has other cards. To play that one, enter {other}.",
                number=game.deal,
                other=other,
            )
        )


@command("restart", Message("Restart"), "ctrl+r", place=(Menu.GAME, 20))
def restart(parts: Parts) -> None:
    parts.dealer.restart()


@command("number", _BY_NUMBER, "ctrl+g", place=(Menu.GAME, 40))
def number(parts: Parts, deal: int | str | None = None) -> None:
    if deal is not None:
        _start_a_deal(parts, Game(parts.current.game.rules, deal))
        return
    now = str(parts.current.game.deal or "")
    sections = [
        paragraphs(Message("A number always gives the same cards, on any computer."), kind="note"),
        Section("entry", [Row("", now)]),
    ]
    play = Row(
        Message("Play"),
        choose=lambda: _play_the_typed_number(parts, parts.dialogs.typed.strip() or now),
        selected=True,
    )
    parts.dialogs.show(Form("number", _BY_NUMBER, sections, [close_button(Message("Cancel")), play]))


def _play_the_typed_number(parts: Parts, typed: str) -> None:
    """If Microsoft has another deal with this number, the player is asked which one they mean."""
    game = Game(parts.current.game.rules, typed)
    if not (other := game.rules.variant.microsoft_deal(game.deal)):
        parts.commands.do("number", deal=typed)
        return
    question = Message("Microsoft and PySolFC give different cards for deal {number}.", number=game.deal)
    buttons = [
        close_button(Message("Cancel")),
        Row(Message("PySolFC's deal"), choose=partial(parts.dealer.start, game)),
        parts.commands.button(Message("Microsoft's deal"), "number", selected=True, deal=other),
    ]
    form = Form("which-deal", Message("Which deal do you mean?"), [paragraphs(question)], buttons)
    parts.dialogs.show(form, back_to=parts.dialogs.current)


@command("lesson", _LESSON, place=(Menu.HELP, 20))
def lesson(parts: Parts) -> None:
    variant = next((each for each in parts.registry.variants.values() if each.lesson), None)
    if not (variant and variant.lesson):
        raise SpiderError(Message("No installed game has a lesson."))
    parts.dealer.start(Game(parts.registry.rules(variant.name), position=variant.lesson.position))
