"""From pygame's events to what the player means."""

from string import ascii_lowercase

import pygame
from pygame.event import Event

from spidercore_desktop import toolbar
from spidercore_desktop.app import App
from spidercore_desktop.commands import clipboard
from spidercore_desktop.geometry import Point
from spidercore_table import files
from spidercore_table.cursor import Cursor

_DOUBLE_CLICK = 0.35


def _key_name(event: Event) -> str:
    name = "enter" if event.key == pygame.K_RETURN else pygame.key.name(event.key)
    # pygame has no name for a Cyrillic or Greek letter, so those go by their place on the keyboard.
    if not name and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return ascii_lowercase[event.scancode - pygame.KSCAN_A]
    return name


class Controls:
    def __init__(self, app: App) -> None:
        self._app = app
        self._last_click: tuple[float, Point, object] = (-1.0, (0, 0), None)

    def handle(self, event: Event) -> None:
        self._app.attempt(lambda: self._dispatch(event))

    def _dispatch(self, event: Event) -> None:
        app = self._app
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            app.quit()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            app.focused = event.type == pygame.WINDOWFOCUSGAINED
            app.let_go()
        elif event.type == pygame.DROPFILE:
            app.interrupt()
            app.table.open(files.read_bytes(event.file))
            app.close()
        elif event.type == pygame.KEYDOWN:
            app.interrupt()
            self._key(event)
        elif event.type == pygame.TEXTINPUT and app.dialog:
            app.dialog.type(event.text)
        elif event.type == pygame.MOUSEWHEEL and app.dialog:
            app.dialog.hover(app.pointer.at, event.y)
        elif event.type == pygame.MOUSEMOTION:
            app.pointer.move(app.game, app.geometry, event.pos)
            if app.dialog:
                app.dialog.hover(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and not app.dialog:
            if app.pointer.carried:
                app.fly_home()
            app.play(app.pointer.release(app.game, app.geometry, event.pos))

    def _press(self, point: Point) -> None:
        app, (when, where, dialog) = self._app, self._last_click
        near = max(abs(point[0] - where[0]), abs(point[1] - where[1])) < 8 * app.geometry.unit
        twice = near and app.now - when < _DOUBLE_CLICK
        self._last_click = app.now, point, app.dialog
        app.interrupt()
        app.let_go()
        app.cursor.shown = False
        # The second half of a double click must not land on a dialog that the first half opened or closed.
        if twice and dialog is not app.dialog:
            return
        if app.dialog:
            app.dialog.click(point, twice)
        elif app.geometry.bar.collidepoint(point):
            for name, rect in toolbar.arrange(app).buttons.items():
                if rect.collidepoint(point):
                    app.commands[name].run()
        # Nor may it move the card that the first half uncovered, while that is still turning.
        elif not (twice and app.scene.busy(app.now) and not app.geometry.tray.collidepoint(point)):
            app.play(app.pointer.press(app.game, app.geometry, point))

    def _key(self, event: Event) -> None:
        app, shift = self._app, bool(event.mod & pygame.KMOD_SHIFT)
        control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        key = _key_name(event)
        name, commands = "ctrl+" * control + "shift+" * (control and shift) + key, app.commands.by_key
        if event.mod & pygame.KMOD_LALT:
            return
        if name in ("f11", "ctrl+q"):
            commands[name].run()
        elif app.dialog and event.key == pygame.K_ESCAPE:
            app.close()
        elif app.dialog and name == "ctrl+v":
            app.dialog.type(clipboard())
        elif app.dialog:
            app.dialog.key(event.key, shift)
        elif event.key == pygame.K_ESCAPE:
            self._escape()
        # Digits go by their place on the keyboard, whatever is printed there.
        elif pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0 and not control:
            app.play(app.cursor.name(app.game, event.scancode - pygame.KSCAN_1 + 10 * shift))
        elif name in commands:
            commands[name].run()
        elif key in Cursor.KEYS:
            app.play(app.cursor.key(app.game, key))

    def _escape(self) -> None:
        app = self._app
        if app.pointer.carried or app.cursor.held or app.coach.plan or app.coach.thinking or app.message:
            app.let_go()
            app.coach.cancel()
            app.message = None
        else:
            app.commands["menu"].run()
