"""The simple parts of a dialog. Sizes are in units of an 800 by 600 window."""

from collections.abc import Callable

from pygame import Rect, Surface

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
        self._most_lines = max(self._most_lines, len(self._wrapped(style, 14, width)))
        return self._most_lines * style.px(19)

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        for size in (14, 13, 12, 11, 10, 9):
            lines, step = self._wrapped(style, size, self.rect.width), style.px(size * 19 / 14)
            if len(lines) * step <= self.rect.height:
                break
        colour = style.theme.soft_ink if self.section.kind == "note" else style.theme.ink
        for index, line in enumerate(lines[: self.rect.height // step]):
            corner = self.rect.left, self.rect.top + index * step
            style.write(surface, line, size, colour, self.rect.width, topleft=corner)


class Button(Widget):
    focusable = True

    def __init__(self, item: Item, choose: Callable[[Item], None]) -> None:
        super().__init__(Section("button", ()))
        self.item, self._choose = item, choose

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, default = style.theme, self.item.selected
        style.box(surface, theme.accent if default else theme.raised, self.rect)
        if focused:
            style.box(surface, theme.ink, self.rect.inflate(style.px(6), style.px(6)), 2)
        ink = theme.on_accent if default else theme.ink
        style.write(
            surface, self.item.label, 14, ink, self.rect.width - style.px(10), center=self.rect.center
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

    def __init__(self, section: Section) -> None:
        super().__init__(section)
        self.text, self._untouched = section.items[0].value, True

    def type(self, text: str) -> None:
        self.text = (("" if self._untouched else self.text) + "".join(filter(str.isprintable, text)))[:300]
        self._untouched = False

    def draw(self, surface: Surface, style: Style, focused: bool) -> None:
        theme, pad, text = style.theme, style.px(10), self.text
        style.box(surface, theme.raised, self.rect)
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
        return used
