"""What the bar at the top holds, and where."""

from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from spidercore_table import texts

if TYPE_CHECKING:
    from spidercore_desktop.app import App

_ORDER = ("menu", "new", "restart", "variants", "undo", "redo", "hint", "coach")
_DISPENSABLE = ("coach", "restart", "variants", "redo", "new", "hint", "undo")
TEXT = 13


class Toolbar(NamedTuple):
    """The place of each command, from the left; each label, value and place, from the right."""

    buttons: dict[str, Rect]
    figures: list[tuple[str, str, Rect]]


def arrange(app: "App") -> Toolbar:
    figures = _figures(app)
    return Toolbar(_buttons(app, figures[-1][2].left - app.style.px(8)), figures)


def _figures(app: "App") -> list[tuple[str, str, Rect]]:
    """Each has room to grow, so that nothing shifts in play."""
    style = app.style
    placed, right = [], app.size[0] - style.px(8)
    for label, value in reversed(texts.figures(app.table, app.game).items()):
        widest = "0:00:00" if ":" in value else "0000"
        width = max(style.width_of(widest, 15), style.width_of(label, 9)) + style.px(12)
        right -= width
        placed.append((label, value, Rect(right, 0, width, app.geometry.bar.height)))
    return placed


def _buttons(app: "App", room: int) -> dict[str, Rect]:
    """As many commands as fit. The menu has the others."""
    style, bar = app.style, app.geometry.bar
    widths = {name: style.width_of(app.commands[name].label, TEXT) + style.px(20) for name in _ORDER}
    for name in _DISPENSABLE:
        if sum(widths.values()) > room:
            del widths[name]
    placed, left = {}, style.px(6)
    for name, width in widths.items():
        placed[name] = Rect(left, style.px(5), width, bar.height - 2 * style.px(5))
        left += width
    return placed
