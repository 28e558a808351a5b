"""How a search of a game of patience spends its time: it finds a win or a proof, and then shortens the win."""

import math
import time
from collections.abc import Callable
from itertools import count, cycle

from spidercore_solver.patience import proof
from spidercore_solver.patience.board import DISTINCT
from spidercore_solver.patience.learning import Patience
from spidercore_solver.patience.search import EXHAUSTED, FULL, WON, Style, bytes_per_node
from spidercore_solver.patience.searches import Engine, Search
from spidercore_solver.solving.attempt import Attempt

# The searches take these styles by turns, since a deal that defeats one often yields to another.
_STYLES = [
    Style(),
    Style(blocking=12, digging=1, talon=10, dealt=3, noise=6),
    Style(hidden=30, blocking=2, digging=5, talon=20, dealt=10, noise=12, which=DISTINCT),
]
# The positions that the first may judge, and how many times as many each later round may. More reaches a hard
# deal's size sooner, and wastes more on a style that does not suit it.
_FIRST_NODES, _GROWTH = 8_000, 2
# What a move weighs in each search for a shorter win. More finds shorter ones, in more time.
_MOVE_WEIGHTS = 3, 5, 7, 9, 11, 14
# The share of the memory that the thorough search may fill, and how many times less a short one may.
_MEMORY, _SHORT_SEARCH_SHARE = 0.7, 6


def run(attempt: Attempt, game: Patience, engine: Engine) -> bool:
    """Returns false if the tables have no win, but the real rules may."""
    most = int(_MEMORY * attempt.memory) // bytes_per_node(game.tables)
    if not _find_a_win(attempt, game, engine, most):
        return False
    if attempt.won:
        _shorten(attempt, game, engine, most)
    return True


def _find_a_win(attempt: Attempt, game: Patience, engine: Engine, most: int) -> bool:
    """Short searches that begin afresh take turns with one that goes on until it has tried everything."""
    rules, start = attempt.rules, attempt.position
    # The shortcut to the foundations is proved safe only with one of each card, and with no veto.
    is_safe = len(game.faces) == len(rules.layout.pack) and not rules.plugins_for("spider_veto")
    thorough, only_thorough = None, False
    for turn, style in enumerate(cycle(_STYLES)):
        began = time.monotonic()
        if not only_thorough:
            nodes = min(_FIRST_NODES * _GROWTH ** (turn // len(_STYLES)), most // _SHORT_SEARCH_SHARE)
            search = Search(game, engine, start, style._replace(noise=style.noise + turn), nodes).run(
                attempt.over
            )
            if search.state == WON:
                return attempt.offer(search.line(), engine.method)
            only_thorough = search.state == EXHAUSTED
        if attempt.over():
            break
        attempt.report_failure()
        if only_thorough or turn >= len(_STYLES):
            thorough = thorough or Search(game, engine, start, Style(which=DISTINCT, shortcut=is_safe), most)
            thorough.run(_until(attempt, math.inf if only_thorough else 2 * time.monotonic() - began))
            if thorough.state == WON:
                return attempt.offer(thorough.line(), engine.method)
            if thorough.state == EXHAUSTED:
                return _prove(attempt, game, thorough)
            if only_thorough:
                attempt.memory_filled = thorough.state == FULL
                break
    return True


def _until(attempt: Attempt, moment: float) -> Callable[[], bool]:
    return lambda: attempt.over() or time.monotonic() > moment


def _prove(attempt: Attempt, game: Patience, search: Search) -> bool:
    """The tables have no win. Returns false if the rules may have a move that the tables lack."""
    if not proof.is_exact(game):
        return False
    for left_out in search.moves_left_out() if attempt.rules.plugins_for("spider_veto") else ():
        if attempt.over():
            return True
        for move, has_cards, position in left_out:
            if not (proof.is_vetoed(game, move, has_cards) or attempt.rules.refusal(position(), move)):
                return False
    attempt.prove_unwinnable(search.method)
    return True


def _shorten(attempt: Attempt, game: Patience, engine: Engine, most: int) -> None:
    for turn in count(1):
        nodes, has_room = min(_FIRST_NODES * _GROWTH ** (2 * turn), most), False
        for weight in _MOVE_WEIGHTS:
            if attempt.over():
                return
            search = Search(game, engine, attempt.position, Style(move=weight, noise=turn - 1), nodes)
            if search.run(attempt.over, attempt.result.length).state == WON:
                attempt.offer(search.line(), engine.method)
            has_room |= search.state != EXHAUSTED
            del search
        if nodes == most or not has_room:
            return
