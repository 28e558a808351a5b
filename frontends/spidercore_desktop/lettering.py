"""Text, in the font that comes with pygame."""

from functools import lru_cache
from importlib.resources import files

import pygame

# The font has no glyph for the no-break spaces of French; they still hold words together when wrapping.
_SPACES = str.maketrans("\u00a0\u202f", "  ")


@lru_cache(maxsize=64)
def font(size: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(str(files("pygame") / pygame.font.get_default_font()), max(size, 4))


def drawable(text: str) -> str:
    return text.translate(_SPACES)


def width_of(text: str, size: int) -> int:
    return font(size).size(drawable(text))[0]


@lru_cache(maxsize=300)
def line(text: str, size: int, colour: str, width: int | None = None) -> pygame.Surface:
    """One line, made a little smaller, and then cut short, if it would be wider than `width`."""
    text, least = text.replace("\n", " ")[:300], size * 0.8
    while width is not None and text != "…" and width_of(text, size) > width:
        size, text = (size - 1, text) if size > least else (size, text.removesuffix("…")[:-1] + "…")
    return font(size).render(drawable(text), True, colour)


@lru_cache(maxsize=100)
def wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text[:3000].split("\n"):
        lines.append("")
        for word in paragraph.split(" "):
            if lines[-1] and width_of(f"{lines[-1]} {word}", size) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".lstrip(" ")
    return tuple(lines)


def forget() -> None:
    """Fonts do not outlive `pygame.quit`."""
    font.cache_clear()
