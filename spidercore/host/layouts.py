"""Checking a layout, and an opening that a plugin has made."""

import re
import warnings
from collections import Counter
from typing import Any

import attrs

from spidercore import limits
from spidercore.errors import Unfit
from spidercore.layout import Layout, is_a_column_row
from spidercore.limits import quote
from spidercore.piles import PILE_TEXT, STOCK, Pile
from spidercore.position import Gone, Position, face_up
from spidercore.rules import Rules

_FANS = "down", "right", "left", "none"


def checked_layout(layout: Any, _arguments: tuple[Any, ...]) -> Layout:
    """It may still name side piles that a block is about to add. `require_known_places` checks those."""
    if not isinstance(layout, Layout):
        raise Unfit("return a spidercore.Layout")
    if type(layout).dealt is not Layout.dealt:
        raise Unfit("it overrides dealt(): to arrange the opening, answer the hook spider_opening instead")
    if not all(card.known and card.face_up for card in layout.pack):
        raise Unfit("its pack holds something other than face-up cards: build it with spidercore.packs()")
    if strange := [
        row for row in layout.rows if not re.fullmatch(f"[dU.]*|{PILE_TEXT}|<({PILE_TEXT})>", row)
    ]:
        raise Unfit(
            "its rows may hold only 'd' (face down), 'U' (face up) and '.' (no card), "
            f"or be the text of one of its side piles, and {quote(strange[0])} is neither"
        )
    if len({len(row) for row in layout.rows if is_a_column_row(row)}) != 1 or not layout.columns:
        raise Unfit("it needs at least one row, and every row needs one letter for each column")
    if (
        layout.columns > limits.COLUMNS
        or len(layout.piles) > limits.PILES
        or not 0 < len(layout.pack) <= limits.CARDS
    ):
        raise Unfit(
            f"it may have 1 to {limits.COLUMNS} columns, up to {limits.PILES} side piles "
            f"and 1 to {limits.CARDS} cards"
        )
    if layout.order and sorted(layout.order) != list(range(layout.columns)):
        raise Unfit(f"its order must name each column from 0 to {layout.columns - 1} once")
    if layout.stock_size < 0:
        needed = len(layout.pack) - layout.stock_size
        raise Unfit(f"it deals {needed} cards from a pack of {len(layout.pack)}: deal fewer, or add a pack")
    if type(layout.parts) is not int or layout.parts < 1 or len(layout.pack) % layout.parts:
        raise Unfit(f"its {len(layout.pack)} cards do not make {quote(layout.parts)} equal parts")
    for spot in layout.spots.values():
        if not (len(spot) == 2 and all(isinstance(each, int | float) and abs(each) <= 100 for each in spot)):
            raise Unfit(f"a spot is (x, y) in card widths and heights, up to 100, and not {quote(spot)}")
    if strange := [fan for fan in layout.fans.values() if fan not in _FANS]:
        raise Unfit(f"a fan is one of {', '.join(_FANS)}, and not {quote(strange[0])}")
    return layout


def require_known_places(layout: Layout) -> None:
    """For the finished layout, once every block has added its piles."""
    for row in layout.rows:
        if not is_a_column_row(row) and Pile.parse(row.strip("<>")) not in layout.piles:
            raise Unfit(
                f"its rows deal to {quote(row)}, which is not one of its side piles: "
                "list that pile in piles=, or add the block that makes it"
            )
    for part, places in (("spots", layout.spots), ("fans", layout.fans), ("labels", layout.labels)):
        for place in places:
            is_a_column = type(place) is int and 0 <= place < layout.columns
            if not (is_a_column or place in layout.piles or (place == STOCK and part == "spots")):
                raise Unfit(
                    f"its {part} name {quote(place)}, which is not a column's index"
                    + (", one of its side piles or STOCK" if part == "spots" else " or one of its side piles")
                )


def warn_of_cards_that_turn_at_once(opening: Position) -> None:
    """For a stack with no `spider_turns_up`. It is not an error, since the game can be played as it is."""
    for place in opening.places():
        if opening.at(place) and not opening.at(place)[-1].face_up:
            name = f"side pile {place}" if isinstance(place, Pile) else f"column {place + 1}"
            warnings.warn(
                f"The top card of {name} is dealt face down, but it will turn up at once. Deal it face up, or keep it "
                "down with the block Covering() or the hook spider_turns_up.",
                stacklevel=1,
            )
            return


def checked_opening(opening: Any, arguments: tuple[Any, ...]) -> Position:
    """Returns it with every side pile. Cards that were taken out of the game are marked as gone."""
    rules: Rules = arguments[1]
    layout = rules.layout
    if not isinstance(opening, Position):
        raise Unfit("return a spidercore.Position, such as rules.layout.dealt(cards) gives")
    if len(opening.columns) != layout.columns:
        raise Unfit(f"it has {len(opening.columns)} columns, but the layout has {layout.columns}")
    if strange := [pile for pile in opening.piles if pile not in layout.piles]:
        raise Unfit(f"it has the side pile {strange[0]}, which the layout has not")
    if opening.memory:
        raise Unfit("an opening has no memory: give the argument `memory` a default in your hooks instead")
    cards = Counter(face_up([*opening.cards(), *(card for run in opening.runs for card in run)]))
    lost, added = Counter(layout.pack) - cards, cards - Counter(layout.pack)
    if lost or added:
        faults = [
            f"{verb} {' '.join(map(str, each.elements()))}"
            for verb, each in (("loses", lost), ("adds", added))
            if each
        ]
        raise Unfit(f"it {' and '.join(faults)}: keep every card, and put any that leave the game in runs=")
    if not rules.plugins_for("spider_turns_up"):
        warn_of_cards_that_turn_at_once(opening)
    runs = [run if rules.completed(run) == len(run) else Gone(face_up(run)) for run in opening.runs if run]
    piles = {pile: opening.piles.get(pile, ()) for pile in layout.piles}
    return attrs.evolve(opening, piles=piles, runs=runs)
