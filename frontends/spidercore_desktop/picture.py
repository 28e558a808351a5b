"""A game as an image, with no window."""

from functools import cache
from typing import Any

import pygame

from spidercore import Game
from spidercore_art.colours import THEMES
from spidercore_desktop.board import Board
from spidercore_desktop.deck import Look
from spidercore_desktop.geometry import Geometry
from spidercore_desktop.painter import Painter
from spidercore_desktop.scene import Scene


@cache
def _painter(columns: int, piles: tuple[str, ...]) -> Painter:
    return Painter(Geometry((960, 640), columns, piles=piles), THEMES["green"], Look())


def pixels(game: Game) -> Any:
    """A NumPy array of height by width by RGB."""
    position, scene = game.position.masked(), Scene()
    painter = _painter(len(position.columns), tuple(pile.kind for pile in position.piles))
    cards, rows = (
        (*position.columns, *position.piles.values()),
        -(-len(position.stock) // len(position.columns)),
    )
    board = Board(cards, (), tuple(run[0] for run in position.runs), rows)
    surface = pygame.Surface(painter.geometry.size, depth=32)
    scene.show(board, painter.geometry, 0)
    scene.settle()
    surface.fill(painter.theme.bar)
    painter.felt(surface)
    painter.cards(surface, scene.sprites(painter.geometry, 0))
    painter.tray(surface, board)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).copy()
