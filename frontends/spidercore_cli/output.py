"""Results go to standard output, and everything else to standard error. All of it is plain text."""

import json
import sys
from collections.abc import Iterable, Sequence

from spidercore_table.language import plain


def say(text: object) -> None:
    print(plain(text))


def complain(text: object) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[plain(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def say_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    import csv

    def cell(value: object) -> object:
        # A spreadsheet would run text that starts like a formula.
        if isinstance(value, str):
            return "'" * value.lstrip().startswith(tuple("=+-@")) + plain(value)
        return value

    csv.writer(sys.stdout, lineterminator="\n").writerows([header, *([*map(cell, row)] for row in rows)])
