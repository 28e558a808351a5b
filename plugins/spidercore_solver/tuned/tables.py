"""From the core's values to the kernels' records and rows, and back."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

import numpy as np

from spidercore import DEAL, Card, Move, Position
from spidercore_solver.nearest.codes import CARDS, DEAL_CODE, code_of, unpack_move
from spidercore_solver.nearest.game import NearestGame
from spidercore_solver.tuned.records import TALLEST, Row, SpiderRules


def tables_for(game: NearestGame, position: Position) -> SpiderRules | None:
    """The tables, unless the kernels cannot play this game or this position."""
    heights = [len(position.at(place)) for place in position.places()]
    if not game.playable or max(heights) > TALLEST // 2 or len(heights) != game.columns + len(game.piles):
        return None
    if game.piles and game.cards > TALLEST:
        return None
    tables = SpiderRules.copy_of(_without_stock(game))
    tables.stock_size = len(position.stock)
    tables.stock[: len(position.stock)] = [code_of(card) for card in position.stock]
    return tables


def ban(tables: SpiderRules, position: Position, move: Move) -> None:
    """Take out of the game a move that the real rules refused, wherever the same cards meet."""
    card, beneath = code_of(position.at(move.source)[-move.count]), position.at(move.target)
    onto = code_of(beneath[-1] if beneath else None)
    if isinstance(move.target, int):
        tables.banned[card & 63, onto & 63] |= 1 << min(move.count, 15)
    else:
        tables.takes[position.places().index(move.target), onto] &= ~np.uint64(1 << (card & 63))


def row_of(position: Position) -> Row:
    places = [*position.columns, *position.piles.values()]
    cards = [code_of(card) for cards in places for card in cards]
    return np.array([*map(len, places), 0, 0, *cards, *[0] * len(position.stock)], np.uint8)


def cards_of(codes: Iterable[int]) -> tuple[Card, ...]:
    return tuple(map(CARDS.__getitem__, codes))


def position_of(row: Row, start: Position) -> Position:
    """The cards of a row that was reached from `start`, without the runs that have left."""
    places = len(start.places())
    heights, (low, high) = row[:places].tolist(), row[places : places + 2].tolist()
    cards = iter(row[places + 2 :].tolist())
    heaps = [cards_of(islice(cards, height)) for height in heights]
    piles = dict(zip(start.piles, heaps[len(start.columns) :], strict=True))
    return Position(heaps[: len(start.columns)], start.stock[low + 256 * high :], piles=piles)


def move_of(code: int, position: Position) -> Move:
    if code == DEAL_CODE:
        return DEAL
    places, (source, target, count) = position.places(), unpack_move(code)
    return Move(places[source], places[target], count)


@lru_cache(maxsize=16)
def _without_stock(game: NearestGame) -> SpiderRules:
    tables, dealing = SpiderRules.zeros(), game.dealing
    tables.columns, tables.places = game.columns, game.columns + len(game.piles)
    tables.keys[:] = np.random.RandomState(0).randint(0, 2**63, tables.keys.shape, np.uint64)
    for card, onto in game.fits:
        tables.fits[code_of(card)] |= np.uint64(1 << code_of(onto))
    for card, onto in game.lifts:
        tables.lifts[code_of(card), code_of(onto)] = (
            2 if game.lifts_no_mixture and card.rank == onto.rank else 1
        )
    for card, onto in game.goal.links:
        tables.links[code_of(card), code_of(onto)] = 1
    tables.lie[:], tables.parent[:], tables.twin[:] = game.lie, game.parent, game.twin
    tables.rank[:], tables.suit[:], tables.run_length[:64] = game.rank, game.suit, game.run_length
    tables.runs_stay, tables.has_banks = game.goal.stay, any(pile.banks for pile in game.piles)
    has_cells = any(pile.takes for pile in game.piles) and not tables.has_banks
    tables.builds_in_cells = has_cells and game.lifts <= game.goal.links == {
        pair for pair in game.fits if pair[1]
    }
    for place, pile in enumerate(game.piles, game.columns):
        tables.gives[place], tables.banks[place], tables.like[place] = (
            pile.gives,
            pile.banks,
            game.columns + pile.like,
        )
        for card, top in pile.takes:
            tables.takes[place, code_of(top)] |= np.uint64(1 << code_of(card))
    tables.step_count, tables.deals_a_row = len(dealing.steps), game.deals_a_row
    tables.deals_only_a_row = (
        game.deals_a_row and len(dealing.steps) == game.columns and not (dealing.skip or dealing.refill)
    )
    tables.steps[: len(dealing.steps)] = np.reshape(dealing.steps, (-1, 2))
    tables.strict, tables.skip, tables.refill = dealing.strict, dealing.skip, dealing.refill
    return tables
