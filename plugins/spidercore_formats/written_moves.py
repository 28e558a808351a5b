"""Playing moves as a list gives them. A list often leaves something to be worked out from the position."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from spidercore import Card, Game, IllegalMove, Message, Move, Pile, Place, Position, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats.long_moves import in_several_steps
from spidercore_patience.autoplay import safe_move

# As the end of a move: whichever foundation takes the card, and the first cell that is empty.
A_FOUNDATION, A_CELL = "a foundation", "a cell"
# As the start of a move: the foundation of this suit.
FOUNDATIONS_BY_SUIT = {suit: f"the foundation of {suit}" for suit in "SHDC"}


class Written(NamedTuple):
    """A move before the position is known. It is a `word`, or has two `ends`: numbers, or side piles' text.

    `turns_up` is the card that the list says it uncovers.
    """

    line: int
    text: str
    word: str = ""
    ends: tuple[int | str, ...] = ()
    cards: int | None = None
    turns_up: Card | None = None


class Habits(NamedTuple):
    """What the writer of a list takes for granted."""

    # The number of the first column. If it is 1, a column 0 is the tenth.
    first_column: int = 1
    # A move with no count onto an empty column takes just one card. Otherwise it takes the most that can go.
    fills_with_one_card: bool = False
    # Cards that can go to a foundation at no risk go there without being listed.
    leaves_safe_moves_out: bool = False


class Refused(IllegalMove):
    moves_played = 0


def played(moves: Sequence[Written], game: Game, habits: Habits = Habits()) -> list[str]:  # noqa: B008
    """The moves as entries of a log."""
    limits.require(Message("moves in a list"), len(moves), limits.LOG_ENTRIES)
    game, entries = game.copy(), list[str]()
    for count, written in enumerate(moves):
        try:
            entries += _play(written, game, habits)
        except IllegalMove as error:
            refusal = Refused(
                Message(
                    "Line {line}: {text} cannot be played. {error}",
                    line=written.line,
                    text=quote(written.text),
                    error=error,
                )
            )
            refusal.moves_played = count
            raise refusal from error
    return entries


def played_by_each(moves: Sequence[Written], game: Game, habits: Sequence[Habits]) -> list[list[str]]:
    """The log under each habit that makes every move legal. If none does, the error is from the one that got furthest."""
    logs, refusals = [], []
    for each in habits:
        try:
            logs.append(played(moves, game, each))
        except Refused as refusal:
            refusals.append(refusal)
    if not logs:
        raise max(refusals, key=lambda refusal: refusal.moves_played)
    return logs


def _play(written: Written, game: Game, habits: Habits) -> Iterator[str]:
    if written.word:
        game.replay([written.word])
        yield written.word
        return
    before, move = game.position, _resolved(written, game, habits)
    for step in in_several_steps(game.rules, before, move) or [move]:
        game.play(step)
        yield str(step)
    _check_what_turns_up(written, before.at(move.source)[: -move.count])
    while (
        habits.leaves_safe_moves_out and not game.outcome and (safe := safe_move(game.rules, game.position))
    ):
        game.play(safe)
        yield str(safe)


def _check_what_turns_up(written: Written, left_behind: tuple[Card, ...]) -> None:
    for card in left_behind[-1:] if written.turns_up else ():
        if card.known and not card.face_up and card.turned() is not written.turns_up:
            raise IllegalMove(
                Message("It turns up {card} here, so the list is for other cards.", card=card.name)
            )


def _resolved(written: Written, game: Game, habits: Habits) -> Move:
    rules, position = game.rules, game.position
    source = _place(written.ends[0], position, habits)
    if written.ends[1] == A_FOUNDATION:
        home = [Move(source, pile, 1) for pile in position.piles if pile.kind == "foundation"]
        if legal := [move for move in home if not rules.refusal(position, move)]:
            return legal[0]
        raise IllegalMove(Message("No foundation takes that card."))
    target = _place(written.ends[1], position, habits)
    if written.cards is not None or not {source, target} <= set(range(len(position.columns))):
        return Move(source, target, 1 if written.cards is None else written.cards)
    if habits.fills_with_one_card and not position.at(target):
        return Move(source, target, 1)
    # With no count, a move takes as many cards as fit.
    moves = [Move(source, target, count) for count in range(len(position.at(source)), 0, -1)]
    legal = [move for move in moves if not rules.refusal(position, move)]
    in_steps = (move for move in moves if position.at(target) and in_several_steps(rules, position, move))
    return legal[0] if legal else next(in_steps, Move(source, target, 1))


def _place(end: int | str, position: Position, habits: Habits) -> Place:
    if isinstance(end, int):
        return (end or 10) - 1 if habits.first_column else end
    for pile, cards in position.piles.items():
        if end == A_CELL and pile.kind == "cell" and not cards:
            return pile
        if pile.kind == "foundation" and cards and end == FOUNDATIONS_BY_SUIT.get(cards[-1].suit):
            return pile
    with suppress(SpiderError):
        return Pile.parse(end)
    if end == A_CELL:
        raise IllegalMove(Message("No cell is free."))
    raise IllegalMove(Message("This game has no such pile, or it is empty."))
