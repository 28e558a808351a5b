"""A position as a person types it. The text is read in every way that it allows, and the rules choose among them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, product
from typing import NamedTuple

import attrs

from spidercore import Card, Message, Pile, Position, Reading, SpiderError, UnknownForm, limits
from spidercore_formats import typed_deals, typed_stocks, typed_tables
from spidercore_formats.text import decode, the_first_of
from spidercore_formats.typed_lines import Line, lines_of
from spidercore_formats.typed_stocks import GUESSED, UNLIKELY, Split, Stock
from spidercore_formats.typed_tables import HOW, Columns

_WORDS = {
    "columns": Message("a line for each column"),
    "rows": Message("the table in rows"),
    "picture": Message("the cards where they lie on the table"),
    "no-stock": Message("no stock"),
    "stock-in-order": Message("the stock in the order that it is dealt"),
    "stock-from-end": Message("the stock with its first deal last"),
    "stock-by-column": Message("the stock as a line for each column"),
    "stock-counted": Message("the stock as a number of cards"),
    "stock-counted-in-deals": Message("the stock as a number of deals"),
}
_SYMBOLS = re.compile(r"[\d♠-♧]")
_LIKE_A_CARD = re.compile(r"\d[SHDCshdc♠-♧]|[ATJQK][SHDC♠-♧]")
_NO_SUITS = Message("ranks with no suit as spades")


def read(data: bytes) -> Reading | None:
    text = decode(data)
    return None if "\0" in text else read_text(text)


def read_text(text: str) -> Reading:
    limits.require(Message("characters in a typed position"), len(text), 50 * limits.CARDS)
    with suppress(SpiderError):
        # Our own position text means exactly what it says.
        if str(position := Position.parse(text)).split() == text.split() and not _has_a_backward_column(
            position
        ):
            return Reading(position)
    lines, ranks_only = lines_of(text)
    if not any(line.cards for line in lines):
        raise _unknown_form(lines)
    deals = typed_deals.deals_in(lines)
    limits.require(
        Message("cards"), sum(len(line.cards) + (line.amount or 0) for line in deals[0]), limits.CARDS
    )
    found, remarks = _one_deal(deals[0], ranks_only), the_first_of(len(deals)) + _lines_left_out(deals[0])
    first, *others = (
        attrs.evolve(each, remarks=each.remarks + remarks) for each in (found, *found.alternatives)
    )
    return attrs.evolve(first, alternatives=tuple(others))


def _lines_left_out(lines: list[Line]) -> tuple[str, ...]:
    """The remark on lines that come after the first cards, and may have been meant as cards or moves."""
    begun = dropwhile(lambda line: not line.cards, lines)
    numbers = [line.number for line in _unread(list(begun))]
    if len(numbers) > 1:
        return (Message("{count} lines left out, from line {line} on", count=len(numbers), line=numbers[0]),)
    return tuple(Message("line {line} left out", line=number) for number in numbers)


def _unread_in_the_table(lines: list[Line]) -> list[Line]:
    """The lines that look like cards, or else the lines of text that lie directly between two columns."""
    threes = zip(lines, lines[1:], lines[2:], strict=False)
    return list(filter(_is_mistyped, lines)) or [
        line
        for before, line, after in threes
        if line.kind == "gap" and line.text.strip() and before.kind == after.kind in ("column", "bare")
    ]


def _unknown_form(lines: list[Line]) -> UnknownForm:
    first = next(
        iter(
            _unread_in_the_table(lines)
            or _unread(lines)
            or [line for line in lines if line.text.strip()]
            or lines
        )
    )
    return UnknownForm.at_line(first.number, first.text.strip())


def _unread(lines: list[Line]) -> list[Line]:
    """The lines that hold no cards, though they do not look like titles."""
    return [
        line
        for line in lines
        if _is_mistyped(line) or (line.kind == "gap" and len(_SYMBOLS.findall(line.text)) > 4)
    ]


def _is_mistyped(line: Line) -> bool:
    """Such as cards with no spaces between them."""
    return line.kind == "gap" and len(_LIKE_A_CARD.findall(line.text)) > 2


def _one_deal(lines: list[Line], ranks_only: bool) -> Reading:
    with_cards = [line for line in lines if line.cards]
    if (
        len(with_cards) == 1
        and with_cards[0].kind != "stock"
        and typed_deals.is_a_whole_pack(with_cards[0].cards)
    ):
        remarks = Message("the cards as a pack in dealing order"), *([_NO_SUITS] if ranks_only else [])
        return Reading(
            Position([], [card.turned() for card in with_cards[0].cards]), remarks=remarks, undealt=True
        )
    is_strange = len(_unread(lines)) >= len(with_cards)
    has_a_bad_line = is_strange or bool(_unread_in_the_table(lines) or _lines_left_out(lines))
    readings: list[Reading] = []
    refusals: list[tuple[_Remoteness, SpiderError]] = []
    for split, form in product(typed_stocks.splits(lines), ("columns", "rows", "picture")):
        try:
            readings += list(_readings(form, split, lines, ranks_only))
        except SpiderError as error:
            refusals.append((_remoteness(form, split), error))
    refusals.sort(key=lambda each: each[0])
    if not readings and is_strange:
        raise _unknown_form(lines)
    if not readings:
        raise (
            refusals[0][1]
            if refusals
            else SpiderError(Message("Nothing shows where the stock ends. {how}", how=HOW))
        )
    # Lines that do not look like rows need not be told why they are not.
    causes = [str(error) for remoteness, error in refusals if not remoteness.looks_otherwise]
    first, *others = sorted(readings, key=lambda each: (each.doubt, -len(each.position.stock)))
    return attrs.evolve(
        first,
        alternatives=tuple(others),
        refusal=_unknown_form(lines) if has_a_bad_line else causes[0] if causes else None,
    )


def _has_a_backward_column(position: Position) -> bool:
    return any(column and column[0].face_up and not column[-1].face_up for column in position.columns)


class _Remoteness(NamedTuple):
    """Of several refusals, the one to give is about the form that the lines look like, with a stock to match."""

    looks_otherwise: bool
    lacks_a_stock: bool
    doubt: int


def _remoteness(form: str, split: Split) -> _Remoteness:
    in_rows = typed_tables.looks_like_rows(split.table)
    width = max((len(line.cells) for line in split.table), default=1) if in_rows else len(split.table)
    has_a_stock = any(stock.cards for stock in typed_stocks.orders(split.stock, width or 1))
    return _Remoteness((form == "rows") != in_rows, not has_a_stock, split.doubt)


def _readings(form: str, split: Split, lines: list[Line], ranks_only: bool) -> Iterator[Reading]:
    piles, is_labelled = _side_piles(lines), not split.stock or split.stock[0].kind != "bare"
    pack_size = next(filter(None, (line.side_piles.pack_size for line in lines)), None)
    is_a_guess = (
        typed_tables.tapers(split.table) if form == "columns" else form == "rows" and not _header(lines)
    )
    for empty, columns in enumerate(_tables(form, split, lines)):
        table_doubt = max(split.doubt, GUESSED if is_a_guess else 0) + (GUESSED if empty else 0)
        table_doubt += UNLIKELY if _looks_like_another_form(form, split, lines) else 0
        for stock in typed_stocks.orders(split.stock, 1 if form == "picture" else len(columns)):
            doubt = table_doubt + _doubt_of_an_order(stock, form, split, lines)
            needs_no_remark = is_labelled and not doubt and stock.form in ("stock-in-order", "no-stock")
            words = [] if needs_no_remark else [_WORDS[form], _WORDS[stock.form]]
            yield Reading(
                Position(columns, stock.cards, piles=piles),
                form=(form, stock.form),
                remarks=(*words, *([_NO_SUITS] if ranks_only else [])),
                doubt=doubt,
                pack_size=pack_size,
                rows=tuple(len(line.cells) for line in split.table) if form == "picture" else (),
            )


def _looks_like_another_form(form: str, split: Split, lines: list[Line]) -> bool:
    """Only a picture is centred, and only rows have the columns' numbers above them."""
    if form == "columns" and _header(lines):
        return True
    return form != "picture" and typed_tables.is_centred(split.table)


def _header(lines: list[Line]) -> Line | None:
    return next((line for line in lines if line.kind == "header"), None)


def _tables(form: str, split: Split, lines: list[Line]) -> list[Columns]:
    if form == "picture":
        return typed_tables.as_a_picture(split.table)
    if form == "rows":
        tables = typed_tables.as_rows(split.table, _header(lines))
        return [tables[0], *(each for each in tables[1:] if len(each) <= limits.COLUMNS)]
    columns = typed_tables.as_columns(split.table)
    # Lines that taper might still be columns, but not if that takes a guess as well.
    if (
        typed_tables.tapers(split.table)
        and len(columns[0]) >= len(columns)
        and (split.doubt or len(columns) < 7)
    ):
        raise SpiderError(Message("These lines are too few and too long to be columns. {how}", how=HOW))
    return [columns]


def _doubt_of_an_order(stock: Stock, form: str, split: Split, lines: list[Line]) -> int:
    """Under rows, a stock on one line with no label is as often written from its end as from its start.

    One program that writes it from its end puts commas after its cards, and the word "spider" above them.
    """
    if form != "rows" or len(split.stock) != 1 or split.stock[0].kind != "bare":
        return stock.doubt
    if lines[0].text.strip(" ,\t").lower() == "spider" and "," in split.stock[0].text:
        return UNLIKELY if stock.form == "stock-in-order" else 0
    return 0


def _side_piles(lines: list[Line]) -> dict[Pile, list[Card]]:
    piles: dict[Pile, list[Card]] = {}
    for line in lines:
        for pile, cards in line.side_piles.piles.items():
            if pile in piles:
                raise SpiderError(
                    Message("Line {line} gives {name} a second time.", line=line.number, name=pile.name)
                )
            piles[pile] = cards
    return piles
