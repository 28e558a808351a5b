"""What a file, or the clipboard, makes of the game on a table. It touches no table, so it can run as a job."""

from typing import NamedTuple

from spidercore import Game, Message, Move, Registry, SpiderError, limits
from spidercore_table.files.file_reader import NotAPosition, open_game, solution_in, with_moves
from spidercore_table.words.texts import joined

# So many bytes can hold enough moves to take some tenths of a second to play.
_MOST_BYTES_AT_ONCE = 100_000


class Arrival(NamedTuple):
    """A game, with a `note` on how it was read, and any `solution` that the file gives for it."""

    game: Game
    note: str | None
    is_on_the_same_cards: bool = False
    solution: tuple[Move, ...] = ()


def is_long(data: bytes) -> bool:
    """A file that is over the limit is not long to read, since it is refused at once."""
    return _MOST_BYTES_AT_ONCE < len(data) <= limits.FILE_BYTES


def arrival_of(
    data: bytes, registry: Registry, on_the_table: Game, form: str, variant: str | None
) -> Arrival:
    try:
        game, note = open_game(data, registry, variant, likely=on_the_table.rules, form=form)
    except NotAPosition:
        game, note = _with_a_list_played(on_the_table, data, registry)
        game.set_clock(None, 0)
        return Arrival(game, note, is_on_the_same_cards=True)
    try:
        (solved := game.copy()).replay(solution_in(data, registry, game))
    except SpiderError as error:
        why = Message("The file's solution is left out. {error}", error=error)
        return Arrival(game, joined([*filter(None, [note]), why]))
    return Arrival(game, note, solution=tuple(solved.history[len(game.history) :]))


def _with_a_list_played(game: Game, data: bytes, registry: Registry) -> tuple[Game, str]:
    """The moves go on from where the game stands, or failing that from its start. The words say which."""
    try:
        return with_moves(data, registry, game), Message("The moves are played from where the game stood.")
    except SpiderError as from_here:
        if not game.history:
            raise
        try:
            played = with_moves(data, registry, game.restarted())
        except SpiderError as from_the_start:
            if str(from_here) == str(from_the_start):
                raise
            raise SpiderError(
                Message(
                    "From here: {from_here} From the start: {from_the_start}",
                    from_here=from_here,
                    from_the_start=from_the_start,
                )
            ) from None
        return played, Message("The moves are played from the start of the game.")
