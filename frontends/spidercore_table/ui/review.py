"""The review of a game. Its judgement of the player's decisions costs nothing; finding the losing move does."""

from functools import partial

from spidercore import Message, Registry
from spidercore_table import lines, texts
from spidercore_table.coach.findings import Findings, Note
from spidercore_table.coach.par import Par
from spidercore_table.coach.review import Review
from spidercore_table.language import Translator
from spidercore_table.notices import Notices
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.hand import Hand
from spidercore_table.player_data import PlayerData
from spidercore_table.ui.asking import ask_first, cost_of_peeking
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Deed, Form, Part, Row, Selection, paragraphs, way_out
from spidercore_table.ui.parts import Parts
from spidercore_table.ui.replay import Replays

_REVIEW, _FIND_THE_LOSS = Message("Review"), Message("Look for a losing move")


@command("review", _REVIEW, "f8", place=(Menu.FAIR_ADVICE, 70), when_pressed={"fair": True})
def begin_or_show(
    review: Review,
    current: CurrentGame,
    data: PlayerData,
    parts: Parts,
    /,
    game: int | None = None,
    fair: bool = False,
) -> None:
    """Begin a game's review, or show it if it is ready. A `fair` one leaves out what would cost a record."""
    opened = current.opened if game in (None, current.opened.number) else data.open(game)
    may_peek = not (fair and opened.has_records_at_stake)
    # A whole review that is waiting was asked for, and its cost accepted.
    is_waiting = fair and review.waiting and review.serves_for(opened, may_peek=True)
    if not (is_waiting or review.serves_for(opened, may_peek)):
        review.begin(opened, may_peek)
    elif review.findings:
        parts.call(_show)


def take_in_answers(
    review: Review, current: CurrentGame, hand: Hand, dialogs: Dialogs, notices: Notices, parts: Parts, /
) -> None:
    """A review that is done opens by itself, unless the player has gone on with something else."""
    if not review.slot.busy:
        return
    review.slot.poll()
    if not review.findings:
        return
    if not (review.player_has_moved_on or dialogs.current or hand.held):
        notices.clear()
        parts.call(_show)
    elif (number := review.opened.number) == current.opened.number:
        notices.say(Message("The review is ready: choose Review, under Coach."))
    else:
        notices.say(
            Message("The review of game {number} is ready: choose it under Past games.", number=number)
        )


def _show(
    review: Review,
    current: CurrentGame,
    par: Par,
    replays: Replays,
    commands: Commands,
    dialogs: Dialogs,
    registry: Registry,
    translate: Translator,
    /,
) -> None:
    assert review.findings
    found, opened, game, selection = review.findings, review.opened, review.game, Selection()
    notes, review.waiting = found.every_note, False
    if found.peeks:
        current.reveal(opened)
    heading = Message(
        "Game {number}: {title}. {deal}.",
        number=opened.number or "-",
        title=texts.title_of(game.rules.name, registry, translate),
        deal=texts.deal_label(game),
    )

    def show_the_better_line() -> None:
        note = notes[selection.index]
        replays.of_advice(
            opened, lines.moments(game)[note.at - 1], note.better, blind=not note.peeks, back_to=form
        )

    def show_mine() -> None:
        replays.of_own_moves(opened, game, back_to=form).seek(notes[selection.index].at - 1 if notes else 0)

    def look_for_the_loss() -> None:
        whole = partial(commands.do, "review", game=opened.number)
        ask_first(dialogs, _FIND_THE_LOSS, cost_of_peeking(opened), whole)

    def form() -> Form:
        known = par.of(opened).par
        parts = [
            paragraphs(heading, kind="note"),
            paragraphs(
                texts.joined([found.summary, *([Message("Par is {par}.", par=known)] if known else [])])
            ),
            *_chart(found, notes[selection.index].at if notes else 0),
            *_notes(notes, selection, show_the_better_line, show_mine),
        ]
        has_a_better_line = bool(notes and notes[selection.index].better)
        buttons = [way_out(default=not has_a_better_line), Row(Message("My line"), choose=show_mine)]
        if game.status == "won" and par.of(opened).line:
            buttons.append(Row(Message("Beside par"), choose=partial(commands.do, "par", game=opened.number)))
        if not (found.peeks or game.status == "won" or game.unplayable):
            buttons.append(Row(_FIND_THE_LOSS, choose=look_for_the_loss))
        if has_a_better_line:
            buttons.append(Row(Message("Better line"), choose=show_the_better_line, selected=True))
        return Form("review", _REVIEW, parts, buttons)

    dialogs.open(form)


def _chart(found: Findings, at: int) -> list[Part]:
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
    charted = Message("The share of the cards seen or cleared, move by move")
    if found.charts_chances:
        charted = Message("Your chance of winning after each decision, on what you could see")
    return [paragraphs(charted, kind="note"), Part("chart", bars)]


def _notes(notes: list[Note], selection: Selection, show_better: Deed, show_mine: Deed) -> list[Part]:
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
    reason = Message("The better line sees the hidden cards, and wins.") if note.peeks else note.reason
    return [Part("list", rows), paragraphs(reason)]
