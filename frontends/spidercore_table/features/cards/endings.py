"""The dialogs that a game ends on."""

import datetime

from spidercore import Game, Message
from spidercore_table.commands.parts import Parts
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.features.cards.moves import can_undo
from spidercore_table.features.new_games.daily import line_to_share
from spidercore_table.features.new_games.deals import welcome
from spidercore_table.features.new_games.series import keep_the_place
from spidercore_table.games.levels import level_of
from spidercore_table.games.lines import line_length
from spidercore_table.games.traits import every_win_has_the_same_length, score_is_the_moves
from spidercore_table.play.clock import has_ended
from spidercore_table.player.records import PlayerData
from spidercore_table.results.wins import CountsAs
from spidercore_table.storage.open_game import OpenGame, lesson_of
from spidercore_table.words import texts

_WHY_NO_RECORD = {
    CountsAs.ASSISTED: Message("You had help with this win, so it sets no record."),
    CountsAs.PARTIAL: Message("You did not play this deal from its start, so it sets no record."),
    CountsAs.NOTHING: Message("This game had been won before, so it sets no record."),
}
_PLAYED_ELSEWHERE = Message("This game was played elsewhere, so it is not in your statistics.")


def announce_any_ending(parts: Parts) -> None:
    """Open the dialog for a game that has just been won or lost, or for which no hint was found."""
    current = parts.current
    ending, no_hint_reason = current.take_ending(), parts.coach.take_no_hint_reason()
    if ending == "won":
        keep_the_place(parts)
        if lesson_of(current.game):
            welcome(parts, Message("That is all there is to it"), offers_the_lesson=False)
        else:
            _show_the_win(parts)
    elif ending == "lost":
        _show_the_loss(parts, no_hint_reason or current.standing)
    elif no_hint_reason and not current.opened.stored.figures.won and not parts.dialogs.current:
        _show_the_loss(parts, no_hint_reason)


def _show_the_win(parts: Parts) -> None:
    opened, game = parts.current.opened, parts.current.game
    day = opened.stored.day and datetime.date.fromisoformat(opened.stored.day)
    records = _records(opened, parts.records, parts.par.known.best)

    def challenge() -> str | None:
        """There is nothing to tell after the statistics have been reset."""
        if not day or not (best := parts.records.days_won_under(game.rules.name).get(day)):
            return None
        line = line_to_share(parts, rules=game.rules, day=day)
        is_this_win = (best.win.moves, best.win.earned) == (
            game.tally.moves,
            opened.counts_as is CountsAs.EARNED,
        )
        return (
            line
            if is_this_win or not line
            else Message("Your earlier result is still your best. {text}", text=line)
        )

    def form() -> Form:
        facts = [Row(Message("Moves"), game.tally.moves)]
        if shows_the_score(parts, game):
            facts.append(Row(Message("Score"), texts.score_text(game)))
        if parts.settings["clock"]:
            facts.append(Row(Message("Time"), texts.duration(game.tally.seconds)))
        news = _against_par(game, parts.par.known.par) or texts.deal_label(game), *records, challenge()
        sections = [Section("facts", facts), paragraphs(*news)]
        is_a_level = level_of(game) is not None
        if opened.stored.facts.elsewhere:
            sections.append(paragraphs(_PLAYED_ELSEWHERE, kind="note"))
        elif (why := _WHY_NO_RECORD.get(opened.counts_as)) and not (is_a_level and game.deal is None):
            sections.append(paragraphs(why, kind="note"))
        buttons = [
            parts.commands.button(Message("Calendar"), "calendar")
            if day
            else parts.commands.button(Message("Statistics"), "statistics"),
            parts.commands.button(Message("Review"), "review"),
            parts.commands.button(Message("Same deal"), "restart"),
            parts.commands.button(Message("New game"), "new", selected=True),
        ]
        if is_a_level:
            buttons[0] = parts.commands.button(Message("Levels"), "levels")
            buttons[-1] = parts.commands.button(Message("Next level"), "new", selected=True)
        return Form("win", Message("You won!"), sections, buttons)

    parts.dialogs.open(form)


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
            "This is your shortest win of this deal: {moves} moves, leaving out those that you undid. Your best "
            "was {before}.",
            moves=length,
            before=best_before,
        )
        news.append(best)
    return news


def _against_par(game: Game, par: int | None) -> str | None:
    if par is None or every_win_has_the_same_length(game.rules):
        return None
    over = game.tally.moves - par
    if not over:
        return Message("You matched par, the solver's {par} moves.", par=par)
    if over > 0:
        return Message("{count} over par ({par}).", count=over, par=par)
    return Message("{count} under par ({par}): you beat the solver!", count=-over, par=par)


def _would_an_undo_help(game: Game) -> bool:
    """It gives no time back, for one."""
    (before := game.copy()).undo()
    return not has_ended(before)


def _show_the_loss(parts: Parts, reason: object) -> None:
    game = parts.current.game
    may_undo = can_undo(parts) and game.can_undo and _would_an_undo_help(game)
    buttons = [
        close_button(default=not may_undo),
        *([parts.commands.button(Message("Undo"), "undo", selected=True)] if may_undo else []),
        parts.commands.button(Message("Review"), "review"),
        parts.commands.button(Message("Restart"), "restart"),
        parts.commands.button(Message("New game"), "new"),
    ]
    title = Message("No useful move found")
    if game.status == "stuck":
        title = Message("Game over") if game.outcome else Message("No moves left")
    sections = [paragraphs(reason)]
    if parts.current.opened.stored.is_lost and shows_the_score(parts, game):
        sections.append(Section("facts", [Row(Message("Score"), texts.score_text(game))]))
    parts.dialogs.show(Form("lost", title, sections, buttons))


def shows_the_score(parts: Parts, game: Game) -> bool:
    only_repeats_the_moves = score_is_the_moves(game.rules) and texts.score_of(game) == game.tally.moves
    return bool(parts.settings["score"]) and not only_repeats_the_moves
