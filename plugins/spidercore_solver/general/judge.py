"""The cost of a position, in plain Python. `tuned/features.py` and `tuned/network.py` are its compiled twin."""

from functools import lru_cache
from typing import NamedTuple

from spidercore import Card, Position
from spidercore_solver.nearest.codes import DOWN, FIT, FLOOR, LINK, ON_FLOOR, UNKNOWN, code_of
from spidercore_solver.nearest.game import NearestGame
from spidercore_solver.networks import features as f
from spidercore_solver.networks import weights
from spidercore_solver.networks.gaps import RANK_PLACES, gaps_under
from spidercore_solver.networks.vectors import SCALE, Vectors, weighed, whole
from spidercore_solver.networks.weights import EMPTY_COLUMN, HEADS_AT, LINEAR, MOVE_COSTS_AT, SIZE, UNITS

Cards = tuple[Card, ...]

_FAR = 1 << 14


class _Column(NamedTuple):
    """What one column adds to a description, wherever it lies."""

    vector: int
    tails: list[tuple[int, int, int]]  # For each series: its free card's twin and rank, and its depth.
    heads: list[tuple[int, int, int]]  # For each that has a parent: the parent, its depth and its order.
    series: int
    ranks: int  # Sixteen bits for each suit: its ranks that are face up.
    top: int
    placed: bool  # It is one whole run, where runs stay.


class Judge:
    """One network's opinion of positions."""

    def __init__(self, game: NearestGame, name: str, network: int = 0) -> None:
        found = weights.load(name)
        numbers = found.numbers[network * SIZE :][:SIZE]
        self._game, self._join = game, found.join
        self._network = Vectors(numbers[:HEADS_AT], UNITS, LINEAR)
        self._vectors = self._network.of_features
        self._heads = [whole(numbers[at : at + UNITS]) for at in range(HEADS_AT, MOVE_COSTS_AT, UNITS)]
        self.move_costs = numbers[MOVE_COSTS_AT:]
        self._column = lru_cache(maxsize=20_000)(self._describe_column)
        self._wanted = [_wanted_on(pile.takes) if pile.banks else None for pile in game.piles]

    def stage(self, position: Position) -> int:
        return min(-(-len(position.stock) // self._game.columns), f.STAGES - 1)

    def judge(self, position: Position) -> tuple[float, int]:
        """A position's cost, and how much remains to be done."""
        game, vectors, stock = self._game, self._vectors, position.stock
        columns = [self._column(cards) for cards in position.columns]
        total = sum([column.vector for column in columns]) + self._prospects(columns)
        ranks = free = series = placed = 0
        for column in columns:
            ranks, series, placed = ranks | column.ranks, series + column.series, placed + column.placed
            free |= 1 << game.rank[column.top]
        for column, card in zip(columns, stock if game.deals_a_row else (), strict=False):
            if card.rank:
                total += vectors[f.NEXT(game.lie[code_of(card)][column.top], max(column.series - 1, 0))]
        for suit in range(4):
            total += vectors[f.COVER((ranks >> 16 * suit & 0xFFFF).bit_count())]
        cards, stage = sum(map(len, position.columns)), self.stage(position)
        aside, waiting, unbanked = self._side_piles(position, cards) if position.piles else (0.0, 0, 0)
        spare = f.ENOUGH if stock else f.NO_STOCK
        if stock and game.dealing.strict and cards + waiting < game.columns:
            spare = f.TOO_FEW
        elif stock and game.dealing.strict and series < game.columns:
            spare = f.ENOUGH_IF_SPLIT
        total += vectors[f.EMPTY(stage, position.columns.count(()))]
        total += vectors[f.OPEN((free >> 1).bit_count())] + vectors[f.SPARE(spare)]
        cost = weighed(self._network.outputs(total), self._heads[stage]) + aside * self._join
        return cost, series - placed + waiting + unbanked

    def quick_cost(self, position: Position) -> float:
        """The first unit of the columns' own features: all of the written cost that one column can tell."""
        total = sum([self._column(cards).vector for cards in position.columns])
        aside = self._side_piles(position, sum(map(len, position.columns)))[0] if position.piles else 0
        first_unit = (total + (1 << 31) & 0xFFFFFFFF) - (1 << 31)
        return first_unit / SCALE + aside + EMPTY_COLUMN * position.columns.count(())

    def _describe_column(self, cards: Cards) -> _Column:
        game, codes = self._game, [code_of(card) for card in cards]
        found, tails, heads = [], [], []
        at, depth, breaks, hidden, ranks = len(codes) - 1, 0, 0, 0, 0
        while at >= 0:
            end, tail = at, codes[at] & 63
            while at and (codes[at] | codes[at - 1]) < DOWN and game.lie[codes[at]][codes[at - 1]] == LINK:
                at -= 1
            head, down, under = codes[at] & 63, codes[at] >> 6, codes[at - 1] if at else FLOOR
            at, hidden = at - 1, hidden + down
            if head != UNKNOWN:
                lie = game.lie[head][under & 63]
                order = f.ON_THE_FLOOR if lie == ON_FLOOR else f.OUT_OF_ORDER if lie > FIT else f.IN_ORDER
                seen_order = f.ON_A_HIDDEN_CARD if under & DOWN else order
                breaks += seen_order == f.OUT_OF_ORDER
                found += [f.LIE(down + (under >> 6), lie), f.HEAD(game.rank[head], seen_order)]
                if end - at > 1:
                    length = min(end - at, f.LONGEST_SERIES)
                    found.append(f.LENGTH(length, game.run_length[head] > 0, depth == 0))
                if not down:
                    span = (2 << game.rank[head]) - (1 << min(game.rank[tail], game.rank[head]))
                    ranks |= span << 16 * game.suit[head]
                tails.append((game.twin[tail], game.rank[tail], depth))
                if game.parent[head] != FLOOR:
                    heads.append((game.parent[head], depth, order))
            depth += 1
        top = codes[-1] & 63 if codes else FLOOR
        if codes:
            found += [f.SERIES(depth), f.BREAKS(breaks, hidden)]
            found += [f.HIDDEN(hidden), f.TOP(game.rank[top], breaks == 0)]
        placed = game.goal.stay and depth == 1 and game.run_length[codes[0] & 63] == len(codes)
        return _Column(sum(map(self._vectors.__getitem__, found)), tails, heads, depth, ranks, top, placed)

    def _prospects(self, columns: list[_Column]) -> int:
        """How far each series is from somewhere to go. A spot is a depth times 64, plus a column."""
        vectors, rank_of = self._vectors, self._game.rank
        # For each card and each rank, the two nearest spots where a series ends in it.
        first, second, first_of_rank, second_of_rank = [_FAR] * 64, [_FAR] * 64, [_FAR] * 16, [_FAR] * 16
        for index, column in enumerate(columns):
            for card, rank, depth in column.tails:
                spot = depth * 64 + index
                if spot < first[card]:
                    first[card], second[card] = spot, first[card]
                elif spot < second[card]:
                    second[card] = spot
                if spot < first_of_rank[rank]:
                    first_of_rank[rank], second_of_rank[rank] = spot, first_of_rank[rank]
                elif spot < second_of_rank[rank]:
                    second_of_rank[rank] = spot
        total = 0
        for index, column in enumerate(columns):
            for parent, depth, order in column.heads:
                nearest = first[parent]
                spot = second[parent] if nearest & 63 == index else nearest
                if spot < _FAR and spot & 63 != index:
                    where = spot >> 6 if spot >> 6 < f.DEEP else f.DEEP
                else:
                    where = (
                        f.NOT_SEEN if nearest >= _FAR else f.OVER_IT if nearest >> 6 < depth else f.UNDER_IT
                    )
                total += vectors[f.JOIN(depth, order, where)]
                if order == f.OUT_OF_ORDER:
                    spot = first_of_rank[rank_of[parent]]
                    spot = second_of_rank[rank_of[parent]] if spot & 63 == index else spot
                    total += vectors[f.PLACE(depth, spot >> 6)]
        return total

    def _side_piles(self, position: Position, cards: int) -> tuple[float, int, int]:
        """Their cost in joins, the cards that must leave them, and the columns' cards if there are foundations."""
        piles = list(zip(position.piles.values(), self._wanted, strict=False))
        giving = [pile for pile, wanted in piles if wanted is None]
        waiting, covering = sum(map(len, giving)), 0
        if len(giving) == len(piles):
            return f.WAITING_CARD * waiting + f.OPEN_GAP * sum(map(self._gaps, giving)), waiting, 0
        depths: dict[Card, int] = {}
        for place in (*position.columns, *giving):
            for depth, card in enumerate(place[::-1][: f.MOST_COVERING]):
                face = card if card.face_up else card.turned()
                depths[face] = min(depth, depths.get(face, f.MOST_COVERING))
        for pile, wanted in piles:
            if wanted and (next_cards := wanted.get(pile[-1] if pile else None)):
                covering += min([depths.get(card, f.MOST_COVERING) for card in next_cards])
        cost = f.WAITING_CARD * waiting + f.UNBANKED_CARD * (cards + waiting) + f.COVERING_CARD * covering
        return cost, waiting, cards

    def _gaps(self, pile: tuple[Card, ...]) -> int:
        return gaps_under(map(code_of, pile[:-1]), self._game.rank, [0] * RANK_PLACES)


judge_for = lru_cache(maxsize=6)(Judge)


def _wanted_on(takes: frozenset[tuple[Card, Card | None]]) -> dict[Card | None, list[Card]]:
    wanted: dict[Card | None, list[Card]] = {}
    for card, onto in takes:
        wanted.setdefault(onto, []).append(card)
    return wanted
