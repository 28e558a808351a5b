"""The table that a frontend sits at."""

import difflib
import time
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from spidercore import Command, Game, Message, PluginError, Registry, SpiderError
from spidercore.limits import quote
from spidercore_table import arguments as checking
from spidercore_table.background import Background
from spidercore_table.coach import Coach
from spidercore_table.commands import VERBS
from spidercore_table.dialogs import endings, starting
from spidercore_table.jobs import Lane, Runner
from spidercore_table.processes import Processes
from spidercore_table.replay import Replay
from spidercore_table.reviewer import Reviewer
from spidercore_table.settings import OPTIONS
from spidercore_table.sitting import Sitting
from spidercore_table.state import State, Verb
from spidercore_table.viewing import view_of
from spidercore_table.views import Event, View

__all__ = ["Table", "View"]

# These leave a refusal on show. `key` decides for itself.
_NO_INTERRUPTION = ("pause", "let-go", "set", "key")


class Table:
    """A game with its clock, storage, statistics, settings and coach. Use it from one thread, and close it.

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
    ) -> None:
        if not isinstance(registry, Registry | None) or not isinstance(game, Game | None):
            raise SpiderError("Table() takes a Registry and then a Game. Either may be None.")
        if not isinstance(store, str | PathLike | None) or not callable(
            getattr(jobs or Processes, "submit", None)
        ):
            raise SpiderError(
                'store is the path of a file or ":memory:", and jobs has a method called submit.'
            )
        shown = list(OPTIONS if options is None else options)
        if strange := [name for name in shown if name not in OPTIONS]:
            raise SpiderError(f"There is no option {quote(strange[0])}: they are {', '.join(OPTIONS)}.")
        sitting = Sitting(registry or Registry(), game, None if store is None else Path(store), clock)
        self._own_processes = Processes()
        self._woken, self._closed, self._depth = wake is not None, False, 0
        runner, wake = jobs or self._own_processes, wake or (lambda: None)
        self._background = Background(sitting, Lane(runner, wake)) if background else None
        coach, reviewer = (
            Coach(sitting, Lane(runner, wake), quick=background),
            Reviewer(sitting, Lane(runner, wake)),
        )
        self._reserved_keys = set(reserved_keys)
        verbs = {name: verb.without(self._reserved_keys) for name, verb in VERBS.items()}
        self._state = State(sitting, coach, reviewer, verbs, shown, self.do)
        self._state.help_notes += notes
        self._state.remote = remote
        for command in (*commands, *sitting.registry.commands.values()):
            self._add(command)
        if sitting.first_visit:
            self._state.open(starting.welcome(self._state))
        self._catch_up()

    @property
    def game(self) -> Game:
        """The player's game, hidden cards and all."""
        return self._state.sitting.game

    def do(self, command: str, /, **arguments: Any) -> None:
        """Obey a command. A refusal is raised as a `SpiderError`, and is also the next view's message."""
        state = self._open_state()
        if command not in _NO_INTERRUPTION:
            state.interrupt()
        self._depth += 1
        try:
            self._catch_up()
            self._run(command, arguments)
        except SpiderError as error:
            state.refusal = error
            if self._depth == 1:
                state.events.append(Event("refused"))
            raise
        finally:
            self._depth -= 1
            state.redraw_dialog()
            self._catch_up()

    def view(self) -> View:
        """What to show now. It also takes in the coach's answers, and stores the time played."""
        self._poll()
        return view_of(self._state, self._woken)

    def wait(self, seconds: float = float("inf")) -> None:
        """Wait until the coach has answered and any replay has played to its end, or until `seconds` have passed."""
        state, deadline = self._open_state(), time.monotonic() + seconds
        self._poll(hurry=True)
        while (left := deadline - time.monotonic()) > 0 and (lanes := state.busy_lanes()):
            lanes[0].wait(min(left, 0.5))
            self._poll(hurry=True)

    def translate(self, text: object) -> str:
        """A frontend's own words, or an error, as plain text in the player's language."""
        return self._state.translate(text)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._state.coach.cancel()
            self._state.reviewer.lane.cancel()
            if self._background:
                self._background.close()
            self._own_processes.shutdown()
            self._state.sitting.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _open_state(self) -> State:
        if self._closed:
            raise SpiderError("This table is closed.")
        return self._state

    def _run(self, command: str, arguments: dict[str, Any]) -> None:
        state = self._state
        if not isinstance(command, str) or command not in state.verbs:
            near = difflib.get_close_matches(str(command)[:100], state.verbs, 1)
            cure = f"Did you mean {near[0]!r}?" if near else f"They are {', '.join(state.verbs)}."
            raise SpiderError(f"There is no command {quote(command)}. {cure}")
        verb, dialog = state.verbs[command], state.dialog
        arguments = checking.checked(command, verb.parameters, arguments)
        if not verb.quiet:
            state.clear_message()
        verb.run(state, **arguments)
        if not verb.quiet and dialog and state.dialog is dialog:
            state.open(None)

    def _poll(self, hurry: bool = False) -> None:
        state = self._open_state()
        self._catch_up()
        par = state.sitting.record.par
        try:
            state.coach.poll()
            self._poll_review()
            self._poll_replay(hurry)
            if self._background:
                self._background.poll()
        except SpiderError as error:
            state.sitting.warnings.append(error)
        if par != state.sitting.record.par:
            state.redraw_dialog()
        self._catch_up()
        state.sitting.save_time()

    def _poll_review(self) -> None:
        """A review that is done opens by itself, unless the player has gone on with something else."""
        state, reviewer = self._state, self._state.reviewer
        if not reviewer.lane.busy:
            return
        reviewer.lane.poll()
        if not reviewer.found:
            return
        if reviewer.asked_at is state.sitting.game.position and not (state.dialog or state.hand.held):
            self.do("review")
        else:
            state.sitting.news.append(Message("The review is ready: choose Review, under Coach."))

    def _poll_replay(self, hurry: bool) -> None:
        state = self._state
        if isinstance(replay := state.dialog, Replay) and replay.due is not None:
            state.redraw_dialog()
            if replay.tick(hurry):
                state.open(None)

    def _catch_up(self) -> None:
        state = self._state
        ending, (reason, state.coach.no_way_on) = state.notice_changes(), (state.coach.no_way_on, None)
        if ending == "won":
            state.open(endings.win(state))
        elif ending == "taught":
            state.open(starting.welcome(state, after_lesson=True))
        elif ending == "lost" or (reason and state.sitting.game.status != "won" and not state.dialog):
            state.open(endings.loss(state, reason or state.standing))
        state.sitting.pause(state.away or state.dialog is not None)

    def _add(self, command: Command) -> None:
        """Offer a plugin's or a frontend's own command. It cannot take the name or a key of another."""
        state = self._state
        if not isinstance(command, Command):
            raise SpiderError(f"{quote(command)} is not a spidercore.Command.")
        if command.name in state.verbs:
            state.sitting.warnings.append(
                Message("A plugin's command is left out, since the name {name} is taken.", name=command.name)
            )
            return

        def run(state: State, **arguments: object) -> None:
            try:
                news = command.run(self, **arguments)
            except SpiderError:
                raise
            except Exception as error:
                raise PluginError(
                    f"The command {command.name!r} raised {error!r}; it should raise SpiderError."
                ) from error
            if news:
                state.clear_message()
                state.sitting.news.append(news)

        taken = {key for verb in state.verbs.values() for key in verb.keys} | self._reserved_keys
        keys = tuple(key for key in command.keys if key not in taken)
        state.verbs[command.name] = Verb(run, command.label, keys, quiet=True, like=command.run)
