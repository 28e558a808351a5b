"""The window, and the loop that feeds the app its events."""

import os
import threading
import time
from contextlib import closing

import pygame

from spidercore import Game, Registry
from spidercore_desktop import art, lettering
from spidercore_desktop.app import App
from spidercore_desktop.controls import Controls
from spidercore_desktop.deck import render
from spidercore_desktop.theme import THEMES
from spidercore_desktop.view import View
from spidercore_table import texts
from spidercore_table.coach import Coach
from spidercore_table.table import Table

_FRAME, _ALERT, _IDLE = 1 / 60, 1 / 120, 1 / 25
_SMALLEST = (640, 480)


def play(game: Game | None, registry: Registry) -> None:
    woken = threading.Event()
    with (
        closing(Table(registry, game, columns_only=True)) as table,
        closing(Coach(table, woken.set)) as coach,
    ):
        pygame.display.init()
        pygame.display.set_allow_screensaver(True)
        if pygame.display.get_driver() == "x11":
            # Frames are drawn in software, and handing them straight to X costs far less than via OpenGL.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        try:
            window = pygame.Window("Spider", _first_size(table), resizable=True, allow_high_dpi=True)
            window.minimum_size = _SMALLEST
            window.set_icon(
                render(
                    f'<g transform="translate(20 0)">{art.back(THEMES["green"].back)}</g>',
                    (64, 64),
                    (140, 140),
                )
            )
            pygame.key.set_repeat(400, 90)
            app = App(table, coach, window.get_surface().size)
            _run(window, app, woken)
            if not app.full_screen:
                table.store.set_setting("window", window.size)
        finally:
            lettering.forget()
            pygame.quit()


def _first_size(table: Table) -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    match table.store.setting("window"):
        case [int(wide), int(high)]:
            return max(_SMALLEST[0], min(wide, width)), max(_SMALLEST[1], min(high, height))
    return max(_SMALLEST[0], round(width * 0.85)), max(_SMALLEST[1], round(height * 0.85))


def _run(window: pygame.Window, app: App, woken: threading.Event) -> None:
    controls, view = Controls(app), View(app)
    full_screen, second, last_event, stale = False, 0, 0.0, True
    while app.running:
        now, events, surface = time.monotonic(), pygame.event.get(), window.get_surface()
        if events or stale or woken.is_set():
            woken.clear()
            app.size = surface.size
            app.update(now)
            for event in events:
                if hasattr(event, "pos"):
                    # On a dense screen the surface has more pixels than the window has points.
                    event.pos = tuple(
                        round(at * px / pt)
                        for at, px, pt in zip(event.pos, surface.size, window.size, strict=True)
                    )
                controls.handle(event)
                app.update(now)
            view.draw(surface)
            window.flip()
            title = texts.window_title(app.table)
            if window.title != title:
                window.title = title
            stale, last_event = app.animating, now if events else last_event
        elif second != int(app.game.tally.seconds) and app.table.settings["clock"] and not app.dialog:
            second = int(app.game.tally.seconds)
            view.draw_bar(surface)
            window.flip()
        if full_screen != app.full_screen:
            full_screen = app.full_screen
            window.set_fullscreen(desktop=True) if full_screen else window.set_windowed()
        # pygame's own wait polls a thousand times a second, which an idle window cannot afford.
        pause = _FRAME if stale else _ALERT if now < last_event + 2 else _IDLE
        woken.wait(max(0.001, now + pause - time.monotonic()))
