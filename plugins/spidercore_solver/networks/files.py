"""Weights on disk: a line with the fingerprint of what they were trained on, and then little-endian floats."""

import sys
from array import array
from pathlib import Path

from spidercore import SpiderError

FOLDER = Path(__file__).with_name("weights")


def path_of(name: str) -> Path:
    return FOLDER / f"{name}.weights"


def read(path: Path, fingerprint: str) -> "array[float]":
    first_line, _, data = path.read_bytes().partition(b"\n")
    if first_line != _first_line(fingerprint):
        raise SpiderError(
            f"{path.name} was trained on other features than the solver now has. "
            "Train it again, as docs/solver.md describes."
        )
    return _in_file_order(array("f", data))


def write(path: Path, fingerprint: str, floats: bytes) -> None:
    """The old file stays whole if the program is stopped while it writes."""
    partial = path.with_suffix(".partial")
    partial.write_bytes(_first_line(fingerprint) + b"\n" + _in_file_order(array("f", floats)).tobytes())
    partial.replace(path)


def _first_line(fingerprint: str) -> bytes:
    return f"spidercore weights {fingerprint}".encode()


def _in_file_order(numbers: "array[float]") -> "array[float]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
