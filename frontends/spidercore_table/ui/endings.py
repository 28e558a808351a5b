"""The dialogs that a game ends on."""

import datetime

from spidercore import Game, Message
from spidercore_table import texts
from spidercore_table.coach.par import Par
from spidercore_table.levels import level_of
from spidercore_table.lines import line_length
from spidercore_table.play.clock import has_ended
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.open_game import OpenGame
from spidercore_table.player_data import PlayerData
from spidercore_table.results.counting import CountsAs
from spidercore_table.settings import Settings
from spidercore_table.ui.commands import Commands
from spidercore_table.ui.daily import line_to_share
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.ui.moving import can_undo
from spidercore_table.ui.parts import Parts

_WHY_NO_RECORD = {
    CountsAs.ASSISTED: Message("This win was assisted, so it sets no record."),
    CountsAs.PARTIAL: Message("This was not a whole deal, so it sets no record."),
    CountsAs.NOTHING: Message("This game had been won before, so it sets no record."),
}


def win(
    current: CurrentGame,
    par: Par,
    data: PlayerData,
    settings: Settings,
    commands: Commands,
    dialogs: Dialogs,
    parts: Parts,
    /,
) -> None:
    opened, game = current.opened, current.game
    day = opened.stored.day and datetime.date.fromisoformat(opened.stored.day)
    records = _records(opened, data, par.known.best)

    def challenge() -> str | None:
        """There is nothing to tell after the statistics have been reset."""
        if not day or not (best := data.days_won_under(game.rules.name).get(day)):
            return None
        line = parts.call(line_to_share, rules=game.rules, day=day)
        is_this_win = (best.win.moves, best.win.earned) == (
            game.tally.moves,
            opened.counts_as is CountsAs.EARNED,
        )
        return line if is_this_win or not line else Message("Your best stands. {text}", text=line)

    def form() -> Form:
        facts = [Row(Message("Moves"), game.tally.moves)]
        if settings["score"]:
            facts.append(Row(Message("Score"), texts.score_text(game)))
        if settings["clock"]:
            facts.append(Row(Message("Time"), texts.duration(game.tally.seconds)))
        news = _against_par(game, par.known.par) or texts.deal_label(game), *records, challenge()
        sections = [Part("facts", facts), paragraphs(*news)]
        is_a_level = level_of(game) is not None
        if (why := _WHY_NO_RECORD.get(opened.counts_as)) and not (is_a_level and game.deal is None):
            sections.append(paragraphs(why, kind="note"))
        buttons = [
            commands.button(Message("Calendar"), "calendar")
            if day
            else commands.button(Message("Statistics"), "statistics"),
            commands.button(Message("Review"), "review"),
            commands.button(Message("Same deal"), "restart"),
            commands.button(Message("New game"), "new", selected=True),
        ]
        if is_a_level:
            buttons[0] = commands.button(Message("Levels"), "levels")
            buttons[-1] = commands.button(Message("Next level"), "new", selected=True)
        return Form("win", Message("You won!"), sections, buttons)

    dialogs.open(form)


def _records(opened: OpenGame, data: PlayerData, best_before: int | None) -> list[str]:
    if opened.counts_as is not CountsAs.EARNED or (own := data.result_of(opened)) is None:
        return []
    news: list[str] = []
    if (
        own.moves == opened.game.tally.moves
    ):  # Or else it is won again after an undo, and its first win stands.
        news = data.records_beaten_by(own, opened.stored.name)
    if best_before is not None and (length := line_length(opened.game)) < best_before:
        best = Message(
            "Your best on this deal: {moves} moves that were not undone. It was {before}.",
            moves=length,
            before=best_before,
        )
        news.append(best)
    return news


def _against_par(game: Game, par: int | None) -> str | None:
    if par is None:
        return None
    over = game.tally.moves - par
    if not over:
        return Message("Level with par ({par}).", par=par)
    if over > 0:
        return Message("{count} over par ({par}).", count=over, par=par)
    return Message("{count} under par ({par}): you beat the solver!", count=-over, par=par)


def _would_an_undo_help(game: Game) -> bool:
    """It gives no time back, for one."""
    (before := game.copy()).undo()
    return not has_ended(before)


def loss(current: CurrentGame, commands: Commands, dialogs: Dialogs, /, reason: object) -> None:
    may_undo = can_undo(current) and _would_an_undo_help(current.game)
    buttons = [
        way_out(default=not may_undo),
        commands.button(Message("Undo"), "undo", selected=may_undo),
        commands.button(Message("Review"), "review"),
        commands.button(Message("Restart"), "restart"),
        commands.button(Message("New game"), "new"),
    ]
    dialogs.show(Form("lost", Message("No way on"), [paragraphs(reason)], buttons))
