"""A line of play to step through, or to watch, with the cards on show."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from spidercore import Game, Message, Move, Position
from spidercore_table import texts
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out

_SPEEDS, _SECONDS_A_MOVE = (1, 2, 4), 0.6


class Frame(NamedTuple):
    """A moment of a replay. `seen` is its position, in which a card that the player may not see is unknown."""

    game: Game
    seen: Position


class Replay:
    """It shows `game` after each number of `moves`. `play_from(moves)` takes the table to the moment on show.

    One that is `blind` keeps what its moves turn or deal out of sight. `caption(played)` describes the next move.
    """

    def __init__(
        self,
        game: Game,
        moves: Sequence[Move],
        clock: Callable[[], float],
        play_from: Callable[[Sequence[Move]], None] | None,
        *,
        blind: bool = False,
        caption: Callable[[int], str] | None = None,
    ) -> None:
        self._moves, self._clock, self._play_from, self._caption = moves, clock, play_from, caption
        self._frames = [Frame(game.copy(), game.position.masked())]
        for move in moves:
            game, seen = game.copy(), self._frames[-1].seen
            game.play(move)
            seen = (seen if move.is_deal else game.rules.play(seen, move)) if blind else game.position
            self._frames.append(Frame(self._frames[0].game if blind else game, seen.masked()))
        self._at, self._speed = 0, _SPEEDS[0]
        self._next_move_at: float | None = None
        self.finishes = False  # Whether playing to the end takes the table there.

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
            words = Message("Next: {move}", move=texts.move_in_words(frame.game.position, self._moves[at]))
        else:
            words = Message("The end of the line.")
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
        parts = [paragraphs(words), Part("slider", [slider])]
        return Form("replay", Message("Replay"), parts, [*buttons, way_out()], frame.game, frame.seen)

    def _speed_up(self) -> None:
        self._speed = _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]

    def _take_over(self) -> None:
        if self._play_from:
            self._play_from(self._moves[: self._at])
