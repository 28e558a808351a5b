"""How this engine looks for a win, and then for a shorter one."""

import time
from collections.abc import Callable, Iterator
from itertools import count

from spidercore import Position
from spidercore_solver.engines.attempt import Attempt, Line, legal_part, length_of
from spidercore_solver.engines.interface import Engine, Search
from spidercore_solver.engines.spider import exhaustive, tables
from spidercore_solver.engines.spider.beam import NO_LIMIT, bytes_per_place
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.loose_game import loose_game
from spidercore_solver.engines.spider.tuning import BeamStyle

# Looking for a first win.

# The width of the first beam, compiled and plain.
_FIRST_WIDTH = {True: 40, False: 12}
# How much wider each beam is than the last. More reaches a hard deal's width sooner, and overshoots an easy one's.
_GROWTH = 1.8
# The last beam is made to fit this share of the time left. More is wider, and is more often cut short.
_MARGIN = 0.85
# The beams take these styles by turns, since a deal that defeats one often yields to another.
_FIRST_WINS = [
    BeamStyle(0.4, 10),
    BeamStyle(0.2, 12, piles=2),
    BeamStyle(0.3, 16, piles=1.4),
    BeamStyle(0.5, 1.5, learnt=False, piles=2),
]
_LAST_CHANCE = BeamStyle(0.2, 14, piles=1.7)
# Cards in play and cards in the stock, up to which trying every position often ends.
_SMALL_GAME, _SMALL_STOCK = 65, 32
# A beam of the first width that fails sooner than this has died young, which hints at a small game that is lost.
_YOUNG_SECONDS = {True: 0.003, False: 0.04}
# The exhaustive search's time beside the beams', with none, one and both of those two signs. More proves more
# games lost, and wins fewer.
_EXHAUSTIVE_SHARES = 0.03, 1, 8
_SHARE_FOR_THE_LOOSE_GAME = 3
_POSITIONS_BETWEEN_PAUSES = {True: 2000, False: 10}
_BEAMS_MEMORY, _EXHAUSTIVE_MEMORY = 0.3, 0.6
# How many refused moves are banned from one line before it is given up.
_MOST_MENDS = 30

# Shortening a win.

# The passes: the part of the win kept, the share of the time left, and what a move weighs.
_PASSES = [
    (0, 0.05, 0.9),
    (0, 0.5, 0.92),
    (0.12, 0.45, 0.85),
    (0.3, 0.45, 0.95),
    (0.5, 0.5, 0.9),
    (0.7, 0.5, 0.9),
]
# In a game so long that the narrowest beam takes this share of the time, one wide pass gains more than many.
_LONG_GAME = 0.04
_LONG_GAME_PASSES = [(0, 0.05, 0.8), (0, 0.8, 0.97), (0.5, 0.4, 0.9), (0, 0.8, 0.85)]
# Each job, and each round of passes, scales a move's weight by the next of these, so that none repeats another.
_MOVE_WEIGHT_SCALES = 1, 0.88, 1.1, 0.75
_SPREAD_WHEN_SHORTENING = 1.5
# The first pass only measures the pace, at this multiple of the first width.
_TRIAL_WIDTHS = 3
# One quick pass may lower the measured pace only to this share, or the next would overrun its time.
_STEADYING = 0.6
# When this many passes in a row end this soon and find nothing, more time will not help.
_IDLE_PASSES, _IDLE_SECONDS = 18, 0.2


class Solving:
    """This engine's part in one attempt. The jobs share it."""

    def __init__(self, engine: Engine, attempt: Attempt) -> None:
        self._engine, self._attempt, self._is_compiled = engine, attempt, engine.speed.is_compiled
        self._game = SpiderGame(engine.rules, engine.position, engine.speed)
        self._first_width = _FIRST_WIDTH[self._is_compiled]
        for_each_place = attempt.jobs * bytes_per_place(self._game.row, engine.speed)
        self._widest = max(1, int(attempt.memory * _BEAMS_MEMORY) // for_each_place)
        self._bans: list[tables.Ban] = []
        self._has_no_win = self._beams_die_young = self._is_a_long_game = False

    def searches(self, job: int) -> list[Search]:
        position = self._engine.position
        is_small = len(list(position.cards())) <= _SMALL_GAME and len(position.stock) <= _SMALL_STOCK
        if self._game.move_limit != exhaustive.NO_MOVE_LIMIT:  # A beam would find wins that are too long.
            return [] if job else [Search(self._try_every_position())]
        beams = Search(self._widening_beams(job))
        if job:
            return [beams]
        return [
            beams,
            Search(self._try_every_position(), lambda: _EXHAUSTIVE_SHARES[self._beams_die_young + is_small]),
            Search(self._try_the_loose_game(), lambda: _SHARE_FOR_THE_LOOSE_GAME),
        ]

    def _widening_beams(self, job: int) -> Iterator[None]:
        """Widen after each failure, and vary the search too. Each job starts at a width of its own."""
        attempt, reach = self._attempt, self._first_width * 2 ** (job / self._attempt.jobs)
        pace, tries_at_widest = 1e-12, 0  # The pace is in seconds for each place of width.
        for turn in count(job):
            style = _FIRST_WINS[turn % len(_FIRST_WINS)]
            # A beam that the deadline cuts short finds nothing, so the last one is made to fit.
            if (affordable := _MARGIN * attempt.seconds_left() / pace) < reach * (1 + _GROWTH):
                reach, style = max(affordable, self._first_width), _LAST_CHANCE
            width, began = int(min(reach, self._widest)), time.monotonic()
            found = self._beam((), width, attempt.is_decided, style)
            took = time.monotonic() - began
            narrowest_would_take = took * self._first_width / width
            if found:
                self._is_a_long_game = narrowest_would_take > _LONG_GAME * attempt.seconds_left()
            elif not attempt.is_decided():
                attempt.report_failure()
                self._beams_die_young = narrowest_would_take < _YOUNG_SECONDS[self._is_compiled]
            reach, pace = min(reach * _GROWTH, 1e9), max(took / width, 1e-12)
            tries_at_widest += width == self._widest
            if tries_at_widest == len(_FIRST_WINS):  # The same searches would only fail again.
                attempt.memory_filled = True
                return
            yield
            if self._has_no_win:
                return

    def _try_every_position(self) -> Iterator[None]:
        attempt, game = self._attempt, self._game
        search = game.exhaustive(int(attempt.memory * _EXHAUSTIVE_MEMORY))
        while (state := search.explore(_POSITIONS_BETWEEN_PAUSES[self._is_compiled])) == exhaustive.GOING:
            yield
        if state == exhaustive.WON:
            attempt.offer(game.line(search.line_to_the_last()), self._engine)
        elif state == exhaustive.FULL:
            attempt.memory_filled = True
        elif self._engine.why_no_proof():
            self._has_no_win = True
        else:
            attempt.prove_unwinnable(self._engine)

    def _try_the_loose_game(self) -> Iterator[None]:
        game = None if self._engine.why_no_proof() else loose_game(self._engine.model, self._engine.position)
        for is_lost in game.is_lost() if game else ():
            if is_lost:
                self._attempt.prove_unwinnable(self._engine)
            yield

    def _beam(
        self, kept: Line, width: int, stop: Callable[[], bool], style: BeamStyle, to_beat: int = NO_LIMIT
    ) -> bool:
        """Search on from the end of `kept`, and offer what is found. Returns whether that wins.

        Where the rules refuse a move, it is banned, and the search goes on from there.
        """
        rules, start = self._engine.rules, self._engine.position
        kept, position = legal_part(rules, start, kept)
        for _ in range(_MOST_MENDS):
            if tables.why_not(self._engine.model, position):
                return False
            game = SpiderGame(rules, position, self._engine.speed, list(self._bans))
            more = game.beam(width, stop, _suited_to(position, style), to_beat - length_of(kept))
            if more is None:
                return False
            if self._attempt.offer(line := kept + more, self._engine):
                return True
            kept, position = legal_part(rules, start, line)
            refused = line[len(kept)] if len(kept) < len(line) else None
            if not refused or not 0 < refused.count <= len(position.at(refused.source)):
                return False
            self._bans.append((position, refused))
        return False

    def shorten(self, job: int) -> None:
        """Search again from points along the best win, each time as wide as its share of the time allows."""
        attempt, idle = self._attempt, 0
        passes = _LONG_GAME_PASSES if self._is_a_long_game else _PASSES
        trial_width = self._first_width * (
            _TRIAL_WIDTHS if self._is_compiled and not self._is_a_long_game else 1
        )
        pace = None  # Seconds for each place of width and move to find.
        for turn in count():
            if attempt.is_over() or idle > _IDLE_PASSES:
                return
            best, began = attempt.result, time.monotonic()
            cut, share, move_weight = passes[turn % len(passes)]
            kept = best.moves[: int(cut * len(best.moves))]
            to_find = best.length - length_of(kept) + 1
            width = trial_width if pace is None else share * attempt.seconds_left() / pace / to_find
            width = int(min(max(self._first_width, width), self._widest))
            move_weight *= _MOVE_WEIGHT_SCALES[(job + turn // len(passes)) % len(_MOVE_WEIGHT_SCALES)]
            self._beam(
                kept, width, attempt.is_over, BeamStyle(move_weight, _SPREAD_WHEN_SHORTENING), best.length
            )
            took = time.monotonic() - began
            pace = max(took / width / to_find, _STEADYING * (pace or 0), 1e-7)
            idle = idle + 1 if attempt.result is best and took < _IDLE_SECONDS else 0


def _suited_to(position: Position, style: BeamStyle) -> BeamStyle:
    """With nothing hidden and no side piles, the spread would change nothing, and its counting takes time."""
    is_open = not position.piles and all(card.face_up for cards in position.columns for card in cards)
    return style._replace(spread=0) if is_open else style
