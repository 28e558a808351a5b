"""Quiet sounds, made from sine waves when first needed."""

import math
from array import array

import pygame

from spidercore_art.sounds import NOTES
from spidercore_desktop.quiet import hushed

_RATE = 22_050


def samples(name: str) -> "array[int]":
    notes = NOTES[name]
    wave = [0.0] * (round(_RATE * max(start + 5 / decay for start, _, decay in notes)) + 2)
    for start, pitch, decay in notes:
        for index in range(int(_RATE * 5 / decay)):
            time = index / _RATE
            swell = min(1, time * 400) * math.exp(-decay * time)
            wave[int(start * _RATE) + index] += swell * math.sin(math.tau * pitch * time)
    return array("h", (round(2600 * value) for value in wave))


class Sounds:
    """Silent, without complaint, where there is no audio device."""

    def __init__(self) -> None:
        self._made: dict[str, pygame.mixer.Sound] | None = {}

    def play(self, name: str) -> None:
        if self._made is None:
            return
        try:
            if not pygame.mixer.get_init():
                with hushed():
                    pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
            if name not in self._made:
                self._made[name] = pygame.mixer.Sound(buffer=samples(name))
            self._made[name].play()
        except (pygame.error, NotImplementedError, OSError):
            self._made = None
