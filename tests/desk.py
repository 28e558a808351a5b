"""The desktop game without a window, driven by made-up events."""

import pygame
from pygame.event import Event

from spidercore.host.registry import installed
from spidercore_desktop.app import App
from spidercore_desktop.controls import Controls
from spidercore_desktop.geometry import deals_left
from spidercore_desktop.view import View
from spidercore_table.coach import Coach
from spidercore_table.table import Table


def grip(geometry, position, column, count):
    """A point on the first of a column's last `count` cards."""
    group = geometry.group(position, column, count)
    return group.centerx, group.top + 2


def stock_point(geometry, position):
    return geometry.stock(deals_left(position) or 1)[-1].move(10, 10).topleft


class Desk:
    def __init__(self, game=None, size=(1366, 768), registry=None):
        pygame.display.init()
        self.table = Table(registry or installed(), game)
        self.coach = Coach(self.table, lambda: None)
        self.coach._scout.poll = lambda: None
        self.app = App(self.table, self.coach, size)
        self.controls, self.view, self.now = Controls(self.app), View(self.app), 0.0
        self.wait()

    @property
    def game(self):
        return self.table.game

    @property
    def said(self):
        return self.table.translate(self.app.message or "")

    def close(self):
        self.coach.close(), self.table.close()

    def wait(self, seconds=2.0):
        self.now += seconds
        self.app.update(self.now)

    def draw(self):
        surface = pygame.Surface(self.app.size, depth=32)
        self.view.draw(surface)
        return surface

    def send(self, kind, **fields):
        self.controls.handle(Event(kind, fields))
        self.app.update(self.now)

    def keys(self, names):
        for name in names.split():
            *modifiers, key = name.split("+")
            mod = pygame.KMOD_LCTRL * ("ctrl" in modifiers) | pygame.KMOD_LSHIFT * ("shift" in modifiers)
            scancode = pygame.KSCAN_1 + "1234567890".index(key) if key.isdigit() else 0
            self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, scancode=scancode)

    def drag(self, start, end, pause=1.0):
        self.wait(pause)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.send(pygame.MOUSEMOTION, pos=end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def click(self, point, pause=1.0):
        self.drag(point, point, pause)

    def at(self, column, count=1):
        return grip(self.app.geometry, self.game.position, column, count)

    def play(self, move):
        if move.is_deal:
            self.click(stock_point(self.app.geometry, self.game.position))
        else:
            self.drag(self.at(move.source, move.count), self.at(move.target))

    def drawn(self):
        """The columns as they are drawn, once all is still."""
        self.app.let_go(), self.wait(), self.draw()
        sprites = sorted(self.view.sprites, key=lambda sprite: sprite.at[1])
        return tuple(
            tuple(each.card for each in sprites if each.at[0] == left) for left in self.app.geometry.lefts
        )
