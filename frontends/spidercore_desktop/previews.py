"""The widgets that show cards: the picture of an opening, and the faces, backs and tables to choose from."""

from collections.abc import Callable
from functools import lru_cache

from pygame import Rect, Surface

from spidercore import Card
from spidercore_art.colours import THEMES, Theme
from spidercore_desktop import painter
from spidercore_desktop.deck import Look, deck_of
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Widget
from spidercore_table.views import Item, Section

_SAMPLES = [Card.parse(text) for text in ("7C", "9D", "QH")]


class Opening(Widget):
    """Each item's value is the cards of a place, and its mark the kind of that place."""

    def height(self, style: Style, width: int) -> int:
        return style.px(150)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        style.box(surface, style.theme.felt, self.rect)
        inside = self.rect.inflate(-style.px(16), -style.px(16))
        surface.blit(_opening(self.section.items, inside.size, style.theme, style.look), inside)


@lru_cache(maxsize=4)
def _opening(items: tuple[Item, ...], size: Point, theme: Theme, look: Look) -> Surface:
    picture = Surface(size, depth=32)
    picture.fill(theme.felt)
    if items and items[0].label:
        _draw_a_shape(picture, items, look)
        return picture
    rows = [[item for item in items if (item.mark == "column") == columns] for columns in (False, True)]
    pitch = min(size[0] / max(*map(len, rows), 1), size[1] * (0.21 if rows[0] else 0.3))
    deck, top = deck_of(max(4, round(pitch * 0.88)), look), 0
    for row in filter(None, rows):
        for index, item in enumerate(row):
            left, cards = (
                round(size[0] / 2 + (index - len(row) / 2) * pitch),
                list(map(Card.parse, item.value.split())),
            )
            cards = cards if item.mark == "column" else cards[-1:]
            steps = [deck.size[0] * (0.36 if card.face_up else 0.12) for card in cards[:-1]]
            squeeze, y = min(1, (size[1] - top - deck.size[1]) / max(sum(steps), 1)), float(top)
            picture.blit(painter.empty_place(deck.size, theme), (left, top))
            for card, step in zip(cards, [*steps, None], strict=False):
                picture.blit(deck.image(card, step and round(step * squeeze) + 1), (left, round(y)))
                y += (step or 0) * squeeze
        top += round(deck.size[1] * 1.12)
    return picture


def _draw_a_shape(picture: Surface, items: tuple[Item, ...], look: Look) -> None:
    """Such as a pyramid. Each label says where its card lies, in card widths and heights."""
    xs, ys = zip(*(map(float, item.label.split()) for item in items), strict=True)
    across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    deck = deck_of(max(4, int(min(picture.width / across, picture.height / down / 1.4))), look, whole=True)
    (width, height), left = deck.size, (picture.width - across * deck.size[0]) / 2
    for item, x, y in zip(items, xs, ys, strict=True):
        for card in map(Card.parse, item.value.split()[-1:]):
            picture.blit(deck.image(card), (left + (x - min(xs)) * width, (y - min(ys)) * height))


class Swatches(Widget):
    """A row of previews, of which one is selected. An item's mark names a kind and a choice, as in "back web"."""

    focusable = True

    def __init__(self, section: Section, select: Callable[[Item], object]) -> None:
        super().__init__(section)
        self._select = select

    def width(self, style: Style) -> int:
        return style.px(560)

    def height(self, style: Style, width: int) -> int:
        return style.px(104)

    def cell(self, index: int) -> Rect:
        width = self.rect.width // len(self.section.items)
        return Rect(self.rect.left + index * width, self.rect.top, width, self.rect.height)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme = style.theme
        for index, item in enumerate(self.section.items):
            cell, (kind, _, choice) = self.cell(index), item.mark.partition(" ")
            tile = Rect(
                cell.left + style.px(6),
                cell.top + style.px(4),
                cell.width - style.px(12),
                cell.height - style.px(24),
            )
            style.box(surface, THEMES[choice].felt if kind == "table" else theme.felt, tile)
            if item.selected:
                ring = tile.inflate(style.px(8), style.px(8))
                style.box(surface, theme.accent if focused else theme.ink, ring, 2.5, radius=11)
            look, cards = style.look, [painter.BACK]
            if kind == "face":
                look, cards = look._replace(large="large" in choice, four_colours="four" in choice), _SAMPLES
            deck = deck_of(
                round(tile.height * 0.6), look._replace(back=choice) if kind == "back" else look, whole=True
            )
            for place, card in enumerate(cards):
                centre = tile.centerx + style.px(32) * (place - (len(cards) - 1) / 2), tile.centery
                surface.blit(deck.image(card), deck.image(card).get_rect(center=centre))
            ink = theme.ink if item.selected else theme.soft_ink
            style.write(surface, item.label, 11, ink, cell.width, midbottom=cell.midbottom)

    def key(self, key: str) -> bool:
        items = self.section.items
        if used := key in ("left", "right"):
            current = next((index for index, item in enumerate(items) if item.selected), 0)
            self._select(items[(current + (1 if key == "right" else -1)) % len(items)])
        return used

    def click(self, point: Point, twice: bool) -> None:
        for index, item in enumerate(self.section.items):
            if self.cell(index).collidepoint(point):
                self._select(item)
