"""A game with only the cards that a test is about."""

from collections import Counter
from collections.abc import Iterable

from spidercore.arguments import expect
from spidercore.game import Game
from spidercore.host.registry import Registry, given_or_installed
from spidercore.position import Gone, Position, face_up
from spidercore.rules import Rules


def small_game(
    variant: str | Rules,
    position: str | Position,
    rules: Iterable[object] = (),
    *,
    registry: Registry | None = None,
) -> Game:
    """Start a game from a few cards, as in `small_game("freecell", ": 7S\\n: 8H")`.

    The text needs no line for the stock, for an empty side pile, or for empty columns on the right.
    The rest of the pack counts as having left the table.
    """
    stack = variant if isinstance(variant, Rules) else given_or_installed(registry).rules(variant, rules)
    if isinstance(position, str):
        has_a_stock = position.lstrip().startswith("Stock:")
        position = Position.parse(f"{'' if has_a_stock else 'Stock:'}\n{position}\n:")
        columns = position.columns[:-1]  # The last was added above, since position text needs at least one.
    else:
        columns = expect(position, Position).columns
    empty = [()] * (stack.layout.columns - len(columns))
    rest = Counter(stack.layout.pack) - Counter(face_up(position.cards()))
    gone = [Gone(rest.elements())] if rest else []
    return Game(stack, position=Position([*columns, *empty], position.stock, piles=position.piles, runs=gone))
