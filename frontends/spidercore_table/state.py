"""All that a table holds between one command and the next."""

import inspect
from collections import deque
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any, Literal

from spidercore import Game, Message, SpiderError
from spidercore.events import Undone, Won
from spidercore_table import deals, reports, texts, views
from spidercore_table.coach import Coach
from spidercore_table.forms import Form
from spidercore_table.hand import Hand
from spidercore_table.jobs import Lane
from spidercore_table.language import Translator
from spidercore_table.reviewer import Reviewer
from spidercore_table.sitting import Sitting

_MOST_EVENTS = 10_000


class Verb:
    """A command. `run` takes the state, then the command's arguments by name, or those of the function `like`.

    A command clears the message and closes the dialog, unless it is `quiet`. One with no label is in no menu.
    """

    def __init__(
        self,
        run: Callable[..., object],
        label: str = "",
        keys: tuple[str, ...] = (),
        quiet: bool = False,
        like: Callable[..., object] | None = None,
    ) -> None:
        self.run, self.label, self.keys, self.quiet = run, label, keys, quiet
        self.parameters = list(inspect.signature(like or run).parameters.values())[1:]
        self.arguments = tuple(each.name for each in self.parameters)

    def without(self, keys: Container[str]) -> "Verb":
        return Verb(self.run, self.label, tuple(key for key in self.keys if key not in keys), self.quiet)


class State:
    """`do` runs a command by name, so that a key or a line of a dialog is the same as that command."""

    def __init__(
        self,
        sitting: Sitting,
        coach: Coach,
        reviewer: Reviewer,
        verbs: dict[str, Verb],
        options: list[str],
        do: Callable[..., Any],
    ) -> None:
        self.sitting, self.coach, self.verbs, self.options, self.do = sitting, coach, verbs, options, do
        self.reviewer = reviewer
        self._line: int | None = None
        self.help_notes: list[str] = []
        self.registry, self.hand = sitting.registry, Hand(sitting.game)
        self.translate = Translator(self.registry, sitting.settings["language"])
        self.events: deque[views.Event] = deque(maxlen=_MOST_EVENTS)
        self.refusal: SpiderError | None = None
        self.marked: list[int] = []
        self.standing: str | SpiderError | None = None
        self.showing, self.away, self.remote = 0, False, False
        self.folder, self.typed = Path.home(), ""
        self.warned_of: str | None = None
        self.dialog: Callable[[], Form] | None = None
        self._form: Form | None = None
        self._seen: tuple[object, object] = None, None

    @property
    def form(self) -> Form | None:
        """The open dialog, as it stands after the last command."""
        if self.dialog and not self._form:
            self._form = self.dialog()
        return self._form

    @property
    def line(self) -> int:
        """The length of the line on the table."""
        if self._line is None:
            self._line = deals.line_length(self.sitting.game)
        return self._line

    @property
    def game(self) -> Game:
        """The game on show: the player's, or one being replayed."""
        return self.form.game if self.form and self.form.game else self.sitting.game

    def open(self, dialog: Callable[[], Form] | None) -> None:
        """Open a dialog in place of any other, or with `None` close it."""
        before, form = self.form, dialog and dialog()
        if (before and before.game) or (form and form.game):
            self.showing += 1
        self.dialog, self._form, self.typed = dialog, form, ""
        self.hand.let_go()

    def redraw_dialog(self) -> None:
        self._form = None

    def busy_lanes(self) -> list[Lane]:
        """Those in which something that the player asked for is being worked out."""
        return [lane for lane in (self.coach.lane, self.reviewer.lane) if lane.busy]

    def interrupt(self) -> None:
        """The player has done something: clear the last refusal."""
        self.refusal, self.marked = None, []

    def clear_message(self) -> None:
        self.sitting.news.clear()
        self.sitting.warnings.clear()

    def notice_changes(self) -> Literal["won", "taught", "lost"] | None:
        """Notice any change of game or position, whatever made it. Returns how a move has just ended the game."""
        sitting, game, following = self.sitting, self.sitting.game, self.coach.following
        last, was_lost = sitting.events[-1] if sitting.events else None, isinstance(self.standing, str)
        self.events += map(reports.event, sitting.events)
        sitting.events.clear()
        record, position = self._seen
        if record is not sitting.record or position is not game.position:
            self._seen = sitting.record, game.position
            if record is not sitting.record:
                self.showing += 1
                self.coach.cancel()
            self.hand.reset(game)
            self._line = None
            try:
                self.standing = _state_of(game)
                self.coach.notice_changes()
            except SpiderError as error:
                self.standing = error
        if isinstance(last, Won):
            return "taught" if following and following.is_lesson else "won"
        moved = last and not isinstance(last, Undone)
        return "lost" if moved and isinstance(self.standing, str) and not was_lost else None


def _state_of(game: Game) -> str | None:
    """That the game is won, or why it cannot be, where the rules alone tell. A faulty plugin raises here."""
    game.rules.score(game.position, game.tally)
    if game.status == "won":
        return texts.won_in(game)
    stuck = Message("No legal move is left.")
    return game.rules.dead_end(game.position) or (stuck if game.status == "stuck" else None)
