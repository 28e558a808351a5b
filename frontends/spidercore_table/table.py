"""The table that a frontend sits at. It makes the parts, and `steps.py` says how they change."""

import time
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from spidercore import Command, Game, Message, Registry, Rules, SpiderError
from spidercore.limits import quote
from spidercore_table import steps
from spidercore_table.coach.background import Background
from spidercore_table.coach.limitation import Limitation
from spidercore_table.coach.par import Par
from spidercore_table.coach.questions import Coach
from spidercore_table.coach.review import Review
from spidercore_table.commands.parts import CardQuestion, Commands, FrontendInfo, Parts
from spidercore_table.dialogs.file_browser import FileBrowser
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.dialogs.replays import Replays
from spidercore_table.display.view import view_of
from spidercore_table.features import added
from spidercore_table.features.built_in import BUILT_IN
from spidercore_table.features.new_games.deals import welcome
from spidercore_table.jobs.processes import Processes
from spidercore_table.jobs.slot import JobSlot, Runner
from spidercore_table.play.aim import Aim
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.hand import Hand
from spidercore_table.play.turns import Turns
from spidercore_table.player.card_sets import CardPictures, CardSets
from spidercore_table.player.records import PlayerData
from spidercore_table.player.settings import OPTIONS, Settings
from spidercore_table.storage.database import Database
from spidercore_table.views import View
from spidercore_table.words.language import Translator
from spidercore_table.words.notices import Notices

__all__ = ["CardPictures", "Table", "View"]

# These leave a refusal on show. `key` decides for itself.
_NO_INTERRUPTION = ("pause", "let-go", "set", "key")


class Table:
    """A game with its clock, storage, statistics, settings and coach. Use it from one thread at a time.

    It opens on `game`, or on the game in progress, or else on a new deal. `docs/frontends.md` describes the
    other arguments, the commands and the view.
    """

    def __init__(
        self,
        registry: Registry | None = None,
        game: Game | None = None,
        *,
        store: str | PathLike[str] | None = None,
        jobs: Runner | None = None,
        background: bool = True,
        wake: Callable[[], object] | None = None,
        clock: Callable[[], float] = time.monotonic,
        commands: Iterable[Command] = (),
        options: Iterable[str] | None = None,
        notes: Iterable[str] = (),
        remote: bool = False,
        reserved_keys: Iterable[str] = (),
        home: Rules | None = None,
    ) -> None:
        frontend = FrontendInfo(tuple(OPTIONS if options is None else options), tuple(notes), remote)
        _check_the_arguments(registry, game, store, jobs, frontend, home)
        registry = registry or Registry()
        self._own_wake, self._is_closed, self._depth = wake, False, 0
        self._embedders: list[Callable[[], object]] = []
        self._own_processes = Processes()
        self._slots = [JobSlot(jobs or self._own_processes, self._wake) for _ in range(4)]
        coach_job, review_job, file_job, background_job = self._slots

        notices = Notices()
        self._store = store if store is None or str(store) == ":memory:" else Path(store).resolve()
        database = Database(notices.warn_of_the_disk, None if store is None else Path(store))
        if remote:
            notices.hide_paths()
        settings, game_clock = Settings(database, registry), Clock(clock)
        settings.choose_autoplay()
        current = CurrentGame(database, game_clock, notices)
        self._turns = Turns(database, registry, current, settings)
        dealer = Dealer(current, database, registry, settings, notices, home)
        is_a_newcomer = dealer.begin(game)
        hand, par, limitation = Hand(current.game), Par(current, database, registry), Limitation()
        dialogs = Dialogs(hand)
        self._parts = parts = Parts(
            current=current,
            dealer=dealer,
            clock=game_clock,
            hand=hand,
            aim=Aim(),
            coach=Coach(current, notices, limitation, registry, coach_job, quick=background),
            par=par,
            review=Review(current, par, registry, review_job),
            limitation=limitation,
            database=database,
            records=PlayerData(database, registry),
            settings=settings,
            card_sets=CardSets(registry, settings, notices),
            notices=notices,
            translate=Translator(registry, settings["language"]),
            commands=Commands(dialogs, notices, self.do, reserved_keys),
            dialogs=dialogs,
            replays=Replays(current, dealer, dialogs, game_clock),
            file_browser=FileBrowser(dialogs),
            file_job=file_job,
            card_question=CardQuestion(),
            registry=registry,
            frontend=frontend,
        )
        self._background = (
            Background(current, dealer, par, settings, notices, limitation, registry, background_job)
            if background
            else None
        )
        theirs = [added.declared(each, self) for each in (*commands, *registry.commands.values())]
        parts.commands.offer(parts, BUILT_IN, theirs)
        steps.connect(parts)
        current.played_directly.connect(self._wake_the_embedders)
        with steps.step(parts):
            if is_a_newcomer:
                welcome(parts, Message("Welcome to Spider"))

    @property
    def game(self) -> Game:
        """The player's game, hidden cards and all."""
        return self._parts.current.game

    @property
    def store(self) -> str | PathLike[str] | None:
        """The whole path of the file that it was given, or ":memory:", or `None` if it uses the player's own folder."""
        return self._store

    @property
    def card_pictures(self) -> CardPictures:
        """The pictures of the card set that the player has chosen. A frontend draws whatever they lack."""
        return self._parts.card_sets.pictures

    @property
    def closed(self) -> bool:
        return self._is_closed

    def embed(
        self,
        *,
        wake: Callable[[], object] | None = None,
        jobs: Runner | None = None,
        remote: bool = False,
        notes: Iterable[str] = (),
        reserved_keys: Iterable[str] = (),
        without: Iterable[str] = (),
    ) -> None:
        """Fit a table that someone else has made to the frontend that is to show it.

        `wake` also hears of each command and move, since the table's maker may give those too.
        The commands named in `without` are no longer offered. `jobs` is a runner that many tables share: it replaces
        only the table's own processes, and nothing is then sought unasked. The rest are as for `Table`.
        """
        self._parts.frontend.remote |= remote
        if remote:
            self._parts.notices.hide_paths()
        self._parts.frontend.notes = tuple(dict.fromkeys([*self._parts.frontend.notes, *notes]))
        self._parts.commands.withdraw(without, reserved_keys)
        self._embedders += [wake] if wake else []
        if jobs is not None and self._slots[0].runner is self._own_processes:
            for slot in self._slots:
                slot.cancel()
                slot.runner = jobs
            self._own_processes.shutdown()
            self._parts.coach.share_the_solver()
            self._background = None

    def do(self, command: str, /, **arguments: Any) -> None:
        """Obey a command. A refusal is raised as a `SpiderError`, and is also the next view's message."""
        self._require_open()
        parts, notices = self._parts, self._parts.notices
        if command not in _NO_INTERRUPTION:
            notices.clear_refusal()
        steps.catch_up_with_the_game(parts)
        self._depth += 1  # A key or a button gives another command from within its own.
        try:
            with steps.step(parts), notices.keeping_any_refusal(announce=self._depth == 1):
                parts.commands.run(command, arguments)
        finally:
            self._depth -= 1
            self._wake_the_embedders()

    def once(self, sender: str, number: int, deed: Callable[[], object]) -> int:
        """Call `deed`, unless a table on this store has already obeyed the sender's message with this number.

        Either way, it first takes up whatever other tables have done by this call. Returns the sender's last number.
        """
        self._require_open()
        return self._turns.take(sender, number, deed)

    def view(self) -> View:
        """What to show now. First it takes in the answers of finished jobs, and stores the time played."""
        self._catch_up()
        is_woken = bool(self._own_wake or self._embedders)
        return view_of(self._parts, self._parts.notices.take_events(), is_woken)

    def wait(self, seconds: float = float("inf")) -> None:
        """Wait, at most `seconds`, until a long file is read, the coach has answered and any replay has ended."""
        deadline = time.monotonic() + seconds
        self._catch_up(hurry=True)
        for slot in (self._parts.file_job, self._parts.coach.slot, self._parts.review.slot):
            while slot.busy and (left := deadline - time.monotonic()) > 0:
                slot.wait(min(left, 0.5))
                self._catch_up(hurry=True)

    def translate(self, text: object) -> str:
        """A frontend's own words, or an error, as plain text in the player's language."""
        return self._parts.translate(text)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            for slot in self._slots:
                slot.cancel()
            self._own_processes.shutdown()
            self._parts.current.close(store=not self._turns.is_behind)
            self._parts.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _wake(self) -> None:
        if self._own_wake:
            self._own_wake()
        self._wake_the_embedders()

    def _wake_the_embedders(self) -> None:
        for wake in self._embedders:
            wake()

    def _require_open(self) -> None:
        if self._is_closed:
            raise SpiderError("This table is closed.")

    def _catch_up(self, hurry: bool = False) -> None:
        """Take the steps that no command asks for: those of finished jobs, and of the clock."""
        self._require_open()
        steps.catch_up_with_the_game(self._parts)
        steps.take_in_finished_jobs(self._parts, self._background)
        steps.tick(self._parts, self._background, hurry)


def _check_the_arguments(
    registry: object, game: object, store: object, jobs: object, frontend: FrontendInfo, home: object
) -> None:
    if not isinstance(registry, Registry | None) or not isinstance(game, Game | None):
        raise SpiderError("Table() takes a Registry and then a Game. Either may be None.")
    if not isinstance(store, str | PathLike | None) or not callable(
        getattr(jobs or Processes, "submit", None)
    ):
        raise SpiderError('store is the path of a file or ":memory:", and jobs has a method called submit.')
    if not isinstance(home, Rules | None):
        raise SpiderError("home is a Rules, such as registry.rules('spider') gives.")
    if strange := [name for name in frontend.options if name not in OPTIONS]:
        raise SpiderError(f"There is no option {quote(strange[0])}: they are {', '.join(OPTIONS)}.")
