"""The features of a row, and the cost that a network gives them. `networks/features.py` says what each means."""

from spidercore_solver.codes import CODES, DOWN, FIT, FLOOR, ON_FLOOR, UNKNOWN
from spidercore_solver.engines.spider.board import first_card, stock_left
from spidercore_solver.engines.spider.records import Scratch, SpiderRules
from spidercore_solver.networks import features as f
from spidercore_solver.networks.gaps import gaps_under
from spidercore_solver.networks.weights import LINEAR, Network
from spidercore_solver.speed.basics import activate, unsigned, weigh
from spidercore_solver.speed.data import Row
from spidercore_solver.speed.marks import inlined, part, shortcut_for

# A *spot* is where a series lies: its depth times 64, plus its column. This one stands for nowhere.
_FAR = 1 << 14
_NOWHERE = [_FAR] * (CODES + 16)
_MOST_REMEMBERED = 30_000

# What a column adds to a description: its features and series, how many series lie in it, and its face-up ranks.
_Column = tuple[list[int], list[int], int, int]
_remembered: dict[tuple[int, bytes], _Column] = {}


@inlined
def stage_of(tables: SpiderRules, row: Row) -> int:
    """The number of deals left, up to five."""
    return min((stock_left(tables, row) + tables.columns - 1) // tables.columns, f.STAGES - 1)


@inlined
def cost(net: Network, scratch: Scratch, stage: int) -> float:
    """The cost of the position last described. Lower is better."""
    activate(net.vectors, scratch.found, scratch.count, LINEAR, scratch.outputs)
    return weigh(scratch.outputs, net.heads[stage]) + scratch.aside * scratch.join_cost


@inlined
def _add(scratch: Scratch, n: int, feature: int) -> int:
    scratch.found[unsigned(n)] = feature
    return n + 1


@inlined
def _ones(bits: int) -> int:
    bits -= bits >> 1 & 0x5555
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333)
    bits = (bits + (bits >> 4)) & 0x0F0F
    return (bits + (bits >> 8)) & 31


@inlined
def _describe_column(
    tables: SpiderRules, scratch: Scratch, row: Row, start: int, height: int, n: int, s: int
) -> tuple[int, int, int, int]:
    """Add a column's features after the first `n`, and its series after the first `s`.

    Returns the new `n` and `s`; how many series it has; and its face-up ranks, with sixteen bits for each suit.
    """
    at = start + height - 1
    depth = breaks = hidden = ranks = 0
    while at >= start:
        end, card = at, row[unsigned(at)] + 0
        tail = card & FLOOR
        under = row[unsigned(at - 1)] + 0 if at > start else FLOOR
        while tables.links[unsigned(card)][unsigned(under)]:
            at, card = at - 1, under
            under = row[unsigned(at - 1)] + 0 if at > start else FLOOR
        at -= 1
        head, down = card & FLOOR, card >> 6
        hidden += down
        if head != UNKNOWN:
            lie, rank = tables.lie[head][under & FLOOR] + 0, tables.rank[head] + 0
            order = f.ON_THE_FLOOR if lie == ON_FLOOR else f.OUT_OF_ORDER if lie > FIT else f.IN_ORDER
            seen_order = f.ON_A_HIDDEN_CARD if under & DOWN else order
            breaks += seen_order == f.OUT_OF_ORDER
            n = _add(scratch, n, f.LIE(down + (under >> 6), lie))
            n = _add(scratch, n, f.HEAD(rank, seen_order))
            if end - at > 1:
                n = _add(
                    scratch,
                    n,
                    f.LENGTH(min(end - at, f.LONGEST_SERIES), tables.run_length[head] > 0, depth == 0),
                )
            if not down:
                ranks |= (2 << rank) - (1 << min(tables.rank[tail] + 0, rank)) << 16 * tables.suit[head]
            scratch.series[unsigned(s)] = _pack_series(
                tables.parent[head] + 0, tables.twin[tail] + 0, order, depth
            )
            s += 1
        depth += 1
    n = _add(scratch, n, f.SERIES(depth))
    n = _add(scratch, n, f.BREAKS(breaks, hidden))
    n = _add(scratch, n, f.HIDDEN(hidden))
    n = _add(scratch, n, f.TOP(tables.rank[row[start + height - 1] & FLOOR] + 0, breaks == 0))
    return n, s, depth, ranks


@shortcut_for(_describe_column)
def _column(
    tables: SpiderRules, scratch: Scratch, row: Row, start: int, height: int, n: int, s: int
) -> tuple[int, int, int, int]:
    """A move changes only two columns, so plain Python remembers what it found for the others."""
    key = tables.number, bytes(row[start : start + height])
    if not (known := _remembered.get(key)):
        if len(_remembered) > _MOST_REMEMBERED:
            _remembered.clear()
        new_n, new_s, depth, ranks = _describe_column(tables, scratch, row, start, height, n, s)
        known = _remembered[key] = scratch.found[n:new_n], scratch.series[s:new_s], depth, ranks
    features, series, depth, ranks = known
    scratch.found[n : (n := n + len(features))] = features
    scratch.series[s : (s := s + len(series))] = series
    return n, s, depth, ranks


@inlined
def _pack_series(parent: int, tail: int, order: int, depth: int) -> int:
    """A series as one number: the card that its head should lie on, its free card, how its head lies, and its depth."""
    return min(depth, 255) << 14 | order << 12 | tail << 6 | parent


@inlined
def _forget_spots_one_by_one(scratch: Scratch) -> None:
    for index in range(CODES + 16):
        scratch.nearest[index] = scratch.second_nearest[index] = _FAR


@shortcut_for(_forget_spots_one_by_one)
def _forget_spots(scratch: Scratch) -> None:
    scratch.nearest[:] = scratch.second_nearest[:] = _NOWHERE


@inlined
def _prospects(tables: SpiderRules, scratch: Scratch, n: int) -> int:
    """Describe how far each series is from somewhere to go."""
    nearest, second, series, ranks = scratch.nearest, scratch.second_nearest, scratch.series, tables.rank
    _forget_spots(scratch)
    first = 0
    for column in range(tables.columns):
        for index in range(first, scratch.series_ends[column]):
            packed = series[unsigned(index)] + 0
            tail, spot = packed >> 6 & 63, packed >> 14 << 6 | column
            _note_spot(nearest, second, tail, spot)
            _note_spot(nearest, second, CODES + ranks[tail], spot)
        first = scratch.series_ends[column]
    first = 0
    for column in range(tables.columns):
        for index in range(first, scratch.series_ends[column]):
            packed = series[unsigned(index)] + 0
            parent, order, depth = packed & 63, packed >> 12 & 3, packed >> 14
            if parent == FLOOR:
                continue
            least = nearest[parent] + 0
            spot = second[parent] + 0 if least & 63 == column else least
            if spot < _FAR and spot & 63 != column:
                where = spot >> 6 if spot >> 6 < f.DEEP else f.DEEP
            else:
                where = f.NOT_SEEN if least >= _FAR else f.OVER_IT if least >> 6 < depth else f.UNDER_IT
            n = _add(scratch, n, f.JOIN(depth, order, where))
            if order == f.OUT_OF_ORDER:
                least = nearest[CODES + ranks[parent]] + 0
                spot = second[CODES + ranks[parent]] + 0 if least & 63 == column else least
                n = _add(scratch, n, f.PLACE(depth, spot >> 6))
        first = scratch.series_ends[column]
    return n


@inlined
def _note_spot(nearest: list[int], second: list[int], index: int, spot: int) -> None:
    least, next_least = nearest[index] + 0, second[index] + 0
    farther = spot if spot > least else least
    nearest[index] = spot if spot < least else least
    second[index] = farther if farther < next_least else next_least


@inlined
def _fewest_covering(tables: SpiderRules, row: Row, wanted: int) -> int:
    """The fewest cards that lie on any of the cards wanted."""
    fewest, end = f.MOST_COVERING, first_card(tables)
    for place in range(tables.places):
        end += row[place]
        for depth in range(0 if tables.is_foundation[place] else min(fewest, row[place] + 0)):
            if wanted >> (row[end - 1 - depth] & FLOOR) & 1:
                fewest = depth
                break
    return fewest


@part
def _side_piles(tables: SpiderRules, scratch: Scratch, row: Row, start: int) -> int:
    """Leave their cost in `scratch.aside`. Their cards begin at `start`. Returns how many must leave again."""
    waiting = covering = gaps = 0
    end = start
    for place in range(tables.columns, tables.places):
        end += row[place]
        top = row[end - 1] & FLOOR if row[place] else FLOOR
        if not tables.is_foundation[place]:
            waiting += row[place]
            if row[place] > 1 and not tables.has_foundations:
                gaps += gaps_under(row[end - row[place] : end - 1], tables.rank, scratch.lacking)
        elif tables.takes[place][top]:
            covering += _fewest_covering(tables, row, tables.takes[place][top])
    not_home = start - first_card(tables) + waiting if tables.has_foundations else 0
    scratch.aside = f.WAITING_CARD * waiting + f.CARD_NOT_HOME * not_home + f.COVERING_CARD * covering
    scratch.aside += f.OPEN_GAP * gaps
    return waiting


@part
def describe(tables: SpiderRules, scratch: Scratch, row: Row) -> int:
    """Leave a position's features in `scratch.found[:scratch.count]`. Returns how much remains to be done.

    That is 0 when the table is won, but for any stock.
    """
    left, start = stock_left(tables, row), first_card(tables)
    n = s = empties = free = total = placed = ranks = 0
    for column in range(tables.columns):
        top, series, height = FLOOR, 0, row[column] + 0
        if height:
            n, s, series, its_ranks = _column(tables, scratch, row, start, height, n, s)
            placed += tables.runs_stay and series == 1 and tables.run_length[row[start]] == height
            start += height
            top = row[start - 1] & FLOOR
            free, ranks, total = free | 1 << tables.rank[top], ranks | its_ranks, total + series
        else:
            empties += 1
        scratch.series_ends[column] = s
        if tables.deals_a_row and column < left:
            coming = tables.stock[tables.stock_size - left + column]
            if coming != UNKNOWN:
                n = _add(scratch, n, f.NEXT(tables.lie[coming][top] + 0, max(series - 1, 0)))
    n = _prospects(tables, scratch, n)
    n = _add(scratch, n, f.EMPTY(stage_of(tables, row), empties))
    for suit in range(4):
        n = _add(scratch, n, f.COVER(_ones(ranks >> 16 * suit & 0xFFFF)))
    n = _add(scratch, n, f.OPEN(_ones(free >> 1)))
    cards, scratch.aside = start - first_card(tables), 0
    waiting = _side_piles(tables, scratch, row, start) if tables.places > tables.columns else 0
    spare = f.ENOUGH if left else f.NO_STOCK
    if left and tables.needs_full_columns and cards + waiting < tables.columns:
        spare = f.TOO_FEW
    elif left and tables.needs_full_columns and total < tables.columns:
        spare = f.ENOUGH_IF_SPLIT
    scratch.count = _add(scratch, n, f.SPARE(spare))
    return total - placed + waiting + (cards if tables.has_foundations else 0)
