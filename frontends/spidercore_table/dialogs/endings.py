"""What a game ends on: a win, a loss, or the end of the lesson."""

from contextlib import suppress
from functools import partial

from spidercore import Message, SpiderError
from spidercore_table import daily, statistics, texts
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State
from spidercore_table.store import Record


def _button(state: State, label: str, command: str, selected: bool = False) -> Row:
    return Row(label, choose=partial(state.do, command), selected=selected)


def win(state: State) -> Dialog:
    record, settings = state.sitting.record, state.sitting.settings
    news = [*_beaten(state, record), *_challenge(state, record)]

    def form() -> Form:
        game = record.game
        facts = [Row(Message("Moves"), game.tally.moves)]
        if settings["score"]:
            facts.append(Row(Message("Score"), texts.score_of(game)))
        if settings["clock"]:
            facts.append(Row(Message("Time"), statistics.duration(game.tally.seconds)))
        parts = [Part("facts", facts), paragraphs(texts.against_par(record) or texts.deal_label(game), *news)]
        if record.assisted or record.autoplayed:
            parts.append(paragraphs(Message("This win was assisted, so it sets no record."), kind="note"))
        elif record.partial:
            parts.append(paragraphs(Message("This was not a whole deal, so it sets no record."), kind="note"))
        buttons = [
            _button(state, Message("Calendar"), "calendar")
            if record.day
            else _button(state, Message("Statistics"), "statistics"),
            _button(state, Message("Review"), "review"),
            _button(state, Message("Same deal"), "restart"),
            _button(state, Message("New game"), "new", selected=True),
        ]
        return Form("win", Message("You won!"), parts, buttons)

    return form


def _beaten(state: State, record: Record) -> list[str]:
    if not record.earned:
        return []
    beaten = statistics.beaten(state.sitting.database, record.game.rules.name, record.origin or 0)
    if record.best is not None and state.line < record.best:
        beaten.append(Message("Your shortest line on this deal: it was {before}.", before=record.best))
    return beaten


def _challenge(state: State, record: Record) -> list[str]:
    """There is no result to tell after the statistics have been reset, or the computer's clock put back."""
    with suppress(SpiderError):
        if record.day:
            day, sitting = daily.day_named(record.day), state.sitting
            return [daily.line_to_share(state.registry, sitting.database, record.game.rules, day)]
    return []


def loss(state: State, reason: object) -> Dialog:
    buttons = [
        way_out(),
        _button(state, Message("Undo"), "undo"),
        _button(state, Message("Review"), "review", selected=True),
        _button(state, Message("Restart"), "restart"),
        _button(state, Message("New game"), "new"),
    ]
    return lambda: Form("lost", Message("No way on"), [paragraphs(reason)], buttons)
