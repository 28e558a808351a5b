"""A table in a rectangle of someone else's surface. Our own window is one of these too."""

import math
import threading
import time
from collections.abc import Callable

import attrs
import pygame
from pygame import Rect, Surface
from pygame.event import Event
from pygame.typing import RectLike

from spidercore import SpiderError
from spidercore_desktop.app import App
from spidercore_desktop.clipboard import Clipboard
from spidercore_desktop.controls import Controls
from spidercore_desktop.frame import Frame
from spidercore_desktop.geometry import Point
from spidercore_table import Table, View

_OF_THE_MOUSE = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
_OF_THE_KEYBOARD = pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.DROPFILE
_OF_THE_WINDOW = pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED

_STALL_SECONDS = 0.75


class Widget:
    """Give it each event with `handle`, and `draw` it once a frame. The table stays the host's to close.

    `clipboard` has `get_text` and `put_text`, as `pygame.scrap` does; without one, the table offers no copying.
    With `on_quit`, its menu offers Quit. It plays sounds only if the host has started the mixer.
    Without `bars`, the buttons and the counters at the top are hidden.
    """

    rect: Rect

    def __init__(
        self,
        table: Table,
        rect: RectLike,
        *,
        focused: bool = False,
        clipboard: Clipboard | None = None,
        on_quit: Callable[[], object] | None = None,
        bars: bool = True,
    ) -> None:
        if not isinstance(table, Table):
            raise SpiderError("Widget() takes a spidercore_table.Table, and then a rectangle.")
        self.rect, self._focused, self._woken = Rect(rect), focused, threading.Event()
        without = [*(() if clipboard else ("copy", "paste", "share")), *(() if on_quit else ("quit",))]
        table.embed(wake=self._woken.set, without=without)
        self._app = App(table, self._size(), time.monotonic(), clipboard, on_quit, has_a_bar=bars)
        self._controls, self._frame = Controls(self._app), Frame(self._app)
        self._picture: Surface | None = None
        self._drawn: View | None = None
        self._updated_at = 0.0
        # Where the surface that it is drawn on lies in the window, if that is a subsurface.
        self._offset = 0, 0
        self._due, self._is_pressed = 0.0, False

    @property
    def view(self) -> View:
        """What is on show. Read this and not `table.view()`, which would take the table's events from the widget."""
        return self._app.view

    @property
    def focused(self) -> bool:
        """Whether it takes keys. A click on it sets this, and a click elsewhere clears it."""
        return self._focused

    @focused.setter
    def focused(self, focused: bool) -> None:
        if focused != self._focused:
            self._focused = focused
            self._pass_on(Event(pygame.WINDOWFOCUSGAINED if focused else pygame.WINDOWFOCUSLOST))

    def handle(self, event: Event) -> bool:
        """Returns whether it used the event, which it never changes."""
        if event.type in _OF_THE_MOUSE:
            return self._handle_the_mouse(event)
        if event.type == pygame.MOUSEWHEEL:
            return Rect((0, 0), self._app.size).collidepoint(self._app.pointer.at) and self._pass_on(event)
        if event.type in _OF_THE_WINDOW and self._focused:
            self._pass_on(event)  # The host needs to hear of this too.
        return event.type in _OF_THE_KEYBOARD and self._focused and self._pass_on(event)

    def draw(self, surface: Surface) -> None:
        """Draw within `rect`. Nothing is worked out again unless it has changed."""
        if not self._picture or self._picture.size != self._size():
            # In the host's own format, the copy is quickest.
            is_plain = surface.get_bitsize() == 32 and not surface.get_flags() & pygame.SRCALPHA
            self._picture = Surface(self._size(), 0, surface) if is_plain else Surface(self._size(), depth=32)
            self._drawn = None
        self._offset = surface.get_abs_offset()
        self.update(self._picture)
        rect = Rect(self.rect)
        surface.blit(self._picture, rect, Rect((0, 0), rect.size))

    def update(self, picture: Surface) -> bool:
        """In place of `draw`, keep up a surface of `rect`'s size that nothing else draws on. Returns whether it changed."""
        app = self._app
        self._catch_up()
        # After a stall, the key's release may be among the events that the host has yet to pass on.
        is_steady, self._updated_at = app.now - self._updated_at < _STALL_SECONDS, app.now
        if is_steady and self._controls.repeat():
            self._drawn = None
        drawn, view = self._drawn, app.view
        if view is drawn:
            return False
        self._due = app.now + (math.inf if view.due is None else view.due)
        if drawn is None or _differs_below_the_bar(view, drawn):
            self._frame.draw(picture)
        elif not app.panel:
            self._frame.draw_bar(picture)
        self._drawn = None if app.animating else view
        return True

    def _size(self) -> Point:
        width, height = Rect(self.rect).size
        return max(1, width), max(1, height)

    def _catch_up(self) -> None:
        """Take a new view if the table has news, if one is due, or if the rectangle has changed."""
        app = self._app
        app.now = time.monotonic()
        if self._size() != app.size:
            app.size, self._drawn, self._due = self._size(), None, 0.0
        if app.now >= self._due or self._woken.is_set():
            self._woken.clear()
            app.refresh()
            self._due = app.now + (math.inf if app.view.due is None else app.view.due)

    def _handle_the_mouse(self, event: Event) -> bool:
        rect = Rect(self.rect).move(self._offset)
        is_inside, was_inside = (
            rect.collidepoint(event.pos),
            Rect((0, 0), rect.size).collidepoint(self._app.pointer.at),
        )
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.focused = self._is_pressed = is_inside
        is_ours = self._is_pressed or (is_inside and not any(getattr(event, "buttons", ())))
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            is_ours, self._is_pressed = self._is_pressed, False
        if not (is_ours or (was_inside and event.type == pygame.MOUSEMOTION)):
            return False
        point = round(event.pos[0]) - rect.left, round(event.pos[1]) - rect.top
        return self._pass_on(Event(event.type, event.dict | {"pos": point})) and is_ours

    def _pass_on(self, event: Event) -> bool:
        self._catch_up()
        if used := self._controls.handle(event):
            self._drawn = None
        return used


def _differs_below_the_bar(view: View, before: View) -> bool:
    return attrs.evolve(view, counters=before.counters, due=before.due, seconds=before.seconds) != before
