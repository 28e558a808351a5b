"""Every built-in command, under the same name and keys in every frontend."""

from spidercore_table.ui import (
    bookmarks,
    controls,
    daily,
    filing,
    hints,
    menus,
    moving,
    options,
    past_games,
    peeking,
    replay,
    review,
    starting,
    statistics,
    variants,
)
from spidercore_table.ui.commands import Declared

_PLAYING = moving, hints, bookmarks, review, peeking
_AROUND_THE_GAME = starting, variants, daily, filing, statistics, past_games, replay, options, menus, controls

BUILT_IN = {
    value.name: value
    for feature in (*_PLAYING, *_AROUND_THE_GAME)
    for value in vars(feature).values()
    if isinstance(value, Declared)
}
