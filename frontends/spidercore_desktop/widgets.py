"""The parts of a dialog. Sizes are in units of an 800 by 600 window."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from spidercore_desktop import lettering
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_table.commands import Action

ROW = 27


class Widget:
    focusable = False

    def __init__(self) -> None:
        self.rect = Rect()

    def height(self, style: Style, width: int) -> int:
        raise NotImplementedError

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        raise NotImplementedError

    def key(self, key: int) -> bool:
        """Returns whether the key was used."""
        return False

    def click(self, point: Point, twice: bool) -> None:
        """By default, nothing happens."""


class Text(Widget):
    """A paragraph. With `lines`, it keeps that height, and shrinks if its text would not fit."""

    def __init__(self, text: object, lines: int | None = None, soft: bool = False) -> None:
        super().__init__()
        self._text, self._lines, self._soft = text, lines, soft

    def _wrapped(self, style: Style, size: float, width: int) -> tuple[str, ...]:
        return lettering.wrapped(
            style.translate(self._text() if callable(self._text) else self._text), style.px(size), width
        )

    def height(self, style: Style, width: int) -> int:
        return (self._lines or min(8, len(self._wrapped(style, 14, width)))) * style.px(19)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        for size in (14, 13, 12, 11, 10):
            lines, step = self._wrapped(style, size, self.rect.width), style.px(size * 19 / 14)
            if len(lines) * step <= self.rect.height:
                break
        colour = style.theme.soft_ink if self._soft else style.theme.ink
        for index, line in enumerate(lines[: self.rect.height // step]):
            style.write(
                surface,
                line,
                size,
                colour,
                self.rect.width,
                topleft=(self.rect.left, self.rect.top + index * step),
            )


class Button(Widget):
    focusable = True

    def __init__(self, label: object, action: Action, primary: bool = False) -> None:
        super().__init__()
        self.label, self.action, self.primary = label, action, primary

    def height(self, style: Style, width: int) -> int:
        return style.px(34)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme = style.theme
        style.box(surface, theme.accent if self.primary else theme.raised, self.rect)
        if focused:
            style.box(surface, theme.ink, self.rect.inflate(style.px(6), style.px(6)), 2)
        ink = theme.on_accent if self.primary else theme.ink
        style.write(surface, self.label, 14, ink, self.rect.width - style.px(10), center=self.rect.center)

    def key(self, key: int) -> bool:
        if used := key in (pygame.K_RETURN, pygame.K_SPACE):
            self.action()
        return used

    def click(self, point: Point, twice: bool) -> None:
        self.action()


class Row(NamedTuple):
    """A line of a listing. `choose` answers Enter and clicks; `turn(step)` changes its value."""

    label: object
    value: object = ""
    choose: Action | None = None
    turn: Callable[[int], object] | None = None


class Listing(Widget):
    """Rows that scroll. Unless it is a `menu`, a click selects and a double click chooses."""

    def __init__(
        self,
        rows: Callable[[], Sequence[Row]],
        visible: int,
        selected: int = 0,
        menu: bool = False,
        focusable: bool = True,
        step: int = ROW,
    ) -> None:
        super().__init__()
        self.rows, self._visible, self._menu, self.focusable, self._step = (
            rows,
            visible,
            menu,
            focusable,
            step,
        )
        self.selected = self._first = 0
        self.select(selected)

    def select(self, index: int) -> None:
        self.selected = max(0, min(index, len(self.rows()) - 1))
        self._first = max(min(self._first, self.selected), self.selected - self._visible + 1)

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self.rows()) - self._visible))

    def height(self, style: Style, width: int) -> int:
        return self._visible * style.px(self._step)

    def row_rect(self, index: int) -> Rect:
        step = self.rect.height // self._visible
        return Rect(self.rect.left, self.rect.top + (index - self._first) * step, self.rect.width, step)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, rows, pad = style.theme, self.rows(), style.px(9)
        for index in range(self._first, min(len(rows), self._first + self._visible)):
            row, rect = rows[index], self.row_rect(index)
            rect.width -= pad * (len(rows) > self._visible)
            current = self.focusable and index == self.selected
            if current and (focused or not (row.turn or self._menu)):
                style.box(surface, theme.accent if focused else theme.raised, rect)
            ink, soft = (theme.on_accent,) * 2 if current and focused else (theme.ink, theme.soft_ink)
            value = f"‹  {style.translate(row.value)}  ›" if row.turn else row.value
            room = rect.width - 3 * pad - min(style.width_of(row.label, 14), rect.width // 2)
            used = style.write(
                surface, value, 13, soft, room, midright=(rect.right - pad, rect.centery)
            ).width
            style.write(
                surface,
                row.label,
                14,
                ink,
                rect.width - 3 * pad - used,
                midleft=(rect.left + pad, rect.centery),
            )
        if len(rows) > self._visible:
            share = self.rect.height / len(rows)
            thumb = Rect(
                self.rect.right - style.px(4),
                self.rect.top + self._first * share,
                style.px(4),
                max(pad, self._visible * share),
            )
            style.box(surface, theme.soft_ink, thumb.clamp(self.rect))

    def key(self, key: int) -> bool:
        rows = self.rows()
        steps = {
            pygame.K_UP: -1,
            pygame.K_DOWN: 1,
            pygame.K_PAGEUP: -self._visible,
            pygame.K_PAGEDOWN: self._visible,
            pygame.K_HOME: -len(rows),
            pygame.K_END: len(rows),
        }
        before = self.selected
        self.select(before + steps.get(key, 0))
        if key in steps or not rows:
            return self.selected != before
        row = rows[self.selected]
        if row.turn and key in (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_SPACE):
            row.turn(-1 if key == pygame.K_LEFT else 1)
        elif row.choose and key in (pygame.K_RETURN, pygame.K_SPACE):
            row.choose()
        else:
            return False
        return True

    def hover(self, point: Point) -> None:
        if self._menu:
            self.select(self._index_at(point))

    def click(self, point: Point, twice: bool) -> None:
        index, rows = self._index_at(point), self.rows()
        if len(rows) > self._visible and point[0] > self.rect.right - self.rect.height // self._visible // 2:
            self.scroll(
                round((point[1] - self.rect.top) / self.rect.height * len(rows))
                - self._first
                - self._visible // 2
            )
        elif index < len(rows):
            again, row = index == self.selected, rows[index]
            self.select(index)
            if row.turn:
                row.turn(1)
            elif row.choose and (self._menu or (twice and again)):
                row.choose()

    def _index_at(self, point: Point) -> int:
        return self._first + (point[1] - self.rect.top) * self._visible // max(self.rect.height, 1)


class Entry(Widget):
    """One line to type in. What it starts with is replaced by the first thing typed."""

    focusable = True

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.text, self._untouched = text, True

    def type(self, text: str) -> None:
        self.text = ((self.text * (not self._untouched)) + "".join(filter(str.isprintable, text)))[:300]
        self._untouched = False

    def height(self, style: Style, width: int) -> int:
        return style.px(34)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, pad, text = style.theme, style.px(10), self.text
        style.box(surface, theme.raised, self.rect)
        while text and style.width_of(text, 15) > self.rect.width - 2 * pad:
            text = text[1:]
        ink = theme.accent if self._untouched and focused else theme.ink
        style.write(surface, text, 15, ink, midleft=(self.rect.left + pad, self.rect.centery))
        if focused:
            style.box(surface, theme.accent, self.rect, 2)
            left = self.rect.left + pad + style.width_of(text, 15) + 1
            surface.fill(
                theme.ink, (left, self.rect.top + style.px(8), style.px(1.5), self.rect.height - style.px(16))
            )

    def key(self, key: int) -> bool:
        if used := key == pygame.K_BACKSPACE:
            self.text, self._untouched = self.text[:-1], False
        return used


class Chart(Widget):
    """Bars, each a value and whether it is faint."""

    def __init__(self, bars: Callable[[], Sequence[tuple[int, bool]]], places: int) -> None:
        super().__init__()
        self._bars, self._places = bars, places

    def height(self, style: Style, width: int) -> int:
        return style.px(96)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, rect, bars = style.theme, self.rect, self._bars()
        step, tallest = rect.width / self._places, max((value for value, _ in bars), default=0) or 1
        for index, (value, faint) in enumerate(bars):
            height = max(1, round((rect.height - style.px(16)) * value / tallest))
            bar = Rect(rect.left + (index + 0.15) * step, rect.bottom - height, step * 0.7, height)
            surface.fill(theme.raised if faint else theme.accent, bar)
            style.write(
                surface,
                value,
                10,
                theme.soft_ink,
                round(step),
                midbottom=(bar.centerx, bar.top - style.px(2)),
            )
        surface.fill(theme.soft_ink, (rect.left, rect.bottom, rect.width, style.px(1)))
