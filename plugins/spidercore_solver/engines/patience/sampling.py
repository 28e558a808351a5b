"""Choosing a plan when some cards are not known.

It guesses the unknown cards several times. For each guess it plays each plan and then searches for a win, seeing every
card. The plan that wins most often is the best. The guesses come from the known position alone, so the same position
always gets the same plan.
"""

import random
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from spidercore import DEAL, Card
from spidercore_solver.codes import DOWN, FLOOR, UNKNOWN, code_of
from spidercore_solver.engines.attempt import Line
from spidercore_solver.engines.patience import board, search
from spidercore_solver.engines.patience.board import BUILD_ON, CARDS, CURSOR, NOWHERE, PatienceRules
from spidercore_solver.engines.patience.costs import Weights, cards_left
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.search import EXHAUSTED, NO_LIMIT, WON, Room, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.speed.basics import copy_cards
from spidercore_solver.speed.data import LargeNumbers, Numbers, Row
from spidercore_solver.speed.marks import kernel
from spidercore_solver.speed.plain import Speed


class Effort(NamedTuple):
    """More of any of these chooses better, and takes longer."""

    positions_for_plans: int
    plans: int
    guesses: int
    positions_for_a_guess: int


EFFORT = {True: Effort(3000, 10, 32, 1500), False: Effort(300, 4, 4, 120)}
_FOR_PLANS, _FOR_A_GUESS = Style(Weights(move=8)), Style()
# What a search that has not won counts for if it came all the way, when it was cut short and when it proved a loss.
_CUT_SHORT, _PROVED_LOST = 0.7, 0.15
# A plan is dropped when it is this many wins behind the best.
_TOO_FAR_BEHIND = 2.5


class _Candidate(NamedTuple):
    codes: list[int]
    moves: Line
    deals: bool


@kernel
def pick_endings(tables: PatienceRules, room: Room, may_deal: bool, picks: Numbers) -> None:
    """For each place, note four nodes whose last move was from there, or 0.

    They are the cheapest and the nearest of those that turn up an unknown card, and the same of those that do not.
    """
    for node in range(1, room.state.count):
        reached = room.nodes[node]
        if reached.is_blind or (may_deal and not room.rows[node][tables.places + BUILD_ON]):
            slot = 4 * board.unpack_move(reached.move)[0] + 2 * (not reached.is_blind)
            if not picks[slot] or reached.cost < room.nodes[picks[slot]].cost:
                picks[slot] = node
            nearest = room.nodes[picks[slot + 1]]
            if not picks[slot + 1] or (reached.depth, reached.cost) < (nearest.depth, nearest.cost):
                picks[slot + 1] = node


@kernel
def try_plan(
    tables: PatienceRules, style: Style, room: Room, guess: Row, codes: LargeNumbers, deals: bool
) -> tuple[int, int]:
    """Play a plan from a guess, and search on. Returns how the search ended, and the cards left in its best position."""
    search.clear(room)
    row, after = room.rows[0], room.rows[1]
    copy_cards(guess, 0, row, 0, len(row))
    for code in codes:
        board.play(tables, row, code, after, room.spare)
        copy_cards(after, 0, row, 0, len(row))
    row[tables.places + BUILD_ON] = 0
    if deals:
        last = row[tables.talon] - (tables.next_card != NOWHERE) + 0
        row[tables.places + CURSOR] = min(row[tables.places + CURSOR] + tables.draw, last)
    if not cards_left(tables, row):
        return WON, 0
    ended = search.explore(tables, style, room, NO_LIMIT + len(codes), NO_LIMIT + len(codes))
    return ended, cards_left(tables, room.rows[room.state.best])


KERNELS = pick_endings, try_plan


def ranked_plans(
    game: Translation, unseen: Sequence[Card], may_deal: bool, speed: Speed, effort: float
) -> list[Line]:
    """Plans that each end by showing a new card, the best first."""
    budget = EFFORT[speed.is_compiled]
    candidates = _candidates(game, may_deal, speed, budget)
    room, guess = (
        search.room_for(game.row, budget.positions_for_a_guess, speed),
        speed.rows(1, len(game.row))[0],
    )
    at_first, chance = max(game.cards_left, 1), random.Random(zlib.crc32(game.row))
    codes = [speed.large_numbers(len(each.codes)) for each in candidates]
    for numbers, each in zip(codes, candidates, strict=True):
        numbers[:] = each.codes
    wins, in_the_running = [0.0] * len(candidates), list(range(len(candidates)))
    for _ in range(max(int(budget.guesses * effort), 1)):
        if len(in_the_running) < 2:
            break
        guess[:] = memoryview(_guess(game, unseen, chance))
        for index in in_the_running:
            ended, left = speed.run(try_plan)(
                game.tables, _FOR_A_GUESS, room, guess, codes[index], candidates[index].deals
            )
            nearness = (1 - left / at_first) ** 2
            wins[index] += (
                1 if ended == WON else nearness * (_PROVED_LOST if ended == EXHAUSTED else _CUT_SHORT)
            )
        in_the_running = [index for index in in_the_running if wins[index] > max(wins) - _TOO_FAR_BEHIND]
    order = sorted(range(len(candidates)), key=lambda index: (index not in in_the_running, -wins[index]))
    return [candidates[index].moves for index in order]


def _candidates(game: Translation, may_deal: bool, speed: Speed, budget: Effort) -> list[_Candidate]:
    """The cheapest first, so that it wins a tie."""
    found, picks = (
        PatienceSearch(game, speed, _FOR_PLANS, budget.positions_for_plans).run(),
        speed.numbers(4 * len(game.places)),
    )
    speed.run(pick_endings)(game.tables, found.room, may_deal, picks)
    nodes = found.room.nodes
    picked = sorted({int(node) for node in picks if node}, key=lambda node: (nodes[node].cost, node))
    candidates = []
    for node in [*picked[: budget.plans - may_deal], *[0] * may_deal]:
        deals = not nodes[node].is_blind
        candidates.append(
            _Candidate(found.codes_to(node), found.line_to(node) + (DEAL,) * deals, bool(deals))
        )
    return candidates


def _guess(game: Translation, unseen: Sequence[Card], chance: random.Random) -> bytes:
    """The row, with an unseen card in place of each unknown one."""
    row, cards = bytearray(game.row), iter(chance.sample(unseen, len(unseen)))
    for index in range(len(game.places) + CARDS, len(row)):
        if row[index] & FLOOR == UNKNOWN:
            row[index] = code_of(next(cards)) | row[index] & DOWN
    return bytes(row)
