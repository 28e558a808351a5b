"""The ways in which lines of cards make a table: a line for each column, a line for each row, or a picture.

Each raises `SpiderError`, with the cause, if the lines cannot be read in its way.
"""

import re
from itertools import pairwise

from spidercore import Card, Message, SpiderError, limits
from spidercore_formats.typed_cards import HIDDEN
from spidercore_formats.typed_lines import Line

Columns = list[list[Card]]

HOW = Message(
    "Write 'Stock:' and its cards, then one line for each column, from its covered end to its free end."
)
_LINE_THEM_UP = Message("Line the cards up under one another, or write - where a column has none.")
_DELIMITER = re.compile("[,;|\t]")
_MOST_EMPTY_AT_THE_RIGHT = 6
_WIDEST_ROW = 600  # Characters.


def as_columns(lines: list[Line]) -> Columns:
    if not lines:
        raise SpiderError(Message("The file holds no columns. {how}", how=HOW))
    first = 0 if lines[0].label == 0 else 1
    for place, line in enumerate(lines, first):
        # The tenth column is often called 0, after its key.
        if line.label not in (None, place) and (place, line.label) != (10, 0):
            raise SpiderError(
                Message(
                    "Line {line} is numbered {label}, but it is column {place}. "
                    "List the columns in order, with a line for each, empty ones too.",
                    line=line.number,
                    label=line.label,
                    place=place,
                )
            )
        if (cards := line.cards) and not cards[-1].face_up and cards[0].face_up:
            raise SpiderError(
                Message("Line {line} ends in a face-down card. {how}", line=line.number, how=HOW)
            )
    closed = [line for line in lines if line.kind == "bare" and line.cards and not line.cards[-1].face_up]
    if len(closed) > 1:
        raise SpiderError(
            Message("Line {line} ends in a face-down card. {how}", line=closed[0].number, how=HOW)
        )
    return [line.cards for line in lines]


def as_a_picture(lines: list[Line]) -> list[Columns]:
    """Lines that grow longer, as those of a pyramid do. Each card is a column of its own, and a dash is an empty one."""
    widths = [len(line.cells) for line in lines]
    grows = len(widths) > 2 and all(above < below for above, below in pairwise(widths))
    if not grows or sum(widths) > limits.COLUMNS or any(line.kind != "bare" for line in lines):
        return []
    return [[[cell.card] if cell.card else [] for line in lines for cell in line.cells]]


def is_centred(lines: list[Line]) -> bool:
    """Does each line of a picture begin further to the left than the one above?"""
    return bool(as_a_picture(lines)) and all(
        above.cells[0].start > below.cells[0].start for above, below in pairwise(lines)
    )


def looks_like_rows(lines: list[Line]) -> bool:
    """Some rows end face down, as no column does. Or else they have no labels, are wide, and taper."""
    rows = [line.cards for line in lines]
    closed = sum(bool(cards) and not cards[-1].face_up for cards in rows)
    bare, widths = all(line.kind == "bare" for line in lines), list(map(len, rows))
    narrows = len(widths) > 1 and widths[0] == max(widths) >= len(widths)
    return (closed > 1 and (bare or narrows)) or (bare and narrows and widths[0] > widths[-1] + 2)


def tapers(lines: list[Line]) -> bool:
    """No row has more cards than the one above it. Columns are seldom in such order, over so wide a range."""
    widths = [len(line.cards) for line in lines if line.kind == "bare"]
    return (
        len(widths) == len(lines) > 1
        and widths == sorted(widths, reverse=True)
        and widths[0] > widths[-1] + 2
    )


def as_rows(lines: list[Line], header: Line | None) -> list[Columns]:
    """The table; and then, since empty columns at its right leave no trace, the same with some of those."""
    if not lines or any(line.kind != "bare" for line in lines):
        raise SpiderError(Message("Rows have no labels. {how}", how=HOW))
    if any(len(line.text.rstrip()) > _WIDEST_ROW or len(line.cells) > limits.COLUMNS for line in lines):
        raise SpiderError(Message("These lines are too long to be rows. {how}", how=HOW))
    headed = header and (_by_delimiters([header, *lines]) or _by_offsets([header, *lines]))
    if headed and max(map(max, headed[0])) != len(headed[0][0]) - 1:
        headed = None  # The numbers do not stand over the columns.
    places, room_at_the_left = headed or _by_delimiters(lines) or _by_offsets(lines) or _packed(lines)
    limits.require(Message("columns"), width := 1 + max(map(max, places)), limits.COLUMNS)
    columns = _stacked(lines, places[-len(lines) :], width)
    is_padded = any(re.search(r"\S(  +| *[,;|\t] *[,;|\t] *)[^\s,;|]", line.text) for line in lines)
    is_packed = all(row == list(range(len(row))) for row in places)
    has_blanks = any(not cell.card for line in lines for cell in line.cells)
    # A web page closes up spaces, and then every card slides to the left. Only dealing leaves them so by itself.
    if is_packed and not (is_padded or has_blanks) and len(columns[0]) > len(columns[-1]) + 1:
        short = next(line for line in lines if len(line.cells) < len(columns))
        raise SpiderError(
            Message(
                "Nothing shows which columns the cards of line {line} are in. {how}",
                line=short.number,
                how=_LINE_THEM_UP,
            )
        )
    most = 0 if headed or room_at_the_left else _MOST_EMPTY_AT_THE_RIGHT
    return [columns + [[]] * empty for empty in range(most + 1)]


# Each of the next three gives the column of every cell, and whether empty columns may be hiding at the left.
_Places = tuple[list[list[int]], bool]


def _by_delimiters(lines: list[Line]) -> _Places | None:
    framed = all(line.text.lstrip().startswith("|") for line in lines)
    places = [
        [len(_DELIMITER.findall(line.text, 0, cell.start)) - framed for cell in line.cells] for line in lines
    ]
    apart = all(len(set(row)) == len(row) for row in places)
    return (places, False) if apart and any(len(row) > 1 for row in places) else None


def _by_offsets(lines: list[Line]) -> _Places | None:
    """Cells that overlap from line to line are one column. A gap as wide as a column is an empty one."""
    spans: list[list[int]] = []
    for start, end in sorted((cell.start, cell.end) for line in lines for cell in line.cells):
        if spans and start < spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], end)
        else:
            spans.append([start, end])
    steps = [(after[0] + after[1] - before[0] - before[1]) / 2 for before, after in pairwise(spans)]
    pitch, column = min(steps, default=1), 0
    columns: dict[int, int] = {}
    for (start, end), step in zip(spans, [0, *steps], strict=True):
        column += int(step / pitch + 0.3)
        columns |= dict.fromkeys(range(start, end), column)
    places = [[columns[cell.start] for cell in line.cells] for line in lines]
    return (places, spans[0][0] >= pitch) if all(len(set(row)) == len(row) for row in places) else None


def _packed(lines: list[Line]) -> _Places:
    """Cards that do not line up fill each row from the left, unless spaces show that they were meant to."""
    width = max(len(line.cells) for line in lines)
    for line in lines:
        if len(line.cells) < width and re.search(r"^ {3}|\S {3,}\S", line.text):
            raise SpiderError(
                Message(
                    "The cards of line {line} are not under those above. {how}",
                    line=line.number,
                    how=_LINE_THEM_UP,
                )
            )
    return [list(range(len(line.cells))) for line in lines], False


def _stacked(lines: list[Line], places: list[list[int]], width: int) -> Columns:
    """Two dashes with a card below them are a hidden one."""
    columns: Columns = []
    for column in range(width):
        cells = [
            line.cells[row.index(column)] if column in row else None
            for line, row in zip(lines, places, strict=True)
        ]
        height = max((depth + 1 for depth, cell in enumerate(cells) if cell and cell.card), default=0)
        cards = []
        for line, cell in zip(lines[:height], cells, strict=False):
            if not cell or not (cell.card or line.is_two_dashes(cell)):
                raise SpiderError(
                    Message(
                        "Line {line} has no card in column {column}, though a later row has.",
                        line=line.number,
                        column=column + 1,
                    )
                )
            cards.append(cell.card or HIDDEN)
        if cards and not cards[-1].face_up:
            raise SpiderError(
                Message(
                    "Column {column} ends in a face-down card, on line {line}.",
                    column=column + 1,
                    line=lines[height - 1].number,
                )
            )
        columns.append(cards)
    return columns
