"""Which lines of a typed position may be its stock, and the orders in which they may give its cards.

A doubt is how unlikely a way of reading is, on the scale that `spidercore.Reading` describes.
"""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from typing import NamedTuple

from spidercore import Card, Message, SpiderError
from spidercore_formats.typed_lines import Line
from spidercore_formats.typed_tables import HOW

GUESSED, UNLIKELY, ONLY_AS_AN_OPENING = 1, 3, 5
_MOST_LINES_TO_GUESS_AT = 80
# Nobody wraps a list of cards narrower than this, unless the width means something.
_NARROWEST_WRAP = 6


class Split(NamedTuple):
    table: list[Line]
    stock: list[Line]
    doubt: int = 0


class Stock(NamedTuple):
    form: str
    cards: list[Card]
    doubt: int = 0


def splits(lines: list[Line]) -> Iterator[Split]:
    """Each way of dividing the lines between the table and the stock."""
    listed = [line for line in lines if line.kind in ("stock", "deal", "column", "bare")]
    labels = [line for line in listed if line.kind == "stock"]
    if len(labels) > 1:
        raise SpiderError(Message("Line {line} starts a second stock. {how}", line=labels[1].number, how=HOW))
    if deals := [line for line in listed if line.kind == "deal"]:
        heading = [line for line in labels if line.cards]
        yield Split([line for line in listed if line.kind in ("column", "bare")], heading + deals)
    elif labels:
        at = listed.index(labels[0])
        yield from _labelled(listed[:at], labels[0], listed[at + 1 :])
    else:
        # Lines with no labels that fall into two blocks are more often a table and a stock.
        in_two_blocks = len(listed) > 2 and len(_cuts(listed, range(1, len(listed)))) == 1
        yield Split(listed, [], GUESSED if in_two_blocks and listed[-1].kind == "bare" else 0)
        if len(listed) <= _MOST_LINES_TO_GUESS_AT:
            yield from _unlabelled(listed)


def _labelled(before: list[Line], label: Line, after: list[Line]) -> Iterator[Split]:
    bare = next((index for index, line in enumerate(after) if line.kind != "bare"), len(after))
    if before and label.amount and label.amount == sum(len(line.cards) for line in after[:bare]):
        yield Split(before + after[bare:], [label._replace(amount=None), *after[:bare]])
    elif label.amount is not None:
        yield Split(before + after, [label])
    elif (
        before and after and after[0].label in (0, 1)
    ):  # The numbering starts again, for the stock's own lines.
        yield Split(before, [label, *after])
    elif before or any(line.kind == "column" and line.cards for line in after):
        yield Split(before + after[bare:], [label, *after[:bare]])
    else:
        # With no colons to mark the columns, only its shape tells where a stock that comes first ends.
        for count in _cuts(after, range(min(bare, max(len(after) - 1, 0), _MOST_LINES_TO_GUESS_AT) + 1)):
            if all(card.face_up for line in after[:count] for card in line.cards):
                yield Split(after[count:], [label, *after[:count]])


def _unlabelled(lines: list[Line]) -> Iterator[Split]:
    for cut in _cuts(lines, range(1, len(lines))):
        for table, stock, doubt in (
            (lines[:cut], lines[cut:], GUESSED),
            (lines[cut:], lines[:cut], GUESSED + 1),
        ):
            faces = {card.face_up for line in stock for card in line.cards}
            if len(faces) == 1 and all(line.kind == "bare" for line in stock):
                has_marks = any(
                    line.kind == "column" or not card.face_up for line in table for card in line.cards
                )
                apart = lines[cut].number > lines[cut - 1].number + 1
                # Face-down cards that come first are more likely the top rows of the table.
                is_clear = apart or (has_marks and (doubt == GUESSED or faces == {True}))
                yield Split(table, stock, doubt if is_clear else doubt + ONLY_AS_AN_OPENING)


def _cuts(lines: list[Line], places: range) -> list[int]:
    """Where lines may be divided. If they fall into a few blocks, that is only between those, or before them all."""
    gaps = [index for index, (one, other) in enumerate(pairwise(lines), 1) if other.number > one.number + 1]
    return [place for place in places if place in (0, *gaps) or len(gaps) in (0, len(lines) - 1)]


def orders(lines: list[Line], columns: int) -> Iterator[Stock]:
    """Each way of reading the lines as a stock that is dealt to so many places."""
    if lines and (count := lines[0].amount) is not None:
        if not lines[0].counts_deals:
            yield Stock("stock-counted", [Card(0, "?", True)] * count)
        if lines[0].counts_deals or 0 < count <= columns:
            yield Stock(
                "stock-counted-in-deals", [Card(0, "?", True)] * count * columns, not lines[0].counts_deals
            )
        return
    rows = [[card.turned() for card in line.cards] for line in lines if line.cards]
    if not rows:
        yield Stock("no-stock", [])
        return
    cards, widths = [card for row in rows for card in row], list(map(len, rows))
    labelled = lines[0].kind != "bare"
    in_deals = (columns == 1 or set(widths[:-1]) <= {columns}) and (
        widths[-1] <= columns or 1 in (columns, len(rows))
    )
    by_column = len(rows) == columns and widths == sorted(widths, reverse=True) and widths[0] - widths[-1] < 2
    by_column = by_column and columns > 1 and lines[0].kind != "deal"
    if by_column:
        yield Stock("stock-by-column", [card for deal in zip_longest(*rows) for card in deal if card])
    if in_deals or (by_column and labelled and widths[0] >= _NARROWEST_WRAP):
        doubt = 0
    elif labelled or len(cards) % columns == 0:
        doubt = UNLIKELY if by_column or not labelled else 0
    else:
        return
    yield Stock("stock-in-order", cards, doubt)
    deals = [cards[max(end - columns, 0) : end] for end in range(len(cards), 0, -columns)]
    yield Stock("stock-from-end", [card for deal in deals for card in deal], doubt + UNLIKELY)
