"""The widget for a row of a dialog's keypad. The table itself answers the keyboard."""

from collections.abc import Callable

from pygame import Rect, Surface

from spidercore_art import icons
from spidercore_art.colours import FOUR_COLOURS, PAPER, TWO_COLOURS
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_desktop.widgets import Widget
from spidercore_table.views import Item, Section


class Keypad(Widget):
    """A key that names a card or a suit looks like a card. One that is not offered leaves a gap."""

    def __init__(self, section: Section, choose: Callable[[Item], None]) -> None:
        super().__init__(section)
        self._choose = choose

    def width(self, style: Style) -> int:
        return style.px(640)

    def cell(self, index: int) -> Rect:
        width = self.rect.width // len(self.section.items)
        return Rect(self.rect.left + index * width, self.rect.top, width, self.rect.height)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, inks = style.theme, FOUR_COLOURS if style.look.four_colours else TWO_COLOURS
        for index, item in enumerate(self.section.items):
            if not item.number:
                continue
            cell, suit = self.cell(index).inflate(-style.px(4), 0), icons.SUITS.get(item.mark)
            behind, ink = theme.raised, theme.soft_ink if item.faint else theme.ink
            if item.selected:
                behind, ink = theme.accent, theme.on_accent
            elif suit and not item.faint:
                behind, ink = PAPER, inks[suit]
            style.box(surface, behind, cell)
            size = 15 if len(item.value) < 3 else 13
            words, sign = style.width_of(item.value, size), style.px(17) * (item.mark in icons.NAMES)
            left = cell.centerx - (words + sign) // 2
            style.write(
                surface, item.value, size, ink, cell.width, midleft=(max(left, cell.left), cell.centery)
            )
            if sign:
                style.icon(surface, item.mark, 17, ink, midleft=(left + words, cell.centery))

    def click(self, point: Point, twice: bool) -> None:
        for index, item in enumerate(self.section.items):
            if item.number and self.cell(index).collidepoint(point):
                self._choose(item)
                return
