"""The simple parts of a dialog. Sizes are in units of an 800 by 600 window."""

from collections.abc import Callable

from pygame import Rect, Surface

from spidercore_art import icons
from spidercore_desktop import lettering
from spidercore_desktop.geometry import Point
from spidercore_desktop.style import Style
from spidercore_table.views import Item, Section


class Widget:
    focusable = False

    def __init__(self, section: Section) -> None:
        self.section, self.rect = section, Rect()

    def show(self, section: Section) -> None:
        self.section = section

    def width(self, style: Style) -> int:
        """The width that it needs, if it has a need."""
        return 0

    def height(self, style: Style, width: int) -> int:
        return style.px(34)

    def place(self, rect: Rect, style: Style) -> None:
        self.rect = rect

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        raise NotImplementedError

    def key(self, key: str) -> bool:
        """Returns whether the key was used."""
        return False

    def click(self, point: Point, twice: bool) -> None:
        """By default, nothing happens."""

    def drag(self, point: Point) -> None:
        """The pointer has moved since a click on it, with its button still down."""


class Text(Widget):
    """Paragraphs. They keep their greatest height, so that the dialog does not jump, and shrink to fit."""

    _most_lines = 1

    def _wrapped(self, style: Style, size: float, width: int) -> tuple[str, ...]:
        return lettering.wrapped("\n".join(item.label for item in self.section.items), style.px(size), width)

    def height(self, style: Style, width: int) -> int:
        self._most_lines = max(self._most_lines, len(self._wrapped(style, 13, width)))
        return self._most_lines * style.px(18)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        for size in (13, 12, 11, 10, 9):
            lines, step = self._wrapped(style, size, self.rect.width), style.px(size * 18 / 13)
            if len(lines) * step <= self.rect.height:
                break
        colour = style.theme.soft_ink if self.section.kind == "note" else style.theme.ink
        for index, line in enumerate(lines[: self.rect.height // step]):
            corner = self.rect.left, self.rect.top + index * step
            style.write(surface, line, size, colour, self.rect.width, topleft=corner)


class Heading(Widget):
    def height(self, style: Style, width: int) -> int:
        return style.px(22)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        words = " ".join(item.label for item in self.section.items)
        style.write(surface, words, 16, style.theme.ink, self.rect.width, True, midleft=self.rect.midleft)


class Button(Widget):
    focusable = True

    def __init__(self, item: Item, choose: Callable[[Item], None]) -> None:
        super().__init__(Section("button", ()))
        self.item, self._choose = item, choose

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, default = style.theme, self.item.selected
        style.box(surface, theme.accent if default else theme.raised, self.rect)
        if focused:
            style.box(surface, theme.ink, self.rect.inflate(style.px(6), style.px(6)), 1.5, radius=10)
        ink = theme.on_accent if default else theme.ink
        if self.item.mark in icons.NAMES:
            style.icon(surface, self.item.mark, 18, ink, center=self.rect.center)
        else:
            style.write(
                surface, self.item.label, 13, ink, self.rect.width - style.px(10), center=self.rect.center
            )

    def width(self, style: Style) -> int:
        return (
            style.px(38)
            if self.item.mark in icons.NAMES
            else style.width_of(self.item.label, 13) + style.px(26)
        )

    def key(self, key: str) -> bool:
        if used := key in ("enter", "space"):
            self._choose(self.item)
        return used

    def click(self, point: Point, twice: bool) -> None:
        self._choose(self.item)


class Entry(Widget):
    """One line to type in. What it starts with is replaced by the first thing typed."""

    focusable = True

    def __init__(self, section: Section, changed: Callable[[str], object] = lambda text: None) -> None:
        super().__init__(section)
        self.text, self._untouched, self._changed = section.items[0].value, True, changed

    def type(self, text: str) -> None:
        self.text = (("" if self._untouched else self.text) + "".join(filter(str.isprintable, text)))[:300]
        self._untouched = False
        self._changed(self.text)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, pad, text = style.theme, style.px(10), self.text
        style.box(surface, theme.raised, self.rect)
        if self.section.kind == "search":
            style.icon(
                surface, "search", 16, theme.soft_ink, midleft=(self.rect.left + pad, self.rect.centery)
            )
            pad += style.px(22)
            prompt = "" if text else self.section.items[0].label
            style.write(
                surface,
                prompt,
                14,
                theme.soft_ink,
                midleft=(self.rect.left + pad + style.px(4), self.rect.centery),
            )
        while text and style.width_of(text, 15) > self.rect.width - 2 * pad:
            text = text[1:]
        ink = theme.accent if self._untouched and focused else theme.ink
        style.write(surface, text, 15, ink, midleft=(self.rect.left + pad, self.rect.centery))
        if focused:
            style.box(surface, theme.accent, self.rect, 2)
            left = self.rect.left + pad + style.width_of(text, 15) + 1
            surface.fill(
                theme.ink, (left, self.rect.top + style.px(8), style.px(1.5), self.rect.height - style.px(16))
            )

    def key(self, key: str) -> bool:
        if used := key == "backspace":
            self.text, self._untouched = self.text[:-1], False
            self._changed(self.text)
        return used
