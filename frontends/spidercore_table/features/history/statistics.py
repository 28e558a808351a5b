"""The statistics, the best games, and forgetting them."""

from functools import partial

from spidercore import Message
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Commands, Parts, command
from spidercore_table.dialogs.forms import Form, Row, Section, Selection, close_button, close_only, paragraphs
from spidercore_table.player.records import RESET_QUESTION, PlayerData
from spidercore_table.results.statistics import HOW_WINS_COUNT, best_wins
from spidercore_table.results.wins import Result, is_earned
from spidercore_table.words import texts

_BARS, _BEST = 15, 10
_TITLE, _RESET = Message("Statistics"), Message("Reset the statistics")


@command("statistics", _TITLE, "f4", place=(Menu.OTHER, 20))
def statistics(parts: Parts) -> None:
    if not (found := parts.records.statistics()):
        parts.dialogs.show(
            Form("statistics", _TITLE, [paragraphs(Message("No game has been played yet."))], close_only())
        )
        return
    playing = parts.current.game.rules.name
    selection = Selection(next((index for index, each in enumerate(found) if each.name == playing), 0))

    def form() -> Form:
        chosen = found[selection.index]
        title = texts.title_of(chosen.name, parts.registry, parts.translate)
        names = [
            Row(
                texts.title_of(each.name, parts.registry, parts.translate),
                each.played,
                select=partial(selection.move_to, index),
                selected=each is chosen,
            )
            for index, each in enumerate(found)
        ]
        charted = Message(
            "The moves in each of your latest wins. A mark shows par, and a pale bar is a win that could set no "
            "record."
        )
        sections = [
            Section("list", names),
            paragraphs(HOW_WINS_COUNT, kind="note"),
            Section("facts", [Row(*each) for each in chosen.rows()], pane=1),
            paragraphs(charted, kind="note", pane=1),
            Section("chart", _latest_wins(chosen.name, parts.records), pane=1),
        ]
        buttons = [
            parts.commands.button(Message("Reset"), "reset-statistics"),
            Row(
                Message("Best games"),
                choose=lambda: parts.dialogs.show(
                    _best_games(title, chosen.name, parts.records, parts.commands)
                ),
            ),
            close_button(default=True),
        ]
        return Form("statistics", _TITLE, sections, buttons)

    parts.dialogs.open(form)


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
    sections = [
        paragraphs(title, kind="note"),
        Section("menu", rows) if rows else paragraphs(Message("No win has set a record yet.")),
    ]
    return Form("best-games", Message("Best games"), sections, close_only())


@command("reset-statistics", _RESET)
def reset(parts: Parts, sure: bool = False) -> None:
    if sure:
        parts.records.reset(parts.current.opened)
        parts.par.forget_best()
        parts.notices.say(Message("The statistics and the daily medals are reset."))
        return
    buttons = [
        parts.commands.button(Message("Reset"), "reset-statistics", sure=True),
        parts.commands.button(Message("Cancel"), "statistics", selected=True),
    ]
    parts.dialogs.show(Form("reset-statistics", _RESET, [paragraphs(RESET_QUESTION)], buttons))
