"""The help that sees the hidden cards: whether the game can be won, a way back, a win played out, and par's line."""

from collections.abc import Sequence
from functools import partial

from spidercore import Game, Message, Move, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.confirmation import ask_first, cost_of_peeking
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs

_BESIDE_PAR = Message("Compare my moves with par")


def _cost(parts: Parts) -> str | None:
    """About a game that is won, the coach looks at nothing."""
    return None if parts.current.opened.stored.figures.won else cost_of_peeking(parts.current.opened)


@command("winnable", Message("Can this still be won?"), place=(Menu.ADVICE_THAT_PEEKS, 20), cost=_cost)
def winnable(parts: Parts) -> None:
    parts.coach.look_for_a_win()


@command(
    "take-back", Message("Undo to where I could still win"), place=(Menu.ADVICE_THAT_PEEKS, 30), cost=_cost
)
def take_back(parts: Parts) -> None:
    parts.coach.take_back(parts.par.line_of(parts.current.opened))


@command("play-out", Message("Show me a solution"), place=(Menu.ADVICE_THAT_PEEKS, 40), cost=_cost)
def play_out(parts: Parts) -> None:
    def show(moves: Sequence[Move]) -> None:
        playback = parts.replays.of_advice(parts.current.opened, parts.current.game.copy(), moves)
        playback.finishes = True
        playback.play_or_pause()

    parts.coach.look_for_a_win(show)


@command("par", _BESIDE_PAR, place=(Menu.ADVICE_THAT_PEEKS, 10))
def beside_par(parts: Parts, game: int | None = None) -> None:
    """The counts give no card away. Watching the line does."""
    opened = parts.current.opened if game in (None, parts.current.opened.number) else parts.records.open(game)
    if not (line := parts.par.line_of(opened)):
        raise SpiderError(Message("No win is known for this deal yet."))

    def show_pars() -> None:
        parts.current.reveal(opened)
        parts.replays.of_advice(opened, opened.game.restarted(), line, back_to=form)

    def form() -> Form:
        cost, label = cost_of_peeking(opened), Message("The solver's moves")
        warning = Message(
            "If you watch the solver's moves you will see the hidden cards, so this deal can then set no "
            "record."
        )
        sections = [
            Section("facts", _counts(opened.game, line)),
            paragraphs(cost and warning, kind="note"),
        ]
        buttons = [
            close_button(default=True),
            Row(Message("My moves"), choose=partial(parts.commands.do, "replay", game=game)),
            Row(label, choose=partial(ask_first, parts.dialogs, label, cost, show_pars)),
        ]
        return Form("par", _BESIDE_PAR, sections, buttons)

    is_from_the_review = parts.dialogs.form and parts.dialogs.form.name == "review"
    parts.dialogs.open(form, back_to=parts.dialogs.current if is_from_the_review else None)


def _counts(game: Game, pars_line: Sequence[Move]) -> list[Row]:
    """The moves between one deal and the next. The player's add up to the counter's."""
    mine, pars = _between_deals(game.history), _between_deals(pars_line)

    def row(label: str, own: object, par: object) -> Row:
        return Row(label, Message("you {own}, par {par}", own=own, par=par))

    rows = [
        row(
            Message("After deal {number}", number=stage) if stage else Message("From the start"),
            *(each[stage] if stage < len(each) else "-" for each in (mine, pars)),
        )
        for stage in range(max(len(mine), len(pars)))
    ]
    if undone := game.tally.moves - sum(mine):
        rows.append(row(Message("Undone"), undone, 0))
    return [*rows, row(Message("In all"), game.tally.moves, sum(pars))]


def _between_deals(moves: Sequence[Move]) -> list[int]:
    counts = [0]
    for move in moves:
        if move.is_deal:
            counts.append(0)
        counts[-1] += move.count > 0
    return counts
