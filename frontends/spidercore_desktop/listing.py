"""The widget for a dialog's menus, lists and facts."""

from collections.abc import Callable

from pygame import Rect, Surface

from spidercore_art import icons
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Widget
from spidercore_table.views import Item, Section

_ROW_HEIGHTS = {"menu": 30, "list": 25, "facts": 23}


class Listing(Widget):
    """Rows that scroll. In a menu a click chooses; in a list it selects, and a double click chooses."""

    def __init__(
        self, section: Section, choose: Callable[[Item, int], None], select: Callable[[Item], object]
    ) -> None:
        super().__init__(section)
        self._choose, self._select = choose, select
        self.focusable, self._menu = section.kind != "facts", section.kind == "menu"
        self._current, self._first, self._visible, self._most_rows = -1, 0, 1, 1
        self._bring_into_view = True
        self._widths: dict[Item, int] = {}
        self.show(section)

    def show(self, section: Section) -> None:
        self.section, items = section, section.items
        current = next((index for index, item in enumerate(items) if item.selected), self._current)
        self._go_to(
            current if current >= 0 else next((at for at, each in enumerate(items) if each.number), 0)
        )
        # A list keeps its greatest height, so that the dialog does not jump.
        self._most_rows = max(self._most_rows, len(items), 4 if section.kind == "list" else 1)

    def width(self, style: Style) -> int:
        widths = (
            style.width_of(each.label, 13) + style.width_of(each.value, 12)
            for each in self.section.items[:50]
        )
        return max(widths, default=0) + style.px(70)

    def height(self, style: Style, width: int) -> int:
        return self._most_rows * style.px(_ROW_HEIGHTS[self.section.kind])

    def place(self, rect: Rect, style: Style) -> None:
        step = style.px(_ROW_HEIGHTS[self.section.kind])
        self._visible = max(1, rect.height // step)
        self.rect = Rect(rect.topleft, (rect.width, self._visible * step))
        self._follow_current()

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self.section.items) - self._visible))

    def row_rect(self, index: int) -> Rect:
        step = self.rect.height // self._visible
        return Rect(self.rect.left, self.rect.top + (index - self._first) * step, self.rect.width, step)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, items, pad = style.theme, self.section.items, style.px(9)
        scrolls = len(items) > self._visible
        for index in range(self._first, min(len(items), self._first + self._visible)):
            item, rect = items[index], self.row_rect(index)
            rect.width -= pad if scrolls else 0
            current = self.focusable and index == self._current
            if current and (focused or not self._menu):
                style.box(surface, theme.accent if focused else theme.raised, rect)
            ink, soft = (theme.on_accent,) * 2 if current and focused else (theme.ink, theme.soft_ink)
            if self.focusable and not item.number:
                style.write(
                    surface,
                    item.label.upper(),
                    10,
                    soft,
                    rect.width,
                    True,
                    bottomleft=(rect.left + pad, rect.bottom - style.px(3)),
                )
                continue
            used = self._widths[item] = _draw_value(
                surface, style, item, rect.inflate(-2 * pad, 0), ink, soft
            )
            style.write(
                surface,
                item.label,
                13,
                ink,
                rect.width - 3 * pad - used,
                midleft=(rect.left + pad, rect.centery),
            )
        if scrolls:
            share = self.rect.height / len(items)
            corner = self.rect.right - style.px(4), self.rect.top + self._first * share
            thumb = Rect(corner, (style.px(4), max(pad, self._visible * share)))
            style.box(surface, theme.soft_ink, thumb.clamp(self.rect))

    def key(self, key: str) -> bool:
        items, page = self.section.items, self._visible
        steps = {
            "up": -1,
            "down": 1,
            "page up": -page,
            "page down": page,
            "home": -len(items),
            "end": len(items),
        }
        if key in steps or not items:
            return self._point_at(
                self._current + steps.get(key, 0), backwards=key in ("up", "page up", "end")
            )
        item = items[self._current]
        if not item.number or key not in (("left", "right", "space") if item.turns else ("enter", "space")):
            return False
        self._choose(item, -1 if key == "left" else 1)
        return True

    def hover(self, point: Point) -> bool:
        """A menu's highlight follows the pointer. Returns whether this is a menu."""
        if self._menu and any(item.number for item in self.section.items[self._index_at(point) :][:1]):
            self._go_to(self._index_at(point))
        return self._menu

    def click(self, point: Point, twice: bool) -> None:
        index, items = self._index_at(point), self.section.items
        if len(items) > self._visible and point[0] > self.rect.right - self.rect.height // self._visible // 2:
            middle = round((point[1] - self.rect.top) / self.rect.height * len(items))
            self.scroll(middle - self._first - self._visible // 2)
        elif index < len(items) and items[index].number:
            moved = self._point_at(index)
            if self._menu or items[index].turns or (twice and not moved):
                # Only the arrow on the right, or the label, turns a value forwards.
                on_the_value = (
                    0 < self.rect.right - point[0] - self.row_rect(index).height < self._value_width(index)
                )
                self._choose(items[index], -1 if on_the_value else 1)

    def _value_width(self, index: int) -> int:
        item = self.section.items[index]
        return self._widths.get(item, 0) if item.turns and not item.mark else 0

    def _point_at(self, index: int, backwards: bool = False) -> bool:
        """Move the highlight to a row, or past it if it is only a heading. Returns whether it moved."""
        before, rows = self._current, [at for at, item in enumerate(self.section.items) if item.number]
        beyond = (
            [at for at in rows if at <= index][-1:] if backwards else [at for at in rows if at >= index][:1]
        )
        self._go_to(next(iter(beyond or (rows[:1] if backwards else rows[-1:])), before))
        self._follow_current()
        if (moved := self._current != before) and not self._menu:
            self._select(self.section.items[self._current])
        return moved

    def _go_to(self, index: int) -> None:
        index = max(0, min(index, len(self.section.items) - 1))
        self._bring_into_view |= index != self._current
        self._current = index

    def _follow_current(self) -> None:
        if self._bring_into_view:
            self._first = max(min(self._first, self._current - 1), self._current - self._visible + 1)
        self._bring_into_view = False
        self.scroll(0)

    def _index_at(self, point: Point) -> int:
        return self._first + (point[1] - self.rect.top) * self._visible // max(self.rect.height, 1)


def _draw_value(surface: Surface, style: Style, item: Item, row: Rect, ink: str, soft: str) -> int:
    """A switch, a value between arrows, an icon or plain words, at the right of a row. Returns its width."""
    theme = style.theme
    if item.mark in ("on", "off"):
        track, knob = Rect(0, 0, style.px(32), style.px(18)), Rect(0, 0, style.px(12), style.px(12))
        track.midright = row.midright
        knob.center = track.centerx + style.px(7) * (1 if item.mark == "on" else -1), track.centery
        style.box(
            surface, ink if item.mark == "on" else soft, track, 0 if item.mark == "on" else 1.5, radius=9
        )
        behind = theme.accent if ink == theme.on_accent else theme.panel
        style.box(surface, behind if item.mark == "on" else soft, knob, radius=6)
        return track.width
    if item.mark in icons.NAMES:
        return style.icon(surface, item.mark, 13, soft, midright=row.midright).width
    arrows = style.px(18) if item.turns else 0
    room = row.width - 2 * arrows - min(style.width_of(item.label, 13), row.width // 2) - style.px(8)
    words = style.write(
        surface, item.value, 12, ink if item.turns else soft, room, midright=(row.right - arrows, row.centery)
    )
    if item.turns:
        style.icon(surface, "next", 14, soft, midright=row.midright)
        style.icon(surface, "back", 14, soft, midright=(words.left - style.px(4), row.centery))
    return words.width + 2 * arrows
