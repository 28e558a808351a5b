"""Moving cards, dealing, and taking moves back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

import attrs

from spidercore import DEAL, STOCK, Game, IllegalMove, Message, Move, Pile, Place, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.features.cards.actions import aim_at
from spidercore_table.games.traits import builds_foundations_in_suit
from spidercore_table.play import finish, foundations, gestures
from spidercore_table.play.aim import stocks_action
from spidercore_table.words import texts

_DEAL, _SEND_UP = Message("Deal"), Message("Send cards to the foundations")


def play_a_gesture(parts: Parts, moves: Sequence[Move]) -> None:
    """Play what a click, a drag or a key has asked for. Any safe cards then go up, as part of the same gesture."""
    game = parts.current.game
    unknown_cards.require_none_asked(game)
    is_wanted = parts.settings["autoplay"] and "autoplay" in parts.frontend.options
    # In a game that is played elsewhere, each move has to be made there too.
    if moves and is_wanted and not parts.current.opened.stored.facts.elsewhere:
        moves = [*moves, *foundations.safe_moves_after(game, moves)]
    if moves:
        parts.current.play(moves)


@command("play")
def play(parts: Parts, move: Move | str) -> None:
    move = move if isinstance(move, Move) else Move.parse(move)
    with _naming_the_empty_columns(parts) if move.is_deal else nullcontext():
        parts.current.play([move])


@command("send")
def send(parts: Parts, source: str | int, count: int | None = None) -> None:
    """A click. While cards are in hand, it puts them on a place that takes them."""
    game, place = parts.current.game, _place(parts.current.game, source)
    if parts.aim.group:
        aim_at(parts, place=place, count=count)
    else:
        play_a_gesture(parts, parts.hand.click(place, _count(game, place, count)))


@command("drop")
def drop(parts: Parts, source: str | int, target: str | int, count: int | None = None) -> None:
    game = parts.current.game
    ends = _place(game, source), _place(game, target)
    move = gestures.move_between(game, *ends) if count is None else Move(*ends, count)
    play_a_gesture(parts, parts.hand.carry(move))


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


def _label_of_send_up(parts: Parts) -> str | None:
    return _SEND_UP if builds_foundations_in_suit(parts.current.game.rules) else None


@command("send-up", _SEND_UP, "s", place=(Menu.GAME, 25), shown_as=_label_of_send_up)
def send_up(parts: Parts) -> None:
    """A right click. In a game that has no such foundations, it does nothing."""
    game = parts.current.game
    if not builds_foundations_in_suit(game.rules):
        return
    if not (moves := foundations.every_move_up(game)):
        raise IllegalMove(texts.why_it_is_over(game) or Message("No card can go to a foundation now."))
    parts.current.play(moves)


def can_finish(parts: Parts) -> bool:
    return not parts.current.standing and bool(finish.moves_to_finish(parts.current.game))


@command("finish", Message("Finish"), "e", enabled=can_finish)
def finish_the_game(parts: Parts) -> None:
    """The player has already made every decision, so this is not help."""
    if not can_finish(parts):
        raise IllegalMove(
            texts.why_it_is_over(parts.current.game)
            or Message("It is too early to finish the game for you: there are still choices to make.")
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
        with _naming_the_empty_columns(parts):
            play_a_gesture(parts, [DEAL])


@contextmanager
def _naming_the_empty_columns(parts: Parts) -> Iterator[None]:
    """If it is the empty columns that stop the deal in this block, they are named and marked."""
    current, notices = parts.current, parts.notices
    unknown_cards.require_none_asked(current.game)
    try:
        yield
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
        return parts.current.game.can_undo or parts.dealer.can_take_a_restart_back
    return True


def _can_redo(parts: Parts) -> bool:
    return parts.current.game.can_redo


@command("undo", Message("Undo"), "ctrl+z", enabled=can_undo)
def undo(parts: Parts) -> None:
    if parts.dealer.can_take_a_restart_back:
        parts.dealer.take_the_restart_back()
    else:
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
