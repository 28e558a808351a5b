"""Series of levels, such as puzzles: choosing a level, and keeping the player's place."""

from functools import partial

from spidercore import Message, Registry, SpiderError, Variant
from spidercore.limits import quote
from spidercore_table import levels
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.settings import Settings
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Part, Row, Selection, paragraphs, way_out


def series_on_offer(current: CurrentGame, registry: Registry, /) -> Variant | None:
    """The one being played, or else the one that was loaded last."""
    candidates = [current.game.rules.variant, *reversed(list(registry.variants.values()))]
    return next((each for each in candidates if each.levels), None)


def _label(current: CurrentGame, registry: Registry, /) -> str | None:
    series = series_on_offer(current, registry)
    return series.title if series else None


def keep_the_place(current: CurrentGame, settings: Settings, /) -> None:
    """Call it when a game has come to the table, or has been won."""
    if (index := levels.level_of(current.game)) is None:
        return
    name = current.game.rules.variant.name
    settings.remember(f"level {name}", index)
    if current.opened.stored.figures.won:
        settings.remember(f"levels {name}", sorted({*settings.levels_won(name), index}))


@command("levels", Message("Levels"), place=(Menu.GAME, 55), shown_as=_label)
def choose_a_level(
    current: CurrentGame,
    dealer: Dealer,
    registry: Registry,
    settings: Settings,
    commands: Commands,
    dialogs: Dialogs,
    /,
    number: int | None = None,
    variant: str | None = None,
) -> None:
    """Start a level, or with no number list them."""
    series = registry.rules(variant).variant if variant else series_on_offer(current, registry)
    if not (series and series.levels):
        raise SpiderError(f"{quote(variant) if variant else 'The game'} has no levels.")
    if number is None:
        dialogs.open(partial(_list_of, series, settings, commands, Selection(settings.level_to_play(series))))
    elif 1 <= number <= len(series.levels):
        playing = current.game.rules
        dealer.start(
            levels.game_of(playing if playing.variant is series else registry.rules(series.name), number - 1)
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
    parts = [paragraphs(series.description, progress), Part("list", rows)]
    return Form("levels", series.title, parts, [way_out(), Row(Message("Play"), choose=play, selected=True)])
