"""From bytes to text, however an editor saved them."""

import json
import unicodedata

# What Windows means by each byte that is not UTF-8.
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def decode(data: bytes) -> str | None:
    """`None` if it is not text."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape").translate(_WINDOWS)
    except UnicodeDecodeError:
        return None
    return None if "\0" in text else text


def folded(line: str) -> tuple[str, list[int]]:
    """A line with wide letters and odd spaces made plain, and without what does not print, such as emoji selectors.

    With it comes where each of its characters, and its end, stands in the line as it was written.
    """
    if line.isascii() and "\x1a" not in line:
        return line, list(range(len(line) + 1))
    kept = [
        (place, plain)
        for place, character in enumerate(line)
        for plain in unicodedata.normalize("NFKC", character)
        if unicodedata.category(plain) != "Cf" and plain not in "\ufe0e\ufe0f\x1a"
    ]
    return "".join(plain for _, plain in kept), [*(place for place, _ in kept), len(line)]
