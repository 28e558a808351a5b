"""Comparing a fast engine's moves with those of the rules, which is how a false setting is caught."""

from collections.abc import Callable, Mapping

from spidercore import Move, Position, Rules


def first_difference(
    rules: Rules,
    position: Position,
    results: Mapping[Move, bytes],
    encode: Callable[[Position], bytes],
    is_won: bool,
) -> str | None:
    """`results` are the engine's moves, each with where it leads, in the form that `encode` gives a position."""
    if is_won != rules.is_won(position):
        return (
            f"by the settings the game is {'won' if is_won else 'not won'} here, but the rules say otherwise"
        )
    legal = rules.legal_moves(position)
    for move in legal:
        if move not in results:
            return f"the rules allow {move}, but the settings do not"
        if results[move] != encode(rules.play(position, move)):
            return f"{move} does one thing by the rules, and another by the settings"
    return next(
        (f"the settings allow {move}, but the rules do not" for move in results if move not in legal), None
    )
