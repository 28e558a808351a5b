"""From bytes to text, however an editor saved them."""

import codecs
import unicodedata


def decode(data: bytes) -> str | None:
    """UTF-8 or UTF-16, with or without a mark, or else Windows-1252. `None` if it is not text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 10 * data.count(0) > len(data):
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return None if "\0" in text else text
    return None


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
