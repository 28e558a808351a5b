"""The desktop game without a window, driven by made-up events."""

import pygame
from pygame.event import Event

from spidercore import Move
from spidercore_desktop import toolbar
from spidercore_desktop.app import App
from spidercore_desktop.clipboard import SystemClipboard
from spidercore_desktop.controls import Controls
from spidercore_desktop.frame import Frame


def grip(geometry, board, index, count):
    """A point on the first of a place's last `count` cards."""
    group = geometry.group(board, index, count)
    return group.centerx, group.top + 2


def stock_point(geometry, board):
    return geometry.stock(board.deals_left or 1)[-1].move(10, 10).topleft


class Desk:
    def __init__(self, table, size=(1366, 768)):
        pygame.display.init()
        self.table, self.app = table, App(table, size, clipboard=SystemClipboard())
        self.controls, self.frame = Controls(self.app), Frame(self.app)
        self.wait()

    @property
    def game(self):
        return self.table.game

    @property
    def said(self):
        return self.app.view.message

    @property
    def dialog(self):
        return self.app.view.dialog and self.app.view.dialog.name

    @property
    def stock(self):
        return stock_point(self.app.geometry, self.app.board)

    def wait(self, seconds=2.0):
        self.app.now += seconds
        self.app.refresh()
        self.controls.repeat()

    def draw(self):
        surface = pygame.Surface(self.app.size, depth=32)
        self.frame.draw(surface)
        return surface

    def send(self, kind, **fields):
        self.controls.handle(Event(kind, fields))

    def hold_key(self, name):
        *modifiers, key = name.split("+")
        mod = pygame.KMOD_LCTRL * ("ctrl" in modifiers) | pygame.KMOD_LSHIFT * ("shift" in modifiers)
        scancode = pygame.KSCAN_1 + "1234567890".index(key) if key.isdigit() else 0
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, scancode=scancode)

    def keys(self, names):
        for name in names.split():
            self.hold_key(name), self.send(pygame.KEYUP, key=0)

    def drag(self, start, end, pause=1.0):
        self.wait(pause)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.send(pygame.MOUSEMOTION, pos=end)
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def click(self, point, pause=1.0):
        self.drag(point, point, pause)

    def at(self, place, count=1):
        index = place if isinstance(place, int) else self.app.board.places.index(str(place))
        return grip(self.app.geometry, self.app.board, index, count)

    def press(self, command):
        buttons = toolbar.arrange(self.app.view, self.app.geometry, self.app.style).buttons
        self.click(next(rect.center for offer, rect in buttons if offer.name == command))

    def play(self, entry):
        """A move, an undo or a redo, with the mouse."""
        if entry in ("undo", "redo"):
            self.press(entry)
        elif (move := Move.parse(str(entry))).is_deal:
            self.click(self.stock)
        elif move.action:
            self.press("actions")
            if self.dialog == "actions":
                menu = self.app.panel.widgets[0]
                self.click(
                    menu.row_rect([item.value for item in menu.section.items].index(move.action)).center
                )
        else:
            self.drag(self.at(move.source, move.count), self.at(move.target))

    def drawn(self):
        """The cards of each place as they are drawn, once all is still."""
        self.app.do("let-go"), self.wait(), self.draw()
        geometry, sprites = self.app.geometry, sorted(self.frame.sprites, key=lambda sprite: sprite.at[::-1])
        if geometry.shape[-1]:  # Places may overlap, so each card is looked for at its own spot.
            spots = [geometry.spots(index, cards) for index, cards in enumerate(self.app.board.cards)]
            at_rest = {s.slot: s.card for s in sprites if s.slot and s.at == spots[s.slot[0]][s.slot[1]]}
            return tuple(
                tuple(at_rest.get((index, depth)) for depth in range(len(each)))
                for index, each in enumerate(spots)
            )
        columns = [
            [s.card for s in sprites if s.at[0] == left and s.at[1] >= geometry.top]
            for left in geometry.lefts
        ]
        rooms = [geometry.room(index) for index in geometry.places[len(columns) :]]
        piles = [[s.card for s in sprites if room.collidepoint(s.at)] for room in rooms]
        return tuple(map(tuple, columns + piles))
