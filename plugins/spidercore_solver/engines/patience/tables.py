"""From a model and a position to this engine's tables and rows, and from its moves back to the core's."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from spidercore import DEAL, Move, Pile, Place, Position
from spidercore_solver.codes import CODES, FLOOR, code_of, set_of
from spidercore_solver.engines.patience import board, shortcuts
from spidercore_solver.engines.patience.board import ENDLESS, NOWHERE, PatienceRules
from spidercore_solver.model.model import FROM_STOCK, Model, before_on_a_foundation
from spidercore_solver.speed.plain import Speed

TURN_OVER = Move.parse("turn-over")
_LIFT_LIMITS = {"free cells": board.FREE_CELLS, "whole column": board.WHOLE_COLUMN}


class Talon(NamedTuple):
    """The model's place for the waste, and how many cards one deal turns onto it."""

    waste: int
    draw: int


def talon_of(model: Model) -> Talon | None:
    sources, targets = {source for source, _ in model.deal}, {target for _, target in model.deal}
    if len(targets) != 1 or min(targets) < model.columns:
        return None
    wanted_source = FROM_STOCK if model.open_stock is None else model.open_stock
    return Talon(min(targets), len(model.deal)) if sources == {wanted_source} else None


def why_not(model: Model, position: Position) -> str | None:
    talon, places = talon_of(model), range(len(model.places))
    if model.runs:
        return "this game is won by making runs"
    if not talon and (position.stock or model.open_stock is not None):
        return "the stock is not dealt to a waste"
    if (
        not any(model.is_done_with(place) and any(model.takes[place]) for place in places)
        and model.pairs_leave_for is None
    ):
        return "it knows of no foundation or waste that takes cards"
    if not model.won_when_empty >= set(range(model.columns)):
        return "this game can be won without clearing the columns"
    if len(model.pack) > board.MOST_CARDS or len(places) > board.MOST_PLACES:
        return "there are too many cards or places"
    if model.refill and (
        model.refill.cards > 1
        or model.refill.source < model.columns
        or model.refill.source in _in_the_talon(model)
    ):
        return "it refills a column only with one card from a reserve"
    if (reason := _why_not_these_pairs(model)) or not talon:
        return reason
    if not all(card.face_up for place in _in_the_talon(model) for card in position.at(model.places[place])):
        return "the waste has a face-down card"
    if model.open_stock is not None:
        showing = len(position.at(model.places[model.open_stock]))
        can_be_built_on = model.takes[model.open_stock][FLOOR] or (
            any(model.takes[model.open_stock]) and model.pairs_leave_for is None
        )
        if can_be_built_on or showing > 1 or (position.stock and not showing):
            return "the open stock does not show just one card"
    return None


def _why_not_these_pairs(model: Model) -> str | None:
    discard = model.pairs_leave_for
    if discard is None:
        return None
    pairing = [
        place for place in range(len(model.places)) if place != discard and model.kind(place) != "cell"
    ]
    takes_the_same = {model.takes[discard][code_of(onto)] for onto in [None, *model.faces]}
    is_simple = not (model.can_give(discard) or any(model.lifts) or model.refill) and len(takes_the_same) == 1
    if (
        not is_simple
        or not model.is_done_with(discard)
        or any(model.takes[place][FLOOR] for place in pairing)
    ):
        return "it knows pairs only where single cards meet, and leave for good"
    return None


def why_no_proof(model: Model, position: Position) -> str | None:
    """What this engine does otherwise than the model says."""
    talon = talon_of(model)
    if not model.is_exact:
        return "the model is not exact"
    if model.lift_limit not in (None, *_LIFT_LIMITS) or model.spaces_open_after:
        return "it does not know this game's limits on moving cards"
    if model.moves_left:
        return "it does not count the moves that are left"
    if model.foundations_start_at and not _base_rank(model, position):
        return "no foundation has been started"
    if model.refill and position.at(model.places[model.refill.source]) and not all(position.columns):
        return "a column is waiting to be refilled"
    if model.passes != 1 and not (talon and model.places[talon.waste] == Pile("waste")):
        return "the waste is turned over, but the stock is not dealt to it"
    if talon and model.deal_needs_full_columns:
        return "it deals even when a column is empty"
    if talon and len({place in model.won_when_empty for place in (FROM_STOCK, *_in_the_talon(model))}) > 1:
        return "it knows only wins that need both the stock and the waste cleared, or neither"
    return None


def _in_the_talon(model: Model) -> list[int]:
    talon = talon_of(model)
    return [place for place in (talon.waste if talon else None, model.open_stock) if place is not None]


def _base_rank(model: Model, position: Position) -> int:
    """The rank that the foundations start at, where the first card sets it; or 0."""
    begun = (cards for pile, cards in position.piles.items() if pile.kind == "foundation" and cards)
    return next((cards[0].rank for cards in begun if cards[0].known), 0) if model.foundations_start_at else 0


class Translation:
    """One position in this engine's form. With `cuts_corners`, it treats as one some positions that look different."""

    def __init__(self, model: Model, position: Position, speed: Speed, cuts_corners: bool) -> None:
        self._model, self._talon = model, talon_of(model)
        self.places: list[Place] = [model.places[index] for index in _order_of_places(model)]
        self.talon_places = [model.places[index] for index in _in_the_talon(model)]
        ignores_arrangement = (
            cuts_corners and _arrangement_never_matters(model) and shortcuts.is_in_order(model, position)
        )
        has_face_down_cards = not all(card.face_up for card in position.cards())
        self.tables = _tables(
            model, _base_rank(model, position), ignores_arrangement, has_face_down_cards, speed
        )
        self.row = self.encoded(position)

    @property
    def cards_left(self) -> int:
        kinds = list(self.tables.kinds[: len(self.places)])
        return sum(height for height, kind in zip(self.row, kinds, strict=False) if kind & board.MUST_EMPTY)

    def encoded(self, position: Position) -> bytes:
        model, cursor, redeals = self._model, 0, 0
        heaps = {place: position.at(place) for place in self.places}
        if model.pairs_leave_for is not None:
            heaps[model.places[model.pairs_leave_for]] = ()
        if self._talon:
            waste, *showing = self.talon_places
            cursor = len(heaps[waste])
            for pile in showing:
                heaps[waste], heaps[pile] = heaps[waste] + heaps[pile], ()
            heaps[waste] += position.stock
            used = position.memory.get(model.counts_the_passes or "") or 0
            redeals = (
                ENDLESS
                if model.passes is None
                else max(model.passes - 1 - (used if isinstance(used, int) else 0), 0)
            )
        cards = [code_of(card) for cards in heaps.values() for card in cards]
        return bytes([*map(len, heaps.values()), cursor, redeals, 0, *cards])

    def moves_of(self, row: bytes, code: int) -> Iterator[Move]:
        """The deals that a move from a row needs, and then the move."""
        source, target, count, wanted_cursor, wanted_redeals, via = board.unpack_move(code)
        cursor, redeals = row[len(self.places) + board.CURSOR], row[len(self.places) + board.REDEALS]
        while (cursor, redeals) != (wanted_cursor, wanted_redeals):
            move, cursor, redeals = self.dealing(row, cursor, redeals)
            yield move
        if via != NOWHERE:
            yield Move(self.places[source], self.places[via], count - 1)
        yield Move(self.places[source], self.places[target], count if via == NOWHERE else 1)

    def dealing(self, row: bytes, cursor: int, redeals: int) -> tuple[Move, int, int]:
        """A deal, or else turning the waste over; with the cursor and the redeals after it."""
        assert self._talon
        shows_a_card = self._model.open_stock is not None
        last = row[len(self.places) - 1 - shows_a_card] - shows_a_card
        if cursor < last:
            return DEAL, min(cursor + self._talon.draw, last), redeals
        return TURN_OVER, 0, redeals - (redeals != ENDLESS)


def _order_of_places(model: Model) -> list[int]:
    """The model's index for each of this engine's places. The talon comes last."""
    last = _in_the_talon(model)
    return [*(place for place in range(len(model.places)) if place not in last), *last]


_arrangement_never_matters = lru_cache(maxsize=16)(shortcuts.arrangement_never_matters)


@lru_cache(maxsize=32)
def _tables(
    model: Model, base_rank: int, ignores_arrangement: bool, has_face_down_cards: bool, speed: Speed
) -> PatienceRules:
    tables, order, talon = speed.record(PatienceRules), _order_of_places(model), talon_of(model)
    takes = _takes(model, base_rank)

    def index_of(place: int | None) -> int:
        return NOWHERE if place is None else order.index(place)

    tables.columns, tables.places, tables.draw = model.columns, len(order), talon.draw if talon else 1
    tables.talon, tables.next_card = index_of(talon.waste if talon else None), index_of(model.open_stock)
    tables.refills = index_of(model.refill.source if model.refill else None)
    tables.discard = index_of(model.pairs_leave_for)
    tables.lift_limit = _LIFT_LIMITS.get(model.lift_limit or "", board.NO_LIMIT)
    tables.has_covering = bool(model.covered_by)
    for index, place in enumerate(order):
        tables.kinds[index], tables.like[index] = _kind(model, place), order.index(model.like[place])
        tables.covered_by[index] = sum({1 << column for column in model.covered_by.get(place, ())})
        tables.takes[index][:] = takes[place]
        tables.most_cards[index][: len(order)] = [model.most_cards[place][target] for target in order]
    before = before_on_a_foundation(model, takes)
    tables.lifts[:], tables.before[:] = model.lifts, [before.get(card, 0) for card in range(CODES)]
    tables.level[:] = [before.get(card, 0).bit_count() for card in range(CODES)]
    tables.safe_after[:] = shortcuts.safe_after(model, takes, before)
    tables.nearly_home_is_enough = shortcuts.nearly_home_is_enough(model)
    tables.ignores_arrangement, tables.has_face_down_cards = ignores_arrangement, has_face_down_cards
    if talon and model.open_stock is not None:
        tables.next_card_is_like_the_waste = not model.spaces_only_from and model.have_the_same_moves(
            talon.waste, model.open_stock
        )
    tables.delays_the_talon = bool(
        ignores_arrangement and talon and shortcuts.talon_can_wait(model, talon.draw)
    )
    return tables


def _takes(model: Model, base_rank: int) -> tuple[tuple[int, ...], ...]:
    """Where the first card sets the rank, only a card of that rank starts a foundation, and it goes on no other."""
    takes, base = list(map(list, model.takes)), set_of(card for card in model.faces if card.rank == base_rank)
    for place, onto in product(range(len(takes)) if base_rank else (), range(CODES)):
        if model.kind(place) == "foundation":
            takes[place][onto] &= base if onto == FLOOR else ~base
    return tuple(map(tuple, takes))


def _kind(model: Model, place: int) -> int:
    is_in_the_talon = place in _in_the_talon(model)
    together = [FROM_STOCK, *_in_the_talon(model)] if is_in_the_talon else [place]
    must_empty = any(each in model.won_when_empty for each in together)
    loses_cards = (
        model.can_give(place)
        or (model.pairs_leave_for not in (None, place) and any(model.takes[place]))
        or (model.refill and model.refill.source == place)
        or (is_in_the_talon and (model.passes != 1 or model.open_stock is not None))
    )
    return (
        board.MUST_EMPTY * must_empty
        | board.KEEPS * (not must_empty and not loses_cards)
        | board.IS_CELL * (model.kind(place) == "cell")
        | board.IS_FOUNDATION * (model.kind(place) == "foundation" and not must_empty and not is_in_the_talon)
        | board.FILLS_SPACES * (model.spaces_only_from in (None, model.kind(place)))
    )
