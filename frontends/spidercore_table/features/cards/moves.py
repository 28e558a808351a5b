"""Moving cards, dealing, and taking moves back."""

from contextlib import suppress

import attrs

from spidercore import DEAL, STOCK, Game, IllegalMove, Message, Move, Pile, Place, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.features.cards.actions import aim_at
from spidercore_table.play import finish, gestures
from spidercore_table.play.aim import stocks_action
from spidercore_table.play.current import CurrentGame
from spidercore_table.words import texts
from spidercore_table.words.notices import Notices

_DEAL = Message("Deal")


@command("play")
def play(parts: Parts, move: Move | str) -> None:
    move = move if isinstance(move, Move) else Move.parse(move)
    if move.is_deal:
        _deal(parts.current, parts.notices)
    else:
        parts.current.play([move])


@command("send")
def send(parts: Parts, source: str | int, count: int | None = None) -> None:
    """While cards are in hand, a click on a place that takes them puts them there."""
    game, place = parts.current.game, _place(parts.current.game, source)
    if parts.aim.group:
        aim_at(parts, place=place, count=count)
        return
    if place in parts.hand.costs():
        parts.current.play(parts.hand.put_on(place))
        return
    parts.hand.shown = False
    parts.hand.let_go()
    parts.current.play([gestures.best_move(game, place, _count(game, place, count))])


@command("drop")
def drop(parts: Parts, source: str | int, target: str | int, count: int | None = None) -> None:
    game = parts.current.game
    ends = _place(game, source), _place(game, target)
    parts.current.play(
        parts.hand.carry(gestures.move_between(game, *ends) if count is None else Move(*ends, count))
    )


@command("hold", quiet=True)
def hold(parts: Parts, source: str | int, count: int | None = None) -> None:
    """While a dialog points at a card, it points at this one."""
    if (form := parts.dialogs.form) and form.pointing and form.pointing.move_to:
        place = place_in(form.game or parts.current.game, source)
        height = len((form.seen or parts.current.game.position).at(place))
        form.pointing.move_to(place, height - count if count and 0 < count <= height else None)
        return
    place = _place(parts.current.game, source)
    if parts.aim.group:
        aim_at(parts, place=place, count=count)
    else:
        parts.hand.hold(place, _count(parts.current.game, place, count))


@command("let-go", quiet=True)
def let_go(parts: Parts) -> None:
    parts.hand.let_go()


def _place(game: Game, name: str | int) -> Place:
    unknown_cards.require_none_asked(game)
    return place_in(game, name)


def place_in(game: Game, name: str | int) -> Place:
    text = str(name).strip().lower()
    place = int(text) - 1 if text.isascii() and text.isdigit() and len(text) < 5 else Pile.parse(text)
    gestures.require_place(game, place)
    return place


def _count(game: Game, place: Place, count: int | None) -> int:
    return max(1, len(gestures.liftable(game, place))) if count is None else count


def can_finish(parts: Parts) -> bool:
    return not parts.current.standing and bool(finish.moves_to_finish(parts.current.game))


@command("finish", Message("Finish"), "e", enabled=can_finish)
def finish_the_game(parts: Parts) -> None:
    """The player has already made every decision, so this is not help."""
    if not can_finish(parts):
        raise IllegalMove(
            texts.why_it_is_over(parts.current.game)
            or Message("There is more left to do than to join the cards up.")
        )
    parts.current.play(finish.moves_to_finish(parts.current.game))


# The deal


def _can_deal(parts: Parts) -> bool:
    choices = gestures.choices(parts.current.game)
    return DEAL in choices.moves[-1:] or any(each.at == STOCK for each in choices.actions)


def _label_of_deal(parts: Parts) -> str:
    choices = gestures.choices(parts.current.game)
    titles = [each.title for each in choices.actions if each.at == STOCK and DEAL not in choices.moves[-1:]]
    return titles[0] if titles and titles[0] else _DEAL


@command("deal", _DEAL, "d", enabled=_can_deal, shown_as=_label_of_deal)
def deal(parts: Parts) -> None:
    """Where no deal is possible, the stock's action takes its place."""
    game = parts.current.game
    if game.rules.refusal(game.position, DEAL) and (action := stocks_action(game)):
        parts.current.play([Move.parse(action.name)])
    else:
        _deal(parts.current, parts.notices)


def _deal(current: CurrentGame, notices: Notices) -> None:
    """If it is the empty columns that stop a deal, they are named and marked."""
    unknown_cards.require_none_asked(current.game)
    try:
        current.play([DEAL])
    except IllegalMove as refusal:
        rules, position = current.game.rules, current.game.position
        empty = [index for index, column in enumerate(position.columns) if not column]
        filled = attrs.evolve(
            position, columns=[column or rules.layout.pack[:1] for column in position.columns]
        )
        if not empty or current.game.outcome or rules.refusal(filled, DEAL):
            raise
        notices.marked, numbers = empty, ", ".join(str(index + 1) for index in empty)
        which = Message("Column {column} is empty.", column=numbers)
        if len(empty) > 1:
            which = Message("Columns {columns} are empty.", columns=numbers)
        raise IllegalMove(texts.joined([refusal.args[0], which])) from None


# Undo and redo


def can_undo(parts: Parts) -> bool:
    """If the plugin that decides has failed, trying is how the player learns of it."""
    with suppress(SpiderError):
        return parts.current.game.can_undo
    return True


def _can_redo(parts: Parts) -> bool:
    return parts.current.game.can_redo


@command("undo", Message("Undo"), "ctrl+z", enabled=can_undo)
def undo(parts: Parts) -> None:
    parts.current.undo()


@command("redo", Message("Redo"), "ctrl+y", "ctrl+shift+z", enabled=_can_redo)
def redo(parts: Parts) -> None:
    parts.current.redo()


@command("undo-to-deal", Message("Undo to the last deal"), "u", place=(Menu.FAIR_ADVICE, 60))
def undo_to_deal(parts: Parts) -> None:
    """Go back to just after the last deal; or if the game is there, to just before it."""
    history = parts.current.game.history
    since = next((count for count, move in enumerate(reversed(history)) if move.is_deal), len(history))
    parts.current.undo_moves(max(since, 1))
