"""Text and boxes at the window's scale. Sizes are in units of an 800 by 600 window."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from spidercore_desktop import lettering
from spidercore_desktop.geometry import Point
from spidercore_desktop.theme import Theme


class Style(NamedTuple):
    theme: Theme
    unit: float

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def write(
        self,
        surface: Surface,
        text: str,
        size: float,
        colour: str,
        width: int | None = None,
        **where: Point,
    ) -> Rect:
        image = lettering.line(text, self.px(size), colour, width)
        return surface.blit(image, image.get_rect(**where))

    def width_of(self, text: str, size: float) -> int:
        return lettering.width_of(text, self.px(size))

    def box(self, surface: Surface, colour: str, rect: Rect, edge: float = 0) -> None:
        pygame.draw.rect(surface, colour, rect, self.px(edge) if edge else 0, self.px(6))
