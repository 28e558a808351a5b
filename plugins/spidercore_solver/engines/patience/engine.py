"""The patience engine, as the schedule and the hints see it."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from spidercore import Move
from spidercore_solver.engines.attempt import Attempt
from spidercore_solver.engines.comparing import first_difference
from spidercore_solver.engines.interface import Engine, Plan, Search
from spidercore_solver.engines.patience import board, candidates, counting, sampling, search, tables
from spidercore_solver.engines.patience.advising import Advising
from spidercore_solver.engines.patience.costs import Weights, cards_left
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.moves import DISTINCT, EVERY_MOVE, Listing, list_moves
from spidercore_solver.engines.patience.search import EXHAUSTED, FULL, WON, Style
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.speed.plain import PLAIN

# Short searches take these styles by turns, since a deal that defeats one often yields to another.
_STYLES = [
    Style(Weights(dealing=3)),
    Style(Weights(blocking=12, digging=1, talon=10, dealt=3, noise=6)),
    Style(Weights(hidden=30, blocking=2, digging=5, talon=20, dealt=10, noise=12), DISTINCT),
    Style(Weights(card=3, blocking=12, digging=1, loose=0, column=14, talon=8), DISTINCT),
]
# The positions that the first may judge, and how many times as many each later round may. More reaches a hard
# deal's size sooner, and wastes more on a style that does not suit it.
_FIRST_NODES, _GROWTH = 8_000, 2
# When the rules have refused this many wins, the engine lacks a rule that matters, and leaves the time to another.
_MOST_REFUSED = 20
# The shares of the memory for the search that tries everything, and for all the others.
_THOROUGH_MEMORY, _OTHER_MEMORY = 0.75, 0.15

# What a move weighs in each best-first search for a shorter win. More finds shorter ones, in more time.
_MOVE_WEIGHTS = 3, 5, 7, 9, 11, 14
# The beams that look for a shorter win.
_BEAM_WEIGHTS = Weights(
    move=10,
    card=10,
    hidden=4,
    blocking=2,
    moves_twice=8,
    digging=1,
    loose=2,
    cell=2,
    column=2,
    talon=12,
    dealt=1,
)
_FIRST_WIDTH, _WIDER = 30, 4


class PatienceEngine(Engine):
    name = "patience"
    why_not = staticmethod(tables.why_not)

    def why_no_proof(self) -> str | None:
        return tables.why_no_proof(self.model, self.position)

    def kernels(self, for_hints: bool) -> Sequence[Callable[..., Any]]:
        only_for_hints = candidates.pick_endings, sampling.try_plan, counting.work_out
        return [search.explore, *(only_for_hints if for_hints else ())]

    def find_fault(self) -> str | None:
        game = Translation(self.model, self.position, PLAIN, cuts_corners=False)
        listing = PLAIN.record(Listing)
        row, places, results = bytearray(game.row), len(game.places), dict[Move, bytes]()
        for code in listing.moves[: list_moves(game.tables, listing, row, EVERY_MOVE)]:
            move, *others = game.moves_of(game.row, code)
            if not others:
                board.play(game.tables, row, code, child := row.copy(), row.copy())
                results[move] = bytes(child[: places + board.CARDS + sum(child[:places])])
        cursor, redeals = row[places + board.CURSOR], row[places + board.REDEALS]
        if game.talon_places and (self.position.stock or (cursor and redeals)):
            move, row[places + board.CURSOR], row[places + board.REDEALS] = game.dealing(
                game.row, cursor, redeals
            )
            results[move] = bytes(row)
        return first_difference(
            self.rules, self.position, results, game.encoded, not cards_left(game.tables, row)
        )

    def _most_nodes(self, game: Translation, memory: float) -> int:
        return max(int(memory) // search.bytes_per_node(game.row, self.speed), 100)

    # Solving

    def searches(self, attempt: Attempt, job: int) -> list[Search]:
        """Short searches that begin afresh take turns with one that goes on until it has tried everything."""
        game = Translation(self.model, self.position, self.speed, cuts_corners=True)
        short = Search(self._short_searches(attempt, game, job))
        return (
            [short]
            if job
            else [short, Search(self._try_everything(attempt, game), lambda: attempt.has_failed)]
        )

    def _short_searches(self, attempt: Attempt, game: Translation, job: int) -> Iterator[None]:
        most = self._most_nodes(game, _OTHER_MEMORY * attempt.memory / attempt.jobs)
        refused, needs_every_move = 0, False
        for turn in count():
            weights, which, *_ = _STYLES[(turn + job) % len(_STYLES)]
            weights = weights._replace(noise=weights.noise + turn + 3 * job)
            style = Style(weights, DISTINCT if needs_every_move else which)
            found = PatienceSearch(
                game, self.speed, style, min(_FIRST_NODES * _GROWTH ** (turn // len(_STYLES)), most)
            )
            yield from found.steps()
            if found.state == WON and not attempt.offer(found.line_under(self.rules, self.position), self):
                refused += 1
            if found.state != FULL or turn >= len(_STYLES) - 1:
                attempt.report_failure()
            if found.state == EXHAUSTED:
                if style.which == DISTINCT:
                    return
                needs_every_move = True
            if refused == _MOST_REFUSED:
                return
            del found
            yield

    def _try_everything(self, attempt: Attempt, game: Translation) -> Iterator[None]:
        """Most games need few positions, and a small search is set up much sooner, so one of those comes first."""
        most = self._most_nodes(game, _THOROUGH_MEMORY * attempt.memory)
        for nodes in (most // 40, most):
            found = PatienceSearch(game, self.speed, Style(which=DISTINCT, by_stock_spent=True), nodes)
            yield from found.steps()
            if found.state != FULL:
                break
        if found.state == WON:
            attempt.offer(found.line_under(self.rules, self.position), self)
        elif found.state == FULL:
            attempt.memory_filled = True
        elif found.has_tried_everything and not self.why_no_proof():
            attempt.prove_unwinnable(self)

    def shorten(self, attempt: Attempt, job: int) -> None:
        """Best-first searches improve a win soon, and beams make better use of more time."""
        game = Translation(self.model, self.position, self.speed, cuts_corners=True)
        most, width = self._most_nodes(game, _THOROUGH_MEMORY * attempt.memory / attempt.jobs), _FIRST_WIDTH
        for turn in count():
            began = time.monotonic()
            beam = self._shorter(
                attempt,
                game,
                Style(_BEAM_WEIGHTS._replace(noise=job), DISTINCT, width),
                min(width * 3000, most),
            )
            if attempt.is_over():
                return
            nodes_for_each, seconds_for_each = beam.count / width, (time.monotonic() - began) / width
            if beam.state != WON:
                nodes = min(max(beam.count, _FIRST_NODES) // 2, most)
                del beam
                for weight in _MOVE_WEIGHTS:
                    self._shorter(attempt, game, Style(Weights(move=weight, noise=turn + job)), nodes)
            widest = int(
                0.8 * min(most / nodes_for_each, attempt.seconds_left() / max(seconds_for_each, 1e-9))
            )
            if widest <= width or nodes_for_each < 1:
                return
            width = widest if widest < _WIDER**2 * width else _WIDER * width

    def _shorter(self, attempt: Attempt, game: Translation, style: Style, nodes: int) -> PatienceSearch:
        found = PatienceSearch(game, self.speed, style, nodes, attempt.result.length).run(attempt.is_over)
        if found.state == WON:
            attempt.offer(found.line_under(self.rules, self.position), self)
        return found

    # Hints

    def plans(self, effort: float) -> Iterator[list[Plan]]:
        return Advising(self.rules, self.position, self.speed).plans(effort)

    def is_lost(self) -> bool:
        return (
            not self.why_no_proof()
            and Advising(self.rules, self.position, self.speed).runs_out_of_positions()
        )
