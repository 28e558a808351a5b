"""Gradient descent for a network that adds up a vector for each feature."""

from typing import Any

import numpy as np

# How quickly Adam's means of the slope and of its square follow them.
_MEAN_RATE, _SQUARE_RATE = 0.1, 0.002
# Every head learns this much from what the others see.
_SHARED_BY_HEADS = 0.3


class Adam:
    """Adam on a record with `vectors` and `heads`. Add to `slope`, then `step`. `average` is what is worth keeping.

    Feature counts are large and strongly correlated, and plain Adam learns their coincidences long
    before their effects. So the vectors are learnt in a space where the features are whitened.

    `damping` keeps rare features from taking large steps, and `averaging` is how quickly `average` follows `net`.
    """

    def __init__(self, start: Any, damping: float, averaging: float) -> None:
        self._net = np.frombuffer(start.tobytes(), np.float32).copy()
        self._slope, self._mean, self._square, self._change = (np.zeros_like(self._net) for _ in range(4))
        self._average, self._steps = self._net.copy(), 0
        self._damping, self._averaging = damping, averaging
        records: list[Any] = [
            flat.view(start.dtype)[0] for flat in (self._net, self._slope, self._average, self._change)
        ]
        self.net, self.slope, self.average, self._step = records
        self.whitener: Any = None

    def whiten(self, counts: Any, floor: float) -> None:
        """Take the metric from rows of feature counts. A variance below `floor` is hardly scaled up."""
        values, axes = np.linalg.eigh((counts.T @ counts / len(counts)).astype(float))
        self.whitener = ((axes / np.sqrt(values + floor)) @ axes.T).astype(np.float32)

    def forget_the_average(self) -> None:
        self._average[:] = self._net

    def step(self, rate: float) -> None:
        self._steps += 1
        self.slope["vectors"] = self.whitener @ self.slope["vectors"]
        self.slope["heads"] += _SHARED_BY_HEADS * self.slope["heads"].sum(0)
        self._mean += _MEAN_RATE * (self._slope - self._mean)
        self._square += _SQUARE_RATE * (self._slope**2 - self._square)
        size = np.sqrt(self._square / (1 - (1 - _SQUARE_RATE) ** self._steps))
        self._change[:] = rate * self._mean / (size + self._damping)
        self._step["vectors"] = self.whitener @ self._step["vectors"]
        self._net -= self._change
        self._average += self._averaging * (self._net - self._average)
        self._slope[:] = 0
