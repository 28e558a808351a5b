"""The fair player's choice in classic Spider.

Foresight settles a close choice by looking one card further: the plan wins that has the best replies to the cards
that may come. It draws only from the cards that the player has not seen, and always in the same way.
"""

import math
from typing import NamedTuple

from spidercore_solver.codes import UNKNOWN
from spidercore_solver.engines.spider import board, lookahead
from spidercore_solver.engines.spider.forecasts import Seen, judge
from spidercore_solver.engines.spider.lookahead import Searcher, Workspace, search
from spidercore_solver.engines.spider.preferences import CERTAIN, Foresight, Judged, log_of_chance, ratings
from spidercore_solver.engines.spider.steering import BY_A_DEAL
from spidercore_solver.networks.chances import ChanceNetwork
from spidercore_solver.networks.stretches import KING
from spidercore_solver.speed.data import Numbers, Row
from spidercore_solver.speed.marks import kernel_with_lists, part, part_with_lists
from spidercore_solver.speed.plain import Speed


class Chooser(NamedTuple):
    """`seen` and `replies` are only for it to work in."""

    net: ChanceNetwork
    foresight: Foresight
    seen: Seen
    replies: Workspace


class Ranked(NamedTuple):
    """A plan, by its index in the workspace's `found`. The rating is negated so that the best sorts first."""

    minus_rating: float
    plan: int
    odds: float


class Draw(NamedTuple):
    """Cards in the order in which they would appear, and how likely the first is."""

    cards: Numbers
    weight: float


def chooser_for(net: ChanceNetwork, foresight: Foresight, row: Row, speed: Speed) -> Chooser:
    return Chooser(net, foresight, speed.record(Seen), lookahead.workspace_for(foresight.budget, row, speed))


@kernel_with_lists
def choose(searcher: Searcher, chooser: Chooser, workspace: Workspace, unseen: Numbers) -> list[Ranked]:
    """The plans from `workspace.rows[0]`, the best first. `unseen` are the codes of the cards not yet seen."""
    listed, _ = search(searcher, workspace, searcher.preferences.shortlist)
    judged = [judge(searcher.tables, chooser.net, chooser.seen, workspace, plan) for plan in listed]
    worth = ratings(judged, searcher.preferences)
    order = sorted([(-worth[index], index) for index in range(len(listed))])
    ranked = [Ranked(minus_rating, listed[index], judged[index].odds) for minus_rating, index in order]
    close = _close_ones(searcher, chooser.foresight, workspace, ranked)
    if len(close) > 1 and len(unseen) >= max(board.stock_left(searcher.tables, workspace.rows[0]), 1):
        best = close[_best_foreseen(searcher, chooser, workspace, [ranked[index] for index in close], unseen)]
        for index in range(best, 0, -1):
            ranked[index - 1], ranked[index] = ranked[index], ranked[index - 1]
    return ranked


@part_with_lists
def _close_ones(
    searcher: Searcher, foresight: Foresight, workspace: Workspace, ranked: list[Ranked]
) -> list[int]:
    """A plan that deals is not compared with one that does not, since they are judged on other draws."""
    close, taken = [0][:0], [0] * (BY_A_DEAL + 1)
    if not ranked or ranked[0].odds == CERTAIN:
        return close
    best = ranked[0]
    margin = log_of_chance(best.odds) - log_of_chance(best.odds - foresight.close_odds)
    margin += searcher.preferences.move_price * foresight.close_moves
    dealing = workspace.found[best.plan].ending == BY_A_DEAL
    for index in range(len(ranked)):
        ending = workspace.found[ranked[index].plan].ending
        has_room = len(close) < foresight.plans and (
            dealing or taken[ending] < foresight.plans_for_one_ending
        )
        if (
            has_room
            and ranked[index].minus_rating < best.minus_rating + margin
            and (ending == BY_A_DEAL) == dealing
        ):
            close.append(index)
            taken[ending] += 1
    return close


@part_with_lists
def _best_foreseen(
    searcher: Searcher, chooser: Chooser, workspace: Workspace, plans: list[Ranked], unseen: Numbers
) -> int:
    tables, foresight, replies = searcher.tables, chooser.foresight, chooser.replies
    dealing = workspace.found[plans[0].plan].ending == BY_A_DEAL
    draws = draws_from(unseen, foresight.deals_drawn if dealing else 0)
    # The replies to every draw after every plan, end to end. Those to one draw begin at its entry in `starts`.
    judged, starts = [Judged(0, 0.0, 0.0, 0.0)][:0], [0]
    for plan in plans:
        node = workspace.found[plan.plan].node
        for draw in draws:
            let_appear(searcher, workspace.rows[node], dealing, draw.cards, replies.rows[0])
            for reply in search(searcher, replies, foresight.replies)[0]:
                judged.append(judge(tables, chooser.net, chooser.seen, replies, reply))
            starts.append(len(judged))
    worth, best, most = ratings(judged, searcher.preferences), 0, -math.inf
    for index in range(len(plans)):
        node, own = workspace.found[plans[index].plan].node, -plans[index].minus_rating
        effort, expected = (searcher.preferences.move_price * workspace.nodes[node].depth, 1e-300)
        for turn in range(len(draws)):
            first, end = starts[index * len(draws) + turn], starts[index * len(draws) + turn + 1]
            if end > first:
                expected += draws[turn].weight * math.exp(max(worth[first:end]) - effort)
            elif board.stock_left(tables, replies.rows[0]):
                # With a stock left there is always a way on, though so small a search may not find it.
                expected += draws[turn].weight * math.exp(own)
        score = foresight.share * math.log(expected) + (1 - foresight.share) * own
        if score > most:
            best, most = index, score
    return best


@part_with_lists
def draws_from(unseen: Numbers, deals: int) -> list[Draw]:
    """So many deals; or with none, one draw that begins with each rank."""
    draws, seed = [Draw(unseen.copy(), 0.0)][:0], len(unseen)
    for turn in range(deals or KING):
        cards = unseen.copy()
        for index in range(len(cards) - 1, 0, -1):
            seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
            other = (seed >> 8) % (index + 1)
            cards[index], cards[other] = cards[other], cards[index]
        of_this_rank = 0
        for index in range(0 if deals else len(cards)):
            if cards[index] % KING == turn:
                cards[0], cards[index], of_this_rank = cards[index], cards[0], of_this_rank + 1
        if deals or of_this_rank:
            draws.append(Draw(cards, 1 / deals if deals else of_this_rank / len(cards)))
    return draws


@part
def let_appear(searcher: Searcher, end: Row, dealing: bool, cards: Numbers, row: Row) -> None:
    """Write into `row` the end of a plan once these cards have appeared."""
    tables, used = searcher.tables, 0
    if dealing:
        left = board.stock_left(tables, end)
        dealt, used = tables.stock_size - left, min(tables.columns, left)
        guessed = 0  # A bit for each card of the deal that the player has not been told.
        for column in range(used):
            if tables.stock[dealt + column] == UNKNOWN:
                tables.stock[dealt + column], guessed = cards[column], guessed | 1 << column
        board.deal(tables, searcher.scratch, end, row)
        for column in range(used):
            if guessed >> column & 1:
                tables.stock[dealt + column] = UNKNOWN
    else:
        board.copy_row(end, row)
    at = board.first_card(tables)
    for column in range(tables.columns):
        at += row[column]
        if row[column] and row[at - 1] == UNKNOWN:
            row[at - 1], used = cards[used % len(cards)], used + 1
