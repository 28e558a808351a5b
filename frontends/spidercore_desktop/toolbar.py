"""What the bar at the top holds, and where."""

from typing import NamedTuple

from pygame import Rect

from spidercore_desktop.geometry import Geometry
from spidercore_desktop.style import Style
from spidercore_table.views import Counter, Offer, View

_ORDER = ("menu", "new", "restart", "variants", "undo", "redo", "hint", "coach", "actions")
_DISPENSABLE = ("restart", "variants", "redo", "new", "hint", "undo")
# While a hint is on show, these take the place of the coach's menu.
_FOR_A_HINT = ("follow", "preview")
_WIDEST_ACTION, _WIDEST_HINT = 200, 88
TEXT = 13


class Toolbar(NamedTuple):
    """The place of each command, from the left, and of each counter, from the right."""

    buttons: list[tuple[Offer, Rect]]
    counters: list[tuple[Counter, Rect]]


def arrange(view: View, geometry: Geometry, style: Style) -> Toolbar:
    counters = _counters(view, geometry, style)
    return Toolbar(_buttons(view, geometry, style, counters[-1][1].left - style.px(8)), counters)


def _counters(view: View, geometry: Geometry, style: Style) -> list[tuple[Counter, Rect]]:
    """Each has room to grow, so that nothing shifts in play."""
    placed, right = [], geometry.bar.right - style.px(8)
    for counter in reversed(view.counters):
        widest = "0:00:00" if ":" in counter.value else "0000"
        width = max(style.width_of(widest, 15), style.width_of(counter.label, 9)) + style.px(12)
        right -= width
        placed.append((counter, Rect(right, 0, width, geometry.bar.height)))
    return placed


def _buttons(view: View, geometry: Geometry, style: Style, room: int) -> list[tuple[Offer, Rect]]:
    """As many commands as fit. The menu has the others."""
    offers = {offer.name: offer for offer in view.commands}
    widths = {
        name: style.width_of(offers[name].label, TEXT) + style.px(20) for name in _ORDER if name in offers
    }
    if "actions" in widths:
        widths["actions"] = style.px(_WIDEST_ACTION)
    widths["hint"] = max(widths["hint"], style.px(_WIDEST_HINT))
    # Room is kept for a hint's buttons, so that no other button moves when they appear.
    for_a_hint = {name: style.width_of(offers[name].label, TEXT) + style.px(20) for name in _FOR_A_HINT}
    spare = sum(for_a_hint.values()) - widths["coach"]
    for name in _DISPENSABLE:
        if sum(widths.values()) + spare > room:
            del widths[name]
    if view.hint:
        del widths["coach"]
        widths |= for_a_hint
    placed, left = [], style.px(6)
    for name, width in widths.items():
        placed.append((offers[name], Rect(left, style.px(5), width, geometry.bar.height - 2 * style.px(5))))
        left += width
    return placed
