"""Replaying the player's own moves, or a line that the computer offers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import attrs

from spidercore import Game, IllegalMove, Message, Move, SpiderError
from spidercore_table import lines
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.open_game import OpenGame
from spidercore_table.player_data import PlayerData
from spidercore_table.ui.asking import ask_first, cost_of_autoplay
from spidercore_table.ui.commands import Menu, command
from spidercore_table.ui.dialogs import Dialog, Dialogs
from spidercore_table.ui.playback import Frame, Playback, blind_frames, open_frames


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


@command("replay", Message("Replay this game"), place=(Menu.OTHER, 40))
def replay(
    replays: Replays,
    current: CurrentGame,
    data: PlayerData,
    dialogs: Dialogs,
    /,
    game: int | None = None,
    moves: str | None = None,
) -> None:
    """Step through a stored game, or the one on the table; or through some `moves` from where that stands."""
    opened = current.opened if game is None else data.open(game)
    if moves is not None:
        playback = replays.of_advice(opened, opened.game, [Move.parse(each) for each in moves.split()])
        current.reveal(opened)
        playback.can_be_left = False
        dialogs.redraw()
        return
    comes_from_a_list = dialogs.form and dialogs.form.name in ("games", "par", "best-games")
    replays.of_own_moves(opened, opened.game, dialogs.current if comes_from_a_list else None)


@command("step", quiet=True)
def step(dialogs: Dialogs, /, by: int = 1) -> None:
    _playback(dialogs).step(by)


@command("seek", quiet=True)
def seek(dialogs: Dialogs, /, to: int) -> None:
    _playback(dialogs).seek(to)


def _playback(dialogs: Dialogs) -> Playback:
    if not isinstance(dialogs.current, Playback):
        raise SpiderError(Message("No game is being replayed."))
    return dialogs.current
