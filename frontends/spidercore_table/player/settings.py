"""The player's settings. Each is stored under its own key, so two windows do not undo each other's."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from spidercore import Message, Registry, SpiderError, Variant
from spidercore.limits import quote
from spidercore_table import views
from spidercore_table.games.levels import next_level
from spidercore_table.storage import games
from spidercore_table.storage import settings as stored_settings
from spidercore_table.storage.database import Database
from spidercore_table.variants.graded_deals import GRADES
from spidercore_table.words.arguments import HUGE, truth


class Option(NamedTuple):
    """A label, and the name of each value. The first value is the default."""

    label: str
    values: Mapping[Any, str]


_ON = {True: Message("On"), False: Message("Off")}
_OFF = dict(reversed(_ON.items()))

OPTIONS = {
    "winnable": Option(Message("Winnable deals only"), _ON),
    "grade": Option(Message("Difficulty of a winnable deal"), {"": Message("Any"), **GRADES}),
    "autoplay": Option(Message("Send safe cards to the foundations"), _ON),
    "table": Option(
        Message("Table"),
        {
            "green": Message("Green"),
            "blue": Message("Blue"),
            "wine": Message("Wine"),
            "dark": Message("Dark"),
            "light": Message("Light"),
        },
    ),
    "back": Option(
        Message("Card back"),
        {
            "web": Message("Web"),
            "lattice": Message("Lattice"),
            "waves": Message("Waves"),
            "rings": Message("Rings"),
        },
    ),
    # Plugins add the other values.
    "cards": Option(Message("Card set"), {"": Message("Standard")}),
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
    """Its items are the `options`, and the size of the window."""

    def __init__(self, database: Database, registry: Registry) -> None:
        self._database = database
        label, ours = OPTIONS["cards"]
        # A set that is the default comes before ours, and the others after.
        sets = registry.card_sets.values()
        defaults, others = (
            {each.name: each.title for each in sets if each.default == is_so} for is_so in (True, False)
        )
        self.options = OPTIONS | {"cards": Option(label, {**defaults, **ours, **others})}
        self._values: dict[str, Any] = {}
        self.read_again()

    def read_again(self) -> None:
        for key, option in self.options.items():
            stored = self.recall(key)
            self._values[key] = stored if stored in list(option.values) else next(iter(option.values))
        self._values["window"] = _size(self.recall("window"))

    def choose_autoplay(self) -> None:
        """It starts on for a new player, and off for one who is used to playing without it."""
        if self.recall("autoplay") is None:
            self["autoplay"] = self._database.read(games.latest) is None

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: object) -> None:
        """A value that is yes or no may also be given in words."""
        if key == "window":
            if (value := _size(value)) is None:
                raise SpiderError("The window's size is a width and a height, in whole numbers.")
        elif key not in OPTIONS:
            raise SpiderError(f"There is no option {quote(key)}: they are {', '.join(OPTIONS)}.")
        else:
            values = list(self.options[key].values)
            meant = truth(value) if isinstance(value, str) and True in values else value
            if meant not in values:
                raise SpiderError(
                    f"{key} cannot be {quote(value)}: choose from {', '.join(map(repr, values))}."
                )
            value = values[values.index(meant)]
        self._values[key] = value
        self.remember(key, value)

    def recall(self, key: str) -> Any:
        """Something small that is kept from one day to the next, such as the favourites. It may be of any type."""
        return self._database.read(stored_settings.read, key)

    def remember(self, key: str, value: object) -> None:
        self._database.write(("setting", key), stored_settings.write, key, value)

    def levels_won(self, variant: str) -> set[int]:
        won = self.recall(f"levels {variant}")
        return {each for each in won if type(each) is int} if isinstance(won, list) else set()

    def level_to_play(self, variant: Variant) -> int:
        """The player's place in a series: the level last begun, or if that is won, the next that is not."""
        last, count = self.recall(f"level {variant.name}"), len(variant.levels)
        return next_level(count, self.levels_won(variant.name), last - 1 if type(last) is int else -1)

    def after(self, key: str, step: int) -> object:
        """An option's next value, or with a step of -1 the one before."""
        values = list(self.options[key].values)
        return values[(values.index(self[key]) + step) % len(values)]

    def shown(self) -> views.Settings:
        return views.Settings(**self._values)


def _size(value: object) -> tuple[int, int] | None:
    match value:
        case [int(width), int(height)] if max(abs(width), abs(height)) < HUGE:
            return width, height
    return None
