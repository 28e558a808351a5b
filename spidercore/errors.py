"""The errors that spidercore raises."""

import os
from collections.abc import Iterable


class SpiderError(Exception):
    """The base of every error we raise. Its text is one message, fit to show to a person.

    Advice that names a flag or a function goes in a note, which the command line shows and a table does not.
    """


class IllegalMove(SpiderError):
    """A move, an undo or a redo that is refused. The game is as it was."""


class PluginError(SpiderError):
    """A plugin is malformed or misbehaved. The text names the plugin, the hook and the cure."""


class Unfit(Exception):
    """A hook's answer is wrong, and the text says how to mend it. The host turns it into a `PluginError`."""


def described(error: BaseException) -> str:
    """Someone else's error, as one sentence of a message."""
    return f"{type(error).__name__}: {error}".rstrip(".: ") + "."


def located(error: BaseException, file: str | None = None) -> str:
    """Where a plugin's error arose, as a sentence: in its `file` if that is known, or else as near as can be told."""
    import traceback

    frames = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    path, line = ([each for each in frames if each[0] == file] or frames or [("", None)])[-1]
    return f"See {os.path.basename(path)}, line {line}." if line else ""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name that a word was probably meant to be, if any is near."""
    import difflib

    return next(iter(difflib.get_close_matches(word[:100].lower(), list(known), n=1, cutoff=0.5)), None)


def suggest(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the nearest known name, or nothing if none is near."""
    return f" Did you mean {near!r}?" if (near := nearest(word, known)) else ""


def with_advice(error: SpiderError, advice: str) -> SpiderError:
    error.add_note(advice)
    return error
