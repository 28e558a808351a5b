"""The widgets that are drawn rather than read: a chart, a slider and a calendar."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface

from spidercore_art.colours import MEDALS, ON_MEDAL
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Widget
from spidercore_table.views import Item, Section


class Chart(Widget):
    """A bar for each item, as tall as its value, with a line across it at its mark."""

    def width(self, style: Style) -> int:
        return style.px(560)

    def height(self, style: Style, width: int) -> int:
        return style.px(96)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, rect, items = style.theme, self.rect, self.section.items
        step = rect.width / max(15, len(items))
        tallest = (
            max((int(number or 0) for item in items for number in (item.value, item.mark)), default=0) or 1
        )
        scale, labelled = (rect.height - style.px(16)) / tallest, 1 + int(style.px(20) / step)
        for index, item in enumerate(items):
            height = max(1, round(scale * int(item.value)))
            bar = Rect(rect.left + (index + 0.15) * step, rect.bottom - height, max(step * 0.7, 1), height)
            surface.fill(theme.ink if item.selected else theme.raised if item.faint else theme.accent, bar)
            if item.mark:
                level = rect.bottom - round(scale * int(item.mark))
                surface.fill(theme.ink, (bar.left - style.px(2), level, bar.width + style.px(4), style.px(2)))
            if index % labelled == 0:
                top = rect.bottom - round(scale * max(int(item.value), int(item.mark or 0)))
                style.write(
                    surface, item.value, 10, theme.soft_ink, midbottom=(bar.centerx, top - style.px(2))
                )
        surface.fill(theme.soft_ink, (rect.left, rect.bottom, rect.width, style.px(1)))


class Slider(Widget):
    """Its one item's value lies between 0 and its mark."""

    def __init__(self, section: Section, seek: Callable[[int], object]) -> None:
        super().__init__(section)
        self._seek, self._track = seek, (0, 1)

    def height(self, style: Style, width: int) -> int:
        return style.px(20)

    def place(self, rect: Rect, style: Style) -> None:
        self.rect, self._track = rect, (style.px(8), rect.width - style.px(170))

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, item, (inset, length) = style.theme, self.section.items[0], self._track
        track = Rect(self.rect.left + inset, self.rect.centery - style.px(2), length, style.px(4))
        done = round(length * int(item.value) / max(int(item.mark), 1))
        surface.fill(theme.raised, track)
        surface.fill(theme.accent, (track.topleft, (done, track.height)))
        pygame.draw.aacircle(surface, theme.accent, (track.left + done, track.centery), style.px(7))
        style.write(surface, item.label, 13, theme.soft_ink, style.px(148), midright=self.rect.midright)

    def click(self, point: Point, twice: bool) -> None:
        self.drag(point)

    def drag(self, point: Point) -> None:
        inset, length = self._track
        self._seek(round((point[0] - self.rect.left - inset) * int(self.section.items[0].mark) / length))


class Calendar(Widget):
    """Seven items to a row. A click selects a day, and a double click chooses it."""

    focusable = True

    def __init__(
        self, section: Section, choose: Callable[[Item], None], select: Callable[[Item], object]
    ) -> None:
        super().__init__(section)
        self._choose, self._select = choose, select

    def height(self, style: Style, width: int) -> int:
        return 7 * style.px(38)

    def cell(self, index: int) -> Rect:
        width, height = self.rect.width // 7, self.rect.height // 7
        return Rect(self.rect.left + index % 7 * width, self.rect.top + index // 7 * height, width, height)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme = style.theme
        for index, item in enumerate(self.section.items):
            cell = self.cell(index).inflate(-style.px(4), -style.px(4))
            ink = ON_MEDAL if item.mark in MEDALS else theme.soft_ink if item.faint else theme.ink
            if item.number:
                style.box(surface, MEDALS.get(item.mark, theme.raised), cell)
            if item.selected:
                style.box(surface, theme.ink if focused else theme.soft_ink, self.cell(index), 2)
            if not item.mark:
                style.write(surface, item.label, 14, ink, cell.width, center=cell.center)
                continue
            style.write(
                surface, item.label, 13, ink, midtop=(cell.centerx - style.px(7), cell.top + style.px(3))
            )
            style.write(
                surface, item.value, 10, ink, cell.width, midbottom=(cell.centerx, cell.bottom - style.px(3))
            )
            icon = "play" if item.mark == "under-way" else "tick"
            style.icon(surface, icon, 13, ink, topleft=(cell.centerx + style.px(3), cell.top + style.px(4)))

    def key(self, key: str) -> bool:
        items, steps = self.section.items, {"left": -1, "right": 1, "up": -7, "down": 7}
        current = next((index for index, item in enumerate(items) if item.selected), 0)
        if (
            used := key in steps
            and 0 <= current + steps[key] < len(items)
            and bool(items[current + steps[key]].number)
        ):
            self._select(items[current + steps[key]])
        return used

    def click(self, point: Point, twice: bool) -> None:
        for index, item in enumerate(self.section.items):
            if item.number and self.cell(index).collidepoint(point):
                (self._choose if twice and item.selected else self._select)(item)
