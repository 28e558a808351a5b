"""Every built-in command, under the same name and keys in every frontend."""

from spidercore import Command
from spidercore_table.ui import (
    actions,
    bookmarks,
    controls,
    daily,
    entering,
    filing,
    hints,
    menus,
    moving,
    options,
    past_games,
    peeking,
    replay,
    review,
    series,
    starting,
    statistics,
    telling,
    variants,
)
from spidercore_table.ui.commands import Declared, may_be_displaced

_PLAYING = moving, actions, hints, bookmarks, review, peeking, telling
_AROUND_THE_GAME = (
    starting,
    variants,
    daily,
    series,
    filing,
    entering,
    statistics,
    past_games,
    replay,
    options,
    menus,
    controls,
)

BUILT_IN = {
    value.name: value
    for feature in (*_PLAYING, *_AROUND_THE_GAME)
    for value in vars(feature).values()
    if isinstance(value, Declared)
}


def displaced_by(command: Command) -> list[str]:
    """The built-in command and the keys that a plugin's command takes, in words."""
    if not may_be_displaced(command.name, BUILT_IN):
        return []
    keys = {key for each in BUILT_IN.values() for key in each.keys}
    named = [f"command {command.name}"] if command.name in BUILT_IN else []
    return [*named, *(f"key {key}" for key in command.keys if key in keys)]
