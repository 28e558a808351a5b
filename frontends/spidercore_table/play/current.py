"""The game on the table. When a method that plays returns, the move is stored."""

from collections.abc import Callable, Sequence
from typing import Literal

from spidercore import Game, IllegalMove, Message, Move, Position, SpiderError
from spidercore.events import Event, Turned
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.play.clock import Clock, has_ended
from spidercore_table.storage.database import Database
from spidercore_table.storage.open_game import OpenGame
from spidercore_table.words import texts
from spidercore_table.words.notices import Notices, event_seen


class Signal:
    """Something that can happen, with the functions to call each time that it does."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[], object]] = []

    def connect(self, *listeners: Callable[[], object]) -> None:
        self._listeners += listeners

    def send(self) -> None:
        for listener in self._listeners:
            listener()


class CurrentGame:
    """`opened` is the game, from the first call of `take`. `changes` counts the games that it has taken.

    Other parts of the table learn of a change from these signals:

    - `game_replaced`: another game has come to the table.
    - `position_changed`: there was a move or an undo, or a card was named.
    - `opening_changed`: a card of the opening was named or corrected.
    - `played_directly`: a program played on the `Game` itself, and not through a command.
    """

    opened: OpenGame

    def __init__(self, database: Database, clock: Clock, notices: Notices) -> None:
        self._database, self._clock, self._notices = database, clock, notices
        self.changes = 0
        # That the game is won, or why it cannot be, where the rules alone tell; or a plugin's failure to say.
        self.standing: str | SpiderError | None = None
        self.game_replaced, self.position_changed = Signal(), Signal()
        self.opening_changed, self.played_directly = Signal(), Signal()
        self._stop_listening: Callable[[], None] = lambda: None
        self._is_playing = False
        self._ending: Literal["won", "lost"] | None = None

    @property
    def game(self) -> Game:
        return self.opened.game

    def take(self, opened: OpenGame) -> None:
        """Put a game on the table, in place of one that has been left."""
        standing = _standing(opened.game)
        opened.stored.is_lost = _is_lost(opened.game, standing)
        opened.keep()
        opened.mark_if_dealt_face_up()
        self._stop_listening()
        self.opened, self._ending = opened, None
        self.changes += 1
        self._stop_listening = opened.game.listen(self._hear)
        self._clock.time(opened)
        self.standing, self._opening = standing, opened.game.start
        self.game_replaced.send()

    def leave(self) -> None:
        """Store what moves do not, such as the time since the last of them."""
        if self.opened.stored.log:
            self.opened.keep()

    def close(self, store: bool) -> None:
        """Storing a game makes it the one in progress, so a table that has fallen behind another must not."""
        self._stop_listening()
        if store:
            self.leave()

    def play(self, moves: Sequence[Move], by_computer: bool = False) -> None:
        """Play all of one gesture's moves, or none. One undo takes them all back."""
        unknown_cards.require_none_asked(self.game)
        self._do([str(move) for move in moves], by_computer)

    def undo(self) -> None:
        self.undo_moves(self.opened.stored.log.gesture_sizes()[0])

    def undo_moves(self, count: int) -> None:
        """Undo as many of these moves as the rules allow, and say so if that is not all."""
        trial, allowed = self.game.copy(), 0
        try:
            for _ in range(count):
                trial.undo()
                allowed += 1
        except IllegalMove as refusal:
            if not allowed:
                raise
            self._notices.warn(refusal)
        self._do(["undo"] * allowed)

    def redo(self) -> None:
        self._do(["redo"] * self.opened.stored.log.gesture_sizes()[1])

    def go_to(self, line: Sequence[Move], by_computer: bool = False) -> None:
        """Undo to where the game parts from this line, and play on along it. Each step costs as usual."""
        history = self.game.history
        pairs = enumerate(zip(history, line, strict=False))
        shared = next((index for index, (one, other) in pairs if one != other), min(len(history), len(line)))
        undos = len(history) - shared
        self.game.copy().replay([*["undo"] * undos, *line[shared:]])  # All of the way, or not at all.
        if undos:
            self.undo_moves(undos)
        if line[shared:]:
            self.play(line[shared:], by_computer)

    def amend(self, start: Position) -> None:
        """Fill in or correct cards of the opening. The game goes on from where it stands."""
        before = self.game.position
        self.game.amend(start)
        self._notices.events += map(event_seen, _changes_in_sight(before, self.game.position))
        self.store_the_new_opening()

    @property
    def was_amended_directly(self) -> bool:
        """Has a program called `Game.amend` itself? That gives no event, so the table has to look."""
        return self.game.start is not self._opening

    def store_the_new_opening(self) -> None:
        self._opening = self.game.start
        self.opened.keep()
        self._clock.stop_if_ended()
        self._judge(by_an_undo=False)
        self.opening_changed.send()
        self.position_changed.send()

    def reveal(self, opened: OpenGame) -> None:
        """A game's hidden cards are shown or used. From now on, no win on those cards is earned."""
        opened.mark_cards_seen()
        if opened.stored.cards == self.opened.stored.cards:
            self.opened.keep()

    @property
    def is_out_of_time(self) -> bool:
        """Has a rule ended the game by the clock, since the last move?"""
        can_end = self._clock.runs and bool(self.game.rules.plugins_for("spider_outcome"))
        return can_end and has_ended(self.game)

    def end_by_the_clock(self) -> None:
        self._clock.stop_if_ended()
        self.opened.keep()
        self._judge(by_an_undo=False)

    def take_ending(self) -> Literal["won", "lost"] | None:
        """How a move has ended the game, if one has since this was last asked."""
        ending, self._ending = self._ending, None
        return ending

    def _hear(self, event: Event) -> None:
        self._notices.events.append(event_seen(event))
        if self._is_playing:
            return
        is_a_new_move = self._store([])  # One move can give several events.
        if is_a_new_move:
            self.played_directly.send()

    def _do(self, entries: list[str], by_computer: bool = False) -> None:
        self._is_playing = True
        try:
            self.game.replay(entries)
        finally:
            self._is_playing = False
            self._store(entries, by_computer)

    def _store(self, entries: list[str], by_computer: bool = False) -> bool:
        """Store what the log has gained, and return whether it gained anything.

        Where that is just `entries`, the whole log need not be read.
        """
        tally, stored = self.game.tally, self.opened.stored
        if not (gained := tally.moves + tally.deals + tally.actions + tally.undos - len(stored.log)):
            return False
        self._database.catch_up(eagerly=True)
        stored.note(autoplayed=by_computer)
        is_one_gesture = gained == len(entries)
        self.opened.keep(entries if is_one_gesture else self.game.log[-gained:], is_one_gesture)
        self._clock.moved()
        self._judge(by_an_undo=stored.log.entries[-1] == "undo")
        self.position_changed.send()
        return True

    def _judge(self, by_an_undo: bool) -> None:
        """A game that was already lost does not end again at each move."""
        stored, was_lost = self.opened.stored, isinstance(self.standing, str)
        self.standing = _standing(self.game)
        if (is_lost := _is_lost(self.game, self.standing)) != stored.is_lost:
            stored.is_lost = is_lost
            self.opened.keep()
        if stored.figures.won:
            self._ending = "won"
        elif isinstance(self.standing, str) and not was_lost and not by_an_undo:
            self._ending = "lost"
        else:
            self._ending = None


def _changes_in_sight(before: Position, after: Position) -> list[Event]:
    return [
        Turned(card, place)
        for place in after.places()
        for was, card in zip(before.at(place), after.at(place), strict=False)
        if card is not was and card.face_up and card.known
    ]


def _is_lost(game: Game, standing: str | SpiderError | None) -> bool:
    return isinstance(standing, str) and game.outcome is not True


def _standing(game: Game) -> str | SpiderError | None:
    try:
        # A plugin that fails in what it shows is reported too.
        game.rules.score(game.position, game.tally)
        game.rules.counters(game.position, game.tally)
        game.rules.marks(game.position)
        if (status := game.status) == "won":
            return texts.won_in(game)
        stuck = Message("No legal move is left.")
        if isinstance(outcome := game.outcome, str):
            return outcome
        return game.rules.dead_end(game.position) or (stuck if status == "stuck" else None)
    except SpiderError as error:
        return error
