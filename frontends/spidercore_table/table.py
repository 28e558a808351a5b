"""A sitting: the game in progress, timed and stored move by move."""

import datetime
import os
import time
from collections.abc import Callable
from pathlib import Path

from spidercore import Game, Message, Move, Registry, Rules, SpiderError
from spidercore_table import files
from spidercore_table.database import Database
from spidercore_table.language import Translator
from spidercore_table.settings import OPTIONS, Settings
from spidercore_table.store import Record, Store


class Table:
    """Opens on `game`, or on the game in progress, or else on a new deal.

    Warnings collect in `notices` until a frontend shows them. When a method that plays returns,
    the move is stored.
    """

    def __init__(
        self,
        registry: Registry,
        game: Game | None = None,
        clock: Callable[[], float] = time.monotonic,
        columns_only: bool = False,
    ) -> None:
        self._columns_only = columns_only
        self.registry, self._clock, self._paused = registry, clock, False
        self.notices: list[str | SpiderError] = []
        self.database = Database(self.notices.append)
        self.store = Store(self.database)
        self.settings = Settings(self.store)
        self.translate = Translator(registry, self.settings["language"])
        self._warned_of: str | None = None
        self.first_visit = game is None and not self.store.games(1)
        if game is not None:
            self._begin(game)
        elif (latest := self._latest()) and latest.game.status != "won":
            self._take(latest)
        else:
            self._deal(latest.game.rules if latest else registry.rules())

    @property
    def game(self) -> Game:
        return self.record.game

    def take_notices(self) -> str:
        """All that there is to say, in the player's language. It is said only once."""
        text = " ".join(map(self.translate, self.notices))
        self.notices.clear()
        return text

    def start(self, game: Game) -> None:
        """Put a game on the table. The one before stays among the stored games."""
        self.store.touch(self.record)
        self._begin(game)

    def deal(self, rules: Rules | None = None) -> None:
        """Start a random deal: one known to be winnable, if the player wants that and one is ready."""
        self.store.touch(self.record)
        self._deal(rules or self.game.rules)

    def deal_of_the_day(self) -> None:
        """The deal whose number is today's date, such as 20260131."""
        self.start(Game(self.game.rules, datetime.date.today().strftime("%Y%m%d")))

    def restart(self) -> None:
        before = self.record
        self.start(self.game.restarted())
        self.record.par = before.par
        if before.assisted:
            self.assist()

    def resume(self, number: int) -> None:
        self.store.touch(self.record)
        self._take(self.store.load(number, self.registry))
        self.store.touch(self.record)

    def open(self, data: bytes) -> None:
        game, note = files.open_game(data, self.registry, likely=self.game.rules)
        self.start(game)
        self.notices += [note] if note else []

    def save(self, name: str | Path, replace: bool = False) -> None:
        """Unless told to `replace` it, a file that is already there is kept until the second time of asking."""
        path = os.path.abspath(os.path.expanduser(name))
        if os.path.isfile(path) and not (replace or path == self._warned_of):
            self._warned_of = path
            raise SpiderError(
                Message("{path} exists. Save again to replace it.", path=os.path.basename(path))
            )
        files.save(self.game, name)
        self._warned_of = None
        self.notices.append(Message("Saved as {path}.", path=name))

    def play(self, *moves: Move | str) -> None:
        for each in moves:
            move = each if isinstance(each, Move) else Move.parse(each)
            self.game.play(move)
            self._store(str(move))

    def undo(self) -> None:
        self.game.undo()
        self._store("undo")

    def redo(self) -> None:
        self.game.redo()
        self._store("redo")

    def assist(self) -> None:
        """Mark this game as helped by something that saw the hidden cards."""
        self.record.assisted = True
        self.store.touch(self.record)

    def pause(self, paused: bool) -> None:
        """The clock runs from a game's first move, except while paused."""
        self._paused = paused
        self.game.set_clock(self._clock if self.record.length and not paused else None)

    def turn_setting(self, key: str, step: int) -> None:
        """Go on to an option's next value, or back."""
        values = list(OPTIONS[key].values)
        self.settings[key] = values[(values.index(self.settings[key]) + step) % len(values)]
        self.translate = Translator(self.registry, self.settings["language"])

    def winnable_deal(self, rules: Rules) -> int | None:
        number = self.store.setting(f"winnable {rules.name}")
        return number if type(number) is int and number > 0 else None

    def keep_winnable_deal(self, rules: Rules, number: int | None) -> None:
        self.store.set_setting(f"winnable {rules.name}", number)

    def trouble(self) -> str | None:
        """Why the game cannot go on to a win, where the rules alone tell. A faulty plugin raises here."""
        game = self.game
        game.rules.score(game.position, game.tally)
        if game.status == "won":
            return None
        stuck = Message("No legal move is left. Undo, restart or start a new game.")
        return game.rules.dead_end(game.position) or (stuck if game.status == "stuck" else None)

    def close(self) -> None:
        self.store.touch(self.record)
        self.database.close()

    def _latest(self) -> Record | None:
        try:
            return self.store.latest(self.registry)
        except SpiderError as error:
            self.notices.append(error)
            return None

    def _deal(self, rules: Rules) -> None:
        number = self.winnable_deal(rules) if self.settings["winnable"] else None
        self._begin(Game(rules, number))
        if number:
            self.keep_winnable_deal(rules, None)
        self.may_redeal = not number

    def _begin(self, game: Game) -> None:
        if reason := game.unplayable:
            raise SpiderError(reason)
        self._take(self.store.add(game))

    def _take(self, record: Record) -> None:
        rules = record.game.rules
        if self._columns_only and (rules.layout.piles or rules.plugins_for("spider_actions")):
            raise SpiderError("Side piles and actions are played with --frontend plain.")
        self.record, self.may_redeal = record, False
        self.pause(self._paused)

    def _store(self, entry: str) -> None:
        self.store.append(self.record, entry)
        self.may_redeal = False
        if self.record.length == 1:
            self.pause(self._paused)
