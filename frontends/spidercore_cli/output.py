"""Results go to standard output, and everything else to standard error. All of it is plain text."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TextIO

from spidercore_table.words.language import plain

_results: ContextVar[TextIO] = ContextVar("results")


def results() -> TextIO:
    """Standard output, even inside `only_results`."""
    return _results.get(sys.stdout)


@contextmanager
def only_results() -> Iterator[None]:
    """Send a plain `print`, such as a plugin's, to standard error, where it cannot be taken for a result."""
    token = _results.set(results())
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _results.reset(token)


def say(text: object) -> None:
    print(plain(text), file=results())


def complain(text: object) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def show_traceback(error: BaseException) -> None:
    import traceback

    complain("".join(traceback.format_exception(error)).rstrip())


def say_json(value: object) -> None:
    print(json.dumps(value), file=results())


def say_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[plain(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def say_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    import csv

    def cell(value: object) -> object:
        # A spreadsheet would run text that starts like a formula.
        if isinstance(value, str):
            return "'" * value.lstrip().startswith(tuple("=+-@")) + plain(value)
        return value

    csv.writer(results(), lineterminator="\n").writerows([header, *([*map(cell, row)] for row in rows)])
