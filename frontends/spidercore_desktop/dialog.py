"""A dialog: a title, columns of widgets and a row of buttons. It takes all input while it is open."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface

from spidercore import Game
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Button, Entry, Listing, Widget

_FOCUS_STEPS = {pygame.K_UP: -1, pygame.K_LEFT: -1, pygame.K_DOWN: 1, pygame.K_RIGHT: 1}


class Dialog:
    """`columns` pairs each width with its widgets. `keys` are shortcuts.

    A dialog with a `view` sits at the bottom, and has the table show that game instead of the player's.
    """

    def __init__(
        self,
        title: object,
        columns: Sequence[tuple[int, Sequence[Widget]]],
        buttons: Sequence[Button] = (),
        keys: dict[int, Callable[[], object]] | None = None,
        view: Callable[[], Game] | None = None,
    ) -> None:
        self.title, self._columns, self.buttons, self._keys, self.view = (
            title,
            columns,
            buttons,
            keys or {},
            view,
        )
        self.widgets = [*(widget for _, widgets in columns for widget in widgets), *buttons]
        self._stops = [widget for widget in self.widgets if widget.focusable]
        first = self._stops[0]
        self.focus = next((each for each in buttons if each.primary), first) if first in buttons else first
        self.rect = Rect()

    def arrange(self, style: Style, size: Point) -> None:
        pad, gap = style.px(10 if self.view else 20), style.px(10)
        left, top = pad, pad + (0 if self.view else style.px(38))
        bottom = top
        for width, widgets in self._columns:
            y = top
            for widget in widgets:
                widget.rect = Rect(left, y, style.px(width), widget.height(style, style.px(width)))
                y = widget.rect.bottom + gap
            left, bottom = left + style.px(width) + pad, max(bottom, y)
        widths = [
            max(style.px(44 if self.view else 90), style.width_of(each.label, 14) + style.px(26))
            for each in self.buttons
        ]
        row = sum(widths) + gap * (len(widths) - 1)
        width = left + row + pad if self.view else max(left, row + 2 * pad)
        x, y = width - pad - row, pad if self.view else bottom + gap // 2
        for button, each in zip(self.buttons, widths, strict=True):
            button.rect = Rect(x, y, each, button.height(style, each))
            x += each + gap
        self.rect = Rect(0, 0, width, (self.buttons[0].rect.bottom if self.buttons else bottom - gap) + pad)
        self.rect.center = size[0] // 2, size[1] // 2
        if self.view:
            self.rect.bottom = size[1]
        for widget in self.widgets:
            widget.rect.move_ip(self.rect.topleft)

    def draw(self, surface: Surface, style: Style) -> None:
        pygame.draw.rect(surface, style.theme.panel, self.rect, 0, style.px(12))
        pygame.draw.rect(surface, style.theme.raised, self.rect, style.px(1), style.px(12))
        if not self.view:
            corner = self.rect.left + style.px(20), self.rect.top + style.px(18)
            style.write(
                surface, self.title, 21, style.theme.ink, self.rect.width - style.px(40), topleft=corner
            )
        for widget in self.widgets:
            widget.draw(surface, style, widget is self.focus)

    def key(self, key: int, shift: bool) -> None:
        key = pygame.K_RETURN if key == pygame.K_KP_ENTER else key
        if key in self._keys:
            self._keys[key]()
        elif key == pygame.K_TAB:
            self._move_focus(-1 if shift else 1)
        elif self.focus.key(key):
            return
        elif key in _FOCUS_STEPS:
            self._move_focus(_FOCUS_STEPS[key])
        elif key == pygame.K_RETURN:
            for button in self.buttons:
                if button.primary:
                    button.action()

    def type(self, text: str) -> None:
        if isinstance(self.focus, Entry):
            self.focus.type(text)

    def click(self, point: Point, twice: bool) -> None:
        for widget in self._stops:
            if widget.rect.collidepoint(point):
                self.focus = widget
                widget.click(point, twice)
                return

    def hover(self, point: Point, wheel: int = 0) -> None:
        for widget in self._stops:
            if isinstance(widget, Listing) and widget.rect.collidepoint(point):
                widget.scroll(-2 * wheel)
                widget.hover(point)

    def _move_focus(self, step: int) -> None:
        self.focus = self._stops[(self._stops.index(self.focus) + step) % len(self._stops)]
