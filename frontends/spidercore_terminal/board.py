"""The table as lines of text. It needs no terminal."""

from itertools import groupby
from typing import NamedTuple

from spidercore import Card, Position, Rules
from spidercore_table.language import Translator

SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Cell(NamedTuple):
    """One line of a column. It stands for the cards from index `first` to the next cell's."""

    text: str
    first: int
    suit: str | None


def cell_width(screen_width: int, columns: int) -> int:
    return max(4, min(9, screen_width // columns))


def cells(rules: Rules, position: Position, index: int, height: int, translate: Translator) -> list[Cell]:
    """A column. Face-down cards share a line; if that is too tall, so do the middles of its series."""
    column, result = position.columns[index], []
    for face_up, places in groupby(range(len(column)), lambda place: column[place].face_up):
        group = list(places)
        if face_up:
            result += [Cell(_label(column[place], translate), place, column[place].suit) for place in group]
        else:
            result.append(Cell(f"#{len(group)}", group[0], None))
    start = 0
    while len(result) > height and start < len(result):
        end = start
        while end + 1 < len(result) and _follows(
            rules, column[result[end + 1].first], column[result[end].first]
        ):
            end += 1
        if end - start > 2:
            result[start + 1 : end] = [Cell(":", result[start + 1].first, result[start + 1].suit)]
            end = start + 2
        start = end + 1
    return result


def _follows(rules: Rules, card: Card, onto: Card) -> bool:
    """Only cards that their neighbours give away may be left out."""
    return card.suit == onto.suit and card.rank + 1 == onto.rank and rules.moves_together(card, onto)


def _label(card: Card, translate: Translator) -> str:
    return translate.rank(card.rank) + SIGNS[card.suit]
