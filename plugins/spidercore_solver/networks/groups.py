"""Numbering features. A group's shape is declared once, and gives the function that numbers its features."""

import zlib
from collections.abc import Callable
from math import prod

from spidercore_solver.speed.marks import inlined

Group = Callable[..., int]


class FeatureSet:
    """The groups that one kind of network sees. `count` is the number of features in all of them."""

    def __init__(self) -> None:
        self.count = 0
        self.shapes: dict[Group, dict[str, int]] = {}

    def group(self, **sizes: int) -> Group:
        """A group with a feature for each combination of its parts, each of which counts from 0.

        The function takes the parts in this order. One that is too large counts as the largest.
        """
        number = inlined(_numbering(self.count, *sizes.values()))
        self.shapes[number] = sizes
        self.count += prod(sizes.values())
        return number

    def fingerprint(self, *more: object) -> str:
        """It changes whenever a group does, or anything in `more`."""
        return f"{zlib.crc32(repr([*self.shapes.values(), *more]).encode()):08x}"


def _numbering(first: int, *sizes: int) -> Group:
    """These functions may be compiled, so each has a fixed number of arguments. The last part counts fastest."""
    last_a, last_b, last_c, last_d = (*(size - 1 for size in sizes), 0, 0, 0)[:4]
    step_a, step_b, step_c = (prod(sizes[part + 1 :]) for part in range(3))

    def of_one(a: int) -> int:
        return first + (a if a < last_a else last_a)

    def of_two(a: int, b: int) -> int:
        return first + step_a * (a if a < last_a else last_a) + (b if b < last_b else last_b)

    def of_three(a: int, b: int, c: int) -> int:
        number = first + step_a * (a if a < last_a else last_a) + step_b * (b if b < last_b else last_b)
        return number + (c if c < last_c else last_c)

    def of_four(a: int, b: int, c: int, d: int) -> int:
        number = first + step_a * (a if a < last_a else last_a) + step_b * (b if b < last_b else last_b)
        return number + step_c * (c if c < last_c else last_c) + (d if d < last_d else last_d)

    numberings: list[Group] = [of_one, of_two, of_three, of_four]
    return numberings[len(sizes) - 1]
