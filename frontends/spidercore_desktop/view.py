"""Drawing one frame of the app."""

import pygame
from pygame import Rect, Surface

from spidercore_desktop import lettering, toolbar
from spidercore_desktop.app import App
from spidercore_desktop.celebration import Celebration
from spidercore_desktop.deck import Deck
from spidercore_desktop.painter import Painter
from spidercore_desktop.scene import Slot, Sprite
from spidercore_desktop.theme import WARNING
from spidercore_table import texts


class View:
    """`sprites` are the cards of the last frame."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._painter: Painter | None = None
        self._celebration: Celebration | None = None
        self.sprites: list[Sprite] = []

    def draw(self, surface: Surface) -> None:
        app, painter = self._app, self._current_painter()
        game, settings = app.game, app.table.settings
        self.sprites = app.scene.sprites(app.geometry, app.now, app.pointer.carried, self._focus())
        blocked = (
            [len(column) - len(game.rules.liftable(column)) for column in game.position.columns]
            if settings["dim"]
            else None
        )
        painter.felt(surface)
        painter.cards(surface, [sprite for sprite in self.sprites if not sprite.airborne], blocked)
        if not app.dialog:
            self._marks(surface, painter)
        painter.tray(surface, game)
        if (
            not app.dialog
            and (plan := app.coach.plan)
            and not app.pointer.carried
            and not app.scene.busy(app.now)
        ):
            painter.hint(surface, game, plan[0])
        self.draw_bar(surface)
        self._caption(surface)
        painter.cards(surface, [sprite for sprite in self.sprites if sprite.airborne])
        if app.dialog and not app.dialog.view:
            shade = Surface((surface.width, 64), pygame.SRCALPHA)
            shade.fill((0, 0, 0, 110))
            surface.fblits([(shade, (0, top)) for top in range(0, surface.height, 64)])
        if app.celebrating and app.won_at is not None:
            if not self._celebration or self._celebration.began != app.won_at:
                self._celebration = Celebration(app.won_at, app.geometry.unit)
            self._celebration.draw(surface, app.now)
        if app.dialog:
            app.dialog.draw(surface, app.style)
        self._message(surface)

    def draw_bar(self, surface: Surface) -> None:
        app, style = self._app, self._app.style
        theme, bar = style.theme, toolbar.arrange(app)
        surface.fill(theme.bar, app.geometry.bar)
        idle = {"undo": app.game.position is app.game.start, "redo": not app.game.can_redo}
        for name, rect in bar.buttons.items():
            if rect.collidepoint(app.pointer.at) and not app.dialog:
                style.box(surface, theme.raised, rect)
            ink = str(pygame.Color(theme.soft_ink).lerp(theme.bar, 0.4).hex) if idle.get(name) else theme.ink
            style.write(surface, app.commands[name].label, toolbar.TEXT, ink, center=rect.center)
        for label, value, rect in bar.figures:
            style.write(surface, label, 9, theme.soft_ink, midtop=(rect.centerx, style.px(5)))
            style.write(surface, value, 15, theme.ink, rect.width, midtop=(rect.centerx, style.px(17)))

    def _current_painter(self) -> Painter:
        app, painter, settings = self._app, self._painter, self._app.table.settings
        theme, ranks = app.style.theme, tuple(map(app.table.translate.rank, range(1, 14)))
        look = (app.geometry.card, theme.back, settings["four_colours"], settings["large_print"], ranks)
        if not painter or (painter.geometry, painter.theme, painter.deck.style) != (
            app.geometry,
            theme,
            look,
        ):
            deck = painter.deck if painter and painter.deck.style == look else Deck(*look)
            self._painter = painter = Painter(app.geometry, theme, deck)
        return painter

    def _focus(self) -> Slot | None:
        """The card around which a squeezed column opens out."""
        app = self._app
        if app.dialog or app.pointer.carried or app.cursor.shown or app.coach.plan:
            return None
        return app.geometry.card_at(app.game.position, app.pointer.at)

    def _marks(self, surface: Surface, painter: Painter) -> None:
        app, geometry, position = self._app, self._app.geometry, self._app.game.position
        cursor, style = app.cursor, app.style
        for column in app.marked:
            painter.outline(surface, geometry.rect(column), "#ff6b5e")
        for column in app.pointer.targets:
            painter.outline(
                surface,
                geometry.group(position, column, 1),
                weight=4.5 if column == app.pointer.target(geometry) else 2,
            )
        if not cursor.shown:
            return
        if cursor.held:
            painter.outline(surface, geometry.group(position, *cursor.held), weight=4)
        if not cursor.held or cursor.held[0] != cursor.column:
            painter.outline(
                surface,
                geometry.group(position, cursor.column, 1 if cursor.held else cursor.count),
                "#35b6ff",
            )
        for column, left in enumerate(geometry.lefts):
            badge = Rect(0, 0, style.px(20), style.px(15))
            badge.midbottom = left + geometry.card[0] // 2, geometry.bottom
            style.box(surface, style.theme.bar, badge)
            style.write(surface, column + 1, 10, style.theme.ink, center=badge.center)

    def _caption(self, surface: Surface) -> None:
        app, style, tray = self._app, self._app.style, self._app.geometry.tray
        title, width = texts.title_of(app.game.rules.name, app.table), round(tray.width * 0.44)
        style.write(surface, title, 13, style.theme.ink, width, midbottom=(tray.centerx, tray.centery))
        style.write(
            surface,
            texts.deal_label(app.game),
            11,
            style.theme.soft_ink,
            width,
            midtop=(tray.centerx, tray.centery + style.px(4)),
        )

    def _message(self, surface: Surface) -> None:
        """Over the caption, growing upwards if it is long."""
        app, style, tray = self._app, self._app.style, self._app.geometry.tray
        refusal = app.is_refusal
        message = texts.THINKING if app.coach.thinking and not refusal else app.message
        if not message:
            return
        width, step, pad = round(tray.width * (0.9 if app.dialog else 0.48)), style.px(17), style.px(10)
        lines = lettering.wrapped(style.translate(message), style.px(13), width - 2 * pad)[:9]
        box = Rect(0, 0, width, max(len(lines) * step + pad, 0 if app.dialog else tray.height - style.px(8)))
        box.midbottom = tray.centerx, tray.bottom - style.px(4)
        style.box(surface, WARNING if refusal else style.theme.raised, box)
        for index, line in enumerate(lines):
            centre = box.centerx, round(box.centery + (index - (len(lines) - 1) / 2) * step)
            style.write(
                surface, line, 13, "#ffffff" if refusal else style.theme.ink, width - pad, center=centre
            )
