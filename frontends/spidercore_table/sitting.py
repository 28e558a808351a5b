"""A sitting: the game in progress, timed and stored move by move."""

import datetime
from collections.abc import Callable, Sequence
from pathlib import Path

from spidercore import Game, IllegalMove, Message, Move, Registry, Rules, SpiderError
from spidercore.events import Event
from spidercore_table import daily, deals
from spidercore_table.database import Database
from spidercore_table.following import joined
from spidercore_table.settings import Settings
from spidercore_table.store import Record, Store

_SECONDS_BETWEEN_SAVES = 0.9


class Sitting:
    """Opens on `game`, or on the game in progress, or else on a new deal.

    When a method that plays returns, the move is stored. `news` and `warnings` collect what there is to say,
    and `events` what has happened to the cards.
    """

    def __init__(
        self, registry: Registry, game: Game | None, path: Path | None, clock: Callable[[], float]
    ) -> None:
        self.registry, self.clock = registry, clock
        self.news: list[str] = []
        self.warnings: list[str | SpiderError] = []
        self.events: list[Event] = []
        # What keeps the solver from its full strength, once a job has said.
        self.limitation: str | None = None
        self._told_limitation = False
        self.database = Database(self.warnings.append, path)
        self.store = Store(self.database)
        self.settings = Settings(self.store)
        self.first_visit = game is None and not self.store.games(1)
        self._paused = self._playing = False
        self._seconds_saved = 0.0
        self._stop_listening: Callable[[], None] = lambda: None
        if game is not None:
            self._take(self._added(game))
        elif (latest := self._latest()) and latest.game.status != "won":
            self._take(latest)
        else:
            self._take_a_new_deal(latest.game.rules if latest else registry.rules())

    @property
    def game(self) -> Game:
        return self.record.game

    # Changing games

    def start(self, game: Game) -> None:
        """Put a game on the table. The one before stays among the stored games."""
        before = self._leave()
        self._take(self._added(game))
        self._say_where_it_went(before)

    def new_game(self, rules: Rules | None = None) -> None:
        """Start a random deal: one known to be winnable, if the player wants that and one is ready."""
        before = self._leave()
        self._take_a_new_deal(rules or self.game.rules)
        self._say_where_it_went(before)

    def challenge(self, day: datetime.date) -> None:
        """Start a day's challenge. If it is under way, it goes on."""
        rules = daily.rules_for(self.registry, self.game.rules)
        game = Game(rules, daily.challenge(self.registry, rules, day)[0])
        if (number := self.store.under_way(game)) is None:
            self.start(game)
        else:
            self.resume(number)
            self.news.insert(0, Message("The challenge goes on where you left it."))
        self.record.day = day.isoformat()
        self.store.touch(self.record)

    def restart(self) -> None:
        before = self.record
        self.start(self.game.restarted())
        self._take_over_from(before)

    def branch(self, source: Record, line: Sequence[Move | str]) -> None:
        """Start another game on a stored game's cards, some way along a line. It can set no record."""
        game = source.game.restarted()
        game.replay(line)
        self.start(game)
        self.record.partial |= bool(line)
        self._take_over_from(source)

    def resume(self, number: int) -> None:
        before = self._leave()
        if number != before.id:
            self._take(self.store.load(number, self.registry))
            self.store.touch(self.record)
            self._say_where_it_went(before)

    # Playing

    def play(self, moves: Sequence[Move], by_computer: bool = False) -> None:
        """Play all of one gesture's moves, or none. One undo takes them all back."""
        self._do([str(move) for move in moves], by_computer)

    def undo(self) -> None:
        self.undo_moves(self.record.gesture_sizes()[0])

    def undo_moves(self, count: int) -> None:
        """Undo as many of these moves as the rules allow, and say so if that is not all."""
        trial, allowed = self.game.copy(), 0
        try:
            for _ in range(count):
                trial.undo()
                allowed += 1
        except IllegalMove as refusal:
            if not allowed:
                raise
            self.warnings.append(refusal)
        self._do(["undo"] * allowed)

    def redo(self) -> None:
        self._do(["redo"] * self.record.gesture_sizes()[1])

    def assist(self) -> None:
        """Mark this game as helped by something that saw the hidden cards."""
        self.record.assisted = True
        self.store.touch(self.record)

    def reveal(self, record: Record) -> None:
        """The player is shown a deal's hidden cards. No later win of it is earned, but one already made stands."""
        deals.mark_seen(self.database, record.game)
        for each in (record, self.record):
            if each.opening == record.opening and each.game.status != "won":
                each.assisted = True
                self.store.mark_assisted(each)

    def recall(self, record: Record) -> None:
        """Fill in what is known of a game's deal."""
        known, listed = deals.known(self.database, record.game), deals.listed(self.registry, record.game)
        if known.line and not deals.still_wins(record.game, known.line):
            deals.forget_par(self.database, record.game)
            known, record.par, record.par_line = known._replace(par=None, line=None), None, None
        pars = [
            (known.par, known.line),
            (record.par, record.par_line),
            *([(listed.par, listed.line)] if listed else []),
        ]
        pars.sort(key=lambda each: (each[0] is None, each[0] or 0, each[1] is None))
        record.par, record.best = pars[0][0], known.best
        record.par_line = next((line for _, line in pars if line), None)
        record.assisted |= known.seen and not record.length

    def keep_par(self, record: Record, par: int, line: str) -> None:
        if record.par is None or par < record.par + (record.par_line is None):
            record.par, record.par_line = par, line
            deals.keep_par(self.database, record.game, par, line)
            if record is self.record:
                self.store.touch(record)

    # The clock

    @property
    def clock_runs(self) -> bool:
        return bool(self.record.length) and not self._paused

    def pause(self, paused: bool) -> None:
        """The clock runs from a game's first move, except while paused."""
        if paused != self._paused:
            self._paused = paused
            self._set_clock()
            self.store.save_time(self.record)

    def save_time(self) -> None:
        """Store the time played, about once a second, so that a kill loses no more than that."""
        self._catch_up()
        if self.game.tally.seconds - self._seconds_saved >= _SECONDS_BETWEEN_SAVES:
            self._seconds_saved = self.game.tally.seconds
            self.store.save_time(self.record)

    # Winnable deals, found ahead of need

    @property
    def unchecked(self) -> bool:
        """Did the player ask for a winnable deal, and get one for which no win is known?"""
        return self._promised and self.record.par is None

    def untold_limitation(self) -> str | None:
        """Why advice is weaker than it could be, the first time that it is asked."""
        told, self._told_limitation = self._told_limitation, bool(self.limitation)
        return None if told else self.limitation

    def with_limitation(self, text: str) -> str:
        limitation = self.untold_limitation()
        return joined([text, limitation]) if limitation else text

    def winnable_deal(self, rules: Rules) -> int | None:
        number = self.store.setting(f"winnable {rules.name}")
        return number if type(number) is int and number > 0 else None

    def keep_winnable_deal(self, rules: Rules, number: int | None) -> None:
        self.store.set_setting(f"winnable {rules.name}", number)

    def close(self) -> None:
        self._stop_listening()
        self.store.touch(self.record)
        self.database.close()

    def _catch_up(self, eagerly: bool = False) -> None:
        """While the file was out of reach, another window may have taken this game's number."""
        renumbered = self.database.catch_up(eagerly)
        self.record.id = renumbered.games.get(self.record.id, self.record.id)
        self.record.origin = renumbered.origins.get(self.record.origin, self.record.origin)

    def _latest(self) -> Record | None:
        try:
            return self.store.latest(self.registry)
        except SpiderError as error:
            self.warnings.append(error)
            return None

    def _leave(self) -> Record:
        self.store.touch(self.record)
        return self.record

    def _say_where_it_went(self, before: Record) -> None:
        if (
            before.length
            and before.id != self.record.id
            and not before.game.rules.is_won(before.game.position)
        ):
            self.news.append(
                Message("Your unfinished game is kept under Past games, as game {number}.", number=before.id)
            )

    def _take_a_new_deal(self, rules: Rules) -> None:
        wanted, number = self.settings["winnable"], None
        if wanted and not (
            number := deals.fresh(self.registry, self.database, rules, self.settings["grade"])
        ):
            number = self.winnable_deal(rules)
            self.keep_winnable_deal(rules, None)
        self._take(self._added(Game(rules, number)))
        self._promised = wanted
        if self.unchecked:
            self.news.append(Message("No checked deal was ready, so this one may not be winnable."))

    def _take_over_from(self, before: Record) -> None:
        """The game just started is on the same cards as another."""
        record = self.record
        record.day, record.assisted = before.day, record.assisted or before.assisted
        if record.par is None:
            record.par, record.par_line = before.par, before.par_line
        self.store.touch(record)

    def _added(self, game: Game) -> Record:
        if reason := game.unplayable:
            raise SpiderError(reason)
        return self.store.add(game)

    def _take(self, record: Record) -> None:
        self._stop_listening()
        self.record, self._promised, self._seconds_saved = record, False, record.game.tally.seconds
        self.recall(record)
        self._stop_listening = record.game.listen(self._hear)
        self._set_clock()

    def _set_clock(self) -> None:
        self.game.set_clock(self.clock if self.clock_runs else None)

    def _hear(self, event: Event) -> None:
        self.events.append(event)
        if not self._playing:
            self._store([])  # The frontend played on the `Game` itself.

    def _do(self, entries: list[str], by_computer: bool = False) -> None:
        length, self._playing = self.record.length, True
        try:
            self.game.replay(entries)
        finally:
            self._playing = False
            if by_computer and _log_length(self.game) > length:
                self.record.autoplayed = True
            self._store(entries)

    def _store(self, entries: list[str]) -> None:
        """Store what the log has gained. Where that is `entries`, the whole log need not be read."""
        gained = _log_length(self.game) - self.record.length
        if gained:
            self._catch_up(eagerly=True)
            known = gained == len(entries)
            self.store.append(self.record, entries if known else self.game.log[-gained:], together=known)
            if self.record.length == gained:
                self._set_clock()


def _log_length(game: Game) -> int:
    tally = game.tally
    return tally.moves + tally.deals + tally.actions + tally.undos
