"""One game: a position, its history and its tally."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, Literal

import attrs

from spidercore.arguments import expect, tuple_of
from spidercore.cards import UNKNOWN, Cards
from spidercore.errors import IllegalMove, SpiderError
from spidercore.events import Event, Undone, Won
from spidercore.layout import shuffled_pack
from spidercore.messages import Message
from spidercore.moves import Move
from spidercore.piles import Place
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.shuffle import deal_number, random_deal
from spidercore.tally import Tally

Clock = Callable[[], float]
Listener = Callable[[Event], object]


@attrs.define(eq=False, repr=False)
class _Step:
    """A position and how it was reached. Steps link backwards, so copies of a game share them."""

    position: Position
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
    """A game under some rules, from a deal number or a position; or else its first level, or a random deal.

    Time is read from `clock`, such as `time.monotonic`; without one, no time passes.
    A call that raises leaves the game as it was, unless the error is a listener's.
    Use each game from one thread at a time.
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
        self._rules = rules
        self._deal: int | str | None = None
        self._unknown: str | None = None
        if position is None and deal is None and rules.variant.levels:
            first = rules.variant.levels[0]
            deal, position = (None, first) if isinstance(first, str) else (first, None)
        if position is None:
            self._deal = random_deal() if deal is None else deal_number(deal)
            position = rules.opening(shuffled_pack(rules.layout, self._deal))
        elif deal is not None:
            raise SpiderError("Give a deal number or a position, not both.")
        else:
            position = position if isinstance(position, Position) else Position.parse(position)
            position, self._unknown = rules._stack.admit(rules, position)
            position = rules.settled(position)
        self._step = self._first = _Step(position, rules.is_won(position), None, None)
        # A game that no plugin can end by its outcome is never asked about one.
        self._has_outcome, self._is_over = "spider_outcome" in rules._hooks, self._step.won
        self._redo: _Chain = None
        self._log: _Chain = None
        self._is_recalled = False
        self._moves = self._deals = self._actions = self._undos = 0
        self._listeners: tuple[Listener, ...] = ()
        self._unheard: deque[Event] | None = None
        self.set_clock(clock, 0.0)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deal(self) -> int | str | None:
        """The deal number, or `None` for a game begun from a position. One of Microsoft's is text, such as "ms146692"."""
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
        return self._step.position.runs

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
        return Tally(self._moves, self._deals, self._undos, len(self.runs), self._elapsed(), self._actions)

    @property
    def score(self) -> int:
        return self._rules.score(self.position, self.tally)

    @property
    def outcome(self) -> Literal[True] | str | None:
        """`True` if the game is won, or the reason if a rule says that it is lost."""
        said = self._rules.outcome(self.position, self.tally) if self._has_outcome else None
        return said or (True if self._step.won else None)

    @property
    def status(self) -> Literal["playing", "won", "stuck"]:
        if outcome := self.outcome:
            return "won" if outcome is True else "stuck"
        return "playing" if self.asked or self.legal_moves() else "stuck"

    @property
    def unplayable(self) -> str | None:
        """For a position with unknown cards, which of them must be filled in before it can be solved."""
        return self._unknown

    @property
    def asked(self) -> list[tuple[Place, int]]:
        """The place and index of each card that is in sight but not known. It cannot be used until `amend` names it."""
        position = self.position
        return [
            (place, index)
            for place in (position.places() if self._unknown else ())
            for index, card in enumerate(position.at(place))
            if card is UNKNOWN and (isinstance(place, int) or index == len(position.at(place)) - 1)
        ]

    @property
    def can_undo(self) -> bool:
        return self._undo_refusal() is None

    @property
    def can_redo(self) -> bool:
        return self._redo is not None

    def legal_moves(self) -> list[Move]:
        """Every legal move, sorted by source, target and count; then the actions, and last the deal."""
        return (
            []
            if self._step.won or (self._has_outcome and self.outcome)
            else self._rules.legal_moves(self._step.position)
        )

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
        if self._is_over:
            self.set_clock(self._clock)  # The clock stood still since the end.
            self._is_over = False
        self._step, self._redo, self._log = step.before, (step.move, self._redo), ("undo", self._log)
        self._undos += 1
        self._tell([Undone(step.move)])

    def redo(self) -> None:
        """Play the move last undone, at its usual cost."""
        if self._redo is None:
            raise IllegalMove(Message("There is no move to redo."))
        self._advance(self._redo[0], "redo", self._redo[1])

    def replay(self, log: Iterable[Move | str] | str, *, seconds: float | None = None) -> None:
        """Do each entry of a log, or each word of a string: all of them, or if one is refused, none.

        With `seconds`, the log is of play that took so long, and that becomes the time played. It is not known when
        each move was made, so no outcome that depends on the clock refuses one.
        """
        entries = tuple_of(log.split() if isinstance(log, str) else log, object)
        rehearsal = self.copy()
        rehearsal._do(entries, seconds)
        if self._listeners:
            self._do(entries, seconds)  # Again, so that a listener sees the game as each move leaves it.
        else:
            vars(self).update(vars(rehearsal), _unheard=self._unheard)

    def amend(self, start: Position | str) -> None:
        """Put another opening in place of a game's given position, and do the log again. Listeners hear nothing."""
        if self._deal:
            raise SpiderError(Message("The cards of a numbered deal cannot be changed."))
        other = Game(self._rules, position=expect(start, Position | str))
        other.replay(self.log, seconds=self._elapsed())
        other.set_clock(self._clock)
        vars(self).update(vars(other), _listeners=self._listeners, _unheard=self._unheard)

    def restarted(self) -> Game:
        """A new game on the same cards, with no clock."""
        return Game(self._rules, self._deal, position=None if self._deal else self.start)

    def copy(self) -> Game:
        """An independent game with the same history and no listeners, made in constant time."""
        return copy.copy(self)

    def set_clock(self, clock: Clock | None, seconds: float | None = None) -> None:
        """Go on with another clock, or pause with `None`. `seconds` replaces the time played."""
        now = expect(expect(clock, Callable)(), Real) if clock is not None else 0.0
        self._seconds = self._elapsed() if seconds is None else expect(seconds, Real)
        self._clock, self._since = clock, now

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` with each event, once its move is complete. Returns a function that stops it."""
        self._listeners += (expect(listener, Callable),)

        def stop() -> None:
            self._listeners = tuple(each for each in self._listeners if each is not listener)

        return stop

    def _do(self, entries: Iterable[Move | str], seconds: float | None) -> None:
        if seconds is not None:
            self.set_clock(self._clock, seconds)
        self._is_recalled = seconds is not None
        try:
            for entry in entries:
                if entry == "undo":
                    self.undo()
                elif entry == "redo":
                    self.redo()
                else:
                    self.play(entry)
        finally:
            self._is_recalled = False

    def _require_no_outcome(self) -> None:
        outcome = self.outcome
        if outcome and self._is_recalled and not self._step.won:
            outcome = self._rules.outcome(self.position, attrs.evolve(self.tally, seconds=0)) and outcome
        if outcome:
            raise IllegalMove(Message("The game is already won.") if outcome is True else outcome)

    def _advance(self, move: Move, entry: Move | str, redo: _Chain) -> None:
        step = self._step
        if step.won or self._has_outcome:
            self._require_no_outcome()
        events: list[Event] = []
        position = self._rules.play(step.position, move, events if self._listeners else None)
        won = self._rules.is_won(position)
        outcome = self._outcome_after(move, position) or won if self._has_outcome else won
        if outcome or self._is_over:
            self.set_clock(self._clock)  # Store the time so far, since the clock stops when the game ends.
            self._is_over = bool(outcome)
            events += [Won()] if outcome is True else []
        self._step = _Step(position, won, move, step)
        self._redo, self._log = redo, (entry, self._log)
        if move.action:
            self._actions += 1
        elif move.count:
            self._moves += 1
        else:
            self._deals += 1
        if self._listeners:
            self._tell(events)

    def _outcome_after(self, move: Move, position: Position) -> Literal[True] | str | None:
        """It is asked before anything changes, so that a plugin which fails leaves the game as it was."""
        moves, deals = self._moves + bool(move.count), self._deals + move.is_deal
        tally = Tally(
            moves, deals, self._undos, len(position.runs), self._elapsed(), self._actions + bool(move.action)
        )
        return self._rules.outcome(position, tally)

    def _undo_refusal(self) -> str | None:
        if self._step.before is None:
            return Message("There is no move to undo.")
        return self._rules.undo_refusal(self.tally, self.position)

    def _elapsed(self) -> float:
        if self._clock is None or self._is_over:
            return self._seconds
        return self._seconds + self._clock() - self._since

    def _tell(self, events: list[Event]) -> None:
        """If a listener plays a move, its events wait for the earlier ones. One that raises stops no other."""
        if self._unheard is not None:
            self._unheard += events
            return
        self._unheard, errors = deque(events), []
        try:
            while self._unheard:
                event = self._unheard.popleft()
                for listener in self._listeners:
                    try:
                        listener(event)
                    except Exception as error:
                        errors.append(error)
        finally:
            self._unheard = None
        if errors:
            raise errors[0]

    def __repr__(self) -> str:
        return f"<Game {self._rules.name}, deal {self._deal}, {self._moves} moves>"

    def _repr_svg_(self) -> str | None:
        return self.position._repr_svg_()

    def __copy__(self) -> Game:
        twin = object.__new__(Game)
        vars(twin).update(vars(self), _listeners=(), _unheard=None)
        return twin

    def __deepcopy__(self, _memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        start = None if self._deal else self.start
        return _rebuild, (self._rules, self._deal, start, self.log, self._elapsed())


def _rebuild(
    rules: Rules, deal: int | str | None, start: Position | None, log: list[str], seconds: float
) -> Game:
    game = Game(rules, deal, position=start)
    game.replay(log, seconds=seconds)
    return game
