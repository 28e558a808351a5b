"""What the bar at the top holds, and where."""

from typing import NamedTuple

from pygame import Rect, Surface

from spidercore_art import icons
from spidercore_art.colours import mixed
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.style import Style
from spidercore_table.views import Counter, Offer, View

_ORDER = "menu", "new", "variants", "calendar", "undo", "redo", "hint", "coach", "follow", "preview"
# These show only while they can be used. Their room is kept for them, so that no button ever moves.
_FOR_A_HINT = "follow", "preview"
_HIGHLIGHTED = "actions", "finish"
# Where room is short, these lose their labels, in this order; and then these go, since the menu has them.
_LABELS_TO_DROP = "calendar", "redo", "preview", "menu", "variants", "undo", "new", "follow", "coach"
_DISPENSABLE = "calendar", "variants", "preview", "redo", "new"
_ROOM_FOR_FINISH, _ROOM_FOR_ACTIONS, _WIDEST_ACTION, _WIDEST_HINT, _ICON_ALONE, _TEXT = (
    60,
    100,
    190,
    104,
    32,
    12,
)
_ROOM_FOR_COUNTERS, _WIDEST_COUNTER = 270, 110


class Toolbar(NamedTuple):
    """The place of each command, from the left, and of each counter, from the right."""

    buttons: list[tuple[Offer, Rect]]
    counters: list[tuple[Counter, Rect]]


def arrange(view: View, geometry: Geometry, style: Style) -> Toolbar:
    """The buttons' places depend only on the window and the game. The counters make do with what is left."""
    buttons, end = _buttons(view, geometry, style)
    return Toolbar(buttons, _counters(view, geometry, style, geometry.bar.right - style.px(8) - end))


def draw(surface: Surface, view: View, geometry: Geometry, style: Style, pointer: Point | None) -> None:
    theme, bar = style.theme, arrange(view, geometry, style)
    surface.fill(theme.bar, geometry.bar)
    for offer, rect in bar.buttons:
        ink = theme.ink if offer.enabled else mixed(theme.soft_ink, theme.bar, 0.45)
        if offer.name in _HIGHLIGHTED:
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


def _counters(view: View, geometry: Geometry, style: Style, room: int) -> list[tuple[Counter, Rect]]:
    """Each has room to grow. The one that an undo brings is the leftmost, so that it pushes no other along."""

    def width_of(counter: Counter) -> int:
        digits = max(4, len(counter.value) + (not counter.value.isdigit()))
        widest = "0:00:00" if ":" in counter.value else "0" * digits
        needed = max(style.width_of(widest, 14), style.width_of(counter.label, 9)) + style.px(6)
        return min(needed, style.px(_WIDEST_COUNTER))

    counters = sorted(view.counters, key=lambda counter: counter.name != "line")
    squeeze = min(1, max(room, style.px(100)) / sum(map(width_of, counters)))
    placed, right = [], geometry.bar.right - style.px(8)
    for counter in reversed(counters):
        width = int(width_of(counter) * squeeze)
        right -= width
        placed.append((counter, Rect(right, 0, width, geometry.bar.height)))
    return placed


def _buttons(view: View, geometry: Geometry, style: Style) -> tuple[list[tuple[Offer, Rect]], int]:
    """Those on show, and where the room that is kept for buttons ends."""
    offers, left = {offer.name: offer for offer in view.commands}, style.px(6)
    room = geometry.bar.width - left - style.px(_ROOM_FOR_COUNTERS + 8)
    last = {"actions": style.px(_ROOM_FOR_ACTIONS), "finish": style.px(_ROOM_FOR_FINISH)}
    last = {name: width for name, width in last.items() if name in offers}
    widths = _widths(offers, style, room - sum(last.values())) | last
    if "actions" in widths:
        widths["actions"] += max(
            0, min(room - sum(widths.values()), style.px(_WIDEST_ACTION - _ROOM_FOR_ACTIONS))
        )
    placed = []
    for name, width in widths.items():
        is_idle = not view.hint if name in _FOR_A_HINT else name in _HIGHLIGHTED and not offers[name].enabled
        if not is_idle:
            placed.append(
                (offers[name], Rect(left, style.px(5), width, geometry.bar.height - 2 * style.px(5)))
            )
        left += width
    return placed, left


def _widths(offers: dict[str, Offer], style: Style, room: int) -> dict[str, int]:
    widths = {
        name: style.px(_WIDEST_HINT)  # Its label changes.
        if name == "hint"
        else style.width_of(offers[name].label, _TEXT) + style.px(_ICON_ALONE + 9)
        for name in _ORDER
        if name in offers
    }
    for name in _LABELS_TO_DROP:
        if name in widths and sum(widths.values()) > room:
            widths[name] = style.px(_ICON_ALONE)
    for name in _DISPENSABLE:
        if sum(widths.values()) > room:
            widths.pop(name, None)
    return widths
