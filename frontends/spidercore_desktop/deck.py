"""Card images of one size and style, each drawn when first needed."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Surface

from spidercore import Card
from spidercore_art import backs, faces, shapes
from spidercore_art.colours import ASKING, FOUR_COLOURS, TWO_COLOURS
from spidercore_art.shapes import placed
from spidercore_desktop.geometry import SMALL_CARD, strip_height
from spidercore_desktop.images import from_a_file, render
from spidercore_table import CardPictures
from spidercore_table.views import View


class Look(NamedTuple):
    """`ranks` are the thirteen labels, Ace first, in the player's language."""

    back: str = "web"
    four_colours: bool = False
    large: bool = False
    ranks: tuple[str, ...] = faces.RANKS
    pictures: CardPictures = CardPictures()

    @staticmethod
    def of(view: View, pictures: CardPictures) -> "Look":
        settings = view.settings
        return Look(settings.back, settings.four_colours, settings.large_print, view.ranks, pictures)


class Deck:
    """A small card has too little room for the classic face, and gets the large print unless it must be `whole`."""

    def __init__(self, width: int, look: Look, whole: bool = False) -> None:
        self._plain = look.large or (width < SMALL_CARD and not whole)
        self.size, self.look = (width, round(width * 1.4)), look
        self._inks = FOUR_COLOURS if look.four_colours else TWO_COLOURS
        self._edge, self._strip = 100 * max(1, round(width / 150)) / width, strip_height(width, look.large)
        self._corner = max(2, round(width * 0.07)) + 1
        self.side_image = lru_cache(maxsize=130)(self._draw_from_the_side)
        self.image = lru_cache(maxsize=max(130, 40_000_000 // (6 * width * width)))(self._draw)

    def _draw(self, card: Card, showing: int | None = None, dim: bool = False) -> Surface:
        """A card. If only `showing` pixels of it show, it is only that much, with its rank and suit sized to fit."""
        width, height = self.size
        if dim and card.face_up:
            image = self.image(card, showing).copy()
            image.fill((188, 192, 196), special_flags=pygame.BLEND_RGB_MULT)
            return image
        if showing is not None:
            height = min(height, max(showing, 0) + self._corner)
        if showing is not None and (not card.face_up or self._has_a_picture(card)):
            return self.image(card).subsurface(0, 0, width, height)
        if self._has_a_picture(card):
            return self._from_the_set(card)
        if not card.face_up:
            return render(backs.back(self.look.back, self._edge), self.size)
        label, ink = faces.label_of(card, self.look.ranks), self._inks.get(card.suit, ASKING)
        strip = 100 * max(6, min(self._strip, height if showing is None else showing)) / width
        if not card.known:
            drawing = faces.question(ink, None if showing is None else strip)
        elif showing is not None:
            drawing = faces.index(label, card.suit, ink, strip)
        elif self._plain:
            drawing = faces.large_print(card, label, ink, strip)
        else:
            drawing = faces.classic(card, label, ink)
        return render(faces.blank(self._edge) + drawing, (width, height), (100, 140 * height / self.size[1]))

    def _has_a_picture(self, card: Card) -> bool:
        """Large print is for those who need it, so it comes before a card set's faces."""
        pictures = self.look.pictures
        return str(card) in pictures.faces and not self.look.large if card.face_up else bool(pictures.backs)

    def _from_the_set(self, card: Card) -> Surface:
        """The picture lies on a blank card, and gets its round corners."""
        pictures, blank = self.look.pictures, render(faces.blank(self._edge), self.size)
        picture = pictures.faces[str(card)] if card.face_up else pictures.backs[self.look.back]
        image = from_a_file(picture.data, picture.kind, self.size)
        image.blit(
            render(shapes.filled(shapes.rounded(1, 1, 98, 138, 6), "#fff"), self.size),
            special_flags=pygame.BLEND_RGBA_MIN,
        )
        blank.blit(image)
        return blank

    def _draw_from_the_side(self, card: Card, showing: int) -> Surface:
        """A card of which only so many pixels show: at its left if `showing` is positive, or else at its right."""
        if not (card.face_up and card.known) or self._has_a_picture(card):
            return self.image(card)
        strip = 100 * max(6, abs(showing)) / self.size[0]
        index = faces.side_index(
            faces.label_of(card, self.look.ranks), card.suit, self._inks[card.suit], strip
        )
        return render(
            faces.blank(self._edge) + placed(index, 0 if showing > 0 else 100 - strip, 0), self.size
        )


deck_of = lru_cache(maxsize=16)(Deck)
