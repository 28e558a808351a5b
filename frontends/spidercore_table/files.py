"""Opening and saving: our own saves, and whatever the reader plugins know."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from spidercore import (
    Game,
    Message,
    PluginError,
    Position,
    Reading,
    Registry,
    Rules,
    SpiderError,
    dumps,
    limits,
    loads,
)


def read_bytes(name: str) -> bytes:
    """A file, or standard input for `-`, read no further than the limit."""
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if name == "-" else read_file(name)


def read_file(name: str) -> bytes:
    try:
        with Path(name).expanduser().open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        why = getattr(error, "strerror", error)
        raise SpiderError(Message("Cannot read {path}: {why}.", path=name, why=why)) from error
    return data


def suggested_name(game: Game) -> str:
    return f"{game.rules.variant.name}-{game.deal or 'game'}.json"


def save(game: Game, name: str | Path) -> None:
    """Write a save whole or not at all, so that a failure leaves an earlier file as it was."""
    text, draft = dumps(game), None
    try:
        path = Path(name).expanduser()
        draft = path.with_name(f".{path.name}.{os.getpid()}")
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except (OSError, ValueError, RuntimeError) as error:
        if draft:
            with suppress(OSError, ValueError):
                draft.unlink()
        why = getattr(error, "strerror", error)
        raise SpiderError(Message("Cannot write {path}: {why}.", path=name, why=why)) from error


def open_game(
    data: bytes,
    registry: Registry,
    variant: str | None = None,
    rules: Sequence[str] = (),
    likely: Rules | None = None,
) -> tuple[Game, str | None]:
    """The game in a file of any known format, and a note if its variant had to be inferred.

    Where the file names no variant, `likely` is tried before the others.
    """
    limits.require("bytes in the file", len(data), limits.FILE_BYTES)
    if not data.strip():
        raise SpiderError(Message("The file is empty."))
    if b'"spidercore-game"' in data.replace(b"\0", b""):
        game = loads(data, registry=registry)
        if variant not in (None, game.rules.variant.name) or not set(rules) <= set(game.rules.house_rules):
            raise SpiderError(f"The save is a game of {game.rules.name}, and cannot go on under other rules.")
        return game, None
    reading = _read(data, registry)
    if variant or reading.variant:
        own = [rule for rule in reading.rules if variant in (None, reading.variant) and rule not in rules]
        return Game(
            registry.rules(variant or reading.variant, [*own, *rules]), position=reading.position
        ), None
    with suppress(SpiderError):
        if likely:
            return Game(likely, position=reading.position), None
    return _infer(reading.position, registry, [*reading.rules, *rules])


def _read(data: bytes, registry: Registry) -> Reading:
    for reader in sorted(registry.readers.values(), key=lambda reader: reader.fallback):
        try:
            reading = reader.read(data)
        except SpiderError:
            raise
        except Exception as error:
            raise PluginError(
                f"The reader {reader.name!r} raised {error!r}; it should raise SpiderError."
            ) from error
        if isinstance(reading, Reading):
            return reading
        if reading is not None:
            raise PluginError(f"The reader {reader.name!r} must return a spidercore.Reading, or None.")
    raise SpiderError(
        f"The file is neither a saved game nor in a known format ({', '.join(registry.readers)})."
    )


def _infer(position: Position, registry: Registry, house_rules: Sequence[str]) -> tuple[Game, str]:
    """Choose among the variants whose cards fit: a featured one, or else the only usual one, or the only one."""
    candidates: list[Rules] = []
    faults: list[SpiderError] = []
    for name in registry.variants:
        try:
            candidates.append(registry.rules(name, house_rules))
        except SpiderError as error:
            faults.append(error)
    candidates = [rules for rules in candidates if rules.variant.featured or _hides_enough(rules, position)]
    candidates.sort(key=lambda rules: _distance(rules, position))
    fits: list[Game] = []
    misfits: list[SpiderError] = []
    for rules in candidates:
        try:
            fits.append(Game(rules, position=position))
        except SpiderError as error:
            misfits.append(error)
    if not fits:
        raise (misfits or faults or [SpiderError("No variant is installed.")])[0]
    best = _distance(fits[0].rules, position)
    ties = [game for game in fits if _distance(game.rules, position) == best]
    likeliest = [game for game in ties if game.rules.variant.usual] or ties
    if len(likeliest) > 1 and not likeliest[0].rules.variant.featured:
        names = ", ".join(game.rules.variant.name for game in ties)
        raise SpiderError(Message("These cards fit several variants; name one of {names}.", names=names))
    return likeliest[0], Message("Read as {name}.", name=likeliest[0].rules.name)


def _hides_enough(rules: Rules, position: Position) -> bool:
    """A position with more cards face down than a variant's opening has is not of that variant."""
    hidden = sum(not card.face_up for column in position.columns for card in column)
    return hidden <= sum(row.count("d") for row in rules.layout.rows)


def _distance(rules: Rules, position: Position) -> tuple[int, bool, bool, int, int]:
    pack = Counter(rules.layout.pack)
    surplus = (Counter(card.turned() for card in position.cards() if card.known) - pack).total()
    misfit = surplus + 2 * abs(rules.layout.columns - len(position.columns))
    misfit += len(set(rules.layout.piles) ^ set(position.piles))
    missing = abs(pack.total() - sum(1 for _ in position.cards()))
    return misfit, missing > 0, not rules.variant.featured, missing, len(pack)
