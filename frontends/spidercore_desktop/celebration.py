"""Fountains of suit signs, for a win."""

import random

import pygame

from spidercore_desktop import art
from spidercore_desktop.deck import render

SECONDS = 5.0
_COLOURS = ("#f3c969", "#ff7a85", "#ffffff", "#7cc4ff", "#8fe3b0")


class Celebration:
    def __init__(self, began: float, unit: float) -> None:
        chance = random.Random(0)
        self.began = began
        images = [
            render(art.sign(suit, colour, 11, 11, 20), (round(size * unit),) * 2, (22, 22))
            for suit in "SHDC"
            for colour in _COLOURS
            for size in (14, 24)
        ]
        self._pieces = [
            (
                chance.choice(images),
                chance.uniform(0, 2.2),
                index % 2,
                chance.uniform(0.05, 0.42),
                chance.uniform(0.8, 1.4),
            )
            for index in range(220)
        ]

    def draw(self, surface: pygame.Surface, now: float) -> None:
        for image, delay, side, across, up in self._pieces:
            if (time := now - self.began - delay) > 0:
                x, y = abs(side - across * time), 1 - up * time + 0.5 * time * time
                surface.blit(image, (x * surface.width, y * surface.height))
