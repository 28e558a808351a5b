"""Choosing a plan when some cards are not known.

It guesses the unknown cards many times. For each guess it plays each plan and then searches for a win, seeing every
card. The plan that wins most often is the best. The guesses come from the known position alone, so the same position
always gets the same plan.
"""

import math
import random
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from spidercore import Card
from spidercore_solver.codes import DOWN, FLOOR, UNKNOWN, code_of
from spidercore_solver.engines.patience import board, search
from spidercore_solver.engines.patience.board import BUILD_ON, CARDS, CURSOR, NOWHERE, PatienceRules
from spidercore_solver.engines.patience.candidates import Candidate
from spidercore_solver.engines.patience.costs import Weights, cards_left
from spidercore_solver.engines.patience.search import EXHAUSTED, NO_LIMIT, WON, Style, Workspace
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.speed.basics import copy_cards
from spidercore_solver.speed.data import Floats, LargeNumbers, Row, Rows
from spidercore_solver.speed.marks import kernel, part
from spidercore_solver.speed.plain import Speed


class Effort(NamedTuple):
    """More of any of these chooses better, and takes longer. The guesses are made in rounds."""

    guesses_in_a_round: int
    rounds: int
    positions_for_a_guess: int
    # No round begins once the searches have judged this many positions in all.
    positions: int


EFFORT = {True: Effort(8, 16, 1500, 450_000), False: Effort(2, 2, 120, 2000)}
# The weights that win most often in a short search. Where cards leave in pairs, the usual ones do better.
_STYLE, _STYLE_FOR_PAIRS = Style(Weights(card=2, column=2, moves_twice=1, dealing=4)), Style()
_ROUNDS_FOR_A_WORTH = 5
# In a game with no stock, such as Yukon, a plan keeps this share of its worth for each of its `choices`. A move that is made
# before the next card is seen often cannot be taken back, and a search that sees every card does not mind that.
_SHARE_FOR_A_MOVE = 0.88
# A plan is dropped when it is this many standard errors behind the best.
_TOO_FAR_BEHIND = 1.7
# Two plans that have done just the same on this many guesses are taken to be equally good.
_ENOUGH_TO_CALL_EQUAL = 24


class Tried(NamedTuple):
    """A plan, with what it was worth on each guess: 1 for a win, and less the further its search was from one."""

    plan: Candidate
    worths: list[float]


@part
def _play_the_plan(
    tables: PatienceRules, workspace: Workspace, guess: Row, codes: LargeNumbers, deals: bool
) -> None:
    """The result is where the workspace's search will begin."""
    row, after = workspace.rows[0], workspace.rows[1]
    copy_cards(guess, 0, row, 0, len(row))
    for code in codes:
        board.play(tables, row, code, after, workspace.spare)
        copy_cards(after, 0, row, 0, len(row))
    row[tables.places + BUILD_ON] = 0
    if deals:
        last = row[tables.talon] - (tables.next_card != NOWHERE) + 0
        row[tables.places + CURSOR] = min(row[tables.places + CURSOR] + tables.draw, last)


@kernel
def try_plan(
    tables: PatienceRules,
    style: Style,
    workspace: Workspace,
    guesses: Rows,
    codes: LargeNumbers,
    deals: bool,
    by_cards_left: Floats,
    worths: Floats,
) -> int:
    """Write what a plan is worth on each guess into `worths`. Returns how many positions were judged."""
    judged = 0
    for index in range(len(guesses)):
        search.clear(workspace)
        _play_the_plan(tables, workspace, guesses[index], codes, deals)
        ended = WON
        if cards_left(tables, workspace.rows[0]):
            ended = search.explore(tables, style, workspace, NO_LIMIT + len(codes), NO_LIMIT + len(codes))
        left = cards_left(tables, workspace.rows[workspace.state.best])
        worths[index] = 1.0 if ended == WON else by_cards_left[2 * left + (ended == EXHAUSTED)]
        judged += workspace.state.count
    return judged


def _worth_of_a_failure(cards_left: int, cards_at_first: int, is_lost: bool) -> float:
    """A search that has not won counts for a little, by how near it came. It counts for half if it proved a loss."""
    nearness = (1 - cards_left / max(cards_at_first, 1)) ** 2 + 0.8**cards_left
    return nearness * (0.17 if is_lost else 0.34)


class Sampler:
    """It tries plans from one position. `unseen` are the cards that an unknown one can be."""

    def __init__(self, game: Translation, unseen: Sequence[Card], speed: Speed) -> None:
        self._game, self._unseen, self._speed = game, unseen, speed
        self._effort, self._chance = EFFORT[speed.is_compiled], random.Random(zlib.crc32(game.row))
        self._workspace = search.workspace_for(game.row, self._effort.positions_for_a_guess, speed)
        self._by_cards_left = speed.floats(2 * game.cards_left + 2)
        self._by_cards_left[:] = [
            _worth_of_a_failure(left, game.cards_left, is_lost)
            for left in range(game.cards_left + 1)
            for is_lost in (False, True)
        ]
        self._judged = 0

    def best_first(self, plans: Sequence[Candidate], effort: float) -> list[Candidate]:
        """Of two plans that do as well, the earlier one stays in front."""
        running, dropped = [Tried(plan, []) for plan in plans], list[Tried]()
        for _ in range(max(round(self._effort.rounds * effort), 1)):
            if len(running) < 2 or self._judged > self._effort.positions:
                break
            self._play_a_round(running)
            leader = _by_worth(running)[0]
            behind = [each for each in running if each is not leader and _cannot_catch_up(each, leader)]
            running = [each for each in running if each not in behind]
            dropped = _by_worth(behind) + dropped
        return [each.plan for each in _by_worth(running) + dropped]

    def worth_of(self, plan: Candidate) -> float:
        """The mean over some new guesses. Those that a plan was chosen on would flatter it."""
        tried = Tried(plan, [])
        for _ in range(_ROUNDS_FOR_A_WORTH):
            self._play_a_round([tried])
        return sum(tried.worths) / len(tried.worths)

    def _play_a_round(self, plans: list[Tried]) -> None:
        game, speed, count = self._game, self._speed, self._effort.guesses_in_a_round
        guesses, worths = speed.rows(count, len(game.row)), speed.floats(count)
        for index in range(count):
            guesses[index][:] = memoryview(self._guess())
        style = _STYLE if game.tables.discard == NOWHERE else _STYLE_FOR_PAIRS
        for plan, worths_so_far in plans:
            codes = speed.large_numbers(len(plan.codes))
            codes[:] = plan.codes
            self._judged += speed.run(try_plan)(
                game.tables, style, self._workspace, guesses, codes, plan.deals, self._by_cards_left, worths
            )
            share = _SHARE_FOR_A_MOVE**plan.choices if game.tables.talon == NOWHERE else 1
            worths_so_far.extend(share * float(worth) for worth in worths)

    def _guess(self) -> bytes:
        """The row, with an unseen card in place of each unknown one."""
        row, cards = bytearray(self._game.row), iter(self._chance.sample(self._unseen, len(self._unseen)))
        for index in range(len(self._game.places) + CARDS, len(row)):
            if row[index] & FLOOR == UNKNOWN:
                row[index] = code_of(next(cards)) | row[index] & DOWN
        return bytes(row)


def _by_worth(tried: list[Tried]) -> list[Tried]:
    return sorted(tried, key=lambda each: -sum(each.worths))


def _cannot_catch_up(plan: Tried, leader: Tried) -> bool:
    """Both met the same guesses, so they are compared guess by guess. One that never differs is dropped too."""
    gaps = [ahead - behind for ahead, behind in zip(leader.worths, plan.worths, strict=True)]
    spread = math.sqrt(sum(gap**2 for gap in gaps))
    if not spread:
        return len(gaps) >= _ENOUGH_TO_CALL_EQUAL
    return sum(gaps) > _TOO_FAR_BEHIND * spread
