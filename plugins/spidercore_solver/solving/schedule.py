"""How a search spends its time: each core finds a win fast, then shortens it."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from typing import TypeVar

from spidercore import Move, Position
from spidercore_solver import paths
from spidercore_solver.general.searches import PlainSearches
from spidercore_solver.proofs.loose_game import loose_game
from spidercore_solver.searching import Line, Searches, Stop, length_of
from spidercore_solver.solving.attempt import Attempt
from spidercore_solver.solving.tuning import BeamStyle

_T = TypeVar("_T")

# Looking for a first win.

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
_YOUNG_SECONDS = {"tuned": 0.004, "general": 0.04}
# The exhaustive search's time beside the beams', with none, one and both of those two signs. More proves more
# games lost, and wins fewer.
_EXHAUSTIVE_SHARES = 0.03, 1, 8
# And the plain one's, once the nearest game is known to have no win.
_SHARE_FOR_A_PROOF = 20
# And that of the loose game, where there is one.
_SHARE_FOR_THE_LOOSE_GAME = 3
# The shares of the memory. Both paths may try every position at once, and the plain one fills its share slowly.
_BEAMS_MEMORY, _EXHAUSTIVE_MEMORY, _SECOND_EXHAUSTIVE_MEMORY = 1 / 3, 0.6, 0.07
# How many refused moves are banned from one line before it is given up.
_MOST_MENDS = 30
# How long one search runs before another has a turn.
_SLICE_SECONDS = 0.02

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


def run(attempt: Attempt, tuned: Searches | None, jobs: int) -> None:
    """The plain path holds Python's lock, so it has one core whatever `jobs` is."""
    schedule = _Schedule(attempt, tuned, jobs if tuned else 1)
    if schedule.jobs == 1:  # No thread is needed, and a browser has none.
        schedule.work(0)
        return
    with ThreadPoolExecutor(jobs) as threads:
        futures = [threads.submit(schedule.work, job) for job in range(jobs)]
        try:
            # Waiting in short spells lets Ctrl-C through on Windows.
            while wait(futures, timeout=0.1).not_done:
                if any(future.done() and future.exception() for future in futures):
                    attempt.halt.set()
        except KeyboardInterrupt:
            attempt.halt.set()
        for future in futures:
            future.result()


def _in_slices(steps: Iterator[_T | None]) -> Iterator[_T | None]:
    """The results of a search that yields `None` at each step, with a `None` only after each slice of time."""
    pause = time.monotonic() + _SLICE_SECONDS
    for step in steps:
        if step is not None or time.monotonic() > pause:
            yield step
            pause = time.monotonic() + _SLICE_SECONDS


class _Turns:
    """One way to look for a win. It runs up to its next `yield` whenever it has had less than its share."""

    def __init__(self, steps: Iterator[None], share: Callable[[], float]) -> None:
        self.steps, self.share, self.seconds = steps, share, _SLICE_SECONDS


class _Schedule:
    def __init__(self, attempt: Attempt, tuned: Searches | None, jobs: int) -> None:
        self._attempt, self._tuned, self.jobs = attempt, tuned, jobs
        self._plain = PlainSearches(attempt.rules, attempt.position)
        self._bans: list[tuple[Position, Move]] = []
        self._misled = False  # A line of the nearest game did not win the real one, even when mended.
        self._spent = False  # The nearest game has been searched to its end.
        self._proving = False  # And the rules are being asked whether they agree.
        self._beams_die_young = False
        self._long_game = False

    def work(self, job: int) -> None:
        self._find_a_win(job)
        if self._attempt.won:
            self._shorten(job)

    # A first win, or a proof that there is none

    def _decided(self) -> bool:
        return self._attempt.over() or self._attempt.won

    def _find_a_win(self, job: int) -> None:
        ways = self._ways(job)
        while not self._decided() and (ready := [way for way in ways if way.share()]):
            way, began = min(ready, key=lambda way: way.seconds / way.share()), time.monotonic()
            if next(way.steps, StopIteration):
                ways.remove(way)
            way.seconds += time.monotonic() - began

    def _ways(self, job: int) -> list[_Turns]:
        position = self._attempt.position
        small = len(list(position.cards())) <= _SMALL_GAME and len(position.stock) <= _SMALL_STOCK

        def thorough() -> float:
            return _EXHAUSTIVE_SHARES[self._beams_die_young + small]

        def plain_needed() -> float:
            return 1 if not self._tuned or self._misled or self._spent else 0

        plain = [
            _Turns(self._refute(), lambda: _SHARE_FOR_THE_LOOSE_GAME),
            _Turns(self._beams(self._plain, 0), plain_needed),
            _Turns(
                self._exhaust(self._plain),
                lambda: plain_needed() * (_SHARE_FOR_A_PROOF if self._spent else thorough()),
            ),
        ]
        if not self._tuned:
            return plain
        beams = _Turns(self._beams(self._tuned, job), lambda: 0 if self._spent or self._proving else 1)
        return [beams] if job else [beams, _Turns(self._exhaust(self._tuned), thorough), *plain]

    def _beams(self, searches: Searches, job: int) -> Iterator[None]:
        """Widen after each failure, and vary the search too. Each job starts at a width of its own."""
        attempt, reach = self._attempt, searches.first_width * 2 ** (job / self.jobs)
        pace = 1e-12  # Seconds for each place of width.
        widest, tries_at_widest = self._widest(searches), 0
        for turn in count(job):
            style = _FIRST_WINS[turn % len(_FIRST_WINS)]
            # A beam that the deadline cuts short finds nothing, so the last one is made to fit.
            if (affordable := _MARGIN * attempt.seconds_left() / pace) < reach * (1 + _GROWTH):
                reach, style = max(affordable, searches.first_width), _LAST_CHANCE
            width, began = int(min(reach, widest)), time.monotonic()
            found = self._beam(searches, (), width, self._decided, style)
            took = time.monotonic() - began
            if found and searches is self._tuned:
                self._long_game = took * searches.first_width / width > _LONG_GAME * attempt.seconds_left()
            if not found and not self._decided():
                attempt.report_failure()
                self._beams_die_young = took < _YOUNG_SECONDS[searches.method] * width / searches.first_width
            reach, pace = min(reach * _GROWTH, 1e9), max(took / width, 1e-12)
            tries_at_widest += width == widest
            if tries_at_widest == len(_FIRST_WINS):  # The same searches would only fail again.
                attempt.memory_filled = True
                return
            yield

    def _refute(self) -> Iterator[None]:
        game = loose_game(self._attempt.rules, self._attempt.position)
        for is_lost in _in_slices(game.is_lost()) if game else ():
            if is_lost:
                self._attempt.prove_unwinnable("general")
            yield

    def _exhaust(self, searches: Searches) -> Iterator[None]:
        attempt = self._attempt
        is_second = searches is self._plain and self._tuned and not self._spent
        share = _SECOND_EXHAUSTIVE_MEMORY if is_second else _EXHAUSTIVE_MEMORY
        for outcome in _in_slices(searches.exhaust(int(attempt.memory * share))):
            if outcome is None:
                yield
            elif outcome.kind == "won":
                self._misled |= not attempt.offer(outcome.line, searches.method)
            elif outcome.kind == "unwinnable":
                attempt.prove_unwinnable(searches.method)
            else:
                attempt.memory_filled |= outcome.kind == "full"
                self._proving |= outcome.kind == "proving"
                self._spent |= outcome.kind == "spent"

    # One beam, checked against the rules

    def _widest(self, searches: Searches) -> int:
        return max(1, int(self._attempt.memory * _BEAMS_MEMORY) // self.jobs // searches.bytes_per_place)

    def _beam(
        self, like: Searches, kept: Line, width: int, stop: Stop, style: BeamStyle, to_beat: int = 1 << 30
    ) -> bool:
        """Search on from the end of `kept`, and offer what is found. Returns whether that wins.

        Where the rules refuse a move of the nearest game, it is banned, and the search goes on from there.
        """
        attempt = self._attempt
        for _ in range(_MOST_MENDS):
            kept, position = attempt.legal_part(kept)
            searches = (
                PlainSearches(attempt.rules, position)
                if like is self._plain
                else paths.tuned(attempt.rules, position, list(self._bans))
            )
            if not position.piles and all(card.face_up for cards in position.columns for card in cards):
                style = style._replace(spread=0)  # It would change nothing, and its counting takes time.
            played = length_of(kept)
            if not searches or (more := searches.beam(width, stop, style, to_beat - played)) is None:
                return False
            line = kept + more
            if attempt.offer(line, like.method):
                return True
            self._misled = True
            kept, position = attempt.legal_part(line)
            refused = line[len(kept)] if len(kept) < len(line) else None
            if not refused or not 0 < refused.count <= len(position.at(refused.source)):
                return False
            self._bans.append((position, refused))
        return False

    # Shorter wins

    def _shorten(self, job: int) -> None:
        """Search again from points along the best win, each time as wide as its share of the time allows."""
        attempt, idle = self._attempt, 0
        like = self._tuned if self._tuned and (job or attempt.result.method == "tuned") else self._plain
        passes = _LONG_GAME_PASSES if self._long_game else _PASSES
        trial_width = like.first_width * (1 if like is self._plain or self._long_game else _TRIAL_WIDTHS)
        pace = None  # Seconds for each place of width and move to find.
        for turn in count():
            if attempt.over() or idle > _IDLE_PASSES:
                return
            best, began = attempt.result, time.monotonic()
            cut, share, move_weight = passes[turn % len(passes)]
            kept = best.moves[: int(cut * len(best.moves))]
            to_find = best.length - length_of(kept) + 1
            width = trial_width if pace is None else share * attempt.seconds_left() / pace / to_find
            width = int(max(like.first_width, min(width, self._widest(like))))
            move_weight *= _MOVE_WEIGHT_SCALES[(job + turn // len(passes)) % len(_MOVE_WEIGHT_SCALES)]
            style = BeamStyle(move_weight, _SPREAD_WHEN_SHORTENING)
            self._beam(like, kept, width, attempt.over, style, best.length)
            took = time.monotonic() - began
            pace = max(took / width / to_find, _STEADYING * (pace or 0), 1e-7)
            idle = idle + 1 if attempt.result is best and took < _IDLE_SECONDS else 0
