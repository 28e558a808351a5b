"""The commands that replay a game, and move backwards and forwards through the replay."""

from spidercore import Message, Move, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.dialogs.playback import Playback


@command("replay", Message("Replay this game"), place=(Menu.OTHER, 40))
def replay(parts: Parts, game: int | None = None, moves: str | None = None) -> None:
    """Step through a stored game, or the one on the table; or through some `moves` from where that stands."""
    opened = parts.current.opened if game is None else parts.records.open(game)
    if moves is not None:
        playback = parts.replays.of_advice(opened, opened.game, [Move.parse(each) for each in moves.split()])
        parts.current.reveal(opened)
        playback.can_be_left = False
        parts.dialogs.redraw()
        return
    comes_from_a_list = parts.dialogs.form and parts.dialogs.form.name in ("games", "par", "best-games")
    parts.replays.of_own_moves(opened, opened.game, parts.dialogs.current if comes_from_a_list else None)


@command("step", quiet=True)
def step(parts: Parts, by: int = 1) -> None:
    _playback(parts.dialogs).step(by)


@command("seek", quiet=True)
def seek(parts: Parts, to: int) -> None:
    _playback(parts.dialogs).seek(to)


def _playback(dialogs: Dialogs) -> Playback:
    if not isinstance(dialogs.current, Playback):
        raise SpiderError(Message("No game is being replayed."))
    return dialogs.current
