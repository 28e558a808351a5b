"""The statistics, the best games, and forgetting them."""

from functools import partial

from spidercore import Message, Registry
from spidercore_table import texts
from spidercore_table.coach.par import Par
from spidercore_table.language import Translator
from spidercore_table.notices import Notices
from spidercore_table.play.current import CurrentGame
from spidercore_table.player_data import RESET_QUESTION, PlayerData
from spidercore_table.results.counting import Result, is_earned
from spidercore_table.results.statistics import HOW_WINS_COUNT, best_wins
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Part, Row, Selection, close_only, paragraphs, way_out

_BARS, _BEST = 15, 10
_TITLE, _RESET = Message("Statistics"), Message("Reset the statistics")


@command("statistics", _TITLE, "f4", place=(Menu.OTHER, 20))
def statistics(
    data: PlayerData,
    current: CurrentGame,
    registry: Registry,
    translate: Translator,
    commands: Commands,
    dialogs: Dialogs,
    /,
) -> None:
    if not (found := data.statistics()):
        dialogs.show(
            Form("statistics", _TITLE, [paragraphs(Message("No game has been played yet."))], close_only())
        )
        return
    playing = current.game.rules.name
    selection = Selection(next((index for index, each in enumerate(found) if each.name == playing), 0))

    def form() -> Form:
        chosen = found[selection.index]
        title = texts.title_of(chosen.name, registry, translate)
        names = [
            Row(
                texts.title_of(each.name, registry, translate),
                each.played,
                select=partial(selection.move_to, index),
                selected=each is chosen,
            )
            for index, each in enumerate(found)
        ]
        charted = Message("Moves in your latest wins, with par marked; those that set no record are faint")
        parts = [
            Part("list", names),
            paragraphs(HOW_WINS_COUNT, kind="note"),
            Part("facts", [Row(*each) for each in chosen.rows()], pane=1),
            paragraphs(charted, kind="note", pane=1),
            Part("chart", _latest_wins(chosen.name, data), pane=1),
        ]
        buttons = [
            commands.button(Message("Reset"), "reset-statistics"),
            Row(
                Message("Best games"),
                choose=lambda: dialogs.show(_best_games(title, chosen.name, data, commands)),
            ),
            way_out(default=True),
        ]
        return Form("statistics", _TITLE, parts, buttons)

    dialogs.open(form)


def _latest_wins(name: str, data: PlayerData) -> list[Row]:
    def bar(win: Result) -> Row:
        game = data.summary(win.game)
        return Row("", win.moves, faint=not is_earned(win.facts), mark=str((game and game.par) or ""))

    return [bar(win) for win in reversed(data.latest_wins(name, _BARS))]


def _best_games(title: str, name: str, data: PlayerData, commands: Commands) -> Form:
    rows = []
    for place, win in enumerate(best_wins(data.latest_wins(name))[:_BEST], 1):
        game = data.summary(win.game)
        label = Message("{place}.  Deal {deal}", place=place, deal=(game and game.deal) or "-")
        figures = Message(
            "Moves {moves}, par {par}, score {score}, {time}",
            moves=win.moves,
            par=(game and game.par) or "-",
            score=win.score,
            time=texts.duration(win.seconds),
        )
        rows.append(commands.button(label, "replay", game=win.game)._replace(value=figures))
    parts = [
        paragraphs(title, kind="note"),
        Part("menu", rows) if rows else paragraphs(Message("No win has set a record yet.")),
    ]
    return Form("best-games", Message("Best games"), parts, close_only())


@command("reset-statistics", _RESET)
def reset(
    data: PlayerData,
    current: CurrentGame,
    par: Par,
    notices: Notices,
    commands: Commands,
    dialogs: Dialogs,
    /,
    sure: bool = False,
) -> None:
    if sure:
        data.reset(current.opened)
        par.forget_best()
        notices.say(Message("The statistics and the daily medals are reset."))
        return
    buttons = [
        commands.button(Message("Reset"), "reset-statistics", sure=True),
        commands.button(Message("Cancel"), "statistics", selected=True),
    ]
    dialogs.show(Form("reset-statistics", _RESET, [paragraphs(RESET_QUESTION)], buttons))
