"""Quiet sounds, made from sine waves when first needed."""

import io
import math
import wave
from array import array
from contextlib import suppress

import pygame

from spidercore_art.sounds import NOTES
from spidercore_desktop.quiet import hushed

_RATE = 22_050


def samples(name: str) -> "array[int]":
    notes = NOTES[name]
    levels = [0.0] * (round(_RATE * max(start + 5 / decay for start, _, decay in notes)) + 2)
    for start, pitch, decay in notes:
        for index in range(int(_RATE * 5 / decay)):
            time = index / _RATE
            swell = min(1, time * 400) * math.exp(-decay * time)
            levels[int(start * _RATE) + index] += swell * math.sin(math.tau * pitch * time)
    return array("h", (round(2600 * value) for value in levels))


def start_the_mixer() -> None:
    """For a program of our own. Where there is no audio device it stays silent, without complaint."""
    with suppress(pygame.error, NotImplementedError, OSError), hushed():
        pygame.mixer.init(_RATE, -16, 1)


class Sounds:
    """They play on a free channel of the mixer, if that has been started, and never change it."""

    def __init__(self) -> None:
        self._made: dict[object, pygame.mixer.Sound] = {}

    def play(self, name: str) -> None:
        with suppress(pygame.error, NotImplementedError):
            if form := pygame.mixer.get_init():
                if (name, form) not in self._made:
                    self._made[name, form] = pygame.mixer.Sound(_as_a_file(name))
                self._made[name, form].play()


def _as_a_file(name: str) -> io.BytesIO:
    """The mixer converts a file to whatever form it has."""
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes(samples(name).tobytes())
    return io.BytesIO(file.getvalue())
