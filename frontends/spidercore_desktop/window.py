"""The window, and the loop that feeds the app its events."""

import math
import os
import threading
import time

import attrs
import pygame

from spidercore import Command, Game, Message, Registry, SpiderError
from spidercore_art.icons import program_icon
from spidercore_desktop.app import App
from spidercore_desktop.controls import Controls
from spidercore_desktop.frame import Frame
from spidercore_desktop.images import render
from spidercore_table import Table, View

_FRAME, _ALERT, _IDLE = 1 / 60, 1 / 120, 1 / 25
_SMALLEST = (640, 480)


def play(game: Game | None, registry: Registry) -> None:
    window = _Window()
    full_screen = Command("full-screen", window.toggle_full_screen, label=Message("Full screen"), keys="f11")
    with Table(registry, game, wake=window.woken.set, commands=[full_screen]) as table:
        try:
            window.run(table)
        finally:
            pygame.quit()


class _Window:
    def __init__(self) -> None:
        self.woken, self._full_screen = threading.Event(), False

    def toggle_full_screen(self, _table: Table) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    def run(self, table: Table) -> None:
        self._window: pygame.Window = _open(table.view().settings.window)
        app = App(table, self._window.get_surface().size, time.monotonic())
        controls, frame = Controls(app), Frame(app)
        last_event, due, stale = 0.0, 0.0, True
        while app.running:
            app.now, events, before = time.monotonic(), pygame.event.get(), app.view
            size = self._window.get_surface().size
            if self.woken.is_set() or app.now >= due or size != app.size:
                self.woken.clear()
                stale, app.size = stale or size != app.size, size
                app.refresh()
            for event in events:
                controls.handle(self._in_pixels(event))
            if events or controls.repeat():
                last_event, stale = app.now, True
            if app.view is not before:
                due = app.now + (math.inf if app.view.due is None else app.view.due)
            if stale or _differs_below_the_bar(app.view, before):
                frame.draw(self._window.get_surface())
                self._flip(app)
            elif app.view.counters != before.counters and not app.panel:
                frame.draw_bar(self._window.get_surface())
                self._flip(app)
            stale = app.animating
            # pygame's own wait polls a thousand times a second, which an idle window cannot afford.
            pause = _FRAME if stale else _ALERT if app.now < last_event + 2 else _IDLE
            self.woken.wait(max(0.001, app.now + pause - time.monotonic()))
        if not self._full_screen:
            table.do("set", option="window", value=self._window.size)

    def _flip(self, app: App) -> None:
        self._window.flip()
        if self._window.title != (title := f"{app.view.title} - {app.view.subtitle}"):
            self._window.title = title

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        """On a dense screen the surface has more pixels than the window has points."""
        if hasattr(event, "pos"):
            sizes = zip(event.pos, self._window.get_surface().size, self._window.size, strict=True)
            event.pos = tuple(round(at * pixels / points) for at, pixels, points in sizes)
        return event


def _differs_below_the_bar(view: View, before: View) -> bool:
    return view is not before and attrs.evolve(view, counters=before.counters, due=before.due) != before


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
