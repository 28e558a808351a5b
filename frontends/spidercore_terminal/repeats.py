"""Telling a held key from one that is pressed again. A terminal reports both in the same way."""

from typing import Generic, TypeVar

_Press = TypeVar("_Press")

# A keyboard starts repeating within a second, and then repeats many times a second.
_FIRST_REPEAT, NEXT_REPEAT, _MOST_TAPS = 1.0, 0.13, 2


class Repeats(Generic[_Press]):
    """A key that follows itself waits a moment. If it goes on coming, it is being held, and is dropped."""

    def __init__(self) -> None:
        self._key: str | None = None
        self._time, self._held = 0.0, False
        self._waiting: list[_Press] = []

    def arrive(self, key: str | None, time: float, press: _Press) -> list[_Press]:
        """The presses to act on now. `key` is `None` for one that may repeat."""
        again, gap = key is not None and key == self._key, time - self._time
        self._key, self._time = key, time
        if again and gap < NEXT_REPEAT:
            self._waiting.append(press)
            if self._held or len(self._waiting) > _MOST_TAPS:
                self._held, self._waiting = True, []
            return []
        ready, self._held, self._waiting = self._waiting, False, []
        (self._waiting if again and gap < _FIRST_REPEAT else ready).append(press)
        return ready

    def overdue(self, time: float) -> list[_Press]:
        """The presses that have waited long enough."""
        if time - self._time < NEXT_REPEAT:
            return []
        ready, self._waiting = self._waiting, []
        return ready
