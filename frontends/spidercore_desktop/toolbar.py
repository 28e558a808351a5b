"""What the bar at the top holds, and where."""

from typing import TYPE_CHECKING

from pygame import Rect

from spidercore import Message
from spidercore_table.statistics import duration
from spidercore_table.texts import score_of

if TYPE_CHECKING:
    from spidercore_desktop.app import App

_ORDER = ("menu", "new", "restart", "variants", "undo", "redo", "hint", "coach")
_DISPENSABLE = ("coach", "restart", "variants", "redo", "new", "hint", "undo")
TEXT = 13


def figures(app: "App") -> list[tuple[str, str, Rect]]:
    """Labels and values, from the right. Each has room to grow, so that nothing shifts in play."""
    game, settings, style, par = app.game, app.table.settings, app.style, app.table.record.par
    found = [(Message("Moves"), str(game.tally.moves), "0000")]
    if game is app.table.game:
        found.append((Message("Par"), "-" if par is None else str(par), "000"))
    if settings["score"]:
        found.append((Message("Score"), score_of(game), "0000"))
    if settings["clock"] and game is app.table.game:
        found.append((Message("Time"), duration(game.tally.seconds), "0:00:00"))
    placed, right = list[tuple[str, str, Rect]](), app.size[0] - style.px(8)
    for label, value, widest in reversed(found):
        width = max(style.width_of(widest, 15), style.width_of(label, 9)) + style.px(12)
        right -= width
        placed.append((label, value, Rect(right, 0, width, app.geometry.bar.height)))
    return placed


def buttons(app: "App") -> dict[str, Rect]:
    """As many commands as fit. The menu has the others."""
    style, bar = app.style, app.geometry.bar
    widths = {name: style.width_of(app.commands[name].label, TEXT) + style.px(20) for name in _ORDER}
    room = figures(app)[-1][2].left - style.px(8)
    for name in _DISPENSABLE:
        if sum(widths.values()) > room:
            del widths[name]
    placed, left = {}, style.px(6)
    for name, width in widths.items():
        placed[name] = Rect(left, style.px(5), width, bar.height - 2 * style.px(5))
        left += width
    return placed
