"""Whether a game's tables allow all that its rules do, so that a search which runs out of positions is a proof.

A hook that takes only cards has been asked about all of them. One that takes the position is shown *sealed* heaps,
which tell it only how many cards they hold. Each answer to that is tried in turn, so if it never asks for more, all
that it can ever say has been heard.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from spidercore import STOCK, Move, Position, SpiderError
from spidercore_solver.nearest.samples import made_up
from spidercore_solver.patience.board import GIVES, MUST_EMPTY
from spidercore_solver.patience.learning import Patience
from spidercore_solver.proofs.cases import Choose, Unfathomable, every_case, with_stand_ins

_T = TypeVar("_T")
# What is known of each heap's height: the least and the most that it can be.
_Heights = dict[object, tuple[int, int]]

_MOST_CASES = 3000
_NOT_MODELLED = "spider_follow_up", "spider_remember", "spider_outcome"
_ABOUT_THE_PAST = {"position", "memory", "cards"}


@lru_cache(maxsize=16)
def is_exact(game: Patience) -> bool:
    """But for its vetoes, which are put to the rules move by move."""
    rules, tables = game.rules, game.tables
    fixed = ("spider_can_deal", "spider_deal", "spider_deal_targets") if game.waste else ()
    if any(map(rules.plugins_for, _NOT_MODELLED)) or any(
        rules.arguments_for(hook) & _ABOUT_THE_PAST for hook in (*fixed, "spider_completed")
    ):
        return False
    if any(game.taken_by(column) != game.takes[0] for column in range(1, tables.columns)):
        return False
    # A pile that the tables take to give nothing must have nowhere to give it, or else a veto that can be asked.
    for pile, kind in zip(game.places, tables.kinds, strict=True):
        has_takers = any(any(game.takes[place]) for place in game.places if place != pile)
        if not kind & GIVES and has_takers and not rules.plugins_for("spider_veto"):
            return False
    if game.waste and any(game.takes[game.waste]) and tables.kinds[tables.talon] & GIVES:
        return False
    try:
        return _wins_only_when_empty(game) and _only_redeals(game)
    except (Unfathomable, SpiderError):
        return False


@lru_cache(maxsize=50_000)
def is_vetoed(game: Patience, move: Move, has_cards: tuple[bool, ...]) -> bool:
    """Do the rules forbid a move for no more than which places, and last the stock, have cards?"""

    def refuse_to_count(_count: int) -> int:
        raise Unfathomable

    names, most = [*game.places, STOCK], len(game.rules.layout.pack)
    heights: _Heights = {
        name: (1, most) if has else (0, 0) for name, has in zip(names, has_cards, strict=True)
    }
    try:
        return bool(game.rules.ask("spider_veto", _sealed(game, heights, refuse_to_count), move=move))
    except (Unfathomable, SpiderError):
        return False


def _wins_only_when_empty(game: Patience) -> bool:
    must_empty = [
        place for place, kind in zip(game.places, game.tables.kinds, strict=True) if kind & MUST_EMPTY
    ]
    heaps: list[object] = [*must_empty, *([STOCK] if game.waste in must_empty else [])]
    return all(
        sum(least for heap, (least, _) in heights.items() if heap not in heaps) >= len(game.rules.layout.pack)
        or all(heights.get(heap) == (0, 0) for heap in heaps)
        for heights, is_won in _every_case(game, game.rules.is_won)
        if is_won
    )


def _only_redeals(game: Patience) -> bool:
    """There is no other action; and an empty stock can take the waste back either always, or never."""
    is_offered = set()
    for heights, actions in _every_case(game, game.rules.actions):
        stock, waste = (heights.get(heap, (0, 1)) for heap in (STOCK, game.waste))
        legal = [action for action in actions.values() if not action.refusal]
        if any(stock[1] or action.transfers != ((game.waste, STOCK, waste[1]),) for action in legal):
            return False
        if not stock[0] and waste[1]:
            is_offered.add(bool(legal))
    return len(is_offered) < 2


class _Sealed:
    """A heap that tells only its height."""

    def __init__(self, name: object, heights: _Heights, most: int, choose: Choose) -> None:
        self._name, self._heights, self._most, self._choose = name, heights, most, choose

    def __bool__(self) -> bool:
        if self._name not in self._heights:
            self._heights[self._name] = (1, self._most) if self._choose(2) else (0, 0)
        return self._heights[self._name][0] > 0

    def __len__(self) -> int:
        least, most = self._heights.get(self._name, (0, self._most))
        height = least + self._choose(most - least + 1) if most > least else least
        self._heights[self._name] = height, height
        return height

    def _refuse(self, *_: object) -> Any:
        raise Unfathomable

    __iter__ = __getitem__ = __eq__ = __hash__ = __add__ = __radd__ = __repr__ = __getattr__ = _refuse


def _sealed(game: Patience, heights: _Heights, choose: Choose) -> Position:
    layout = game.rules.layout

    def heap(name: object) -> _Sealed:
        return _Sealed(name, heights, len(layout.pack), choose)

    columns, piles = tuple(map(heap, range(layout.columns))), {pile: heap(pile) for pile in layout.piles}
    return with_stand_ins(_empty_table(game.rules), columns=columns, stock=heap(STOCK), piles=piles)


_empty_table = lru_cache(maxsize=16)(made_up)


def _every_case(game: Patience, ask: Callable[[Position], _T]) -> Iterator[tuple[_Heights, _T]]:
    """Each answer that the rules can give, with the heights that it rests on."""

    def one_case(choose: Choose) -> tuple[_Heights, _T]:
        heights = _Heights()
        return heights, ask(_sealed(game, heights, choose))

    return every_case(one_case, _MOST_CASES)
