"""Tables for the kernels, taken from the hooks by asking them, or `None` where no table fits.

Asking cannot prove that tables are exact, so nothing that is reported rests on them alone: wins and
hints are replayed through the rules, and only the rules prove that nothing can be done.
"""

import random
from functools import lru_cache
from itertools import product
from typing import Any

import attrs
import numpy as np

from spidercore import DEAL, Card, Game, Position, Rules
from spidercore_solver.tuned import board
from spidercore_solver.tuned.board import FLOOR, UNKNOWN, code_of

_Pairs = set[tuple[Card, Card]]


def tables_for(rules: Rules, position: Position) -> Any:
    """The record that the kernels call `t`."""
    shared = _tables(rules)
    if shared is None or any(position.piles.values()) or max(map(len, position.columns)) > board.TALLEST // 2:
        return None
    return with_stock(shared, position)


def with_stock(shared: Any, position: Position) -> Any:
    t = shared.copy()[0]
    t["stock_size"] = len(position.stock)
    t["stock"][: len(position.stock)] = [code_of(card) for card in position.stock]
    return t


@lru_cache(maxsize=32)
def _tables(rules: Rules) -> Any:
    columns = rules.layout.columns
    cleared = Position([()] * columns, piles=dict.fromkeys(rules.layout.piles, ()))
    if any(map(rules.plugins_for, ("spider_veto", "spider_deal", "spider_follow_up"))) or not rules.is_won(
        cleared
    ):
        return None
    faces = list(dict.fromkeys(rules.layout.pack))
    links, runs = _runs(rules, faces)
    if not runs:
        return None
    shared = np.zeros(1, board.TABLES)
    t = shared[0]
    t["columns"] = columns
    t["keys"] = np.random.RandomState(0).randint(0, 2**63, (32, 128), np.uint64)
    t["rank"][:UNKNOWN], t["suit"][:UNKNOWN] = np.arange(UNKNOWN) % 13 + 1, np.arange(UNKNOWN) // 13
    t["parent"], t["lie"] = FLOOR, board.UNSEEN
    t["lie"][:, FLOOR] = board.ON_FLOOR
    for card in faces:
        t["fits"][code_of(card), FLOOR] = rules.can_stack(card, None)
    for card, onto in product(faces, faces):
        pair = code_of(card), code_of(onto)
        t["fits"][pair], t["lifts"][pair] = rules.can_stack(card, onto), rules.moves_together(card, onto)
        t["links"][pair] = (card, onto) in links
        t["lie"][pair] = (
            board.LINK if t["links"][pair] else board.FIT if t["fits"][pair] else _gap(card, onto)
        )
        if t["links"][pair] and (card.suit == onto.suit or t["parent"][pair[0]] == FLOOR):
            t["parent"][pair[0]] = pair[1]
    for run in runs:
        t["run_length"][code_of(run[0])] = len(run)
    samples = _samples(rules)
    for t["strict"], t["skips"] in product((True, False), (False, True)):
        if all(_agrees(rules, with_stock(shared, position), position) for position in samples):
            return shared
    return None


def _gap(card: Card, onto: Card) -> int:
    gap = onto.rank - card.rank
    near = {0: board.SAME_RANK, 1: board.TWO_BELOW, 2: board.TWO_BELOW, -1: board.ONE_ABOVE}
    return near.get(gap, board.FAR_BELOW if gap > 0 else board.FAR_ABOVE)


def _runs(rules: Rules, faces: list[Card]) -> tuple[_Pairs, list[tuple[Card, ...]]]:
    """Which pairs follow each other in a run, and a run for each card that can head one."""
    pairs = {(card, onto) for card, onto in product(faces, faces) if rules.can_stack(card, onto)}
    lifted = {pair for pair in pairs if rules.moves_together(*pair)}
    for links in (pairs, lifted, {(card, onto) for card, onto in pairs if card.suit == onto.suit}):
        runs = [run for head in faces if (run := _run_from(rules, head, faces, links))]
        # Aces of one colour making a run does not show that every pair of these links will.
        ranks = {(run[i + 1].rank, run[i].rank) for run in runs for i in range(len(run) - 1)}
        if {card.rank for run in runs for card in run} == {card.rank for card in faces}:
            return {(card, onto) for card, onto in links if (card.rank, onto.rank) in ranks}, runs
    return set(), []


def _run_from(rules: Rules, head: Card, faces: list[Card], links: _Pairs) -> tuple[Card, ...] | None:
    """Build on a card, changing suit and colour whenever the links allow, until a run leaves."""
    pile: tuple[Card, ...] = (head,)
    while rules.completed(pile) != len(pile):
        end = pile[-1]
        followers = [card for card in faces if (card, end) in links]
        if not followers or len(pile) > 26:
            return None
        pile += (min(followers, key=lambda card: (card.colour == end.colour, card.suit == end.suit)),)
    return pile


def _samples(rules: Rules) -> list[Position]:
    """Positions from random play, some with a column emptied."""
    chance, samples = random.Random(0), []
    for deal in (1, 2):
        game = Game(rules, deal)
        while (moves := game.legal_moves()) and len(game.log) < 20:
            columns = list(game.position.columns)
            columns[chance.randrange(len(columns))] = ()
            samples += [game.position, attrs.evolve(game.position, columns=columns)]
            game.play(chance.choice(moves))
    return samples


def _agrees(rules: Rules, t: Any, position: Position) -> bool:
    """Do the tables deal as the rules do? Plain Python, so that it needs no compiling."""
    occupied = [index for index, column in enumerate(position.columns) if column]
    allowed = bool(position.stock) and not (t["strict"] and len(occupied) < t["columns"])
    if rules.is_won(position) or allowed != (rules.refusal(position, DEAL) is None):
        return False
    targets = (occupied or [0]) if t["skips"] else list(range(t["columns"]))
    return not allowed or list(rules.deal_targets(position)) == targets[: len(position.stock)]
