"""Text from a file."""

import json
import re
import unicodedata

from spidercore import Message

# What stands in for a byte that is not UTF-8. Between two other characters, it was a no-break space, a dash or an accent.
UNREADABLE = "\ufffd"
_UNREADABLE_WITHIN_A_WORD = re.compile(f"(?<=[^\\s{UNREADABLE}]){UNREADABLE}(?=[^\\s{UNREADABLE}])")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32."""
    return data.decode(json.detect_encoding(data), "replace")


def without_remarks(text: str) -> str:
    """A remark begins with # or //, and goes on to the end of its line."""
    return re.sub("(?:#|//)[^\n\r]*", "", text)


def the_first_of(count: int) -> tuple[str, ...]:
    """The remark on a file that holds so many deals."""
    return (Message("only the first of the file's {count} deals", count=count),) if count > 1 else ()


def folded(line: str) -> tuple[str, list[int]]:
    """A line with wide letters and odd spaces made plain, and without what does not print, such as emoji selectors.

    With it comes where each of its characters, and its end, stands in the line as it was written.
    """
    if line.isascii() and "\x1a" not in line:
        return line, list(range(len(line) + 1))
    kept = [
        (place, plain)
        for place, character in enumerate(_UNREADABLE_WITHIN_A_WORD.sub(" ", line))
        for plain in unicodedata.normalize("NFKC", character)
        if unicodedata.category(plain) != "Cf" and plain not in "\ufe0e\ufe0f\x1a"
    ]
    return "".join(plain for _, plain in kept), [*(place for place, _ in kept), len(line)]
