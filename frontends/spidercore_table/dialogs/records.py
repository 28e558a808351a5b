"""Dialogs that look back: statistics, past games and their replay."""

from functools import partial

from spidercore import Message
from spidercore_table import statistics as results
from spidercore_table import texts
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, Selection, paragraphs, way_out
from spidercore_table.state import State

_BARS, _BEST = 15, 10
_NO_GAME = Message("No game has been played yet.")


def statistics(state: State) -> Dialog:
    database, title = state.sitting.database, Message("Statistics")
    found, playing = results.statistics(database), state.sitting.game.rules.name
    selection = Selection(next((index for index, each in enumerate(found) if each.name == playing), 0))

    def form() -> Form:
        if not found:
            return Form("statistics", title, [paragraphs(_NO_GAME)], [way_out(default=True)])
        chosen = found[selection.index]
        names = [
            Row(
                texts.title_of(each.name, state.registry, state.translate),
                each.played,
                select=partial(selection.move_to, index),
                selected=each is chosen,
            )
            for index, each in enumerate(found)
        ]
        wins = [
            Row("", win.moves, faint=not win.earned, mark=str(win.par or ""))
            for win in results.recent_wins(database, chosen.name, _BARS)
        ]
        parts = [
            Part("list", names),
            paragraphs(results.HOW_WINS_COUNT, kind="note"),
            Part("facts", [Row(*each) for each in chosen.rows()], pane=1),
            paragraphs(
                Message("Moves in your latest wins, with par marked; those that set no record are faint"),
                kind="note",
                pane=1,
            ),
            Part("chart", wins, pane=1),
        ]
        reset = Row(Message("Reset"), choose=partial(state.do, "reset-statistics"))
        best = Row(Message("Best games"), choose=lambda: state.open(best_games(state, chosen.name)))
        return Form("statistics", title, parts, [reset, best, way_out(default=True)])

    return form


def reset_statistics(state: State) -> Dialog:
    buttons = [
        Row(Message("Reset"), choose=partial(state.do, "reset-statistics", sure=True)),
        Row(Message("Cancel"), choose=partial(state.do, "statistics"), selected=True),
    ]
    title = Message("Reset the statistics")
    return lambda: Form("reset-statistics", title, [paragraphs(results.RESET_QUESTION)], buttons)


def games(state: State) -> Dialog:
    found, selection = state.sitting.store.games(), Selection()

    def on_selected(command: str) -> None:
        state.do(command, game=found[selection.index].id)

    def form() -> Form:
        rows = [
            Row(
                *texts.summary_of(each, state.registry, state.translate),
                choose=partial(on_selected, "replay" if each.won else "resume"),
                select=partial(selection.move_to, index),
                selected=index == selection.index,
            )
            for index, each in enumerate(found)
        ]
        if not rows:
            return Form("games", Message("Past games"), [paragraphs(_NO_GAME)], [way_out(default=True)])
        buttons = [
            way_out(),
            Row(Message("Review"), choose=partial(on_selected, "review")),
            Row(Message("Replay"), choose=partial(on_selected, "replay")),
            Row(Message("Resume"), choose=partial(on_selected, "resume"), selected=True),
        ]
        return Form("games", Message("Past games"), [Part("list", rows)], buttons)

    return form


def best_games(state: State, name: str) -> Dialog:
    rows = [
        Row(
            Message("{place}.  Deal {deal}", place=place, deal=win.deal or "-"),
            Message(
                "Moves {moves}, par {par}, score {score}, {time}",
                moves=win.moves,
                par=win.par or "-",
                score=win.score,
                time=results.duration(win.seconds),
            ),
            choose=partial(state.do, "replay", game=win.game),
        )
        for place, win in enumerate(results.best_wins(state.sitting.database, name, _BEST), 1)
    ]
    parts = [
        paragraphs(texts.title_of(name, state.registry, state.translate), kind="note"),
        Part("menu", rows) if rows else paragraphs(Message("No win has set a record yet.")),
    ]
    return lambda: Form("best-games", Message("Best games"), parts, [way_out(default=True)])
