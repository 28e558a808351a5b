"""Hearing all that a hook can ever say, by showing it cards that are chosen only when it looks at them."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from spidercore import Card, Position, Rules, SpiderError

_T = TypeVar("_T")
# It picks one of so many answers.
Choose = Callable[[int], int]

# With any of these, cards may move or a game may end in a way that no table shows.
NOT_MODELLED = "spider_actions", "spider_follow_up", "spider_remember", "spider_outcome", "spider_runs_stay"

_MOST_ENDS_OF_COLUMNS = 20_000


class Unfathomable(BaseException):
    """A hook has asked for what a stand-in cannot tell, or has too many cases. No plugin's handler catches this."""


def every_case(ask: Callable[[Choose], _T], most: int) -> Iterator[_T]:
    """The answers of `ask`, which is called once for each way in which its choices can fall."""
    waiting: list[list[int]] = [[]]
    given, made = list[int](), list[int]()

    def choose(count: int) -> int:
        if len(made) >= len(given):
            waiting.extend([*made, other] for other in range(1, count))
        made.append(given[len(made)] if len(made) < len(given) else 0)
        return made[-1]

    for _ in range(most):
        if not waiting:
            return
        given[:], made[:] = waiting.pop(), []
        yield ask(choose)
    raise Unfathomable


def with_stand_ins(position: Position, **parts: object) -> Position:
    """A position in which some parts are replaced, unchecked."""
    position = copy.copy(position)
    for name, value in parts.items():
        object.__setattr__(position, name, value)
    return position


class StandIn(Sequence[Card]):
    """Takes the place of a tuple of cards. Whatever it cannot answer card by card is `Unfathomable`."""

    def _refuse(self, *_: object) -> Any:
        raise Unfathomable

    def __len__(self) -> int:
        raise Unfathomable

    def __getitem__(self, index: Any) -> Any:
        raise Unfathomable

    __eq__ = __hash__ = __add__ = __radd__ = __repr__ = __getattr__ = _refuse


class _ColumnEnd(StandIn):
    """The last cards of a column, up to `most`. `seen` holds those looked at, by how many lie on them."""

    def __init__(
        self, faces: list[Card], choose: Choose, most: int, seen: dict[int, Card], height: list[int]
    ) -> None:
        self._faces, self._choose, self._most, self._seen, self._height = faces, choose, most, seen, height

    def _has(self, count: int) -> bool:
        """`height` is the least and the most that the column can have, given what has been said."""
        least, most = self._height
        if least < count <= most:
            self._height[:] = (count, most) if self._choose(2) else (least, count - 1)
        return count <= min(self._height[0], self._most)

    def __len__(self) -> int:
        count = min(self._most, self._height[1])
        while not self._has(count):
            count -= 1
        return count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            if index.stop is None and index.step is None and (index.start or 0) < 0:
                return _ColumnEnd(
                    self._faces, self._choose, min(-index.start, self._most), self._seen, self._height
                )
            return tuple(self[each] for each in range(*index.indices(len(self))))
        depth = -index - 1 if index < 0 else len(self) - 1 - index
        if depth < 0 or not self._has(depth + 1):
            raise IndexError(index)
        if depth not in self._seen:
            self._seen[depth] = self._faces[self._choose(len(self._faces))]
        return self._seen[depth]


def only_these_leave(rules: Rules, runs: set[tuple[Card, ...]]) -> bool:
    """Is it sure that the rules take nothing from a column but one of these runs, whole?"""
    pack = rules.layout.pack
    faces = list(dict.fromkeys(pack))

    def is_as_expected(choose: Choose) -> bool:
        seen: dict[int, Card] = {}
        count = rules.ask(
            "spider_completed", cards=_ColumnEnd(faces, choose, len(pack), seen, [1, len(pack)])
        )
        return not count or tuple(map(seen.get, reversed(range(count)))) in runs

    try:
        return all(every_case(is_as_expected, _MOST_ENDS_OF_COLUMNS))
    except (Unfathomable, SpiderError):
        return False
