"""The table that a frontend sits at. It makes the parts, and keeps them in step with one another."""

import inspect
import time
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, Self

from spidercore import Command, Game, Message, PluginError, Registry, Rules, SpiderError
from spidercore.limits import quote
from spidercore_table.coach.background import Background
from spidercore_table.coach.limitation import Limitation
from spidercore_table.coach.par import Par
from spidercore_table.coach.questions import Coach
from spidercore_table.coach.review import Review
from spidercore_table.jobs.processes import Processes
from spidercore_table.jobs.slot import FileJob, JobSlot, Runner
from spidercore_table.language import Translator
from spidercore_table.notices import Notices
from spidercore_table.play.aim import Aim
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.hand import Hand
from spidercore_table.play.open_game import lesson_of
from spidercore_table.player_data import PlayerData
from spidercore_table.presenter import view_of
from spidercore_table.settings import OPTIONS, Settings
from spidercore_table.storage.database import Database
from spidercore_table.ui import endings, review, series, starting, telling
from spidercore_table.ui.commands import Commands, Declared
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.features import BUILT_IN
from spidercore_table.ui.file_browser import FileBrowser
from spidercore_table.ui.menus import PLACE_OF_ADDED_COMMANDS
from spidercore_table.ui.parts import Host, Parts
from spidercore_table.ui.playback import Playback
from spidercore_table.ui.replay import Replays
from spidercore_table.views import View

__all__ = ["Table", "View"]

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
        self._host = host = Host(tuple(OPTIONS if options is None else options), tuple(notes), remote)
        _check_the_arguments(registry, game, store, jobs, host, home)
        registry = registry or Registry()
        self._own_wake, self._is_closed, self._depth = wake, False, 0
        self._embedders: list[Callable[[], object]] = []

        # The game, and where it is stored.
        self._notices = notices = Notices()
        self._database = database = Database(notices.warn, None if store is None else Path(store))
        settings, self._clock = Settings(database), Clock(clock)
        self._current = current = CurrentGame(database, self._clock, notices)
        current.on_outside_play = self._wake_the_embedders
        dealer = Dealer(current, database, registry, settings, notices, home)
        is_a_newcomer = dealer.begin(game)
        self._hand, self._aim, self._games_seen = Hand(current.game), Aim(), 0

        # The coach.
        self._own_processes, limitation = Processes(), Limitation()
        self._slots = [JobSlot(jobs or self._own_processes, self._wake) for _ in range(4)]
        self._par = Par(current, database, registry)
        self._coach = Coach(current, notices, limitation, registry, self._slots[0], quick=background)
        self._review = Review(current, self._par, registry, self._slots[1])
        unasked = Background(
            current, dealer, self._par, settings, notices, limitation, registry, self._slots[2]
        )
        self._background = unasked if background else None

        # What the player can ask for.
        self._translate, self._dialogs = Translator(registry, settings["language"]), Dialogs(self._hand)
        self._parts = parts = Parts()
        self._commands = Commands(parts, self._dialogs, notices, self.do, reserved_keys)
        parts.add(parts, host, registry, settings, notices, self._translate, PlayerData(database, registry))
        parts.add(current, dealer, self._clock, self._hand, self._par, self._coach, self._review, limitation)
        parts.add(self._commands, self._dialogs, FileBrowser(self._dialogs), self._aim)
        self._file_job, self._asking = FileJob(self._slots[3]), telling.Asking()
        parts.add(Replays(current, dealer, self._dialogs, self._clock), self._file_job, self._asking)
        self._commands.offer(BUILT_IN, map(self._declared, (*commands, *registry.commands.values())))
        if is_a_newcomer:
            parts.call(starting.welcome, title=Message("Welcome to Spider"))
        self._bring_into_step()

    @property
    def game(self) -> Game:
        """The player's game, hidden cards and all."""
        return self._current.game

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
        self._host.remote |= remote
        self._host.notes = tuple(dict.fromkeys([*self._host.notes, *notes]))
        self._commands.withdraw(without, reserved_keys)
        self._embedders += [wake] if wake else []
        if jobs is not None and self._slots[0].runner is self._own_processes:
            for slot in self._slots:
                slot.cancel()
                slot.runner = jobs
            self._own_processes.shutdown()
            self._coach.share_the_solver()
            self._background = None

    def do(self, command: str, /, **arguments: Any) -> None:
        """Obey a command. A refusal is raised as a `SpiderError`, and is also the next view's message."""
        self._require_open()
        if command not in _NO_INTERRUPTION:
            self._notices.clear_refusal()
        self._depth += 1
        try:
            self._bring_into_step()
            self._commands.run(command, arguments)
        except SpiderError as error:
            self._notices.refusal = error
            if self._depth == 1:
                self._notices.signal("refused")
            raise
        finally:
            self._depth -= 1
            self._dialogs.redraw()
            self._bring_into_step()
            self._wake_the_embedders()

    def view(self) -> View:
        """What to show now. It also takes in the coach's answers, and stores the time played."""
        self._poll()
        return self._parts.call(view_of, is_woken=bool(self._own_wake or self._embedders))

    def wait(self, seconds: float = float("inf")) -> None:
        """Wait, at most `seconds`, until a long file is read, the coach has answered and any replay has ended."""
        deadline = time.monotonic() + seconds
        self._poll(hurry=True)
        for slot in (self._file_job.slot, self._coach.slot, self._review.slot):
            while slot.busy and (left := deadline - time.monotonic()) > 0:
                slot.wait(min(left, 0.5))
                self._poll(hurry=True)

    def translate(self, text: object) -> str:
        """A frontend's own words, or an error, as plain text in the player's language."""
        return self._translate(text)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            for slot in self._slots:
                slot.cancel()
            self._own_processes.shutdown()
            self._current.close()
            self._database.close()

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

    def _poll(self, hurry: bool = False) -> None:
        """Take in whatever has happened without a command."""
        self._require_open()
        self._bring_into_step()
        par = self._par.known
        try:
            self._file_job.slot.poll()
            self._coach.slot.poll()
            self._parts.call(review.take_in_answers)
            if isinstance(playback := self._dialogs.current, Playback) and playback.due is not None:
                self._dialogs.redraw()
                if playback.tick(hurry):
                    self._dialogs.close()
            if self._background:
                self._background.poll()
        except SpiderError as error:
            self._notices.warn(error)
        if par != self._par.known:
            self._dialogs.redraw()
        self._bring_into_step()
        self._database.catch_up()
        self._clock.save()

    def _bring_into_step(self) -> None:
        """Let each part notice any change of game or position, and open the dialog that an ending calls for."""
        current, dialogs = self._current, self._dialogs
        current.notice_the_time()
        if current.played_from_outside:
            current.played_from_outside = False
            dialogs.close()
        self._parts.call(telling.ask_if_need_be)
        self._hand.notice(current.game)
        self._aim.notice(current.game)
        self._par.notice_changes()
        try:
            self._coach.notice_changes()
        except SpiderError as error:
            self._notices.warn(error)
        ending, no_way_on = current.take_ending(), self._coach.take_no_way_on()
        if ending == "won" or current.changes != self._games_seen:
            self._games_seen = current.changes
            self._parts.call(series.keep_the_place)
        if ending == "won" and lesson_of(current.game):
            self._parts.call(
                starting.welcome, title=Message("That is all there is to it"), offers_the_lesson=False
            )
        elif ending == "won":
            self._parts.call(endings.win)
        elif ending == "lost" or (
            no_way_on and not current.opened.stored.figures.won and not dialogs.current
        ):
            self._parts.call(endings.loss, reason=no_way_on or current.standing)
        self._clock.set_in_a_dialog(dialogs.current is not None)

    def _declared(self, command: Command) -> Declared:
        """A plugin's or a frontend's own command, in the form of ours."""
        if not isinstance(command, Command):
            raise SpiderError(f"{quote(command)} is not a spidercore.Command.")
        run = partial(_run_an_added_command, command, self, self._notices)
        parameters = tuple(inspect.signature(command.run).parameters.values())[1:]
        place = PLACE_OF_ADDED_COMMANDS if command.label else None
        return Declared(
            run, command.name, command.label, command.keys, place, quiet=True, parameters=parameters
        )


def _run_an_added_command(command: Command, table: Table, notices: Notices, /, **arguments: object) -> None:
    try:
        news = command.run(table, **arguments)
    except SpiderError:
        raise
    except Exception as error:
        raise PluginError(
            f"The command {command.name!r} raised {error!r}; it should raise SpiderError. {_where(error)}"
        ) from error
    if news:
        notices.clear()
        notices.say(news)


def _where(error: Exception) -> str:
    """The last line of the command's own file that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"See {Path(own[-1].filename).name}, line {own[-1].lineno}." if own else ""


def _check_the_arguments(
    registry: object, game: object, store: object, jobs: object, host: Host, home: object
) -> None:
    if not isinstance(registry, Registry | None) or not isinstance(game, Game | None):
        raise SpiderError("Table() takes a Registry and then a Game. Either may be None.")
    if not isinstance(store, str | PathLike | None) or not callable(
        getattr(jobs or Processes, "submit", None)
    ):
        raise SpiderError('store is the path of a file or ":memory:", and jobs has a method called submit.')
    if not isinstance(home, Rules | None):
        raise SpiderError("home is a Rules, such as registry.rules('spider') gives.")
    if strange := [name for name in host.options if name not in OPTIONS]:
        raise SpiderError(f"There is no option {quote(strange[0])}: they are {', '.join(OPTIONS)}.")
