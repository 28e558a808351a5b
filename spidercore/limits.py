"""Limits on what is read from outside. Each is far above real use."""

import json
import re
from itertools import accumulate
from numbers import Real

from spidercore.errors import SpiderError
from spidercore.messages import Message

__all__ = ["CARDS", "COLUMNS", "NESTING", "parse_json", "quote", "require"]

FILE_BYTES = 4_000_000
NESTING = 20
COLUMNS = PILES = 64
CARDS = 2_080
LOG_ENTRIES = 200_000
RULES = 64
# Enough for a full batch of requests to the engine, each with its keys and its arguments.
_JSON_STRINGS = 600_000

_CUT_OFF = Message(
    "The file is cut off: it ends too soon, so it is not valid JSON. Copy or save it again, whole."
)
_ONE_WORD_AT_MOST = re.compile(r"[\w.]{0,5}\s*+")
_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def require(what: str, amount: int, limit: int) -> None:
    """Refuse an amount that is over its limit."""
    if not (isinstance(amount, Real) and isinstance(limit, Real)):
        raise SpiderError(f"{quote(amount)} cannot be compared with the limit {quote(limit)}.")
    if amount > limit:
        raise SpiderError(Message("Too many {what}: the limit is {limit:,}.", what=what, limit=limit))


def quote(value: object) -> str:
    """Show a value from outside in a message: short, and with control characters escaped."""
    try:
        text = repr(value)
    except ValueError:  # An integer with more digits than Python will print.
        return "a huge number"
    return text if len(text) <= 60 else text[:57] + "..."


def parse_json(text: str | bytes) -> object:
    """Parse JSON from outside, within the limits of size and nesting."""
    if not isinstance(text, str | bytes):
        raise SpiderError(f"JSON is text, not {type(text).__name__}.")
    require(Message("bytes in the file"), len(text), FILE_BYTES)
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        opened = text.count("[") + text.count("{")
        require(Message("lists and objects"), opened, LOG_ENTRIES)
        require(
            Message("strings"), (text.count('"') - text.replace("\\\\", "").count('\\"')) // 2, _JSON_STRINGS
        )
        if opened > NESTING:
            depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NOT_A_BRACKET.sub("", text))
            require(Message("levels of nesting"), max(depths, default=0), NESTING)
        return json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        ends_here = error.msg.startswith("Unterminated") or _ONE_WORD_AT_MOST.fullmatch(error.doc, error.pos)
        if error.pos and ends_here and error.msg != "Extra data":
            raise SpiderError(_CUT_OFF) from error
        raise SpiderError(
            Message(
                "This is not valid JSON: see line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from error
    except ValueError as error:
        raise SpiderError(Message("This is not valid JSON: {error}.", error=error)) from error
