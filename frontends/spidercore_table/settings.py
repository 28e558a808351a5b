"""The player's settings. Each is stored under its own key, so two windows do not undo each other's."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from spidercore import Message
from spidercore_table.store import Store


class Option(NamedTuple):
    """A label, and the name of each value. The first value is the default."""

    label: str
    values: Mapping[Any, str]


_ON = {True: Message("On"), False: Message("Off")}
_OFF = dict(reversed(_ON.items()))

OPTIONS = {
    "winnable": Option(Message("Winnable deals only"), _ON),
    "table": Option(
        Message("Table"), {"green": Message("Green"), "dark": Message("Dark"), "light": Message("Light")}
    ),
    "four_colours": Option(Message("Four-colour deck"), _OFF),
    "large_print": Option(Message("Large print"), _OFF),
    "dim": Option(Message("Dim blocked cards"), _OFF),
    "motion": Option(Message("Motion"), _ON),
    "sound": Option(Message("Sound"), _ON),
    "clock": Option(Message("Show the clock"), _ON),
    "score": Option(Message("Show the score"), _ON),
    "language": Option(
        Message("Language"), {"": Message("As the system"), "en": "English", "fr": "Français"}
    ),
}


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._values = {}
        for key, option in OPTIONS.items():
            stored = store.setting(key)
            self._values[key] = stored if stored in list(option.values) else next(iter(option.values))

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: object) -> None:
        self._values[key] = value
        self._store.set_setting(key, value)
