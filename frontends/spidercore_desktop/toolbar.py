"""What the bar at the top holds, and where."""

from typing import NamedTuple

from pygame import Rect, Surface

from spidercore_art import icons
from spidercore_art.colours import mixed
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.style import Style
from spidercore_table.views import Counter, Offer, View

_ORDER = (
    "menu",
    "new",
    "variants",
    "calendar",
    "restart",
    "undo",
    "redo",
    "hint",
    "coach",
    "actions",
    "finish",
)
# While a hint is on show, these take the place of the coach's menu.
_FOR_A_HINT = ("follow", "preview")
# Where room is short, these lose their labels, in this order; and then these go, since the menu has them.
_LABELS_TO_DROP = (
    "restart",
    "calendar",
    "redo",
    "menu",
    "variants",
    "undo",
    "preview",
    "new",
    "follow",
    "coach",
)
_DISPENSABLE = ("restart", "calendar", "variants", "redo", "new")
_WIDEST_ACTION, _WIDEST_HINT, _ICON_ALONE, _TEXT = 190, 104, 32, 12


_WIDEST_COUNTER = 110


class Toolbar(NamedTuple):
    """The place of each command, from the left, and of each counter, from the right."""

    buttons: list[tuple[Offer, Rect]]
    counters: list[tuple[Counter, Rect]]


def arrange(view: View, geometry: Geometry, style: Style) -> Toolbar:
    counters = _counters(view, geometry, style)
    return Toolbar(_buttons(view, geometry, style, counters[-1][1].left - style.px(12)), counters)


def draw(surface: Surface, view: View, geometry: Geometry, style: Style, pointer: Point | None) -> None:
    theme, bar = style.theme, arrange(view, geometry, style)
    surface.fill(theme.bar, geometry.bar)
    for offer, rect in bar.buttons:
        ink = theme.ink if offer.enabled else mixed(theme.soft_ink, theme.bar, 0.45)
        if offer.name in ("actions", "finish") and offer.enabled:
            style.box(surface, theme.accent, rect)
            ink = theme.on_accent
        elif pointer and rect.collidepoint(pointer):
            style.box(surface, theme.raised, rect)
        if offer.name not in icons.NAMES:
            style.write(surface, offer.label, _TEXT, ink, rect.width - style.px(8), center=rect.center)
            continue
        left = style.icon(surface, offer.name, 18, ink, midleft=(rect.left + style.px(7), rect.centery)).right
        if rect.width > style.px(_ICON_ALONE):
            style.write(
                surface,
                offer.label,
                _TEXT,
                ink,
                rect.right - left,
                midleft=(left + style.px(5), rect.centery),
            )
    for counter, rect in bar.counters:
        style.write(surface, counter.label, 9, theme.soft_ink, rect.width, midtop=(rect.centerx, style.px(4)))
        style.write(
            surface, counter.value, 14, theme.ink, rect.width, True, midtop=(rect.centerx, style.px(16))
        )


def draw_tip(surface: Surface, view: View, geometry: Geometry, style: Style, pointer: Point) -> None:
    """Name the button under the pointer, if it is only an icon."""
    for offer, rect in arrange(view, geometry, style).buttons if geometry.bar.collidepoint(pointer) else ():
        if rect.collidepoint(pointer) and rect.width <= style.px(_ICON_ALONE):
            tip = Rect(
                rect.left,
                rect.bottom + style.px(8),
                style.width_of(offer.label, _TEXT) + style.px(16),
                style.px(24),
            )
            style.box(surface, style.theme.panel, tip)
            style.write(surface, offer.label, _TEXT, style.theme.ink, center=tip.center)


def _counters(view: View, geometry: Geometry, style: Style) -> list[tuple[Counter, Rect]]:
    """Each has room to grow, so that nothing shifts in play."""
    placed, right = [], geometry.bar.right - style.px(8)
    for counter in reversed(view.counters):
        widest = (
            "0:00:00"
            if ":" in counter.value
            else "0" * max(4, len(counter.value) + (not counter.value.isdigit()))
        )
        width = max(style.width_of(widest, 14), style.width_of(counter.label, 9)) + style.px(6)
        width = min(width, style.px(_WIDEST_COUNTER))
        right -= width
        placed.append((counter, Rect(right, 0, width, geometry.bar.height)))
    return placed


def _buttons(view: View, geometry: Geometry, style: Style, room: int) -> list[tuple[Offer, Rect]]:
    offers = {offer.name: offer for offer in view.commands}
    offers = {name: offer for name, offer in offers.items() if name != "finish" or offer.enabled}
    names = [name for name in (*_ORDER, *_FOR_A_HINT) if name in offers]
    widths = {name: style.width_of(offers[name].label, _TEXT) + style.px(_ICON_ALONE + 9) for name in names}
    widths |= {
        name: style.px(most)
        for name, most in (("actions", _WIDEST_ACTION), ("hint", _WIDEST_HINT))
        if name in widths
    }

    def too_wide() -> bool:
        """Room is kept for a hint's buttons, so that no other button moves when they appear."""
        return sum(widths.values()) - min(widths["coach"], sum(widths[name] for name in _FOR_A_HINT)) > room

    for name in _LABELS_TO_DROP:
        widths[name] = style.px(_ICON_ALONE) if too_wide() else widths[name]
    for name in _DISPENSABLE:
        if too_wide():
            del widths[name]
    placed, left = [], style.px(6)
    for name, width in widths.items():
        if name not in (("coach",) if view.hint else _FOR_A_HINT):
            placed.append(
                (offers[name], Rect(left, style.px(5), width, geometry.bar.height - 2 * style.px(5)))
            )
            left += width
    return placed
