"""Card images of one size and style, each drawn when first needed."""

import io
from functools import cache, lru_cache

import pygame

from spidercore import Card
from spidercore_desktop import art
from spidercore_desktop.geometry import strip_height
from spidercore_desktop.lettering import font
from spidercore_desktop.theme import FOUR_COLOURS, TWO_COLOURS

_SMALL = 64


def render(drawing: str, size: tuple[int, int], box: tuple[int, int] = (100, 140)) -> pygame.Surface:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f'<g transform="scale({size[0] / box[0]} {size[1] / box[1]})">{drawing}</g></svg>'
    )
    # Blitting is thirty times slower from the SVG loader's own pixel format.
    image = pygame.Surface(size, pygame.SRCALPHA)
    image.blit(pygame.image.load(io.BytesIO(svg.encode()), "card.svg"))
    return image


class Deck:
    """`ranks` are the thirteen labels, Ace first, in the player's language."""

    def __init__(
        self, size: tuple[int, int], back: str, four_colours: bool, large: bool, ranks: tuple[str, ...]
    ) -> None:
        self.size, self.style = size, (size, back, four_colours, large, ranks)
        self._inks, self._large, self._ranks = FOUR_COLOURS if four_colours else TWO_COLOURS, large, ranks
        self._blank = art.blank(100 * max(1, round(size[0] / 150)) / size[0])
        self._back = render(self._blank + art.back(back), size)
        self._strip = strip_height(size[0], large)
        self._sign = cache(self._draw_sign)
        self._images = lru_cache(maxsize=max(130, 40_000_000 // (4 * size[0] * size[1])))(self._draw)

    def image(self, card: Card, showing: int | None = None, dim: bool = False) -> pygame.Surface:
        """A card. Where only `showing` pixels of it show, it is just its rank and suit, sized to fit."""
        if not (card.face_up and card.known):
            return self._back
        return self._images(card, showing and max(6, min(showing, self._strip)), dim)

    def _draw_sign(self, suit: str, height: int) -> pygame.Surface:
        return render(art.sign(suit, self._inks[suit], 11, 11, 20), (height, height), (22, 22))

    def _draw(self, card: Card, showing: int | None, dim: bool) -> pygame.Surface:
        (width, height), ink = self.size, self._inks[card.suit]
        if dim:
            image = self._images(card, showing, False).copy()
            image.fill((188, 192, 196), special_flags=pygame.BLEND_RGB_MULT)
            return image
        strip, simple = showing or self._strip, self._large or width < _SMALL
        picture = art.picture(card.rank, card.suit, ink, simple) if showing is None else ""
        # A tall rank pushes the picture down, and shrinks it to fit.
        scale = min(1, (133 - 140 * strip / height) / 97)
        image = render(
            f'{self._blank}<g transform="translate({50 - 50 * scale} {133 - 133 * scale}) scale({scale})">{picture}</g>',
            self.size,
        )
        letter = max(5, round(strip * 0.68))
        face = font(round(letter * 1.37))
        label = face.render(self._ranks[card.rank - 1], True, ink)
        top, left = (strip - letter + 1) // 2, max(3, width // 15)
        image.blit(label, (left, top + letter - face.get_ascent()))
        sign = self._sign(card.suit, round(letter * 1.16))
        image.blit(sign, sign.get_rect(midleft=(left + label.width + max(1, letter // 8), top + letter // 2)))
        return image
