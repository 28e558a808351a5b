"""Every built-in command, under the same name and keys in every frontend."""

from spidercore import Command
from spidercore_table.commands.dispatcher import Declared, may_be_displaced
from spidercore_table.commands.parts import Parts
from spidercore_table.features import menus, options
from spidercore_table.features.cards import actions, bookmarks, controls, moves
from spidercore_table.features.elsewhere import card_questions, editor
from spidercore_table.features.help import hints, review, solutions
from spidercore_table.features.history import past_games, replay, statistics
from spidercore_table.features.new_games import chooser, daily, deals, files, series

_PLAYING = moves, actions, hints, bookmarks, review, solutions, card_questions
_AROUND_THE_GAME = (
    deals,
    chooser,
    daily,
    series,
    files,
    editor,
    statistics,
    past_games,
    replay,
    options,
    menus,
    controls,
)

BUILT_IN: dict[str, Declared[Parts]] = {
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
