"""Some programs list as one move what takes several here: carrying a series by way of empty columns and cells."""

from spidercore import IllegalMove, Move, Place, Position, Rules


def in_several_steps(rules: Rules, position: Position, move: Move) -> list[Move]:
    """Legal moves that do what a refused one would. There are none if the move is legal, or cannot be made that way."""
    columns = range(len(position.columns))
    if move.source not in columns or move.target not in columns or move.count < 2:
        return []
    if move.count > len(position.at(move.source)) or not rules.refusal(position, move):
        return []
    empty = [place for place in position.places() if not position.at(place) and place != move.target]
    spare_columns = [place for place in empty if isinstance(place, int)]
    groups = _groups(rules, position, move)
    cells: list[Place] = [
        place for place in empty if not isinstance(place, int) and place.kind == "cell" and max(groups) == 1
    ]
    if not 1 < len(groups) <= (len(cells) + 1) << len(spare_columns):
        return []
    steps = _carry(groups, move.source, move.target, spare_columns, cells)
    try:
        for step in steps:
            position = rules.play(position, step)
    except IllegalMove:
        return []
    return steps


def _groups(rules: Rules, position: Position, move: Move) -> list[int]:
    """The size of each group of the cards that can be lifted as one, beginning with the free one."""
    cards, sizes = position.at(move.source)[-move.count :], list[int]()
    while cards:
        sizes.append(len(rules.liftable(cards)) or 1)
        cards = cards[: -sizes[-1]]
    return sizes


def _carry(
    groups: list[int], source: Place, target: Place, columns: list[int], cells: list[Place]
) -> list[Move]:
    """Park the first groups, move the others, and bring the first back onto them. Each empty column doubles the reach."""
    if len(groups) <= len(cells) + 1:
        parked = cells[: len(groups) - 1]
        out, back = (
            [Move(source, cell, 1) for cell in parked],
            [Move(cell, target, 1) for cell in reversed(parked)],
        )
        return [*out, Move(source, target, groups[-1]), *back]
    spare, others = columns[0], columns[1:]
    too_many = len(groups) - ((len(cells) + 1) << len(others))
    if too_many <= 0:
        return _carry(groups, source, target, others, cells)
    return [
        *_carry(groups[:too_many], source, spare, others, cells),
        *_carry(groups[too_many:], source, target, others, cells),
        *_carry(groups[:too_many], spare, target, others, cells),
    ]
