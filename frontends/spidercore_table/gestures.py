"""From what a player points at to moves, using nothing but the rules."""

from collections import deque

from spidercore import Game, IllegalMove, Message, Move, Position
from spidercore.events import Event, RunFinished

_CARRY_POSITIONS = 3000


def best_move(game: Game, source: int, count: int) -> Move:
    """Where a click sends the last `count` cards of a column. Raises `IllegalMove` with the reason."""
    rules, columns = game.rules, game.position.columns
    moves = [move for move in game.legal_moves() if (move.source, move.count) == (source, count)]
    if not moves:
        raise IllegalMove(why_stuck(game, source, count))
    head = columns[source][-count]

    def merit(move: Move) -> tuple[object, ...]:
        events: list[Event] = []
        after, onto = rules.play(game.position, move, events), columns[move.target]
        joins = bool(onto) and rules.moves_together(head, onto[-1])
        series = len(rules.liftable(onto))
        return (
            any(isinstance(event, RunFinished) for event in events) or rules.is_won(after),
            joins,
            joins and onto[-1].suit == head.suit,
            bool(onto),
            series if joins else -series,
            # Among equals, clicking again goes on round the table.
            -((move.target - source) % len(columns)),
        )

    return max(moves, key=merit)


def why_stuck(game: Game, source: int, count: int) -> str:
    rules, position = game.rules, game.position
    column = position.columns[source]
    other = (source + 1) % len(position.columns)
    if game.status == "won":
        return Message("The game is already won.")
    if not 0 < count <= len(rules.liftable(column)):
        return rules.refusal(position, Move(source, other, count)) or ""
    for target, onto in enumerate(position.columns):
        if target != source and rules.can_stack(column[-count], onto[-1] if onto else None):
            return rules.refusal(position, Move(source, target, count)) or ""
    return Message("There is nowhere to put {card}.", card=column[-count].name)


def move_between(game: Game, source: int, target: int) -> Move:
    """The move from one column to another that takes the most cards; an illegal one if there is none."""
    moves = [move for move in game.legal_moves() if (move.source, move.target) == (source, target)]
    return moves[-1] if moves else Move(source, target, 1)


def carry(game: Game, move: Move) -> list[Move]:
    """The shortest run of legal moves that has the effect of `move`. Raises `IllegalMove` if none is found.

    Only the carried cards move, and every other column ends as it began.
    """
    rules, start = game.rules, game.position
    reason = rules.refusal(start, move)
    if reason is None:
        return [move]
    if not can_carry(game, move.source, move.count) or move.source == move.target:
        raise IllegalMove(reason)
    head, onto = start.columns[move.source][-move.count], start.columns[move.target]
    if not rules.can_stack(head, onto[-1] if onto else None):
        alone = Position(
            [(head,) if index == move.source else column for index, column in enumerate(start.columns)]
        )
        raise IllegalMove(rules.refusal(alone, Move(move.source, move.target, 1)) or reason)
    if moves := _search(game, move):
        return moves
    raise IllegalMove(Message("{reason} There is no room to carry them over in parts.", reason=reason))


def can_carry(game: Game, source: int, count: int) -> bool:
    """Could these cards be dragged: lifted together, or lying in an order that can be built again?"""
    rules, column = game.rules, game.position.columns[source]
    return 0 < count <= len(column) and all(
        rules.can_stack(column[-place], column[-place - 1])
        or rules.moves_together(column[-place], column[-place - 1])
        for place in range(1, count)
    )


def _search(game: Game, move: Move) -> list[Move] | None:
    """Breadth first over where each piece lies. A piece is a group that lifts together, and is never split."""
    rules, start = game.rules, game.position
    rest, sizes = start.columns[move.source][-move.count :], list[int]()
    while rest:
        sizes.insert(0, len(rules.liftable(rest)))
        rest = rest[: -sizes[0]]
    first = tuple(
        tuple(range(len(sizes))) if index == move.source else () for index in range(len(start.columns))
    )
    queue = deque([(first, start, list[Move]())])
    seen = {first}
    while queue and len(seen) < _CARRY_POSITIONS:
        piles, position, line = queue.popleft()
        tried = set()
        for step in rules.legal_moves(position):
            pile, onto = piles[step.source], position.columns[step.target]
            taken = next(
                (n for n in range(1, len(pile) + 1) if sum(sizes[p] for p in pile[-n:]) == step.count), 0
            )
            # Spare columns that end in the same card serve equally well.
            kind = (
                step.source,
                taken,
                onto[-1:],
                piles[step.target],
                step.target in (move.source, move.target) and step.target + 1,
            )
            if step.is_deal or not taken or kind in tried:
                continue
            tried.add(kind)
            moved = list(piles)
            moved[step.source], moved[step.target] = pile[:-taken], piles[step.target] + pile[-taken:]
            if (key := tuple(moved)) in seen:
                continue
            seen.add(key)
            events: list[Event] = []
            after = rules.play(position, step, events)
            if key[move.target] == first[move.source]:
                return [*line, step]
            # A card may turn once the source is bare; a run that leaves early would spoil the pieces.
            if not any(isinstance(event, RunFinished) for event in events):
                queue.append((key, after, [*line, step]))
    return None
