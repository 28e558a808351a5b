"""Dialogs for doing better: the review, par's line beside the player's, and bookmarks."""

from collections.abc import Sequence
from functools import partial

from spidercore import Message, Move
from spidercore_table import lines
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, Selection, paragraphs, way_out
from spidercore_table.review import Review
from spidercore_table.state import State


def review(state: State, found: Review) -> Dialog:
    record, game, selection = state.reviewer.record, state.reviewer.game, Selection()

    def show_the_better_line() -> None:
        note = found.notes[selection.index]
        state.open(lines.replay(state, record, game.history[: note.at - 1], note.better, own=False))

    def show_mine() -> None:
        replay = lines.replay(state, record, (), game.history, own=True)
        replay.seek(found.notes[selection.index].at - 1 if found.notes else 0)
        state.open(replay)

    def form() -> Form:
        at = found.notes[selection.index].at if found.notes else 0
        marked = max((place for place, _ in found.chart if place <= at), default=None)
        bars = [
            Row(place, percent, selected=place == marked, faint=bool(found.lost_at and place > found.lost_at))
            for place, percent in found.chart
        ]
        charted = Message("The share of the cards seen or cleared, move by move")
        if found.charts_chances:
            charted = Message("Your chance of winning after each decision, on what you could see")
        par = None if found.par is None else Message("Par is {par}.", par=found.par)
        parts = [paragraphs(found.summary, par), paragraphs(charted, kind="note"), Part("chart", bars)]
        buttons = [way_out(default=not found.notes), Row(Message("My line"), choose=show_mine)]
        if found.notes:
            rows = [
                Row(
                    Message("Move {at}", at=note.at),
                    Message("The losing move") if note.peeks else Message("A better line"),
                    choose=show_the_better_line,
                    select=partial(selection.move_to, index),
                    selected=index == selection.index,
                )
                for index, note in enumerate(found.notes)
            ]
            note = found.notes[selection.index]
            reason = (
                Message("The better line sees the hidden cards, and wins.") if note.peeks else note.reason
            )
            parts += [Part("list", rows), paragraphs(reason)]
            buttons.append(Row(Message("Better line"), choose=show_the_better_line, selected=True))
        return Form("review", Message("Review"), parts, buttons)

    return form


def par_line(state: State, moves: Sequence[Move]) -> Dialog:
    record = state.sitting.record
    mine, pars = _between_deals(record.game.history), _between_deals(moves)

    def row(stage: int) -> Row:
        counts = [str(each[stage]) if stage < len(each) else "-" for each in (mine, pars)]
        label = Message("After deal {number}", number=stage) if stage else Message("From the opening")
        return Row(label, Message("you {own}, par {par}", own=counts[0], par=counts[1]))

    def show_pars() -> None:
        state.sitting.reveal(record)
        state.open(lines.replay(state, record, (), moves, own=False))

    total = Row(Message("In all"), Message("you {own}, par {par}", own=sum(mine), par=sum(pars)))
    parts = [
        Part("facts", [*map(row, range(max(len(mine), len(pars)))), total]),
        paragraphs(
            Message("Watching par's line shows the hidden cards, so this deal then sets no record."),
            kind="note",
        ),
    ]
    buttons = [
        way_out(default=True),
        Row(Message("My line"), choose=partial(state.do, "replay")),
        Row(Message("Par's line"), choose=show_pars),
    ]
    return lambda: Form("par", Message("Your moves beside par's"), parts, buttons)


def _between_deals(moves: Sequence[Move]) -> list[int]:
    counts = [0]
    for move in moves:
        if move.is_deal:
            counts.append(0)
        counts[-1] += move.count > 0
    return counts


def bookmarks(state: State) -> Dialog:
    rows = [
        Row(
            Message("Bookmark {number}", number=number),
            Message(
                "Moves: {moves}. Deals: {deals}.", moves=line.count("x"), deals=line.split().count("deal")
            ),
            choose=partial(state.do, "bookmarks", number=number),
        )
        for number, line in enumerate(state.sitting.record.bookmarks, 1)
    ]
    part = Part("menu", rows) if rows else paragraphs(Message("This game has no bookmark yet."))
    buttons = [way_out(default=True), Row(Message("Set a bookmark"), choose=partial(state.do, "bookmark"))]
    return lambda: Form("bookmarks", Message("Bookmarks"), [part], buttons)
