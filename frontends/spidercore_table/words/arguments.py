"""Checking a command's arguments, which may have come as JSON or as typed words."""

import inspect
import re
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from typing import Any, get_args

from spidercore import SpiderError
from spidercore.limits import quote

# No argument has a use for a number so large, and Python refuses to print one that is much larger.
HUGE = 10**1000
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def checked(
    command: str, parameters: Sequence[inspect.Parameter], given: Mapping[str, object]
) -> dict[str, Any]:
    """The arguments, each of the type that its parameter is annotated with."""
    named = {each.name: each for each in parameters if each.kind != each.VAR_KEYWORD}
    if len(named) == len(parameters) and (strange := [name for name in given if name not in named]):
        raise SpiderError(
            f"{command} has no argument {quote(strange[0])}: it takes {', '.join(named) or 'none'}."
        )
    if missing := [name for name, each in named.items() if each.default is each.empty and name not in given]:
        raise SpiderError(f"{command} needs {' and '.join(missing)}.")
    return {
        name: _converted(name, value, named[name].annotation) if name in named else value
        for name, value in given.items()
    }


def _converted(name: str, value: object, annotation: Any) -> object:
    kinds = get_args(annotation) or (annotation,)
    if isinstance(value, int) and abs(value) >= HUGE:
        raise SpiderError(f"{name} cannot be so large a number.")
    if not {str, int, bool, list[str]} & set(kinds) or type(value) in kinds:
        return value
    if list[str] in kinds and isinstance(value, str | list | tuple):
        words = value.replace(",", " ").split() if isinstance(value, str) else list(value)
        if all(isinstance(word, str) for word in words):
            return words
    if str in kinds and isinstance(value, str | PathLike):
        return fspath(value)
    if int in kinds and isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,20}", value):
        return int(value)
    if bool in kinds and isinstance(value, str) and truth(value) is not None:
        return truth(value)
    raise SpiderError(f"{name} cannot be {quote(value)}.")


def truth(word: str) -> bool | None:
    """What a word such as "on" or "no" means, if it means either."""
    return _TRUTH.get(word.lower())
