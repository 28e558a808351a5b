"""Draw the README's picture: `python docs/make_screenshot.py`. It needs the `solver` extra, and no display."""

import os
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en")

import pygame

import spidercore
from spidercore_desktop.app import App
from spidercore_desktop.frame import Frame
from spidercore_table import Table

SIZE, DEAL = (1440, 860), 500_001


def main() -> None:
    """Par's line is played up to its second run, and then a hint is asked for."""
    registry, game = spidercore.Registry(), spidercore.new_game("spider", DEAL)
    [listed] = [each for each in registry.solver().deals(game.rules) if each.number == DEAL]
    pygame.display.init()
    with Table(registry, game, store=":memory:", background=False, clock=lambda: 0.0) as table:
        for move in listed.line.split():
            if len(game.runs) < 2:
                table.do("play", move=move)
        game.set_clock(None, 413)
        table.do("hint")
        table.wait()
        app, picture = App(table, SIZE), pygame.Surface(SIZE, depth=32)
        app.now = 60
        Frame(app).draw(picture)
    pygame.image.save(picture, Path(__file__).with_name("screenshot.png"))


if __name__ == "__main__":
    main()
