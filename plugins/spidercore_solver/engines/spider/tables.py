"""From a model and a position to this engine's tables and rows, and from its moves back to the core's."""

import copy
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, product

from spidercore import DEAL, Move, Pile, Position
from spidercore_solver.codes import CODES, FLOOR, code_of, set_of
from spidercore_solver.engines.spider import records
from spidercore_solver.engines.spider.board import DEAL_CODE, unpack_move
from spidercore_solver.engines.spider.numbering import numbering_of
from spidercore_solver.engines.spider.records import MOST_STEPS, TALLEST, SpiderRules
from spidercore_solver.model.model import FROM_STOCK, Model
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.plain import Speed

# A move that the real rules refused, with the position in which they did.
Ban = tuple[Position, Move]

_SKIPS = {None: records.SKIP_NONE, "empty columns": records.SKIP_EMPTY, "begun runs": records.SKIP_BEGUN_RUNS}
_numbers = count(1)


def why_not(model: Model, position: Position) -> str | None:
    has_foundations = any(model.is_done_with(place) and any(takes) for place, takes in enumerate(model.takes))
    if not (model.runs or has_foundations):
        return "it knows of no runs and no foundations in this game"
    if model.pairs_leave_for is not None or model.open_stock is not None or model.covered_by:
        return "it does not know pairs, covered cards or an open stock"
    if model.refill and model.refill.source != FROM_STOCK:
        return "it does not know columns that are refilled from a side pile"
    heights = [len(position.at(place)) for place in position.places()]
    has_side_piles = len(model.places) > model.columns
    if (
        max(heights) > TALLEST // 2
        or len(model.deal) > MOST_STEPS
        or (has_side_piles and len(model.pack) > TALLEST)
    ):
        return "there are too many cards in one place, or in one deal"
    return None


def why_no_proof(model: Model, position: Position) -> str | None:
    """What this engine does otherwise than the model says."""
    if not model.is_exact:
        return "the model is not exact"
    if model.lift_limit not in (None, "no mixture") or model.spaces_only_from or model.foundations_start_at:
        return "it does not know this game's limits on moving cards"
    if model.moves_left and (
        position.stock or position.piles or position.masked() != position or not model.runs
    ):
        return "it counts the moves left only where every card is face up in the columns"
    if model.passes != 1:
        return "it goes through the stock only once"
    if not model.won_when_empty >= {*range(model.columns), FROM_STOCK}:
        return "it knows only wins in which the stock and the columns are cleared"
    if model.runs and not model.runs.stay and any(map(model.is_done_with, range(len(model.places)))):
        return "it does not know runs that leave in a game with foundations"
    if model.refill and position.stock:
        shortest_run = (
            min(filter(None, model.runs.lengths), default=0) if model.runs and not model.runs.stay else 99
        )
        if model.deal or not all(position.columns) or model.refill.cards >= shortest_run:
            return "it may refill the columns in another order than the rules do"
    return None


def tables_for(model: Model, position: Position, speed: Speed, bans: Iterable[Ban] = ()) -> SpiderRules:
    tables = copy.copy(_without_stock(model, speed))
    tables.stock_size, tables.stock = len(position.stock), copy.copy(tables.stock)
    tables.stock[: len(position.stock)] = [code_of(card) for card in position.stock]
    for where, move in bans:
        _ban(tables, where, move)
    return tables


def _ban(tables: SpiderRules, position: Position, move: Move) -> None:
    """Take a move out of the game, wherever the same cards meet."""
    beneath = position.at(move.target)
    card = code_of(position.at(move.source)[-move.count].turned())
    onto = code_of(beneath[-1].turned() if beneath else None)
    bit = min(move.count, records.TO_A_FOUNDATION - 1)
    if isinstance(move.target, Pile):
        is_foundation = tables.is_foundation[position.places().index(move.target)]
        bit = records.TO_A_FOUNDATION if is_foundation else records.TO_A_PILE
    tables.banned = copy.deepcopy(tables.banned)
    tables.banned[card][onto] |= 1 << bit


def encoded(position: Position, dealt: int = 0) -> bytes:
    """A row, without the room that it keeps for the stock."""
    places = [*position.columns, *position.piles.values()]
    return bytes(
        [*map(len, places), dealt & 255, dealt >> 8, *(code_of(card) for cards in places for card in cards)]
    )


def row_of(position: Position, speed: Speed) -> Row:
    numbers = encoded(position) + bytes(len(position.stock))
    row = speed.rows(1, len(numbers))[0]
    row[:] = memoryview(numbers)
    return row


def move_of(code: int, model: Model) -> Move:
    if code == DEAL_CODE:
        return DEAL
    source, target, cards = unpack_move(int(code))
    return Move(model.places[source], model.places[target], cards)


@lru_cache(maxsize=16)
def _without_stock(model: Model, speed: Speed) -> SpiderRules:
    tables, numbering, places = speed.record(SpiderRules), numbering_of(model), range(len(model.places))
    tables.columns, tables.places, tables.number = model.columns, len(places), next(_numbers)
    for place in places:
        tables.takes[place][:] = model.takes[place]
        tables.most_cards[place][: len(places)] = model.most_cards[place]
    tables.like[: len(places)] = model.like
    tables.is_foundation[: len(places)] = [model.is_done_with(place) for place in places]
    tables.has_foundations = any(map(model.is_done_with, places))
    lifts, links = tables.lifts, tables.links
    for card, onto in product(model.faces, repeat=2):
        code, under = code_of(card), code_of(onto)
        if model.lifts[code] >> under & 1:
            lifts[code][under] = 2 if model.lift_limit == "no mixture" and card.rank == onto.rank else 1
        links[code][under] = model.is_linked(card, onto)
    opening = [card for card in model.pack if card.rank == model.spaces_open_after]
    tables.opening_cards, tables.opening_count = set_of(opening), len(opening)
    if model.runs:
        tables.run_length[:CODES], tables.runs_stay = model.runs.lengths, model.runs.stay
    _add_the_deal(tables, model)
    tables.lie[:], tables.parent[:], tables.twin[:] = numbering.lie, numbering.parent, numbering.twin
    tables.rank[:], tables.suit[:] = numbering.rank, numbering.suit
    has_cells = (
        any(model.takes[place][FLOOR] for place in places[model.columns :]) and not tables.has_foundations
    )
    tables.builds_in_cells = has_cells and all(
        model.is_linked(card, onto) == model.fits(card, onto) >= bool(lifts[code_of(card)][code_of(onto)])
        for card, onto in product(model.faces, repeat=2)
    )
    return tables


def _add_the_deal(tables: SpiderRules, model: Model) -> None:
    for index, step in enumerate(model.deal):
        tables.steps[index][:] = step
    tables.step_count, tables.needs_full_columns = len(model.deal), model.deal_needs_full_columns
    tables.skip, tables.refill = _SKIPS[model.deal_skips], model.refill.cards if model.refill else 0
    row = tuple((FROM_STOCK, column) for column in range(model.columns))
    tables.deals_a_row = model.deal[: model.columns] == row
    tables.deals_only_a_row = model.deal == row and not (model.deal_skips or model.refill)
