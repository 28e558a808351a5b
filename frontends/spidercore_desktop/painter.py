"""Drawing the table and what lies on it."""

import math
import random
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from spidercore import ACE, Card
from spidercore_art import shapes
from spidercore_art.colours import Theme
from spidercore_desktop import images
from spidercore_desktop.board import Board
from spidercore_desktop.deck import Look, deck_of
from spidercore_desktop.geometry import Geometry, Point
from spidercore_desktop.scene import Sprite
from spidercore_desktop.style import Style

BACK = Card(0, "?", False)
_GRAIN = 128


def felt(size: Point, theme: Theme) -> Surface:
    """Lit from above the middle. Its grain looks like cloth, and hides the steps from one shade to the next."""
    glow, centre, edge = Surface((48, 32), depth=32), pygame.Color(theme.felt), pygame.Color(theme.felt_edge)
    for x in range(48):
        for y in range(32):
            glow.set_at((x, y), centre.lerp(edge, min(1, math.hypot((x - 23.5) / 36, (y - 10) / 29) ** 1.9)))
    cloth, grain = pygame.transform.smoothscale(glow, size), Surface((_GRAIN, _GRAIN), depth=32)
    specks = pygame.image.frombytes(random.Random(0).randbytes(_GRAIN**2), grain.size, "P")
    specks.set_palette([(shade % 6,) * 3 for shade in range(256)])
    grain.blit(specks)
    corners = [(x, y) for x in range(0, size[0], _GRAIN) for y in range(0, size[1], _GRAIN)]
    cloth.fblits([(grain, corner) for corner in corners], pygame.BLEND_RGB_SUB)
    return cloth


def empty_place(size: Point, theme: Theme) -> Surface:
    outline = shapes.rounded(1.5, 1.5, 97, 137, 7)
    return images.render(
        shapes.filled(outline, "#000", 0.12) + shapes.stroked(outline, theme.ink, 1.5, 0.25), size
    )


class Painter:
    """For one geometry, theme and look."""

    def __init__(self, geometry: Geometry, theme: Theme, look: Look) -> None:
        self.geometry, self.theme, self.look = geometry, theme, look
        self.deck, self._small = deck_of(geometry.card[0], look), deck_of(geometry.small_card[0], look)
        self._style, self._felt = Style(theme, geometry.unit, look), felt(geometry.size, theme)
        if table := look.pictures.table:
            self._felt.blit(images.from_a_file(table.data, table.kind, geometry.size))
        place = empty_place(geometry.card, theme)
        self._felt.fblits([(place, geometry.rect(index)) for index in geometry.outlined])
        self._radius = max(2, round(geometry.card[0] * 0.07))
        self._scaled = lru_cache(maxsize=64)(self._scale)
        self._arrow = lru_cache(maxsize=1)(self._draw_arrow)

    def felt(self, surface: Surface) -> None:
        between = Rect(
            0, self.geometry.bar.bottom, surface.width, self.geometry.tray.top - self.geometry.bar.bottom
        )
        surface.blit(self._felt, between, between)

    def cards(self, surface: Surface, sprites: list[Sprite], blocked: list[int] | None = None) -> None:
        """`blocked` gives, for each column, how many of its cards to dim."""
        (width, height), image_of = self.geometry.card, self.deck.image
        low, high = max(2, width // 22), max(3, width // 8)
        blits: list[tuple[Surface, Point]] = []
        for card, at, slot, showing, turned, airborne, size, beside in sprites:
            if size < 1:
                blits.append((self._scaled(card, round(size, 1)), at))
                continue
            image = image_of(
                card, showing, bool(blocked and slot and not airborne and slot[1] < blocked[slot[0]])
            )
            if beside:
                image = self.deck.side_image(card, beside)
            if turned < 1:
                image = pygame.transform.smoothscale(image, (max(1, round(width * turned)), image.height))
                at = at[0] + (width - image.width) // 2, at[1]
            elif showing is None:
                blur = high if airborne else low
                blits.append((images.shadow((width, height), blur, 90), (at[0] - blur, at[1] - blur // 2)))
            blits.append((image, at))
        surface.fblits(blits)

    def _scale(self, card: Card, size: float) -> Surface:
        """A card on its way between the tray, where `size` is 0, and the table, where it is 1."""
        small, large = self._small.size, self.deck.size
        between = [round(one + (other - one) * size) for one, other in zip(small, large, strict=True)]
        return (
            pygame.transform.smoothscale(self.deck.image(card), between) if size else self._small.image(card)
        )

    def tray(self, surface: Surface, board: Board, stock_has_an_action: bool = False) -> None:
        """The finished runs, in a pile for each suit under its Ace, and the stock."""
        geometry = self.geometry
        surface.fill(self.theme.bar, geometry.tray)
        for suit, rect in geometry.runs(board.runs).items():
            runs = [run for run in board.runs if run.suit == suit]
            surface.blit(self._small.image(Card(ACE, suit) if runs[0].known else BACK), rect)
            if runs[1:]:
                self._count(surface, rect, len(runs))
        backs = geometry.stock(board.deals_left)
        deck = self.deck if geometry.stock(1)[0].size == geometry.card else self._small
        surface.fblits([(deck.image(BACK), rect) for rect in backs])
        if not backs and (stock_has_an_action or deck is self.deck):
            [place] = geometry.stock(1)
            surface.blit(empty_place(place.size, self.theme), place)
            if stock_has_an_action:
                self._style.icon(surface, "restart", 20, self.theme.ink, center=place.center)
        if board.deals_left > len(backs):
            self._count(surface, backs[-1], board.deals_left)

    def _count(self, surface: Surface, card: Rect, count: int) -> None:
        style = self._style
        badge = Rect(0, 0, style.px(9 + 6 * len(str(count))), style.px(15))
        badge.bottomright = card.right + style.px(4), card.bottom + style.px(2)
        style.box(surface, self.theme.accent, badge, radius=8)
        style.write(surface, str(count), 10, self.theme.on_accent, bold=True, center=badge.center)

    def outline(self, surface: Surface, rect: Rect, colour: str | None = None, weight: float = 3) -> None:
        thickness = max(1, round(weight * self.geometry.unit))
        box = rect.inflate(2 * thickness - 2, 2 * thickness - 2)
        images.box(surface, colour or self.theme.accent, box, self._radius + thickness, thickness)

    def hint(self, surface: Surface, source: Rect, target: Rect | None) -> None:
        self.outline(surface, source)
        if target:
            self.outline(surface, target, weight=2)
            surface.blit(*self._arrow(source.midbottom, target.midbottom))

    def _draw_arrow(self, start: Point, end: Point) -> tuple[Surface, Point]:
        """It swings below both columns, where it covers the fewest cards. Returns it with its corner."""
        unit, floor = self.geometry.unit, self.geometry.bottom
        (x0, y0), (x1, y1) = ((x, min(y + 5 * unit, floor - 40 * unit)) for x, y in (start, end))
        low = min(max(y0, y1) + 70 * unit, floor + 10 * unit)
        x1 += round(8 * unit) * (x0 == x1)  # A side pile straight above a column: the curve needs some width.
        curve = f"M{x0} {y0}C{x0} {low} {x1} {low} {x1} {y1 + 14 * unit}"
        tip = f"M{x1} {y1}l{8 * unit} {15 * unit}h{-16 * unit}Z"
        drawing = shapes.stroked(curve, "#000", 8 * unit, 0.35) + shapes.stroked(
            tip, "#000", 4.5 * unit, 0.35
        )
        drawing += shapes.stroked(curve, self.theme.accent, 5 * unit) + shapes.filled(tip, self.theme.accent)
        drawing += shapes.stroked(tip, self.theme.accent, 1.5 * unit)
        left, top = round(min(x0, x1) - 14 * unit), round(min(y0, y1) - 6 * unit)
        size = round(abs(x1 - x0) + 28 * unit), round(low - top + 6 * unit)
        return images.render(shapes.placed(drawing, -left, -top), size, size), (left, top)
