"""Which of the two paths serves a position."""

import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from spidercore import Message, Move, Position, Rules, SpiderError, how_to_install

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import TunedSearches

_faults: list[str] = []


def tuned(
    rules: Rules, position: Position, bans: Iterable[tuple[Position, Move]] = ()
) -> "TunedSearches | None":
    """The tuned searches, if numba works, and if tables can express a game near enough to this one.

    Tables cannot hold an author's own measure of progress, so that always takes the plain path.
    """
    module = None if rules.plugins_for("spider_progress") else kernels()
    return module and module.TunedSearches.of(rules, position, bans)  # type: ignore[return-value]


def kernels() -> ModuleType | None:
    return None if _faults else _import_kernels()


@cache
def _import_kernels() -> ModuleType | None:
    try:
        if not find_spec("numba"):
            return None
        import numba

        if numba.config.DISABLE_JIT:
            raise RuntimeError("NUMBA_DISABLE_JIT is set")
        from spidercore_solver.tuned import searches
    except Exception as error:
        _give_up_on_numba(error)
        return None
    return searches


def works(compile_kernels: Callable[[], object]) -> bool:
    """A numba that imports may still fail to compile. A plugin's own error is not numba's."""
    try:
        compile_kernels()
    except SpiderError:
        raise
    except Exception as error:
        _give_up_on_numba(error)
    return not _faults


def _give_up_on_numba(error: Exception) -> None:
    """From now on this process takes the plain path, and `limitation` says why."""
    _faults.append((str(error).strip() or type(error).__name__).splitlines()[0][:200].rstrip("."))


def limitation() -> str | None:
    if kernels():
        return None
    if _faults:
        return Message("numba does not work here ({why}), so advice is slower and weaker.", why=_faults[0])
    if sys.platform == "emscripten":
        return Message("The installed game gives stronger advice than a browser can.")
    return Message(
        "For much stronger advice, install the solver extra: {command}", command=how_to_install("solver")
    )
