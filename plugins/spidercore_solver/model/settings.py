"""What a plugin can declare in `spider_model`. `docs/solver.md` explains each setting to an author."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from spidercore import STOCK, Layer, Layout, Pile
from spidercore_solver.codes import CODES, code_of, set_of
from spidercore_solver.model.model import FROM_STOCK, Refill, Runs

# The hooks that can change which moves there are, what they do, or whether the game is won.
PLAY_HOOKS = (
    "spider_accepts",
    "spider_actions",
    "spider_can_deal",
    "spider_completed",
    "spider_deal",
    "spider_deal_targets",
    "spider_follow_up",
    "spider_is_won",
    "spider_outcome",
    "spider_runs_stay",
    "spider_turns_up",
    "spider_veto",
)


class Setting(NamedTuple):
    """`explains` are the plugin's hooks that it stands for. `read` gives the model's form of a value, or raises."""

    explains: tuple[str, ...]
    read: Callable[[Any, Layout], Any]


def _one_of(*choices: object) -> Callable[[Any, Layout], Any]:
    return lambda value, _layout: choices[choices.index(value)]


def _place(place: Any, layout: Layout) -> int:
    return FROM_STOCK if place == STOCK else [*range(layout.columns), *sorted(layout.piles)].index(place)


def _pile(pile: Any, layout: Layout) -> int:
    return _place(Pile(pile.kind, pile.number), layout)


def _runs(stay: bool) -> Callable[[Any, Layout], Runs]:
    def read(value: Any, layout: Layout) -> Runs:
        follows, lengths, faces = [0] * CODES, [0] * CODES, set(layout.pack)
        for card in faces:
            follows[code_of(card)] = set_of(onto for onto in faces if value["follows"](card, onto))
            lengths[code_of(card)] = range(100).index(value["lengths"].get(card.rank, 0))
        return Runs(tuple(follows), tuple(lengths), stay)

    return read


def _refill(value: Any, layout: Layout) -> Refill:
    source, cards = value
    return Refill(_place(source, layout), range(1, 100).index(cards) + 1)


def _covering(value: Any, layout: Layout) -> dict[int, tuple[int, ...]]:
    column = range(layout.columns).index
    return {column(under): tuple(map(column, over)) for under, over in value.items()}


def _places(value: Any, layout: Layout) -> frozenset[int]:
    return frozenset(_place(place, layout) for place in value)


def _function(value: Any, _layout: Layout) -> Any:
    return value.__call__


SETTINGS: Mapping[str, Setting] = {
    "runs_leave": Setting(("spider_completed",), _runs(stay=False)),
    "runs_stay": Setting(("spider_is_won",), _runs(stay=True)),
    "won_when_empty": Setting(("spider_is_won",), _places),
    # No deal while a column is empty.
    "deal_needs_full_columns": Setting(("spider_can_deal",), _one_of(True)),
    # A deal puts a card on every column but these.
    "deal_skips": Setting(("spider_deal_targets",), _one_of("empty columns", "begun runs")),
    # An empty column takes cards from the stock or from a side pile at once.
    "refill": Setting(("spider_follow_up",), _refill),
    # The times that the player may go through the stock, or None for no limit. The action is called "turn-over".
    "passes": Setting(("spider_actions",), _one_of(None, *range(1, 101))),
    # The side pile in which the stock's next card lies face up, until a deal moves it to the waste.
    "open_stock": Setting(("spider_deal", "spider_follow_up"), _pile),
    # What limits a group of cards that moves together.
    "lift_limit": Setting(("spider_veto",), _one_of("free cells", "whole column", "no mixture")),
    # An empty column takes a card only from this kind of side pile.
    "spaces_only_from": Setting(("spider_veto",), _one_of("cell", "reserve", "waste")),
    # An empty column takes any card while every card of this rank is the first card of a column.
    "spaces_open_after": Setting(("spider_accepts",), _one_of(*range(1, 14))),
    # For a column, the columns that must be empty before its card turns up or can be used.
    "covered_by": Setting(("spider_veto", "spider_turns_up"), _covering),
    # A card that is put on another leaves with it for this pile.
    "pairs_leave_for": Setting(("spider_follow_up",), _pile),
    # Each foundation starts at the rank that the first one did, and nothing comes back from it.
    "foundations_start_at": Setting(("spider_veto",), _one_of("first card")),
    # A function of the position and the plugin's memory. The game is lost unless it is won within so many more moves.
    "moves_left": Setting(("spider_outcome",), _function),
}
# The plugins that `Rules.for_a_search` adds say this. They only repeat what the `spider_outcome` hooks answer.
REPEATS_THE_OUTCOME = "repeats_the_outcome"


def inherits_its_settings(layer: Layer) -> bool:
    """Does a subclass change what its parent declared? Then the declaration may no longer be true."""
    classes = type(layer.plugin).__mro__
    declaring = next((index for index, each in enumerate(classes) if "spider_model" in vars(each)), 0)
    for name in (name for subclass in classes[:declaring] for name in vars(subclass)):
        changes_a_helper = not name.startswith(("__", "spider_")) and hasattr(classes[declaring], name)
        if changes_a_helper or name.startswith((*PLAY_HOOKS, "spider_remember")):
            return True
    return False
