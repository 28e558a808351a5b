"""Saving a game as a file."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from spidercore import Game, Message, SpiderError, dumps
from spidercore_table.words.texts import cause_of


def suggested_name(game: Game) -> str:
    return f"{game.rules.variant.name}-{game.deal or 'game'}.json"


def save(game: Game, name: str | Path) -> None:
    """Write a save whole or not at all, so that a failure leaves an earlier file as it was."""
    text = dumps(game)
    try:
        path = Path(name).expanduser()
        if path.exists() and not path.is_file():  # A pipe or a device is written to, and never replaced.
            path.write_text(text, "utf-8")
        else:
            _replace(Path(os.path.realpath(path)), text)
    except (OSError, ValueError, RuntimeError) as error:
        raise SpiderError(Message("Cannot write {path}: {why}.", path=name, why=cause_of(error))) from error


def _replace(path: Path, text: str) -> None:
    """The new file has the permissions of the old, before anything is in it."""
    draft, is_there = path.with_name(f".{path.name}.{os.getpid()}"), path.exists()
    if is_there and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        with draft.open("w", encoding="utf-8") as file:
            if is_there:
                shutil.copymode(path, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave an empty file in place of both.
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
