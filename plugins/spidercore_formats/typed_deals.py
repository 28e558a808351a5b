"""Whole packs among the lines of a text: one in dealing order, or several deals, one after another."""

from collections import Counter
from collections.abc import Iterable

from spidercore import Card
from spidercore_formats.typed_lines import Line


def is_a_whole_pack(cards: Iterable[Card]) -> bool:
    """Or several packs. Each of its suits has every rank, equally often."""
    faces = Counter(card.turned() for card in cards)
    suits = {card.suit for card in faces}
    is_even = len(faces) == 13 * len(suits) and len(set(faces.values())) == 1
    return is_even and faces.total() >= 52 and faces.total() % 52 == 0


def deals_in(lines: list[Line]) -> list[list[Line]]:
    """The lines of each deal, if they hold several that are alike in shape. Or else just the one."""
    deals: list[list[Line]] = [[]]
    cards: list[Card] = []
    for line in lines:
        deals[-1].append(line)
        cards += line.cards
        if line.cards and len(cards) % 52 == 0 and is_a_whole_pack(cards):
            deals.append([])
            cards = []
    shapes = {tuple(len(line.cards) for line in deal if line.cards) for deal in deals[:-1]}
    # Columns that each hold a whole suit make whole packs too.
    is_several = len(deals) > 2 and len(shapes) == 1 and set(*shapes) != {13}
    return deals[:-1] if is_several and not cards else [lines]
