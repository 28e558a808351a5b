"""Which of the two paths serves a position."""

from typing import TYPE_CHECKING

from spidercore import Position, Rules

if TYPE_CHECKING:
    from spidercore_solver.tuned.searches import Searches


def tuned(rules: Rules, position: Position) -> "Searches | None":
    """The tuned searches, if numba is installed and tables can express the rules."""
    try:
        from spidercore_solver.tuned.searches import Searches
    except ImportError:
        return None
    return Searches.of(rules, position)
