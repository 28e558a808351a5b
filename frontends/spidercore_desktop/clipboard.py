"""The system's clipboard. Where there is none, the window keeps its own."""

import pygame

_kept = [""]


def read() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return _kept[0]


def write(text: str) -> None:
    try:
        pygame.scrap.put_text(text)
    except pygame.error:
        _kept[0] = text
