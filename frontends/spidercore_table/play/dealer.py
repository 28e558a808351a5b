"""The ways in which a game comes to the table. The one before always stays among the stored games."""

import datetime
import random
from collections.abc import Sequence

from spidercore import Game, Message, Move, Registry, Rules, SpiderError
from spidercore_table.games import levels
from spidercore_table.play.current import CurrentGame
from spidercore_table.player.settings import Settings
from spidercore_table.results import daily
from spidercore_table.storage import games, results
from spidercore_table.storage.database import Database
from spidercore_table.storage.open_game import OpenGame, lesson_of
from spidercore_table.variants.graded_deals import catalogue, deals_for_challenges
from spidercore_table.words.notices import Notices

# Until a player has won this many games of a kind, any difficulty means an easy one.
_EASY_WINS = 3
NOT_YET_CHECKED = Message("This deal has not been checked yet, so it may not be winnable.")


class Dealer:
    """`home` is the rules that the table is for, if it was given any."""

    def __init__(
        self,
        current: CurrentGame,
        database: Database,
        registry: Registry,
        settings: Settings,
        notices: Notices,
        home: Rules | None,
    ) -> None:
        self._current, self._database, self._registry = current, database, registry
        self._settings, self._notices, self.home = settings, notices, home
        self._unchecked: OpenGame | None = None
        # The game that a restart began, and the one that it replaced.
        self._restart: tuple[OpenGame, OpenGame] | None = None

    def begin(self, game: Game | None) -> bool:
        """Open the table on `game`, or on the game in progress, or else on a new deal.

        Returns whether the player is a newcomer, who has yet to choose a game or to move in one.
        """
        if game is not None:
            self._current.take(OpenGame.new(self._database, game))
            return False
        if not (self.home or self._database.read(games.latest_sound)):
            self._settings.remember("newcomer", True)
        latest = self._latest()
        new_home = self._new_home()
        if latest and not latest.stored.figures.won and (latest.stored.log or not new_home):
            self._current.take(latest)
            if new_home and latest.game.rules.name != new_home.name:
                self._notices.say(Message("There are new rules here. Your next new game will have them."))
        else:
            self._deal(self.rules_after(latest.game.rules) if latest else self.home or self._registry.rules())
        if latest and latest.stored.log:
            self._no_longer_a_newcomer_after(latest)
        return self._settings.recall("newcomer") is True and not lesson_of(self._current.game)

    def start(self, game: Game, is_played_elsewhere: bool = False) -> None:
        before, opened = self._leave(), OpenGame.new(self._database, game)
        opened.stored.note(elsewhere=is_played_elsewhere)
        self._replace(before, opened)

    def new_game(self, rules: Rules) -> None:
        """Start a random deal: one known to be winnable, if the player wants that and one is ready."""
        before = self._leave()
        self._deal(rules)
        self._after_a_change(before)

    def rules_after(self, rules: Rules) -> Rules:
        """Those of a new game, when the player names none."""
        names = self.with_home_rules(rules.house_rules)
        same = (
            rules if len(names) == len(rules.house_rules) else self._registry.rules(rules.variant.name, names)
        )
        return self._new_home() or same

    def with_home_rules(self, names: Sequence[str]) -> list[str]:
        """Some house rules, and on top of them those of the table's own that they lack."""
        given = {name.partition("=")[0] for name in names}
        own = self.home.house_rules if self.home else ()
        return [*names, *(name for name in own if name.partition("=")[0] not in given)]

    def _new_home(self) -> Rules | None:
        """The table's own rules, if this player has never been dealt them."""
        return self.home if self.home and self._settings.recall("home") != self.home.name else None

    def restart(self) -> None:
        before = self._current.opened
        self.branch(before, ())
        if before.stored.log and not before.stored.figures.won and not lesson_of(before.game):
            self._restart = self._current.opened, before
            self._notices.say_first(Message("You have started this deal again. Undo takes you back."))
        elif self._restart and self._restart[0] is before and not before.stored.log:
            self._restart = self._current.opened, self._restart[1]  # Restart was pressed twice.

    @property
    def can_take_a_restart_back(self) -> bool:
        opened = self._current.opened
        return bool(self._restart and self._restart[0] is opened and not opened.stored.log)

    def take_the_restart_back(self) -> None:
        assert self._restart
        self._replace(self._leave(), self._restart[1])

    def branch(self, source: OpenGame, line: Sequence[Move | str]) -> None:
        """Start another game on a stored game's cards. If it begins some way along a line, it is partial."""
        game = source.game.restarted()
        game.replay(line)
        self.start_beside(source, game)

    def start_beside(self, source: OpenGame, game: Game) -> None:
        """The same, with a game on those cards that is ready."""
        before, opened = self._leave(), OpenGame.new(self._database, game)
        opened.stored.note(partial=bool(opened.stored.log), elsewhere=source.stored.facts.elsewhere)
        opened.stored.day, opened.stored.par = source.stored.day, source.stored.par
        self._replace(before, opened)

    def resume(self, number: int) -> None:
        before = self._leave()
        if number != before.number:
            self._replace(before, OpenGame.numbered(self._database, self._registry, number))

    def challenge(self, rules: Rules, day: datetime.date) -> bool:
        """Start a day's challenge. Returns whether it was under way, and so goes on."""
        deal = daily.deal_of(day, deals_for_challenges(self._registry, rules.name)).number
        before = self._leave()
        number = self._database.read(games.under_way, rules.name, deal)
        if number is None:
            opened = OpenGame.new(self._database, Game(rules, deal))
        else:
            opened = (
                before
                if number == before.number
                else OpenGame.numbered(self._database, self._registry, number)
            )
        opened.stored.day = day.isoformat()
        self._replace(before, opened)
        return number is not None

    # Winnable deals

    @property
    def is_unchecked(self) -> bool:
        """Did the player ask for a winnable deal, and get one for which no win is known?"""
        return self._unchecked is self._current.opened and self._unchecked.stored.par is None

    def deal_kept_ready(self, rules: Rules) -> int | None:
        """For rules with no catalogue, a winnable deal that was found during an earlier game."""
        number = self._settings.recall(f"winnable {rules.name}")
        return number if type(number) is int and number > 0 else None

    def keep_ready(self, rules: Rules, number: int | None) -> None:
        self._settings.remember(f"winnable {rules.name}", number)

    def _deal(self, rules: Rules) -> None:
        if self.home and rules.name == self.home.name:
            self._settings.remember("home", rules.name)
        if rules.variant.levels:
            level = levels.game_of(rules, self._settings.level_to_play(rules.variant))
            self._current.take(OpenGame.new(self._database, level))
            return
        wanted = self._settings["winnable"]
        number = self._winnable_deal(rules) if wanted else None
        self._current.take(OpenGame.new(self._database, Game(rules, number)))
        if wanted and number is None:
            self._unchecked = self._current.opened
            self._notices.say(NOT_YET_CHECKED)

    def _winnable_deal(self, rules: Rules) -> int | None:
        """One of the catalogue's at random, of the grade wanted, and if possible not yet played."""
        is_a_beginner = len(self._database.read(results.latest_wins, rules.name, _EASY_WINS)) < _EASY_WINS
        grade = self._settings["grade"] or ("easy" if is_a_beginner else "")
        numbers = [each.number for each in catalogue(self._registry, rules) if grade in ("", each.grade)]
        if not (numbers or self._settings["grade"]):
            numbers = [each.number for each in catalogue(self._registry, rules)]
        if not numbers:
            number = self.deal_kept_ready(rules)
            self.keep_ready(rules, None)
            return number
        played = self._database.read(games.deals_played, rules.name)
        numbers = [number for number in numbers if str(number) not in played] or numbers
        return random.choice(numbers)

    # Changing games

    def _latest(self) -> OpenGame | None:
        try:
            return OpenGame.latest(self._database, self._registry)
        except SpiderError as error:
            if self.home:  # Its owner has changed them, and the player can do nothing about that.
                self._notices.say(Message("The rules here have changed, so your last game cannot go on."))
            else:
                self._notices.warn(error)
            return None

    def _no_longer_a_newcomer_after(self, opened: OpenGame) -> None:
        if self._settings.recall("newcomer") and not lesson_of(opened.game):
            self._settings.remember("newcomer", False)

    def _leave(self) -> OpenGame:
        self._database.catch_up(eagerly=True)
        self._current.leave()
        return self._current.opened

    def _replace(self, before: OpenGame, opened: OpenGame) -> None:
        self._current.take(opened)
        self._after_a_change(before)

    def _after_a_change(self, before: OpenGame) -> None:
        self._no_longer_a_newcomer_after(self._current.opened)
        is_begun = before.stored.log or before.game.unplayable
        is_unfinished = is_begun and not before.stored.figures.won and not lesson_of(before.game)
        if is_unfinished and (number := before.number) != self._current.opened.number:
            self._notices.say(
                Message("Your unfinished game is kept under Past games, as game {number}.", number=number)
            )
