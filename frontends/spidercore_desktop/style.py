"""Text, icons and boxes at the window's scale. Sizes are in units of an 800 by 600 window."""

from typing import NamedTuple

from pygame import Rect, Surface

from spidercore_art.colours import Theme
from spidercore_desktop import images, lettering
from spidercore_desktop.deck import Look
from spidercore_desktop.geometry import Point


class Style(NamedTuple):
    theme: Theme
    unit: float
    look: Look

    def px(self, units: float) -> int:
        return max(1, round(units * self.unit))

    def write(
        self,
        surface: Surface,
        text: str,
        size: float,
        colour: str,
        width: int | None = None,
        bold: bool = False,
        **where: Point,
    ) -> Rect:
        image = lettering.line(text, self.px(size), colour, width, bold)
        return surface.blit(image, image.get_rect(**where))

    def width_of(self, text: str, size: float) -> int:
        return lettering.width_of(text, self.px(size))

    def icon(self, surface: Surface, name: str, size: float, colour: str, **where: Point) -> Rect:
        image = images.icon(name, colour, self.px(size))
        return surface.blit(image, image.get_rect(**where))

    def box(self, surface: Surface, colour: str, rect: Rect, edge: float = 0, radius: float = 7) -> None:
        images.box(surface, colour, rect, self.px(radius), self.px(edge) if edge else 0)
