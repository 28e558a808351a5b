"""The commands that move cards."""

import attrs

from spidercore import DEAL, IllegalMove, Message, Move, Pile, Place
from spidercore_table import gestures, texts
from spidercore_table.dialogs import general
from spidercore_table.state import State


def play(state: State, move: Move | str) -> None:
    move = move if isinstance(move, Move) else Move.parse(move)
    if move.is_deal:
        deal(state)
    else:
        state.sitting.play([move])


def deal(state: State) -> None:
    """If it is the empty columns that stop a deal, they are named and marked."""
    try:
        state.sitting.play([DEAL])
    except IllegalMove as refusal:
        rules, position = state.sitting.game.rules, state.sitting.game.position
        empty = [index for index, column in enumerate(position.columns) if not column]
        filled = attrs.evolve(position, columns=[column or position.stock[:1] for column in position.columns])
        if not empty or rules.refusal(filled, DEAL):
            raise
        state.marked, numbers = empty, ", ".join(str(index + 1) for index in empty)
        which = Message("Column {column} is empty.", column=numbers)
        if len(empty) > 1:
            which = Message("Columns {columns} are empty.", columns=numbers)
        raise IllegalMove(Message("{text} {more}", text=refusal.args[0], more=which)) from None


def send(state: State, source: str | int, count: int | None = None) -> None:
    game, place = state.sitting.game, _place(state, source)
    state.hand.shown = False
    state.hand.let_go()
    state.sitting.play([gestures.best_move(game, place, _count(state, place, count))])


def hold(state: State, source: str | int, count: int | None = None) -> None:
    place = _place(state, source)
    state.hand.hold(place, _count(state, place, count))


def let_go(state: State) -> None:
    state.hand.let_go()


def drop(state: State, source: str | int, target: str | int, count: int | None = None) -> None:
    ends = _place(state, source), _place(state, target)
    move = gestures.move_between(state.sitting.game, *ends) if count is None else Move(*ends, count)
    state.sitting.play(state.hand.carry(move))


def actions(state: State) -> None:
    """Play the one action on offer, or list them if there are several."""
    offered = texts.actions_of(state.sitting.game.rules, state.sitting.game.position)
    if not offered:
        raise IllegalMove(Message("No action is on offer now."))
    if len(offered) == 1:
        play(state, *offered)
    else:
        state.open(general.actions(state))


def _place(state: State, name: str | int) -> Place:
    text = str(name).strip().lower()
    place = int(text) - 1 if text.isascii() and text.isdigit() and len(text) < 5 else Pile.parse(text)
    gestures.require_place(state.sitting.game, place)
    return place


def _count(state: State, place: Place, count: int | None) -> int:
    return max(1, len(gestures.liftable(state.sitting.game, place))) if count is None else count
