"""The window, and the loop that feeds its one widget."""

import os
import time
from functools import cache

import pygame

from spidercore import Command, Game, Message, Registry, SpiderError
from spidercore_art.icons import program_icon
from spidercore_desktop.clipboard import SystemClipboard
from spidercore_desktop.images import render
from spidercore_desktop.mount import Widget
from spidercore_desktop.sound import start_the_mixer
from spidercore_table import Table, View

_FRAME, _ALERT, _IDLE = 1 / 60, 1 / 120, 1 / 25
_SMALLEST = (640, 480)


def play(game: Game | None, registry: Registry) -> None:
    window = _Window()
    full_screen = Command("full-screen", window.toggle_full_screen, label=Message("Full screen"), keys="f11")
    with Table(registry, game, commands=[full_screen]) as table:
        try:
            window.run(table)
        finally:
            pygame.quit()


class _Window:
    def __init__(self) -> None:
        self._is_open, self._full_screen = True, False
        self._start_the_mixer_once = cache(start_the_mixer)

    def toggle_full_screen(self, _table: Table) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def run(self, table: Table) -> None:
        self._window: pygame.Window = _open(table.view().settings.window)
        rect = self._window.get_surface().get_rect()
        widget = Widget(table, rect, focused=True, clipboard=SystemClipboard(), on_quit=self._quit)
        last_event = 0.0
        while self._is_open:
            began, widget.rect = time.monotonic(), self._window.get_surface().get_rect()
            events = pygame.event.get()
            for event in events:
                self._handle(event, widget, table)
            widget.rect = self._window.get_surface().get_rect()  # Full screen may have changed it.
            has_changed = widget.update(self._window.get_surface())
            if has_changed or events:
                self._flip(widget.view)
            last_event = began if events else last_event
            # pygame's own wait polls a thousand times a second, which an idle window cannot afford.
            pause = _FRAME if has_changed else _ALERT if began < last_event + 2 else _IDLE
            time.sleep(max(0.001, began + pause - time.monotonic()))
        if not self._full_screen:
            table.do("set", option="window", value=self._window.size)

    def _quit(self) -> None:
        self._is_open = False

    def _handle(self, event: pygame.Event, widget: Widget, table: Table) -> None:
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and widget.view.settings.sound:
            self._start_the_mixer_once()
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:  # It works in a dialog too.
            self.toggle_full_screen(table)
        else:
            widget.handle(self._in_pixels(event))

    def _flip(self, view: View) -> None:
        self._window.flip()
        if self._window.title != (title := f"{view.title} - {view.subtitle}"):
            self._window.title = title

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        """On a dense screen the surface has more pixels than the window has points."""
        if hasattr(event, "pos"):
            sizes = zip(event.pos, self._window.get_surface().size, self._window.size, strict=True)
            event.pos = tuple(round(at * pixels / points) for at, pixels, points in sizes)
        return event


def _open(size: tuple[int, int] | None) -> pygame.Window:
    pygame.display.init()
    pygame.display.set_allow_screensaver(True)
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in software, and handing them straight to X costs far less than via OpenGL.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    screen = pygame.display.get_desktop_sizes()[0]
    wanted = size or [round(length * 0.85) for length in screen]
    fitted = [
        max(least, min(length, most)) for least, length, most in zip(_SMALLEST, wanted, screen, strict=True)
    ]
    try:
        window = pygame.Window("Spider", fitted, resizable=True, allow_high_dpi=True)
    except pygame.error as error:
        raise SpiderError(f"The window cannot be opened: try --frontend terminal. ({error})") from error
    window.minimum_size = _SMALLEST
    window.set_icon(render(program_icon(), (128, 128), (100, 100)))
    return window
