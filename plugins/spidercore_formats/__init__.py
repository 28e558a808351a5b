"""Positions, saves and lists of moves from people and from other programs."""

from pathlib import Path

from spidercore import Game, Reader, Reading, hookimpl


def _kpatience(data: bytes) -> Reading | None:
    from spidercore_formats import kpatience

    return kpatience.read(data)


def _solvitaire(data: bytes) -> Reading | None:
    from spidercore_formats import solvitaire

    return solvitaire.read(data)


def _typed(data: bytes) -> Reading | None:
    from spidercore_formats import typed

    return typed.read(data)


def _moves(data: bytes, game: Game) -> list[str] | None:
    from spidercore_formats import move_lists

    return move_lists.read_moves(data, game)


@hookimpl
def spider_readers() -> list[Reader]:
    return [
        Reader("kpatience", _kpatience),
        Reader("solvitaire", _solvitaire),
        Reader("typed", _typed, fallback=True, read_moves=_moves),
    ]


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
