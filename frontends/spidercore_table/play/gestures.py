"""From what a player points at to moves, using nothing but the rules.

Whatever looks a move ahead does so on the masked position, or its answer would tell of the card that would turn.
"""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

import attrs

from spidercore import (
    RUNS,
    Action,
    Card,
    Game,
    IllegalMove,
    Message,
    Move,
    Pile,
    Place,
    Position,
    Rules,
    SpiderError,
)
from spidercore.events import Event, Moved, RunFinished, Turned
from spidercore_table.games.traits import lifts_one_card_at_a_time
from spidercore_table.words.texts import why_it_is_over

_CARRY_POSITIONS = 3000


class Choices(NamedTuple):
    """The legal moves, the actions among them, and the game's status."""

    moves: list[Move]
    actions: list[Action]
    status: str


def choices(game: Game) -> Choices:
    """If a plugin fails here, there are none. The game's standing reports the failure."""
    try:
        outcome = game.outcome
    except SpiderError:
        outcome = "failed"
    if game.asked and not outcome:
        return Choices([], [], "playing")
    return (
        Choices([], [], "won" if outcome is True else "stuck")
        if outcome
        else _choices(game.rules, game.position)
    )


@lru_cache(maxsize=4)
def _choices(rules: Rules, position: Position) -> Choices:
    try:
        moves = rules.legal_moves(position)
        return Choices(
            moves,
            [each for each in rules.actions(position).values() if not each.refusal],
            "playing" if moves else "stuck",
        )
    except SpiderError:
        return Choices([], [], "stuck")


def liftable(game: Game, place: Place) -> tuple[Card, ...]:
    """The most that one move can take from a place."""
    cards = game.position.at(place)
    if cards and not cards[-1].face_up:
        return ()
    return cards[-1:] if isinstance(place, Pile) else game.rules.liftable(cards)


def require_place(game: Game, place: Place) -> None:
    if place not in game.position.places():
        raise IllegalMove(game.rules.refusal(game.position, Move(place, 0, 1)))


def best_move(game: Game, source: Place, count: int) -> Move:
    """Where a click sends the last `count` cards of a place. Raises `IllegalMove` with the reason."""
    rules, position, places = game.rules, game.position, game.position.places()
    for action in rules.actions(position).values():
        # Clicking any card of a run that waits to be taken takes it.
        taken = [number for start, end, number in action.transfers if (start, end) == (source, RUNS)]
        if len(action.transfers) == len(taken) == 1 and count <= taken[0] and not action.refusal:
            return Move.parse(action.name)
    moves = [move for move in game.legal_moves() if (move.source, move.count) == (source, count)]
    if not moves:
        raise IllegalMove(why_stuck(game, source, count))
    head = position.at(source)[-count]

    def preference(move: Move) -> tuple[object, ...]:
        aside = isinstance(move.target, Pile)
        onto = () if aside else position.at(move.target)
        joins = bool(onto) and rules.moves_together(head, onto[-1])
        series = len(rules.liftable(onto))
        return (
            _finishes_something(rules, position.masked(), move),
            isinstance(move.target, Pile) and move.target.kind == "foundation",
            joins,
            joins and onto[-1].suit == head.suit,
            bool(onto),
            not aside,
            series if joins else -series,
            # Among equals, clicking again goes on round the table.
            -((places.index(move.target) - places.index(source)) % len(places)),
        )

    return max(moves, key=preference)


def _finishes_something(rules: Rules, seen: Position, move: Move) -> bool:
    """Does it finish a run, or win? A rule that looks at hidden cards may refuse it without them."""
    events: list[Event] = []
    if rules.refusal(seen, move):
        return False
    after = rules.for_a_hint().play(seen, move, events)
    return any(isinstance(event, RunFinished) for event in events) or rules.is_won(after)


def makes_a_pair(game: Game, move: Move) -> bool:
    """Does the card that is moved take the card that it is put on off the table, as in Pyramid?"""
    seen, events = game.position.masked(), list[Event]()
    if move.count != 1 or game.rules.refusal(seen, move):
        return False
    game.rules.for_a_hint().play(seen, move, events)
    pair = (*seen.at(move.target)[-1:], seen.at(move.source)[-1])
    return len(pair) == 2 and any(isinstance(event, Moved) and tuple(event.cards) == pair for event in events)


def why_stuck(game: Game, source: Place, count: int) -> str:
    rules, position = game.rules, game.position
    others = [index for index in range(len(position.columns)) if index != source] or [0]
    if reason := why_it_is_over(game):
        return reason
    if not 0 < count <= len(liftable(game, source)):
        cards = position.at(source)
        is_a_covered_card = 1 < count <= len(cards) and cards[-count].face_up
        if is_a_covered_card and (isinstance(source, Pile) or lifts_one_card_at_a_time(rules)):
            return Message("You cannot play {card} until the cards on it have gone.", card=cards[-count].name)
        return rules.refusal(position, Move(source, others[0], count)) or ""
    head = position.at(source)[-count]
    for target in others:
        if rules.can_stack(head, position.columns[target][-1] if position.columns[target] else None):
            return rules.refusal(position, Move(source, target, count)) or ""
    for place in position.places():
        # Only a veto can be in the way, and it has the reason.
        if place != source and count == 1 and rules.accepts(head, (*position.at(place)[-1:], None)[0], place):
            return rules.refusal(position, Move(source, place, count)) or ""
    return Message("There is nowhere to put {card}.", card=head.name)


def move_between(game: Game, source: Place, target: Place) -> Move:
    """The move from one place to another that takes the most cards; an illegal one if there is none."""
    moves = [Move(source, target, count) for count in range(len(liftable(game, source)), 0, -1)]
    return next(
        (move for move in moves if not game.rules.refusal(game.position, move)), Move(source, target, 1)
    )


def to_the_right_foundation(game: Game, move: Move) -> Move:
    """A card that is dropped on a foundation which does not take it goes to one that does."""
    if not (isinstance(move.target, Pile) and move.target.kind == "foundation"):
        return move
    others = [
        Move(move.source, pile, move.count) for pile in game.position.piles if pile.kind == "foundation"
    ]
    return next((each for each in (move, *others) if not game.rules.refusal(game.position, each)), move)


def carry(game: Game, move: Move) -> list[Move]:
    """The shortest run of legal moves that has the effect of `move`. Raises `IllegalMove` if none is found.

    Only the carried cards move, and every other place ends as it began.
    """
    rules, start = game.rules, game.position
    reason = rules.refusal(start, move)
    if reason is None:
        return [move]
    source, target, columns = move.source, move.target, range(len(start.columns))
    if source not in columns or target not in columns or source == target or move.count == 1:
        raise IllegalMove(reason)
    if not can_carry(game, source, move.count):
        raise IllegalMove(reason)
    # If the head would not be taken even by itself, that is the better reason.
    cards = start.at(source)
    uncovered = [cards[: 1 - move.count] if index == source else start.at(index) for index in columns]
    if refused := rules.refusal(attrs.evolve(start, columns=uncovered), Move(source, target, 1)):
        raise IllegalMove(refused)
    if moves := _search(game, move):
        return moves
    raise IllegalMove(
        Message("{reason} There is not enough free space to move them a few at a time.", reason=reason)
    )


def can_carry(game: Game, source: Place, count: int) -> bool:
    return 0 < count <= most_carried(game, source)


def most_carried(game: Game, source: Place) -> int:
    """How many cards could be dragged: they lift together, or lie in an order that can be built again."""
    rules, cards = game.rules, game.position.at(source)
    if not (lifted := len(liftable(game, source))) or isinstance(source, Pile):
        return lifted
    for count in range(1, len(cards)):
        card, beneath = cards[-count], cards[-count - 1]
        if not (rules.can_stack(card, beneath) or rules.moves_together(card, beneath)):
            return count
    return len(cards)


def _search(game: Game, move: Move) -> list[Move] | None:
    """Breadth first over where each piece lies. A piece is a group that lifts together, and is never split."""
    rules, start = game.rules, game.position.masked()
    rest, sizes = start.at(move.source)[-move.count :], list[int]()
    while rest:
        sizes.insert(0, len(rules.liftable(rest)))
        rest = rest[: -sizes[0]]
    whole = tuple(range(len(sizes)))
    first: dict[Place, tuple[int, ...]] = dict.fromkeys(start.places(), ()) | {move.source: whole}
    queue, seen = deque([(first, start, list[Move]())]), {tuple(first.values())}
    while queue and len(seen) < _CARRY_POSITIONS:
        pieces, position, line = queue.popleft()
        tried = set()
        for step in rules.legal_moves(position, deals=False, actions=False):
            giving, taking = pieces[step.source], pieces[step.target]
            counts = [sum(sizes[piece] for piece in giving[-number:]) for number in range(1, len(giving) + 1)]
            if step.count not in counts:
                continue
            # Spare places of one kind that end in the same card serve equally well.
            spare = step.target.kind if isinstance(step.target, Pile) else "column"
            target = step.target if step.target in (move.source, move.target) else spare
            kind = step.source, step.count, target, position.at(step.target)[-1:], taking
            taken = counts.index(step.count) + 1
            moved = pieces | {step.source: giving[:-taken], step.target: taking + giving[-taken:]}
            if kind in tried or tuple(moved.values()) in seen:
                continue
            tried.add(kind)
            seen.add(tuple(moved.values()))
            if moved[move.target] == whole:
                return [*line, step]
            events: list[Event] = []
            after = rules.play(position, step, events)
            # A card may turn once the source is bare; any other card that comes or goes spoils the pieces.
            if all(isinstance(event, Turned) for event in events[1:]):
                queue.append((moved, after, [*line, step]))
    return None
