"""What there is to tell the player. Every other part leaves its messages here."""

import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from spidercore import Message, SpiderError, events
from spidercore_table import views
from spidercore_table.words.texts import place_name

_MOST_EVENTS = 10_000


class Notices:
    """`news` and `warnings` last until the next command that is not quiet, and a `refusal` until the next input.

    `marked` holds the columns that the refusal is about, and `events` what the next view has to pass on.
    """

    def __init__(self) -> None:
        self.news: list[str] = []
        self.warnings: list[str | SpiderError] = []
        self.refusal: SpiderError | None = None
        self.marked: list[int] = []
        self._hides_paths = False
        self.events: deque[views.Event] = deque(maxlen=_MOST_EVENTS)

    @property
    def has_a_message(self) -> bool:
        return bool(self.refusal or self.news or self.warnings)

    def say(self, *news: str | None) -> None:
        self.news += filter(None, news)

    def say_first(self, news: str | None) -> None:
        """Put something before what a step of the same command has already said."""
        self.news[:0] = [news] if news else []

    def withdraw(self, news: str) -> None:
        """Stop saying something that is no longer true."""
        self.news = [each for each in self.news if each != news]

    def warn(self, warning: str | SpiderError) -> None:
        self.warnings.append(warning)

    def warn_of_the_disk(self, warning: str) -> None:
        """Such a warning may name a file, which a player at another computer must not be shown. It is logged instead."""
        if self._hides_paths and _names_a_file(warning):
            logging.getLogger("spidercore").warning("%s", warning)
            warning = Message(
                "There is a problem with your saved games. Some moves or games may not be kept."
            )
        self.warnings.append(warning)

    def hide_paths(self) -> None:
        self._hides_paths, waiting, self.warnings = True, self.warnings, []
        for warning in waiting:
            if isinstance(warning, str):
                self.warn_of_the_disk(warning)
            else:
                self.warn(warning)

    def signal(self, kind: str, text: str = "") -> None:
        """Give an event that is not about cards, such as a request for the clipboard."""
        self.events.append(views.Event(kind, text=text))

    def clear(self) -> None:
        self.news.clear()
        self.warnings.clear()

    def clear_refusal(self) -> None:
        self.refusal, self.marked = None, []

    @contextmanager
    def keeping_any_refusal(self, announce: bool) -> Iterator[None]:
        """An error in this block is raised on, and is also the next view's message. `announce` adds an event for it."""
        try:
            yield
        except SpiderError as error:
            self.refusal = error
            if announce:
                self.signal("refused")
            raise

    def take_events(self) -> tuple[views.Event, ...]:
        taken = tuple(self.events)
        self.events.clear()
        return taken


def _names_a_file(warning: str) -> bool:
    return isinstance(warning, Message) and "path" in warning.values


def event_seen(happened: events.Event) -> views.Event:
    """An event of the game, with no hidden card in it."""
    match happened:
        case events.Moved(cards, source, target):
            seen = tuple(str(card) if card.face_up else "<??>" for card in cards)
            return views.Event("moved", seen, place_name(source), place_name(target))
        case events.Dealt(card, target):
            return views.Event("dealt", (str(card),), "stock", place_name(target))
        case events.Turned(card, column):
            return views.Event(
                "turned", (str(card) if card.face_up else "<??>",), place_name(column), place_name(column)
            )
        case events.RunFinished(cards, source):
            return views.Event("finished", tuple(map(str, cards)), place_name(source), "runs")
        case events.Undone(move):
            return views.Event("undone", text=str(move))
    return views.Event("won")
