"""The widget for a dialog's menus, lists and facts."""

from collections.abc import Callable

from pygame import Rect, Surface

from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Widget
from spidercore_table.views import Item, Section

_ROW_HEIGHTS = {"menu": 32, "list": 25, "facts": 23}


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
        self.show(section)

    def show(self, section: Section) -> None:
        self.section, items = section, section.items
        current = next((index for index, item in enumerate(items) if item.selected), self._current)
        self._go_to(current)
        # A list keeps its greatest height, so that the dialog does not jump.
        self._most_rows = max(self._most_rows, len(items))

    def width(self, style: Style) -> int:
        widths = (
            style.width_of(each.label, 14) + style.width_of(each.value, 13)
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
            value = f"‹  {item.value}  ›" if item.turns else item.value
            room = rect.width - 3 * pad - min(style.width_of(item.label, 14), rect.width // 2)
            used = style.write(
                surface, value, 13, soft, room, midright=(rect.right - pad, rect.centery)
            ).width
            style.write(
                surface,
                item.label,
                14,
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
            return self._point_at(self._current + steps.get(key, 0))
        item = items[self._current]
        if key not in (("left", "right", "space") if item.turns else ("enter", "space")):
            return False
        self._choose(item, -1 if key == "left" else 1)
        return True

    def hover(self, point: Point) -> bool:
        """A menu's highlight follows the pointer. Returns whether this is a menu."""
        if self._menu:
            self._go_to(self._index_at(point))
        return self._menu

    def click(self, point: Point, twice: bool) -> None:
        index, items = self._index_at(point), self.section.items
        if len(items) > self._visible and point[0] > self.rect.right - self.rect.height // self._visible // 2:
            middle = round((point[1] - self.rect.top) / self.rect.height * len(items))
            self.scroll(middle - self._first - self._visible // 2)
        elif index < len(items):
            moved = self._point_at(index)
            if self._menu or items[index].turns or (twice and not moved):
                self._choose(items[index], 1)

    def _point_at(self, index: int) -> bool:
        """Returns whether the highlight moved."""
        before = self._current
        self._go_to(index)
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
            self._first = max(min(self._first, self._current), self._current - self._visible + 1)
        self._bring_into_view = False
        self.scroll(0)

    def _index_at(self, point: Point) -> int:
        return self._first + (point[1] - self.rect.top) * self._visible // max(self.rect.height, 1)
