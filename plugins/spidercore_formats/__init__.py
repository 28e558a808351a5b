"""Positions and saves from people and from other programs."""

from spidercore import Reader, Reading, hookimpl


def _kpatience(data: bytes) -> Reading | None:
    from spidercore_formats import kpatience

    return kpatience.read(data)


def _solvitaire(data: bytes) -> Reading | None:
    from spidercore_formats import solvitaire

    return solvitaire.read(data)


def _typed(data: bytes) -> Reading | None:
    from spidercore_formats import typed

    return typed.read(data)


@hookimpl
def spider_readers() -> list[Reader]:
    return [
        Reader("kpatience", _kpatience),
        Reader("solvitaire", _solvitaire),
        Reader("typed", _typed, fallback=True),
    ]
