"""A position as a person types it: a stock, and a line for each column."""

import re
from typing import NamedTuple

from spidercore import Card, Pile, Position, Reading, SpiderError, limits
from spidercore_formats.text import decode
from spidercore_formats.typed_cards import card_of, cards_of, is_french, tidy, words

_STOCK = re.compile(r"\W*(?:stock|talon|pioche)\b\s*(?:\(\d+[^)]*\)\s*(?=:))?[:=]?", re.IGNORECASE)
_COLUMN = re.compile(
    r"""["']?(?:(?:col(?:umn|onne)?|pile)\.?\s*)?(?:([0-9]{1,3})(?:\s*[:.)]|(?=[\s,;]|$))|:)""", re.IGNORECASE
)
_SIDE_PILE = re.compile(r"(cell|foundation|reserve|waste) ?([0-9]{1,2})? ?:", re.IGNORECASE)
_EMPTY = {"-", "empty", "(empty)", "vide", "(vide)"}
_HOW = "Write 'Stock:' and its cards, then one line for each column, from its covered end to its free end."
_ROWS = f"This board seems to be written in rows, as it looks on screen. {_HOW}"


class _Line(NamedTuple):
    """`kind` is "stock", "column" for a line with a label or a colon, "bare" for cards alone, or "gap"."""

    number: int
    kind: str
    cards: list[Card]
    label: int | None = None


def read(data: bytes) -> Reading | None:
    text = decode(data)
    if text is None:
        return None
    limits.require("characters in a typed position", len(text), 50 * limits.CARDS)
    text, piles = _side_piles(tidy(text))
    lines = _lines(text)
    if not any(line.cards for line in lines) and not any(piles.values()):
        raise SpiderError(f"The file holds no cards. {_HOW}")
    stock, columns = _split(lines)
    position = Position([line.cards for line in columns], [card.turned() for card in stock], piles=piles)
    if _is_in_rows(columns):
        raise SpiderError(_ROWS)
    for place, line in enumerate(columns, 1):
        if line.label not in (None, place):
            raise SpiderError(
                f"Line {line.number} is numbered {line.label}, but it is column {place}. "
                "List the columns in order, with a line for each, empty ones too."
            )
        if line.cards and not line.cards[-1].face_up and line.cards[0].face_up:
            raise SpiderError(f"Line {line.number} ends in a face-down card. {_HOW}")
    return Reading(position)


def _side_piles(text: str) -> tuple[str, dict[Pile, list[Card]]]:
    """Take out the lines of side piles. Each leaves a blank line, so that the others keep their numbers."""
    lines, piles = text.splitlines(), {}
    for number, line in enumerate(lines, 1):
        if match := _SIDE_PILE.match(line.strip()):
            pile, rest = Pile(match[1].lower(), int(match[2] or 1)), line.strip()[match.end() :]
            if pile in piles:
                raise SpiderError(f"Line {number} gives {pile.name} a second time.")
            piles[pile] = [] if rest.strip().lower() in ("", *_EMPTY) else cards_of(rest, number)
            lines[number - 1] = ""
    return "\n".join(lines), piles


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        stock, column = _STOCK.match(line), _COLUMN.match(line)
        rest = line[(stock or column).end() :] if stock or column else line  # type: ignore[union-attr]
        found = [] if rest.strip().lower() in _EMPTY else words(rest)
        if len(found) > 2 and all(word.isdigit() for word in found):
            raise SpiderError(_ROWS)
        cards = sum(card_of(word) is not None or is_french(word) for word in found)
        begun = any(each.kind != "gap" for each in lines)
        labelled = column and (begun or cards or not (found or column[1]) or line.endswith(":"))
        if stock or labelled:
            label = int(column[1]) if column and column[1] and not stock else None
            lines.append(
                _Line(number, "stock" if stock else "column", cards_of(rest if found else "", number), label)
            )
        elif line.lower() in _EMPTY:
            lines.append(_Line(number, "column", []))
        elif found and 2 * cards >= len(found) and not line.startswith(("# ", "//")):
            lines.append(_Line(number, "bare", cards_of(rest, number)))
        else:
            # A blank line, a title or a remark. If it was meant as cards, the count of cards will tell.
            lines.append(_Line(number, "gap", []))
    return lines


def _split(lines: list[_Line]) -> tuple[list[Card], list[_Line]]:
    """Tell the stock, which may go on over several lines, from the columns."""
    starts = [index for index, line in enumerate(lines) if line.kind == "stock"]
    if len(starts) > 1:
        raise SpiderError(f"Line {lines[starts[1]].number} starts a second stock. {_HOW}")
    columns = [line for line in lines if line.kind in ("column", "bare")]
    if not starts:
        return [], columns
    first = lines[starts[0]]
    after = [line for line in columns if line.number > first.number]
    bare = next((index for index, line in enumerate(after) if line.kind != "bare"), len(after))
    if len(after) == len(columns) and not any(line.kind == "column" and line.cards for line in after):
        bare = _rows_of_stock(first, after)
    more = after[:bare]
    return [card for line in (first, *more) for card in line.cards], [
        line for line in columns if line not in more
    ]


def _rows_of_stock(first: _Line, after: list[_Line]) -> int:
    """With no colons to mark the columns, a stock goes on only in whole deals: one card for each column."""
    for rows in range(len(after) // 2, 0, -1):
        stock = [line.cards for line in (first, *after[:rows]) if line.cards]
        if all(len(row) == len(after) - rows and all(card.face_up for card in row) for row in stock):
            return rows
    return 0


def _is_in_rows(lines: list[_Line]) -> bool:
    """Rows are wide and never widen. Some end face down, as no column does; or, unlike columns, have no label."""
    closed = sum(bool(line.cards) and not line.cards[-1].face_up for line in lines)
    stubby = all(line.kind == "bare" for line in lines) and len(lines) < 7
    widths = [len(line.cards) for line in lines]
    tapers = len(widths) > 1 and widths == sorted(widths, reverse=True) and widths[0] > len(widths)
    return tapers and (closed > 1 or (stubby and widths[0] > widths[-1] + 2))
