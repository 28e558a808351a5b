"""A game as an image, with no window."""

from functools import cache
from typing import Any

import pygame

from spidercore import Game
from spidercore_desktop.deck import Deck
from spidercore_desktop.geometry import Geometry
from spidercore_desktop.painter import Painter
from spidercore_desktop.scene import Scene
from spidercore_desktop.theme import THEMES


@cache
def _painter(columns: int) -> Painter:
    geometry, theme = Geometry((960, 640), columns), THEMES["green"]
    return Painter(
        geometry, theme, Deck(geometry.card, theme.back, False, False, (*"A23456789", "10", *"JQK"))
    )


def pixels(game: Game) -> Any:
    """A NumPy array of height by width by RGB."""
    painter, scene = _painter(len(game.position.columns)), Scene()
    surface = pygame.Surface(painter.geometry.size, depth=32)
    scene.show(game.position, len(game.runs), painter.geometry, 0)
    scene.settle()
    painter.felt(surface)
    painter.cards(surface, scene.sprites(painter.geometry, 0))
    painter.tray(surface, game)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).copy()
