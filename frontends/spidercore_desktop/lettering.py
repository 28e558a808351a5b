"""Text, in the font Inter.

SDL puts each letter on a whole pixel, which spaces small text unevenly. So it is set several times too large,
and then shrunk.
"""

from functools import lru_cache

import pygame

from spidercore_art.shapes import FONTS


def _times(size: int) -> int:
    return 4 if size < 30 else 2


def font(size: int, bold: bool = False) -> pygame.Font:
    """A font does not outlive `pygame.font.quit`, which the host may call at any time."""
    try:
        _loaded(size, bold).size("")
    except pygame.error:
        _loaded.cache_clear()
    return _loaded(size, bold)


@lru_cache(maxsize=64)
def _loaded(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(FONTS / ("Inter-SemiBold.otf" if bold else "Inter-Medium.otf"), max(size, 4))


@lru_cache(maxsize=2000)
def width_of(text: str, size: int, bold: bool = False) -> int:
    return -(-font(size * _times(size), bold).size(text[:400])[0] // _times(size))


@lru_cache(maxsize=300)
def line(text: str, size: int, colour: str, width: int | None = None, bold: bool = False) -> pygame.Surface:
    """One line, made a little smaller, and then cut short, if it would be wider than `width`."""
    text, least = text.replace("\n", " ")[:300], size * 0.8
    while width is not None and text != "…" and width_of(text, size, bold) > width:
        size, text = (size - 1, text) if size > least else (size, text.removesuffix("…")[:-1] + "…")
    times = _times(size)
    large = font(size * times, bold).render(text, True, colour)
    small = max(1, -(-large.width // times)), max(1, -(-large.height // times))
    # Whole multiples keep the letters sharp, and a ground of the same colour keeps their edges from darkening.
    ground, clear = (
        pygame.Surface((small[0] * times, small[1] * times), pygame.SRCALPHA),
        pygame.Color(colour),
    )
    ground.fill((clear.r, clear.g, clear.b, 0))
    ground.blit(large, special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(ground, small)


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
