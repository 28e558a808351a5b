"""Drawing one frame of the app."""

import pygame
from pygame import Rect, Surface

from spidercore_art.colours import ON_WARNING, WARNING
from spidercore_desktop import lettering, toolbar
from spidercore_desktop.app import App
from spidercore_desktop.celebration import Celebration
from spidercore_desktop.painter import Painter
from spidercore_desktop.scene import Slot, Sprite
from spidercore_table.views import Cards, Hint


class Frame:
    """`sprites` are the cards of the last frame."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._painter: Painter | None = None
        self._celebration: Celebration | None = None
        self.sprites: list[Sprite] = []
        self._backdrop: tuple[object, Surface] | None = None

    def draw(self, surface: Surface) -> None:
        app, painter = self._app, self._current_painter()
        view = app.view
        self._cards_at_rest(surface, painter)
        if not app.panel or app.panel.dialog.docked:
            self._marks(surface, painter)
        painter.tray(surface, app.board, any(action.place == "stock" for action in view.actions))
        if view.hint and not app.pointer.carried and not app.scene.busy(app.now):
            self._hint(surface, painter, view.hint)
        self.draw_bar(surface)
        if not (view.dialog or view.message):
            self._caption(surface)
        painter.cards(surface, [sprite for sprite in self.sprites if sprite.airborne])
        self._costs(surface)
        if view.dialog and not view.dialog.docked:
            shade = Surface((surface.width, 64), pygame.SRCALPHA)
            shade.fill((0, 0, 0, 110))
            surface.fblits([(shade, (0, top)) for top in range(0, surface.height, 64)])
        if app.celebrating and app.won_at is not None:
            if not self._celebration or self._celebration.began != app.won_at:
                suits = "".join(dict.fromkeys(run.suit for run in app.board.runs)) or "SHDC"
                self._celebration = Celebration(app.won_at, app.geometry, app.style.look, suits)
            self._celebration.draw(surface, app.now)
        if app.panel:
            app.panel.draw(surface, app.style)
        else:
            toolbar.draw_tip(surface, view, app.geometry, app.style, app.pointer.at)
        self._message(surface)

    def draw_bar(self, surface: Surface) -> None:
        app = self._app
        if not app.geometry.bar.height:
            return
        toolbar.draw(surface, app.view, app.geometry, app.style, None if app.panel else app.pointer.at)

    def _cards_at_rest(self, surface: Surface, painter: Painter) -> None:
        """During a drag nothing else moves, so the felt and its cards are drawn once and kept."""
        app, carried = self._app, self._app.pointer.carried
        still = (
            None
            if not carried or app.scene.busy(app.now)
            else (painter, app.board, carried.place, carried.first)
        )
        if carried and self._backdrop and self._backdrop[0] == still:
            self.sprites = app.scene.follow(self.sprites, carried)
            surface.blit(self._backdrop[1])
            return
        self.sprites = app.scene.sprites(app.geometry, app.now, carried, self._focus())
        piles = app.view.columns + app.view.piles
        blocked = [len(pile.cards) - pile.liftable for pile in piles] if app.view.settings.dim else None
        painter.felt(surface)
        self._pile_names(surface)
        resting = [sprite for sprite in self.sprites if not sprite.airborne]
        painter.cards(surface, resting, blocked)
        self._rules_marks(surface, resting)
        self._backdrop = (still, surface.copy()) if still else None

    def _current_painter(self) -> Painter:
        app, painter = self._app, self._painter
        wanted = app.geometry, app.style.theme, app.style.look
        if not painter or (painter.geometry, painter.theme, painter.look) != wanted:
            self._painter = painter = Painter(*wanted)
        return painter

    def _focus(self) -> Slot | None:
        """The card around which a squeezed column opens out."""
        app = self._app
        if app.panel or app.pointer.carried or app.view.cursor or app.view.hint:
            return None
        return app.geometry.card_at(app.board, app.pointer.at)

    def _around(self, cards: Cards | str) -> Rect:
        """The outline of some cards, or of the free card of a place."""
        app, (place, count) = self._app, (cards, 1) if isinstance(cards, str) else (cards.place, cards.count)
        return app.geometry.group(app.board, app.board.places.index(place), count)

    def _pile_names(self, surface: Surface) -> None:
        app, style = self._app, self._app.style
        for index, column in enumerate(app.view.columns):
            if column.label != column.place:
                first = app.geometry.rect(index)
                style.write(surface, column.label, 9, style.theme.ink, first.width, midbottom=first.midtop)
        for index, pile in enumerate(app.view.piles, len(app.view.columns)):
            room = app.geometry.room(index)
            name = (
                f"{pile.label} ({len(pile.cards)})"
                if pile.cards[1:] and pile.kind != "foundation"
                else pile.label
            )
            style.write(
                surface,
                name,
                9,
                style.theme.ink,
                max(room.width - style.px(7), app.geometry.card[0]),
                midtop=room.midbottom,
            )

    def _rules_marks(self, surface: Surface, sprites: list[Sprite]) -> None:
        """A card's mark is at the right of its top edge, which shows even when it is covered."""
        app, style, (width, _) = self._app, self._app.style, self._app.geometry.card
        piles = app.view.columns + app.view.piles
        for index, pile in enumerate(piles):
            if pile.space and not pile.cards:
                centre = app.geometry.rect(index).center
                style.write(surface, pile.space, 11, style.theme.ink, width - style.px(4), center=centre)
        for sprite in sprites if any(any(pile.marks) for pile in piles) else ():
            pile, place = (
                (piles[sprite.slot[0]], sprite.slot[1]) if sprite.slot else (piles[0], len(piles[0].marks))
            )
            is_in_sight = place < len(pile.marks) and (pile.kind == "column" or place == len(pile.marks) - 1)
            if is_in_sight and (mark := pile.marks[place]):
                badge = Rect(
                    0, 0, min(round(width * 0.6), style.width_of(mark, 10) + style.px(8)), style.px(13)
                )
                badge.topright = sprite.at[0] + width - style.px(2), sprite.at[1] + style.px(1)
                style.box(surface, style.theme.accent, badge, radius=5)
                style.write(surface, mark, 10, style.theme.on_accent, badge.width, center=badge.center)

    def _marks(self, surface: Surface, painter: Painter) -> None:
        app, view, geometry = self._app, self._app.view, self._app.geometry
        for place in view.marked:
            painter.outline(surface, self._around(place), "#ff6b5e")
        for target in view.targets:
            under = app.board.places.index(target.place) == app.pointer.target(geometry)
            painter.outline(surface, self._around(target.place), weight=4.5 if under else 2)
        if view.held and not app.pointer.carried:
            painter.outline(surface, self._around(view.held), None if view.cursor else "#35b6ff", weight=4)
        if not view.cursor:
            return
        if not view.held or view.held.place != view.cursor.place:
            painter.outline(surface, self._around(view.cursor.place if view.held else view.cursor), "#35b6ff")
        for index, column in enumerate(view.columns):
            if column.spot and not column.spot.outlined:
                continue  # Its number would lie on those of the columns above and below it.
            first, hangs_freely = geometry.rect(index), not column.spot or column.spot.room > 2
            bottom = geometry.bottom if hangs_freely else first.bottom + app.style.px(8)
            self._badge(surface, column.place, app.style.theme.bar, (first.centerx, bottom))

    def _costs(self, surface: Surface) -> None:
        """Over the cards in hand, so that what a drop would cost can be read up to the last moment."""
        for target in self._app.view.targets:
            if target.cost > 1:
                rect = self._around(target.place)
                self._badge(
                    surface,
                    target.label,
                    WARNING,
                    (rect.centerx, min(rect.centery, self._app.geometry.bottom)),
                )

    def _badge(self, surface: Surface, text: str, colour: str, bottom: tuple[int, int]) -> None:
        style = self._app.style
        badge = Rect(0, 0, max(style.px(20), style.width_of(text, 11) + style.px(8)), style.px(16))
        badge.midbottom = bottom
        style.box(surface, colour, badge)
        style.write(
            surface, text, 11, ON_WARNING if colour == WARNING else style.theme.ink, center=badge.center
        )

    def _hint(self, surface: Surface, painter: Painter, hint: Hint) -> None:
        app = self._app
        if hint.cards:
            painter.hint(
                surface, self._around(hint.cards), self._around(hint.target) if hint.target else None
            )
        elif hint.moves[0] in ("deal", *(each.move for each in app.view.actions if each.place == "stock")):
            stock = app.geometry.stock(app.board.deals_left or 1)
            painter.outline(surface, stock[0].union(stock[-1]))

    def _caption(self, surface: Surface) -> None:
        view, style, tray = self._app.view, self._app.style, self._app.geometry.tray
        width, below = round(tray.width * 0.44), (tray.centerx, tray.centery + style.px(2))
        style.write(surface, view.title, 13, style.theme.ink, width, True, midbottom=tray.center)
        style.write(surface, view.subtitle, 11, style.theme.soft_ink, width, midtop=below)

    def _message(self, surface: Surface) -> None:
        """Over the caption, growing upwards if it is long."""
        view, style, tray = self._app.view, self._app.style, self._app.geometry.tray
        serious = view.tone != "news"
        if not view.message or (view.dialog and not serious):
            return
        width, step, pad = round(tray.width * (0.9 if view.dialog else 0.57)), style.px(16), style.px(10)
        lines = lettering.wrapped(view.message, style.px(12), width - 2 * pad)[:9]
        box = Rect(
            0, 0, width, max(len(lines) * step + pad, 0 if view.dialog else tray.height - 2 * style.px(4))
        )
        panel = self._app.panel
        box.midbottom = (
            tray.centerx,
            (panel.rect.top if panel and panel.dialog.docked else tray.bottom) - style.px(4),
        )
        style.box(surface, WARNING if serious else style.theme.raised, box)
        for index, line in enumerate(lines):
            centre = box.centerx, round(box.centery + (index - (len(lines) - 1) / 2) * step)
            style.write(
                surface, line, 12, ON_WARNING if serious else style.theme.ink, width - pad, center=centre
            )
