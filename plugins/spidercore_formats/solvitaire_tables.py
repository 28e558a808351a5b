"""The tables that Solvitaire prints: headings, and under each its piles side by side."""

import re

from spidercore import Card, Message, Pile, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats.solvitaire import SPIDERS_RULES, card_in
from spidercore_formats.text import decode

_HEADING = re.compile(r"\s*+--- ([A-Z][^-]{1,20}) -++\s*+")
_COLUMNS, _EMPTY = "Tableau Piles", "[]"
_HEADINGS = {
    _COLUMNS,
    "Foundations",
    "Cells",
    "Reserve",
    "Reserve (Stacked)",
    "Stock",
    "Stock | Waste",
    "Hole Card",
}
_LONGEST_ROW = 600

_Piles = list[list[Card]]


def read(data: bytes) -> Reading | None:
    text = decode(data)
    if not (tables := text.count(f"--- {_COLUMNS} -")):
        return None
    parts = {heading: _piles(rows) for heading, rows in _first_table(text).items()}
    stock, waste, *_ = [*parts.get("Stock | Waste", parts.get("Stock", [])), list[Card](), list[Card]()]
    reserves = [*parts.get("Reserve", []), *parts.get("Reserve (Stacked)", [])]
    piles = {Pile("cell", number): cards for number, cards in enumerate(parts.get("Cells", []), 1)}
    piles |= {Pile("reserve", number): cards for number, cards in enumerate(reserves, 1) if cards}
    if parts.keys() & {"Stock | Waste", "Hole Card"}:
        piles[Pile("waste")] = waste or next(iter(parts.get("Hole Card", [])), [])
    foundations, columns = parts.get("Foundations", []), parts.get(_COLUMNS, [])
    piles |= {Pile("foundation", number): cards[-1:] for number, cards in enumerate(foundations, 1)}
    # Its solutions print a table after every move.
    remarks = (Message("only the first of the file's {count} tables", count=tables),) if tables > 1 else ()
    return Reading(
        Position(columns, [card.turned() for card in reversed(stock)], piles=piles),
        rules=SPIDERS_RULES,
        form=("rows",),
        remarks=remarks,
        pack_size=13 * len(foundations) or None,
    )


def _first_table(text: str) -> dict[str, list[tuple[int, str]]]:
    """The numbered rows under each heading."""
    parts: dict[str, list[tuple[int, str]]] = {}
    rows = None
    for number, line in enumerate(text.splitlines(), 1):
        heading = _HEADING.fullmatch(line)
        if (parts and line.lstrip().startswith("==")) or (heading and heading[1] in parts):
            break
        if heading and heading[1] not in _HEADINGS:
            raise SpiderError(
                Message(
                    "Line {line}: no game here has Solvitaire's {part}.", line=number, part=quote(heading[1])
                )
            )
        if heading:
            rows = parts[heading[1]] = []
        elif rows is not None and line.strip():
            limits.require(Message("characters in a row"), len(line), _LONGEST_ROW)
            limits.require(Message("cards"), len(rows), limits.CARDS)
            rows.append((number, line))
    return parts


def _piles(rows: list[tuple[int, str]]) -> _Piles:
    """The first row has something for every pile. Each later card is in the pile that it stands under."""
    starts: list[int] = []
    piles: _Piles = []
    for depth, (number, row) in enumerate(rows):
        for word in re.finditer(r"\S+", row.expandtabs()):
            if not depth:
                starts, piles = [*starts, word.start()], [*piles, []]
                limits.require(Message("columns"), len(piles), limits.COLUMNS // 2)
            pile = piles[min(range(len(starts)), key=lambda index: abs(starts[index] - word.start()))]
            if word[0] != _EMPTY:
                pile.append(card_in(word[0], Message("Line {line}", line=number)))
                if len(pile) != depth + 1:
                    raise SpiderError(
                        Message(
                            "The cards of line {line} are not under those above. Its tabs may be lost.",
                            line=number,
                        )
                    )
    return piles
