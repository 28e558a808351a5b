"""Opening a replay of a stored game, or of moves that the computer suggests."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import attrs

from spidercore import Game, IllegalMove, Message, Move
from spidercore_table.dialogs.confirmation import ask_first, cost_of_autoplay
from spidercore_table.dialogs.open_dialog import Dialog, Dialogs
from spidercore_table.dialogs.playback import Frame, Playback, blind_frames, open_frames
from spidercore_table.games import lines
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.storage.open_game import OpenGame


@attrs.frozen
class Replays:
    """It opens a replay of a stored game, from any moment of which the player can go on."""

    _current: CurrentGame
    _dealer: Dealer
    _dialogs: Dialogs
    _clock: Clock

    def of_own_moves(self, opened: OpenGame, game: Game, back_to: Dialog | None = None) -> Playback:
        """`game` is the stored one as it stands, or as it stood."""
        frames = list(map(Frame.of, lines.moments(game)))
        return self._open(frames, game.history, partial(self._go_on, opened, False), back_to)

    def of_advice(
        self,
        opened: OpenGame,
        start: Game,
        moves: Sequence[Move],
        blind: bool = False,
        back_to: Dialog | None = None,
    ) -> Playback:
        """The computer's `moves`, from the moment `start` of a stored game."""

        def play_from(played: Sequence[Move]) -> None:
            is_played_for_them = bool(played) and self._is_on_the_table(opened)
            cost = cost_of_autoplay(self._current.opened) if is_played_for_them else None
            go_on = partial(self._go_on, opened, bool(played), [*start.history, *played])
            ask_first(self._dialogs, Message("Play from here"), cost, go_on)

        return self._open((blind_frames if blind else open_frames)(start, moves), moves, play_from, back_to)

    def _open(
        self,
        frames: Sequence[Frame],
        moves: Sequence[Move],
        play_from: Callable[[Sequence[Move]], None],
        back_to: Dialog | None,
    ) -> Playback:
        self._dialogs.open(playback := Playback(frames, moves, self._clock.now, play_from), back_to)
        return playback

    def _is_on_the_table(self, opened: OpenGame) -> bool:
        return opened.number == self._current.opened.number

    def _go_on(self, opened: OpenGame, by_computer: bool, line: Sequence[Move]) -> None:
        if self._is_on_the_table(opened):
            with suppress(IllegalMove):  # If the rules allow no such undo, it must be another game.
                self._current.go_to(line, by_computer)
                return
        self._dealer.branch(opened, line)
