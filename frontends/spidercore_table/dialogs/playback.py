"""The dialog that steps through a line of play, or plays it, with the cards on show."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spidercore import Game, Message, Move, Position
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.words import texts

_SPEEDS, _SECONDS_A_MOVE = (1, 2, 4), 0.6


class Frame(NamedTuple):
    """A moment of a line. `seen` is its position as the player may see it, after `counted` moves."""

    game: Game
    seen: Position
    counted: int

    @classmethod
    def of(cls, game: Game) -> "Frame":
        return cls(game, game.position.masked(), game.tally.moves)


def open_frames(start: Game, moves: Sequence[Move]) -> list[Frame]:
    """The game before and after each move."""
    frames = [Frame.of(start.copy())]
    for move in moves:
        (game := frames[-1].game.copy()).replay([move], seconds=0)
        frames.append(Frame.of(game))
    return frames


def blind_frames(start: Game, moves: Sequence[Move]) -> list[Frame]:
    """The same, but whatever the moves would turn or deal stays out of sight."""
    frames = [Frame.of(start.copy())]
    for move in moves:
        game, seen, counted = frames[-1]
        after = seen if move.is_deal else game.rules.for_a_hint().play(seen, move).masked()
        frames.append(Frame(game, after, counted + bool(move.count)))
    return frames


class Playback:
    """There is one more of the `frames` than of the `moves`. `caption(played)` describes the next move.

    `play_from(moves)` takes the table to the moment on show.
    """

    def __init__(
        self,
        frames: Sequence[Frame],
        moves: Sequence[Move],
        clock: Callable[[], float],
        play_from: Callable[[Sequence[Move]], None] | None = None,
        caption: Callable[[int], str] | None = None,
    ) -> None:
        self._frames, self._moves, self._clock = frames, moves, clock
        self._play_from, self._caption = play_from, caption
        self._at, self._speed = 0, _SPEEDS[0]
        self._next_move_at: float | None = None
        self.finishes = False  # Whether playing to the end takes the table there.
        self.can_be_left = True

    @property
    def due(self) -> float | None:
        """The seconds until its next move, if it is playing."""
        return None if self._next_move_at is None else max(0.0, self._next_move_at - self._clock())

    def seek(self, to: int) -> None:
        self._at, self._next_move_at = max(0, min(to, len(self._moves))), None

    def step(self, by: int) -> None:
        self.seek(self._at + by)

    def play_or_pause(self) -> None:
        if self._next_move_at is not None:
            self._next_move_at = None
        else:
            self._at, self._next_move_at = 0 if self._at == len(self._moves) else self._at, self._clock()

    def tick(self, hurry: bool) -> bool:
        """Play the next move if it is due, or in a `hurry` all of them. Returns whether the replay is over."""
        if self.due is None or (self.due and not hurry):
            return False
        self.step(len(self._moves) if hurry else 1)
        if self._at < len(self._moves):
            self._next_move_at = self._clock() + _SECONDS_A_MOVE / self._speed
        elif self.finishes:
            self._take_over()
            return True
        return False

    def __call__(self) -> Form:
        at, last, frame = self._at, len(self._moves), self._frames[self._at]
        if self._caption:
            words = self._caption(min(at, last - 1))
        elif at < last:
            move = texts.move_in_words(frame.seen, self._moves[at])
            numbered = Message("Next is move {at}: {move}", at=frame.counted + 1, move=move)
            words = numbered if self._moves[at].count else Message("Next: {move}", move=move)
        else:
            words = Message("That was the last move.")
        slider = Row(Message("Replay: {step} of {steps}", step=at, steps=last), at, mark=str(last))
        toggle = Message("Play") if self.due is None else Message("Pause")
        buttons = [
            Row(Message("Start"), choose=partial(self.seek, 0), stays=True, keys=["home"], mark="first"),
            Row(Message("Back"), choose=partial(self.step, -1), stays=True, keys=["left"], mark="back"),
            Row(
                toggle,
                choose=self.play_or_pause,
                stays=True,
                keys=["space"],
                mark="play" if self.due is None else "pause",
            ),
            Row(
                Message("Next"),
                choose=partial(self.step, 1),
                selected=True,
                stays=True,
                keys=["right"],
                mark="next",
            ),
            Row(Message("End"), choose=partial(self.seek, last), stays=True, keys=["end"], mark="last"),
            Row(f"×{self._speed}", choose=self._speed_up, stays=True, keys=["s"]),
        ]
        if self._play_from:
            buttons.append(Row(Message("Play from here"), choose=self._take_over, keys=["p"]))
        if self.can_be_left:
            buttons.append(close_button())
        sections = [paragraphs(words), Section("slider", [slider])]
        return Form(
            "replay", Message("Replay"), sections, buttons, frame.game, frame.seen, not self.can_be_left
        )

    def _speed_up(self) -> None:
        self._speed = _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]

    def _take_over(self) -> None:
        if self._play_from:
            self._play_from(self._moves[: self._at])
