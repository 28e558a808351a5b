"""The clipboard that a host lends to a table."""

from contextlib import suppress
from typing import Protocol

import pygame


class Clipboard(Protocol):
    def get_text(self) -> str: ...

    def put_text(self, text: str, /) -> None: ...


class SystemClipboard:
    """Where the system has none, the window keeps its own."""

    _kept = ""

    def get_text(self) -> str:
        with suppress(pygame.error, UnicodeError):
            return pygame.scrap.get_text()
        return self._kept

    def put_text(self, text: str, /) -> None:
        self._kept = text
        with suppress(pygame.error):
            pygame.scrap.put_text(text)
