"""Dialogs that look back: statistics, past games and their replay."""

from functools import partial

from spidercore import Game, Message
from spidercore_table import statistics as results
from spidercore_table import texts
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State

_BARS = 15
_NO_GAME = Message("No game has been played yet.")


class _Selection:
    def __init__(self, index: int = 0) -> None:
        self.index = index

    def move_to(self, index: int) -> None:
        self.index = index


def statistics(state: State) -> Dialog:
    database, title = state.sitting.database, Message("Statistics")
    found, playing = results.statistics(database), state.sitting.game.rules.name
    selection = _Selection(next((index for index, each in enumerate(found) if each.name == playing), 0))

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
            Row("", moves, faint=not earned)
            for moves, earned in results.recent_wins(database, chosen.name, _BARS)
        ]
        parts = [
            Part("list", names),
            paragraphs(results.HOW_WINS_COUNT, kind="note"),
            Part("facts", [Row(*each) for each in chosen.rows()], pane=1),
            paragraphs(
                Message("Moves in your latest wins; those that set no record are faint"), kind="note", pane=1
            ),
            Part("chart", wins, pane=1),
        ]
        reset = Row(Message("Reset"), choose=partial(state.do, "reset-statistics"))
        return Form("statistics", title, parts, [reset, way_out(default=True)])

    return form


def reset_statistics(state: State) -> Dialog:
    buttons = [
        Row(Message("Reset"), choose=partial(state.do, "reset-statistics", sure=True)),
        Row(Message("Cancel"), choose=partial(state.do, "statistics"), selected=True),
    ]
    title = Message("Reset the statistics")
    return lambda: Form("reset-statistics", title, [paragraphs(results.RESET_QUESTION)], buttons)


def games(state: State) -> Dialog:
    found, selection = state.sitting.store.games(), _Selection()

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
            Row(Message("Replay"), choose=partial(on_selected, "replay")),
            Row(Message("Resume"), choose=partial(on_selected, "resume"), selected=True),
        ]
        return Form("games", Message("Past games"), [Part("list", rows)], buttons)

    return form


class Replay:
    """A dialog that shows a game at any point of its line."""

    def __init__(self, game: Game) -> None:
        self._steps, self._at = [game.restarted()], 0
        for move in game.history:
            self._steps.append(self._steps[-1].copy())
            self._steps[-1].play(move)

    def step(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._steps) - 1))

    def __call__(self) -> Form:
        last = len(self._steps) - 1
        steps = [("|<", -last, "home"), ("<", -1, "left"), (">", 1, "right"), (">|", last, "end")]
        buttons = [
            Row(label, choose=partial(self.step, by), selected=key == "right", stays=True, keys=[key])
            for label, by, key in steps
        ]
        where = paragraphs(Message("Replay: {step} of {steps}", step=self._at, steps=last))
        return Form("replay", Message("Replay"), [where], [*buttons, way_out()], self._steps[self._at])
