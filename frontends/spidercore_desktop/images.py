"""From drawings to surfaces, with smooth edges."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from spidercore_art import icons, shapes

Size = tuple[int, int]


def render(drawing: str, size: Size, box: tuple[float, float] = (100, 140)) -> Surface:
    # Blitting is thirty times slower from the SVG loader's own pixel format.
    image = Surface(size, pygame.SRCALPHA)
    if min(size) > 0:
        image.blit(pygame.image.load(io.BytesIO(shapes.document(drawing, size, box).encode()), "drawing.svg"))
    return image


def from_a_file(data: bytes, kind: str, size: Size) -> Surface:
    """An SVG or PNG picture, scaled to cover the size. What is left over at two of its sides is cut off."""
    file = io.BytesIO(data)
    loaded = (
        pygame.image.load_sized_svg(file, (2 * max(size),) * 2)
        if kind == "svg"
        else pygame.image.load(file, "it.png")
    )
    whole = Surface(loaded.size, pygame.SRCALPHA)
    whole.blit(loaded)
    kept = pygame.Rect((0, 0), size).fit(whole.get_rect())
    return pygame.transform.smoothscale(whole.subsurface(kept), size)


@lru_cache(maxsize=120)
def icon(name: str, colour: str, size: int) -> Surface:
    return render(icons.icon(name, colour), (size, size), (24, 24))


@lru_cache(maxsize=120)
def _corners(colour: str, radius: int, edge: int) -> Surface:
    """A disc, or with an `edge` a ring, whose quarters are the corners of a box."""
    side, inset = 2 * radius, edge / 2
    outline = shapes.rounded(inset, inset, side - edge, side - edge, radius - inset)
    drawing = shapes.stroked(outline, colour, edge) if edge else shapes.filled(outline, colour)
    return render(drawing, (side, side), (side, side))


def box(surface: Surface, colour: str, rect: pygame.Rect, radius: int, edge: int = 0) -> None:
    """A box with round corners: filled, or only its `edge`."""
    radius = max(1, min(radius, rect.width // 2, rect.height // 2))
    corners, (left, top), (right, bottom) = (
        _corners(colour, radius, min(edge, radius)),
        rect.topleft,
        rect.bottomright,
    )
    for x, from_x in ((left, 0), (right - radius, radius)):
        for y, from_y in ((top, 0), (bottom - radius, radius)):
            surface.blit(corners, (x, y), (from_x, from_y, radius, radius))
    thick, across, down = edge or radius, rect.width - 2 * radius, rect.height - 2 * radius
    sides = [(left + radius, y, across, thick) for y in (top, bottom - thick)]
    sides += (
        [(x, top + radius, edge, down) for x in (left, right - edge)]
        if edge
        else [(left, top + radius, rect.width, down)]
    )
    for side in sides:
        surface.fill(colour, pygame.Rect(side).clip(surface.get_rect()))


@lru_cache(maxsize=8)
def shadow(size: Size, blur: int, strength: int) -> Surface:
    """The soft shadow of a box. It reaches `blur` pixels beyond it on every side."""
    shrink, whole = max(1, blur // 4), (size[0] + 2 * blur, size[1] + 2 * blur)
    small = Surface((whole[0] // shrink, whole[1] // shrink), pygame.SRCALPHA)
    reach = max(1, blur // shrink)
    pygame.draw.rect(small, (0, 0, 0, strength), small.get_rect().inflate(-2 * reach, -2 * reach), 0, reach)
    return pygame.transform.smoothscale(
        pygame.transform.box_blur(pygame.transform.box_blur(small, max(1, reach // 2)), max(1, reach // 2)),
        whole,
    )
