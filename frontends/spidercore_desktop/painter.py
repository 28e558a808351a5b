"""Drawing the table and what lies on it."""

import math
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from spidercore import Card
from spidercore_desktop.board import Board
from spidercore_desktop.deck import Deck, render
from spidercore_desktop.geometry import Geometry
from spidercore_desktop.scene import Sprite
from spidercore_desktop.theme import Theme

_BACK = Card(0, "?", False)


def _felt(geometry: Geometry, theme: Theme) -> Surface:
    """Lit from above the middle, with a place for each column and side pile."""
    glow, centre, edge = Surface((48, 32), depth=32), pygame.Color(theme.felt), pygame.Color(theme.felt_edge)
    for x in range(48):
        for y in range(32):
            glow.set_at((x, y), centre.lerp(edge, min(1, math.hypot((x - 23.5) / 34, (y - 10) / 27) ** 1.8)))
    felt = pygame.transform.smoothscale(glow, geometry.size)
    style = f'fill="#000" fill-opacity="0.1" stroke="{theme.ink}" stroke-opacity="0.25" stroke-width="1.5"'
    place = render(f'<rect x="1.5" y="1.5" width="97" height="137" rx="7" {style}/>', geometry.card)
    for index in geometry.places:
        felt.blit(place, geometry.rect(index))
    return felt


def _bezier(corners: list[Vector2], share: float) -> Vector2:
    while len(corners) > 1:
        corners = [one.lerp(other, share) for one, other in pairwise(corners)]
    return corners[0]


class Painter:
    """For one geometry, theme and deck."""

    def __init__(self, geometry: Geometry, theme: Theme, deck: Deck) -> None:
        self.geometry, self.theme, self.deck = geometry, theme, deck
        self._felt = _felt(geometry, theme)
        self._shadow = render(
            '<rect width="100" height="140" rx="8" fill="#000" fill-opacity="0.22"/>', geometry.card
        )
        self._radius = max(2, round(geometry.card[0] * 0.07))

    def felt(self, surface: Surface) -> None:
        surface.blit(self._felt)

    def cards(self, surface: Surface, sprites: list[Sprite], blocked: list[int] | None = None) -> None:
        """`blocked` gives, for each column, how many of its cards to dim."""
        width, height = self.geometry.card
        for card, (x, y), slot, showing, scale, airborne in sprites:
            dim = bool(blocked and slot and not airborne and slot[1] < blocked[slot[0]])
            image = self.deck.image(card, showing, dim)
            if scale < 1:
                image = pygame.transform.smoothscale(image, (max(1, round(width * scale)), height))
                x += (width - image.width) // 2
            elif showing is None:
                surface.blit(
                    self._shadow, (x + width // 25 * airborne, y + max(1, width // (14 if airborne else 45)))
                )
            surface.blit(
                image, (x, y), None if showing is None else (0, 0, width, showing + self._radius + 1)
            )

    def tray(self, surface: Surface, board: Board) -> None:
        """The finished runs and the stock, on a shelf that covers the end of any overlong column."""
        geometry = self.geometry
        surface.fill(self.theme.bar, geometry.tray)
        for run, rect in zip(board.runs, geometry.runs(len(board.runs)), strict=True):
            surface.blit(self.deck.image(run), rect)
        for rect in geometry.stock(board.deals_left):
            surface.blit(self.deck.image(_BACK), rect)

    def outline(self, surface: Surface, rect: Rect, colour: str | None = None, weight: float = 3) -> None:
        thickness = max(1, round(weight * self.geometry.unit))
        box = rect.inflate(2 * thickness - 2, 2 * thickness - 2)
        pygame.draw.rect(surface, colour or self.theme.accent, box, thickness, self._radius + thickness)

    def hint(self, surface: Surface, source: Rect, target: Rect | None) -> None:
        self.outline(surface, source)
        if target:
            self.outline(surface, target, weight=2)
            self._arrow(surface, Vector2(source.midbottom), Vector2(target.midbottom))

    def _arrow(self, surface: Surface, start: Vector2, end: Vector2) -> None:
        """It swings below both columns, where it covers the fewest cards."""
        unit, floor = self.geometry.unit, self.geometry.bottom
        start, end = (Vector2(at.x, min(at.y + 4 * unit, floor - 40 * unit)) for at in (start, end))
        low = min(max(start.y, end.y) + 70 * unit, floor + 10 * unit)
        if start.x == end.x:  # A side pile straight above a column: the curve needs some width.
            end.x += 8 * unit
        corners = [start, Vector2(start.x, low), Vector2(end.x, low), end + Vector2(0, 15 * unit)]
        spine = [_bezier(corners, step / 40) for step in range(41)]
        sides = [(after - at).normalize().rotate(90) * 3 * unit for at, after in pairwise([*spine, end])]
        left, right = ([at + sign * side for at, side in zip(spine, sides, strict=True)] for sign in (1, -1))
        points = [*left, spine[-1] + 3 * sides[-1], end, spine[-1] - 3 * sides[-1], *right[::-1]]
        pygame.draw.polygon(surface, self.theme.accent, points)
        pygame.draw.aalines(surface, "#3a3010", True, points)
