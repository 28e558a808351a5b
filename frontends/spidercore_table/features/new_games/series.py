"""Series of levels, such as puzzles: choosing a level, and keeping the player's place."""

from functools import partial

from spidercore import Message, SpiderError, Variant
from spidercore.limits import quote
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, Selection, close_button, paragraphs
from spidercore_table.games import levels
from spidercore_table.player.settings import Settings


def series_on_offer(parts: Parts) -> Variant | None:
    """The one being played, or else the one that was loaded last."""
    candidates = [parts.current.game.rules.variant, *reversed(list(parts.registry.variants.values()))]
    return next((each for each in candidates if each.levels), None)


def _label(parts: Parts) -> str | None:
    series = series_on_offer(parts)
    return series.title if series else None


def keep_the_place(parts: Parts) -> None:
    """Call it when a game has come to the table, or has been won."""
    if (index := levels.level_of(parts.current.game)) is None:
        return
    name = parts.current.game.rules.variant.name
    parts.settings.remember(f"level {name}", index)
    if parts.current.opened.stored.figures.won:
        parts.settings.remember(f"levels {name}", sorted({*parts.settings.levels_won(name), index}))


@command("levels", Message("Levels"), place=(Menu.GAME, 55), shown_as=_label)
def choose_a_level(parts: Parts, number: int | None = None, variant: str | None = None) -> None:
    """Start a level, or with no number list them."""
    series = parts.registry.rules(variant).variant if variant else series_on_offer(parts)
    if not (series and series.levels):
        raise SpiderError(f"{quote(variant) if variant else 'The game'} has no levels.")
    if number is None:
        parts.dialogs.open(
            partial(
                _list_of,
                series,
                parts.settings,
                parts.commands,
                Selection(parts.settings.level_to_play(series)),
            )
        )
    elif 1 <= number <= len(series.levels):
        playing = parts.current.game.rules
        parts.dealer.start(
            levels.game_of(
                playing if playing.variant is series else parts.registry.rules(series.name), number - 1
            )
        )
    else:
        raise SpiderError(
            Message("There is no level {number}: choose 1 to {last}.", number=number, last=len(series.levels))
        )


def _list_of(series: Variant, settings: Settings, commands: Commands, selection: Selection) -> Form:
    won, count = settings.levels_won(series.name), len(series.levels)

    def play() -> None:
        commands.do("levels", number=selection.index + 1, variant=series.name)

    rows = [
        Row(
            Message("Level {number}", number=index + 1),
            Message("Won") if index in won else "",
            choose=play,
            select=partial(selection.move_to, index),
            selected=index == selection.index,
        )
        for index in range(count)
    ]
    progress = Message("Levels won: {won} of {count}.", won=len(won & set(range(count))), count=count)
    sections = [paragraphs(series.description, progress), Section("list", rows)]
    return Form(
        "levels", series.title, sections, [close_button(), Row(Message("Play"), choose=play, selected=True)]
    )
