"""Opening a file: one of our own saves, or whatever the reader plugins know."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from spidercore import (
    JACK,
    Game,
    Message,
    PluginError,
    Reader,
    Reading,
    Registry,
    Rules,
    SpiderError,
    UnknownForm,
    limits,
    loads,
)
from spidercore_table.files.readings import Wishes
from spidercore_table.words.texts import cause_of, joined

# The first bytes of PNG, JPEG, GIF, WebP, BMP, TIFF, and HEIC or AVIF.
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*|....ftyp(?:hei|mif|avi)",
    re.DOTALL,
)
_ENTER_IT = Message(
    "You can enter the cards by hand: in a game's menu, choose “Help with a game played elsewhere”."
)


class NotAPosition(SpiderError):
    """The file is a list of moves."""


def read_bytes(name: str) -> bytes:
    """A file, or standard input for `-`, read no further than the limit."""
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if name == "-" else read_file(name)


def read_file(name: str) -> bytes:
    try:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise SpiderError(Message("Cannot read {path}: {why}.", path=name, why=cause_of(error))) from error
    return data


def open_game(
    data: bytes,
    registry: Registry,
    variant: str | None = None,
    rules: Sequence[str] = (),
    likely: Rules | None = None,
    form: str = "",
) -> tuple[Game, str | None]:
    """The game in a file of any known format, and a note on how it was read if that took a decision.

    Where the file names no variant, `likely` is tried before the others. `form` has the words of `--format`.
    """
    if is_a_save(data):
        game = loads(data, registry=registry)
        if variant not in (None, game.rules.variant.name) or not set(rules) <= set(game.rules.house_rules):
            raise SpiderError(
                Message(
                    "The save is a game of {name}, and cannot go on under other rules.", name=game.rules.name
                )
            )
        return game, None
    words = form.lower().replace(",", " ").split()
    readers = [reader for reader in _readers(registry) if reader.name in words] or _readers(registry)
    wishes = Wishes(
        registry, variant, rules, [word for word in words if word not in registry.readers], likely
    )
    # A file that one of these readers takes is no mere list of moves, so its refusal stands.
    if reading := _read(data, [reader for reader in readers if not reader.fallback]):
        return wishes.game_of(reading)
    try:
        reading = _read_as_a_last_resort(data, readers)
        # Small numbers are also ranks. It takes a while to try those on every game, so moves are ruled out first.
        if reading.form and all(0 < card.rank < JACK for card in reading.position.cards()):
            _refuse_a_list_of_moves(data, registry)
        return wishes.game_of(reading)
    except (PluginError, NotAPosition):
        raise
    except SpiderError as error:
        _refuse_a_list_of_moves(data, registry)
        if isinstance(error, UnknownForm):
            raise UnknownForm(joined([error.args[0], _ENTER_IT])) from error
        raise


def solution_in(data: bytes, registry: Registry, game: Game) -> list[str]:
    """The moves that a file gives after its position, if it has any. If they cannot be played, it raises."""
    readers = [] if is_a_save(data) else [each for each in _readers(registry) if not each.fallback]
    return _moves_in(data, readers, game) or []


def has_a_solution(data: bytes, registry: Registry, game: Game) -> bool:
    """It need not be one that can be played."""
    try:
        return bool(solution_in(data, registry, game))
    except SpiderError:
        return True


def with_moves(data: bytes, registry: Registry, game: Game) -> Game:
    """A copy of a game, with a list of moves played on it."""
    _require_content(data)
    if (entries := _moves_in(data, _readers(registry), game)) is None:
        raise SpiderError(
            Message("The file is neither a saved game nor a list of moves, such as 3-7x2 or 3 7 2.")
        )
    game = game.copy()
    game.replay(entries)
    return game


def is_a_save(data: bytes) -> bool:
    _require_content(data)
    return b'"spidercore-game"' in data.replace(b"\0", b"")


def _require_content(data: bytes) -> None:
    limits.require(Message("bytes in the file"), len(data), limits.FILE_BYTES)
    if not data.strip():
        raise SpiderError(Message("The file is empty."))


def _readers(registry: Registry) -> list[Reader]:
    return sorted(registry.readers.values(), key=lambda reader: reader.fallback)


def _read(data: bytes, readers: list[Reader]) -> Reading | None:
    for reader in readers:
        with _blaming(reader):
            reading = reader.read(data)
        if isinstance(reading, Reading):
            return reading
        if reading is not None:
            raise PluginError(f"The reader {reader.name!r} must return a spidercore.Reading, or None.")
    return None


def _read_as_a_last_resort(data: bytes, readers: list[Reader]) -> Reading:
    if _PICTURE.match(data):
        raise UnknownForm(Message("This is a picture, and cards cannot be read from a picture."))
    if reading := _read(data, [reader for reader in readers if reader.fallback]):
        return reading
    names = ", ".join(reader.name for reader in readers)
    raise UnknownForm(
        Message("The file is neither a saved game nor in a known format ({names}).", names=names)
    )


def _moves_in(data: bytes, readers: list[Reader], game: Game) -> list[str] | None:
    for reader in readers:
        with _blaming(reader):
            if reader.read_moves and (entries := reader.read_moves(data, game.copy())) is not None:
                return list(map(str, entries))
    return None


def _refuse_a_list_of_moves(data: bytes, registry: Registry) -> None:
    if _is_a_list_of_moves(data, registry):
        refusal = NotAPosition(Message("This is a list of moves, and needs cards to play on."))
        refusal.add_note("Give it to `spider replay` or `spider review`, with --deal N or --from POSITION.")
        raise refusal from None


def _is_a_list_of_moves(data: bytes, registry: Registry) -> bool:
    """Any game will do to ask with: a reader refuses only what is of its own format."""
    game = Game(registry.rules(), 1)
    try:
        return _moves_in(data, _readers(registry), game) is not None
    except PluginError:
        raise
    except SpiderError:
        return True


@contextmanager
def _blaming(reader: Reader) -> Iterator[None]:
    try:
        yield
    except SpiderError:
        raise
    except Exception as error:
        raise PluginError(
            f"The reader {reader.name!r} raised {error!r}; it should raise SpiderError."
        ) from error
