"""A network's vectors in plain Python: each is one long number, so that adding two is one addition."""

import struct
from collections.abc import Sequence

_SCALE = 1 << 14


class Vectors:
    """Vectors of `units` units, with 32 bits for each."""

    def __init__(self, weights: Sequence[float], units: int) -> None:
        self._layout = struct.Struct(f"<{units}i")
        # Adding these keeps each unit from borrowing from the next, and an exclusive or restores its sign.
        self._halves = sum(1 << 32 * unit + 31 for unit in range(units))
        whole = [round(weight * _SCALE) for weight in weights]
        rows = (self._layout.pack(*whole[at : at + units]) for at in range(0, len(whole), units))
        self._vectors = [(int.from_bytes(row, "little") ^ self._halves) - self._halves for row in rows]

    def outputs(self, features: list[int], linear: int) -> list[float]:
        total = sum(map(self._vectors.__getitem__, features), self._halves) ^ self._halves
        sums = self._layout.unpack(total.to_bytes(self._layout.size, "little"))
        return [each / _SCALE if each > 0 or unit < linear else 0.0 for unit, each in enumerate(sums)]
