"""Lines that give a whole row of side piles, as fc-solve and PySolFC write them.

Foundations: H-2 C-A D-0 S-0
Freecells:  8C      7D
"""

import re
from typing import NamedTuple

from spidercore import Card, Message, Pile, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats.typed_cards import Word, words_in

_HEADING = re.compile(r"\s*+(?:(foundations|founds)|free ?cells|cells|fc) ?:", re.IGNORECASE)
_SUIT_AND_RANK = re.compile("([HCDS])-(10|[0-9ATJQK])")
_CELL_WIDTH = 4


class RowOfPiles(NamedTuple):
    """A foundation holds only its top card. `pack_size` is there if the line lists every foundation by its suit."""

    piles: dict[Pile, list[Card]]
    pack_size: int | None = None


def row_of_piles(number: int, line: str) -> RowOfPiles | None:
    """`None` if the line is of another kind."""
    if not (heading := _HEADING.match(line)):
        return None
    rest = line[heading.end() :]
    limits.require(Message("side piles"), len(rest.split()), limits.PILES // 2)
    return (
        _foundations(number, rest.upper().replace(",", " ").split()) if heading[1] else _cells(number, rest)
    )


def _foundations(number: int, words: list[str]) -> RowOfPiles:
    piles, suits = dict[Pile, list[Card]](), []
    for place, text in enumerate(words, 1):
        if match := _SUIT_AND_RANK.fullmatch(text):
            suits.append(match[1])
        word = Word("-" if match and match[2] == "0" else match[2] + match[1] if match else text, False, 0, 0)
        if not (card := word.card(ranks_only=False)) and not word.is_blank:
            raise SpiderError(
                Message(
                    "Line {line}: {text} is not a foundation, such as H-0 or S-K.",
                    line=number,
                    text=quote(text),
                )
            )
        piles[Pile("foundation", place)] = [card] if card else []
    return RowOfPiles(piles, 52 * max(map(suits.count, suits)) if suits else None)


def _cells(number: int, text: str) -> RowOfPiles:
    """An empty cell is a dash, or else as many spaces as a card takes."""
    words, piles = words_in(text), dict[Pile, list[Card]]()
    is_aligned = all(word.end % _CELL_WIDTH == 0 and word.end < _CELL_WIDTH * limits.PILES for word in words)
    for place, word in enumerate(words, 1):
        if not (card := word.card(ranks_only=False)) and not word.is_blank:
            raise word.refusal(number, word.text)
        piles[Pile("cell", word.end // _CELL_WIDTH if is_aligned else place)] = [card] if card else []
    return RowOfPiles(piles)
