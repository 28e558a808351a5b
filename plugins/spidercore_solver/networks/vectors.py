"""A network's vectors in plain Python: each is one long number, so that adding two is one addition.

Weights are whole numbers here, so that sums come out alike in every Python.
"""

import struct
from collections.abc import Sequence
from operator import mul

SCALE = 1 << 14


def whole(weights: Sequence[float]) -> list[int]:
    return [round(weight * SCALE) for weight in weights]


def weighed(outputs: Sequence[int], head: Sequence[int]) -> float:
    """A network's answer, from its units' outputs and a head in whole numbers."""
    return float(sum(map(mul, head, outputs))) / SCALE**2


class Vectors:
    """Vectors of `units` units, with 32 bits for each. All but the first `linear` are cut off at zero."""

    def __init__(self, weights: Sequence[float], units: int, linear: int) -> None:
        self._linear, self._layout = linear, struct.Struct(f"<{units}i")
        # Adding these keeps each unit from borrowing from the next, and an exclusive or restores its sign.
        self._halves = sum(1 << 32 * unit + 31 for unit in range(units))
        rows = (self._layout.pack(*whole(weights[at : at + units])) for at in range(0, len(weights), units))
        self.of_features = [(int.from_bytes(row, "little") ^ self._halves) - self._halves for row in rows]

    def outputs(self, total: int) -> list[int]:
        """What each unit gives for a sum of vectors."""
        sums = self._layout.unpack(
            ((total + self._halves) ^ self._halves).to_bytes(self._layout.size, "little")
        )
        return [*sums[: self._linear], *[each if each > 0 else 0 for each in sums[self._linear :]]]
