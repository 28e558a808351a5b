"""What a file, or the clipboard, makes of the game on a table. It touches no table, so it can run as a job."""

import re
from typing import NamedTuple

from spidercore import Game, Message, Move, Registry, SpiderError, limits
from spidercore_table.files.file_reader import (
    NotAPosition,
    is_a_list_of_moves,
    is_a_save,
    open_game,
    solution_in,
    with_moves,
)

# A list of so many moves takes some tenths of a second to play.
_MOST_WORDS_AT_ONCE = 20_000
_FIRST_LOOK = 4000  # Bytes.


class Arrival(NamedTuple):
    """A game, with a `note` on how it was read, and any `solution` that the file gives for it."""

    game: Game
    note: str | None
    is_on_the_same_cards: bool = False
    solution: tuple[Move, ...] = ()


def is_long(data: bytes, registry: Registry) -> bool:
    """Only moves take long, since each must be played. A file that is over the limit is refused at once."""
    if len(data) > limits.FILE_BYTES:
        return False
    words = re.split(rb"[\s,;]+", data.replace(b"\0", b""), maxsplit=_MOST_WORDS_AT_ONCE)
    return len(words) > _MOST_WORDS_AT_ONCE and (
        is_a_save(data) or is_a_list_of_moves(data[:_FIRST_LOOK], registry)
    )


def arrival_of(
    data: bytes, registry: Registry, on_the_table: Game, form: str, variant: str | None
) -> Arrival:
    try:
        game, note = open_game(data, registry, variant, likely=on_the_table.rules, form=form)
    except NotAPosition:
        game, note = _with_a_list_played(on_the_table, data, registry)
        game.set_clock(None, 0)
        return Arrival(game, note, is_on_the_same_cards=True)
    (solved := game.copy()).replay(solution_in(data, registry, game))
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
