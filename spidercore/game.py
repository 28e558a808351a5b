"""One game: a position, its history and its tally."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any, Literal

import attrs

from spidercore import census
from spidercore.errors import IllegalMove, SpiderError
from spidercore.events import Event, RunFinished, Undone, Won
from spidercore.layout import lay_out
from spidercore.messages import Message
from spidercore.moves import Move
from spidercore.position import Cards, Position
from spidercore.rules import Rules
from spidercore.shuffle import deal_number, random_deal

Clock = Callable[[], float]
Listener = Callable[[Event], object]


@attrs.frozen(slots=False)  # Quicker to make, and one is made for every score.
class Tally:
    """What has been done. An undo rewinds only `runs`, the runs now off the table.

    `moves` counts moves between columns, redone ones too; deals are counted apart.
    """

    moves: int = 0
    deals: int = 0
    undos: int = 0
    runs: int = 0
    seconds: float = 0.0


@attrs.define(eq=False, repr=False)
class _Step:
    """A position and how it was reached. Steps link backwards, so copies of a game share them."""

    position: Position
    runs: tuple[Cards, ...]
    won: bool
    move: Move | None
    before: _Step | None


_Chain = tuple[Any, "_Chain"] | None


def _unchain(chain: _Chain) -> list[Any]:
    items = []
    while chain:
        item, chain = chain
        items.append(item)
    return items[::-1]


class Game:
    """A game under some rules, from a deal number, a position, or a random deal.

    Time is read from `clock`, such as `time.monotonic`; without one, no time passes.
    A call that raises leaves the game as it was. Use each game from one thread at a time.
    """

    def __init__(
        self,
        rules: Rules,
        deal: int | str | None = None,
        *,
        position: Position | str | None = None,
        clock: Clock | None = None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise SpiderError("Game() takes a Rules. To name a variant, call spidercore.new_game().")
        runs: tuple[Cards, ...] = ()
        self._rules = rules
        self._deal: int | None = None
        if position is None:
            self._deal = random_deal() if deal is None else deal_number(deal)
            position = lay_out(rules.layout, self._deal)
        elif deal is not None:
            raise SpiderError("Give a deal number or a position, not both.")
        else:
            position = position if isinstance(position, Position) else Position.parse(position)
            runs = census.finished_runs(rules, position)
        self._unknown = census.unknown_cards(rules, position)
        events: list[Event] = []
        position = rules.settled(position, events)
        self._step = self._first = _Step(position, runs + _runs(events), rules.is_won(position), None, None)
        self._redo: _Chain = None
        self._log: _Chain = None
        self._moves = self._deals = self._undos = 0
        self._listeners: tuple[Listener, ...] = ()
        self._clock, self._seconds, self._since = clock, 0.0, clock() if clock else 0.0

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deal(self) -> int | None:
        """The deal number, or `None` for a game begun from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        return self._first.position

    @property
    def position(self) -> Position:
        return self._step.position

    @property
    def runs(self) -> tuple[Cards, ...]:
        """The runs now off the table, in the order they left."""
        return self._step.runs

    @property
    def history(self) -> list[Move]:
        """The moves that lead from the start to this position, without those undone."""
        moves, step = [], self._step
        while step.move and step.before:
            moves.append(step.move)
            step = step.before
        return moves[::-1]

    @property
    def log(self) -> list[str]:
        """All that was done, in order: move text, "undo" and "redo"."""
        return [str(entry) for entry in _unchain(self._log)]

    @property
    def tally(self) -> Tally:
        return Tally(self._moves, self._deals, self._undos, len(self._step.runs), self._elapsed())

    @property
    def score(self) -> int:
        return self._rules.score(self.position, self.tally)

    @property
    def status(self) -> Literal["playing", "won", "stuck"]:
        return "won" if self._step.won else "playing" if self.legal_moves() else "stuck"

    @property
    def unplayable(self) -> str | None:
        """For a position with unknown cards, which of them must be filled in before it can be played."""
        return self._unknown

    @property
    def can_undo(self) -> bool:
        return self._undo_refusal() is None

    @property
    def can_redo(self) -> bool:
        return self._redo is not None

    def legal_moves(self) -> list[Move]:
        """Every legal move, sorted by source, target and count, with the deal last."""
        return [] if self._step.won else self._rules.legal_moves(self._step.position)

    def play(self, move: Move | str) -> None:
        """Play a move or its text, or raise `IllegalMove` with the reason."""
        move = move if isinstance(move, Move) else Move.parse(move)
        self._advance(move, move, None)

    def undo(self) -> None:
        """Take back the last move. It is not refunded."""
        step = self._step
        if reason := self._undo_refusal():
            raise IllegalMove(reason)
        assert step.move and step.before
        if step.won:
            self.set_clock(self._clock)  # The clock stood still since the win.
        self._step, self._redo, self._log = step.before, (step.move, self._redo), ("undo", self._log)
        self._undos += 1
        self._tell([Undone(step.move)])

    def redo(self) -> None:
        """Play the move last undone, at its usual cost."""
        if self._redo is None:
            raise IllegalMove(Message("There is no move to redo."))
        self._advance(self._redo[0], "redo", self._redo[1])

    def replay(self, log: Iterable[Move | str] | str) -> None:
        """Do each entry of a log, or each word of a string. The entries before a refused one stay done."""
        for entry in log.split() if isinstance(log, str) else log:
            if entry == "undo":
                self.undo()
            elif entry == "redo":
                self.redo()
            else:
                self.play(entry)

    def restarted(self) -> Game:
        """A new game on the same cards, with no clock."""
        return Game(self._rules, self._deal, position=None if self._deal else self.start)

    def copy(self) -> Game:
        """An independent game with the same history and no listeners, made in constant time."""
        return copy.copy(self)

    def set_clock(self, clock: Clock | None, seconds: float | None = None) -> None:
        """Go on with another clock, or pause with `None`. `seconds` replaces the time played."""
        self._seconds = self._elapsed() if seconds is None else seconds
        self._clock, self._since = clock, clock() if clock else 0.0

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` with each event, once its move is complete. Returns a function that stops it."""
        self._listeners += (listener,)

        def stop() -> None:
            self._listeners = tuple(each for each in self._listeners if each is not listener)

        return stop

    def _advance(self, move: Move, entry: Move | str, redo: _Chain) -> None:
        step = self._step
        if step.won:
            raise IllegalMove(Message("The game is already won."))
        if self._unknown:
            raise IllegalMove(self._unknown)
        events: list[Event] = []
        position = self._rules.play(step.position, move, events)
        if won := self._rules.is_won(position):
            self.set_clock(self._clock)  # Bank the time, which now stands still.
            events.append(Won())
        runs = step.runs + _runs(events) if len(events) > 1 else step.runs
        self._step = _Step(position, runs, won, move, step)
        self._redo, self._log = redo, (entry, self._log)
        if move.count:
            self._moves += 1
        else:
            self._deals += 1
        if self._listeners:
            self._tell(events)

    def _undo_refusal(self) -> str | None:
        if self._step.before is None:
            return Message("There is no move to undo.")
        return self._rules.undo_refusal(self.tally)

    def _elapsed(self) -> float:
        if self._clock is None or self._step.won:
            return self._seconds
        return self._seconds + self._clock() - self._since

    def _tell(self, events: list[Event]) -> None:
        for event in events:
            for listener in self._listeners:
                listener(event)

    def __repr__(self) -> str:
        return f"<Game {self._rules.name}, deal {self._deal}, {self._moves} moves>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def __copy__(self) -> Game:
        twin = object.__new__(Game)
        vars(twin).update(vars(self), _listeners=())
        return twin

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        start = None if self._deal else self.start
        return _rebuild, (self._rules, self._deal, start, self.log, self._elapsed())


def _runs(events: list[Event]) -> tuple[Cards, ...]:
    return tuple(event.cards for event in events if isinstance(event, RunFinished))


def _rebuild(rules: Rules, deal: int | None, start: Position | None, log: list[str], seconds: float) -> Game:
    game = Game(rules, deal, position=start)
    game.replay(log)
    game.set_clock(None, seconds)
    return game
