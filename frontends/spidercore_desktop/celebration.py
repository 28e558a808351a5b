"""For a win: the cards fly up from the tray into a turning wheel, under fountains of suit signs."""

import math
import random
from functools import lru_cache

import pygame
from pygame import Surface

from spidercore import Card
from spidercore_art import shapes
from spidercore_desktop.deck import Look, deck_of
from spidercore_desktop.geometry import Geometry
from spidercore_desktop.images import render

SECONDS = 6.0
_COLOURS = ("#f3c969", "#ff7a85", "#ffffff", "#7cc4ff", "#8fe3b0")
_CARDS, _FLIGHT, _TURNS_A_SECOND = 39, 0.9, 0.05


class Celebration:
    def __init__(self, began: float, geometry: Geometry, look: Look, suits: str) -> None:
        chance, unit = random.Random(0), geometry.unit
        self.began, self._geometry, self._deck = began, geometry, deck_of(round(58 * unit), look)
        self._cards = [Card(13 - index % 13, suits[index // 13 % len(suits)]) for index in range(_CARDS)]
        self._turned = lru_cache(maxsize=2 * _CARDS)(self._turn)
        signs = [
            render(shapes.sign(suit, colour, 11, 11, 20), (round(size * unit),) * 2, (22, 22))
            for suit in "SHDC"
            for colour in _COLOURS
            for size in (11, 19)
        ]
        self._sparks = [
            (
                chance.choice(signs),
                chance.uniform(0, 2.8),
                index % 2,
                chance.uniform(0.05, 0.42),
                chance.uniform(0.8, 1.4),
            )
            for index in range(160)
        ]

    def draw(self, surface: Surface, now: float) -> None:
        (width, height), elapsed = surface.size, now - self.began
        home = pygame.Vector2(self._geometry.runs(self._cards[:1])[self._cards[0].suit].center)
        for index, card in enumerate(self._cards):
            # Each card leaves home in its turn, and at the end goes back there.
            delay = index * 0.03
            out = min((elapsed - delay) / _FLIGHT, (SECONDS - elapsed - delay / 3) / (_FLIGHT / 2), 1)
            if out > 0:
                angle = 2 * math.pi * (index / _CARDS + _TURNS_A_SECOND * elapsed)
                spot = width * (0.5 + 0.36 * math.sin(angle)), height * (0.49 - 0.35 * math.cos(angle))
                image = self._turned(card, round(-math.degrees(angle) * out))
                surface.blit(image, image.get_rect(center=home.lerp(spot, 1 - (1 - out) ** 3)))
        for image, delay, side, across, up in self._sparks:
            if (time := elapsed - delay) > 0:
                surface.blit(
                    image, (abs(side - across * time) * width, (1 - up * time + 0.5 * time * time) * height)
                )

    def _turn(self, card: Card, degrees: int) -> Surface:
        """A clear margin lets the edges blend as they turn."""
        image = self._deck.image(card)
        padded = Surface((image.width + 4, image.height + 4), pygame.SRCALPHA)
        padded.blit(image, (2, 2))
        return pygame.transform.rotozoom(padded, degrees, 1)
