"""Moving cards, dealing, and taking moves back."""

from contextlib import suppress

import attrs

from spidercore import DEAL, STOCK, Game, IllegalMove, Message, Move, Pile, Place, SpiderError
from spidercore_table import texts, unknown_cards
from spidercore_table.notices import Notices
from spidercore_table.play import finishing, gestures
from spidercore_table.play.aim import Aim, stocks_action
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.hand import Hand
from spidercore_table.ui.actions import aim_at
from spidercore_table.ui.commands import Menu, command
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.parts import Parts

_DEAL = Message("Deal")


@command("play")
def play(current: CurrentGame, notices: Notices, /, move: Move | str) -> None:
    move = move if isinstance(move, Move) else Move.parse(move)
    if move.is_deal:
        _deal(current, notices)
    else:
        current.play([move])


@command("send")
def send(
    current: CurrentGame, hand: Hand, aim: Aim, parts: Parts, /, source: str | int, count: int | None = None
) -> None:
    """While cards are in hand, a click on a place that takes them puts them there."""
    game, place = current.game, _place(current.game, source)
    if aim.group:
        parts.call(aim_at, place=place, count=count)
        return
    if place in hand.costs():
        current.play(hand.put_on(place))
        return
    hand.shown = False
    hand.let_go()
    current.play([gestures.best_move(game, place, _count(game, place, count))])


@command("drop")
def drop(
    current: CurrentGame, hand: Hand, /, source: str | int, target: str | int, count: int | None = None
) -> None:
    game = current.game
    ends = _place(game, source), _place(game, target)
    current.play(hand.carry(gestures.move_between(game, *ends) if count is None else Move(*ends, count)))


@command("hold", quiet=True)
def hold(
    current: CurrentGame,
    hand: Hand,
    aim: Aim,
    dialogs: Dialogs,
    parts: Parts,
    /,
    source: str | int,
    count: int | None = None,
) -> None:
    """While a dialog points at a card, it points at this one."""
    if (form := dialogs.form) and form.pointing and form.pointing.move_to:
        place = place_in(form.game or current.game, source)
        height = len((form.seen or current.game.position).at(place))
        form.pointing.move_to(place, height - count if count and 0 < count <= height else None)
        return
    place = _place(current.game, source)
    if aim.group:
        parts.call(aim_at, place=place, count=count)
    else:
        hand.hold(place, _count(current.game, place, count))


@command("let-go", quiet=True)
def let_go(hand: Hand, /) -> None:
    hand.let_go()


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


def can_finish(current: CurrentGame, /) -> bool:
    return not current.standing and bool(finishing.moves_to_finish(current.game))


@command("finish", Message("Finish"), "e", enabled=can_finish)
def finish(current: CurrentGame, /) -> None:
    """The player has already made every decision, so this is not help."""
    if not can_finish(current):
        raise IllegalMove(
            texts.why_it_is_over(current.game)
            or Message("There is more left to do than to join the cards up.")
        )
    current.play(finishing.moves_to_finish(current.game))


# The deal


def _can_deal(current: CurrentGame, /) -> bool:
    choices = gestures.choices(current.game)
    return DEAL in choices.moves[-1:] or any(each.at == STOCK for each in choices.actions)


def _label_of_deal(current: CurrentGame, /) -> str:
    choices = gestures.choices(current.game)
    titles = [each.title for each in choices.actions if each.at == STOCK and DEAL not in choices.moves[-1:]]
    return titles[0] if titles and titles[0] else _DEAL


@command("deal", _DEAL, "d", enabled=_can_deal, shown_as=_label_of_deal)
def deal(current: CurrentGame, notices: Notices, /) -> None:
    """Where no deal is possible, the stock's action takes its place."""
    game = current.game
    if game.rules.refusal(game.position, DEAL) and (action := stocks_action(game)):
        current.play([Move.parse(action.name)])
    else:
        _deal(current, notices)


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


def can_undo(current: CurrentGame, /) -> bool:
    """If the plugin that decides has failed, trying is how the player learns of it."""
    with suppress(SpiderError):
        return current.game.can_undo
    return True


def _can_redo(current: CurrentGame, /) -> bool:
    return current.game.can_redo


@command("undo", Message("Undo"), "ctrl+z", enabled=can_undo)
def undo(current: CurrentGame, /) -> None:
    current.undo()


@command("redo", Message("Redo"), "ctrl+y", "ctrl+shift+z", enabled=_can_redo)
def redo(current: CurrentGame, /) -> None:
    current.redo()


@command("undo-to-deal", Message("Undo to the last deal"), "u", place=(Menu.FAIR_ADVICE, 60))
def undo_to_deal(current: CurrentGame, /) -> None:
    """Go back to just after the last deal; or if the game is there, to just before it."""
    history = current.game.history
    since = next((count for count, move in enumerate(reversed(history)) if move.is_deal), len(history))
    current.undo_moves(max(since, 1))
