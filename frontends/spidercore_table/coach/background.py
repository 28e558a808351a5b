"""What the solver finds unasked: the par of the deal on the table, and a winnable deal for the next game."""

from collections.abc import Callable
from functools import partial

import attrs

from spidercore import Game, Message, Position, Registry, Rules, Solution, SpiderError
from spidercore_table.coach import advice
from spidercore_table.coach.limitation import Limitation
from spidercore_table.coach.par import Par
from spidercore_table.games.lines import text_of
from spidercore_table.jobs.slot import JobSlot
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import NOT_YET_CHECKED, Dealer
from spidercore_table.player.settings import Settings
from spidercore_table.storage.open_game import OpenGame
from spidercore_table.variants.graded_deals import catalogue
from spidercore_table.words.notices import Notices

_MOST_REDEALS = 3


@attrs.define(eq=False)
class Background:
    """A search that fails is passed over in silence, since nobody asked for it."""

    _current: CurrentGame
    _dealer: Dealer
    _par: Par
    _settings: Settings
    _notices: Notices
    _limitation: Limitation
    _registry: Registry
    slot: JobSlot
    _is_warming: bool = False
    _warmed_for: set[str] = attrs.Factory(set)
    _studied: tuple[OpenGame, Position] | None = None
    _has_sought_a_deal: bool = False
    _redeals: int = 0

    def start_the_next_search(self) -> None:
        opened, rules = self._current.opened, self._current.game.rules
        if not self._is_warming and rules.name not in self._warmed_for:
            # Done while the player looks round, and never cut short. Until it ends, hints are quick ones.
            # Another game may need another part of the solver.
            self._is_warming = True
            self._warmed_for.add(rules.name)
            self.slot.submit(
                self._warmed, advice.with_limitation, advice.warm_up, self._registry, rules, opened.game.start
            )
        if self._is_warming:
            return
        if (opened, opened.game.start) != self._studied and not opened.game.unplayable:
            self._studied, self._has_sought_a_deal = (opened, opened.game.start), False
            if self._par.known.par is None:
                self._search(opened.game, partial(self._vet, opened, opened.game.start), first=True)
            elif not opened.stored.log:
                self._search(opened.game, partial(self._keep_par, opened.game.copy()), first=False)
        if self._settings["winnable"] and not self._has_sought_a_deal and not self.slot.busy:
            self._has_sought_a_deal = True
            if not (
                rules.variant.levels
                or self._dealer.deal_kept_ready(rules)
                or catalogue(self._registry, rules)
            ):
                self.slot.submit(partial(self._keep_deal, rules), advice.winnable_deal, self._registry, rules)

    def _warmed(self, reply: tuple[object, str | None] | SpiderError) -> None:
        self._is_warming = False
        if not isinstance(reply, SpiderError):
            self._limitation.text = reply[1]

    def _search(self, game: Game, done: Callable[[object], None], first: bool) -> None:
        self.slot.submit(done, advice.win, self._registry, game.rules, game.start, first)

    def _vet(self, opened: OpenGame, start: Position, found: object) -> None:
        """Take the first search of a deal: go on to its par, or replace a deal that was not won."""
        if (
            not isinstance(found, Solution)
            or opened is not self._current.opened
            or start != opened.game.start
        ):
            return
        self._notices.withdraw(NOT_YET_CHECKED)
        if found.verdict == "won":
            self._redeals = 0
            self._keep_par(opened.game, found)
            self._search(opened.game, partial(self._keep_par, opened.game.copy()), first=False)
        elif self._dealer.is_unchecked:
            if not opened.stored.log and self._redeals < _MOST_REDEALS and not self._limitation.text:
                self._redeals += 1
                self._dealer.new_game(opened.game.rules)
                self._notices.say_first(Message("No win was found for that deal, so here is another."))
            elif found.verdict == "unwinnable":
                self._notices.warn(Message("This deal has now been checked, and it cannot be won."))
            else:
                self._notices.warn(
                    self._limitation.added_to(Message("This deal is not known to be winnable."))
                )

    def _keep_par(self, game: Game, found: object) -> None:
        if isinstance(found, Solution) and found.verdict == "won":
            self._par.keep(game, found.length, text_of(found.moves))

    def _keep_deal(self, rules: Rules, found: tuple[int, Solution] | SpiderError | None) -> None:
        if isinstance(found, tuple):
            number, win = found
            self._keep_par(Game(rules, number), win)
            self._dealer.keep_ready(rules, number)
