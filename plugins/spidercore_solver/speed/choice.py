"""Choosing the speed: compiled if numba is installed and works, and otherwise plain."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from spidercore import Message, how_to_install
from spidercore_solver.speed.plain import PLAIN, Speed

if TYPE_CHECKING:
    from spidercore_solver.speed.compiled import CompiledSpeed

_COMPILING = Message("Compiling the solver. This takes up to a minute, and is done only once.")

_faults: list[str] = []


def speed_for(kernels: Sequence[Callable[..., Any]], wait: bool, say: Callable[[str], None]) -> Speed:
    """A speed at which these kernels are ready to run. Unless it may `wait`, it does not compile them."""
    if not (speed := compiled_speed()):
        return PLAIN
    if not speed.is_ready(kernels):
        if not wait:
            return PLAIN
        say(_COMPILING)
    try:
        speed.load(kernels)
    except Exception as error:  # No search has run yet, so the fault is numba's.
        _give_up_on_numba(error)
        return PLAIN
    return speed


def compiled_speed() -> "CompiledSpeed | None":
    return None if _faults else _import_numba()


@cache
def _import_numba() -> "CompiledSpeed | None":
    try:
        if not find_spec("numba"):
            return None
        import numba

        if numba.config.DISABLE_JIT:
            raise RuntimeError("NUMBA_DISABLE_JIT is set")
        from spidercore_solver.speed.compiled import COMPILED
    except Exception as error:
        _give_up_on_numba(error)
        return None
    return COMPILED


def _give_up_on_numba(error: Exception) -> None:
    """From now on this process runs plain Python, and `limitation` says why."""
    _faults.append((str(error).strip() or type(error).__name__).splitlines()[0][:200].rstrip("."))


def limitation() -> str | None:
    if compiled_speed():
        return None
    if _faults:
        return Message("numba does not work here ({why}), so advice is slower and weaker.", why=_faults[0])
    if sys.platform == "emscripten":
        return Message("The installed game gives stronger advice than a browser can.")
    if getattr(sys, "frozen", False):  # Nothing can be installed into a program that PyInstaller has made.
        return Message("This program was built without numba, so advice is slower and weaker.")
    return Message(
        "For much stronger advice, install the solver extra: {command}", command=how_to_install("solver")
    )
