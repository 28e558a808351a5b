"""The review of a game. Its judgement of the player's decisions costs nothing; finding the losing move does."""

from functools import partial

from spidercore import Message
from spidercore_table.coach.findings import Findings, Note
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.confirmation import ask_first, cost_of_peeking
from spidercore_table.dialogs.forms import Callback, Form, Row, Section, Selection, close_button, paragraphs
from spidercore_table.games import lines
from spidercore_table.words import texts

_REVIEW, _FIND_THE_LOSS = Message("Review"), Message("Look for a losing move")


@command("review", _REVIEW, "f8", place=(Menu.FAIR_ADVICE, 70), when_pressed={"fair": True})
def begin_or_show(parts: Parts, game: int | None = None, fair: bool = False) -> None:
    """Begin a game's review, or show it if it is ready. A `fair` one leaves out what would cost a record."""
    opened = parts.current.opened if game in (None, parts.current.opened.number) else parts.records.open(game)
    may_peek = not (fair and opened.has_records_at_stake)
    # A whole review that is waiting was asked for, and its cost accepted.
    is_waiting = fair and parts.review.waiting and parts.review.serves_for(opened, may_peek=True)
    if not (is_waiting or parts.review.serves_for(opened, may_peek)):
        parts.review.begin(opened, may_peek)
    elif parts.review.findings:
        _show(parts)


def take_in_an_answer(parts: Parts) -> None:
    """A review that is done opens by itself, unless the player has gone on with something else."""
    parts.review.slot.deliver()
    if not parts.review.findings:
        return
    if not (parts.review.player_has_moved_on or parts.dialogs.current or parts.hand.held):
        parts.notices.clear()
        _show(parts)
    elif (number := parts.review.opened.number) == parts.current.opened.number:
        parts.notices.say(Message("The review is ready: choose Review, under Coach."))
    else:
        parts.notices.say(
            Message("The review of game {number} is ready: choose it under Past games.", number=number)
        )


def _show(parts: Parts) -> None:
    assert parts.review.findings
    found = parts.review.findings
    opened = parts.review.opened
    game = parts.review.game
    notes, parts.review.waiting = found.every_note, False
    # The summary of a lost game names a move, so the note about that move is the one to start on.
    named = [index for index, note in enumerate(notes) if note.peeks and note.at == found.lost_at]
    selection = Selection(named[0] if named else 0)
    if found.peeks:
        parts.current.reveal(opened)
    heading = Message(
        "Game {number}: {title}. {deal}.",
        number=opened.number or "-",
        title=texts.title_of(game.rules.name, parts.registry, parts.translate),
        deal=texts.deal_label(game),
    )

    def show_the_better_line() -> None:
        note = notes[selection.index]
        parts.replays.of_advice(
            opened, lines.moments(game)[note.at - 1], note.better, blind=not note.peeks, back_to=form
        )

    def show_mine() -> None:
        parts.replays.of_own_moves(opened, game, back_to=form).seek(
            notes[selection.index].at - 1 if notes else 0
        )

    def look_for_the_loss() -> None:
        whole = partial(parts.commands.do, "review", game=opened.number)
        ask_first(parts.dialogs, _FIND_THE_LOSS, cost_of_peeking(opened), whole)

    def form() -> Form:
        known = parts.par.of(opened).par
        sections = [
            paragraphs(heading, kind="note"),
            paragraphs(
                texts.joined([found.summary, *([Message("Par is {par}.", par=known)] if known else [])])
            ),
            *_chart(found, notes[selection.index].at if notes else 0),
            *_notes(notes, selection, show_the_better_line, show_mine),
        ]
        has_a_better_line = bool(notes and notes[selection.index].better)
        buttons = [close_button(default=not has_a_better_line), Row(Message("My moves"), choose=show_mine)]
        if game.status == "won" and parts.par.of(opened).line:
            buttons.append(
                Row(Message("Compare with par"), choose=partial(parts.commands.do, "par", game=opened.number))
            )
        if not (found.peeks or game.status == "won" or game.unplayable):
            buttons.append(Row(_FIND_THE_LOSS, choose=look_for_the_loss))
        if has_a_better_line:
            buttons.append(Row(Message("Show better moves"), choose=show_the_better_line, selected=True))
        return Form("review", _REVIEW, sections, buttons)

    parts.dialogs.open(form)


def _chart(found: Findings, at: int) -> list[Section]:
    marked = max((bar.at for bar in found.chart if bar.at <= at), default=None)
    bars = [
        Row(
            bar.moves,
            bar.percent,
            selected=bar.at == marked,
            faint=bool(found.proved and found.lost_at and bar.at > found.lost_at),
        )
        for bar in found.chart
    ]
    charted = Message("How many of the cards you had turned up or cleared, as the game went on")
    if found.charts_chances:
        charted = Message(
            "Your chance of winning as the game went on, judging by the cards that you could see"
        )
    return [paragraphs(charted, kind="note"), Section("chart", bars)]


def _notes(
    notes: list[Note], selection: Selection, show_better: Callback, show_mine: Callback
) -> list[Section]:
    """Moves that only led back to where they began have no better line to show."""
    if not notes:
        return []
    rows = [
        Row(
            note.label,
            note.title,
            choose=show_better if note.better else show_mine,
            select=partial(selection.move_to, index),
            selected=index == selection.index,
        )
        for index, note in enumerate(notes)
    ]
    note = notes[selection.index]
    reason = (
        Message("The better moves win the game. They were found by looking at the hidden cards.")
        if note.peeks
        else note.reason
    )
    return [Section("list", rows), paragraphs(reason)]
