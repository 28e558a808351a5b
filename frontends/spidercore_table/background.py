"""What the solver finds unasked: the par of the deal on the table, and a winnable deal for the next game."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from spidercore import Game, Message, Rules, Solution, SpiderError
from spidercore_table import advice, deals
from spidercore_table.jobs import Lane
from spidercore_table.sitting import Sitting
from spidercore_table.store import Record

_MOST_REDEALS = 3


class Background:
    """A search that fails is passed over in silence, since nobody asked for it."""

    def __init__(self, sitting: Sitting, lane: Lane) -> None:
        self._sitting, self._lane = sitting, lane
        self._state: Literal["cold", "warming", "warm"] = "cold"
        self._studied: Record | None = None
        self._sought = False
        self._redeals = 0

    def poll(self) -> None:
        """Take in what has been found, and start the next search."""
        self._lane.poll()
        sitting = self._sitting
        record, rules = sitting.record, sitting.game.rules
        if self._state == "cold":
            # Done while the player looks round, and never cut short. Until it ends, hints are quick ones.
            self._state = "warming"
            self._lane.submit(
                self._warmed,
                advice.with_limitation,
                advice.warm_up,
                sitting.registry,
                rules,
                record.game.start,
            )
        if self._state == "warming":
            return
        if record is not self._studied:
            self._studied, self._sought = record, False
            if record.par is None:
                self._search(record, partial(self._vet, record), first=True)
            elif not record.length:
                self._search(record, partial(self._keep_par, record), first=False)
        if sitting.settings["winnable"] and not self._sought and not self._lane.busy:
            self._sought = True
            if not (sitting.winnable_deal(rules) or deals.catalogue(sitting.registry, rules)):
                self._lane.submit(
                    partial(self._keep_deal, rules), advice.winnable_deal, sitting.registry, rules
                )

    def close(self) -> None:
        self._lane.cancel()

    def _warmed(self, reply: tuple[object, str | None] | SpiderError) -> None:
        self._state = "warm"
        if not isinstance(reply, SpiderError):
            self._sitting.limitation = reply[1]

    def _search(self, record: Record, done: Callable[[object], None], first: bool) -> None:
        self._lane.submit(
            done, advice.win, self._sitting.registry, record.game.rules, record.game.start, first
        )

    def _vet(self, record: Record, found: object) -> None:
        """Take the first search of a deal: go on to its par, or replace a deal that was not won."""
        sitting = self._sitting
        if not isinstance(found, Solution) or record is not sitting.record:
            return
        if found.verdict == "won":
            self._redeals = 0
            self._keep_par(record, found)
            self._search(record, partial(self._keep_par, record), first=False)
        elif sitting.unchecked:
            if not record.length and self._redeals < _MOST_REDEALS and not sitting.limitation:
                self._redeals += 1
                sitting.new_game()
                sitting.news.insert(0, Message("No win was found for that deal, so here is another."))
            elif found.verdict == "unwinnable":
                sitting.warnings.append(Message("This deal has now been checked, and it cannot be won."))
            else:
                sitting.warnings.append(
                    sitting.with_limitation(Message("This deal is not known to be winnable."))
                )

    def _keep_par(self, record: Record, found: object) -> None:
        if isinstance(found, Solution) and found.verdict == "won":
            self._sitting.keep_par(record, found.length, deals.text_of(found.moves))

    def _keep_deal(self, rules: Rules, found: tuple[int, Solution] | SpiderError | None) -> None:
        if isinstance(found, tuple):
            number, win = found
            deals.keep_par(self._sitting.database, Game(rules, number), win.length, deals.text_of(win.moves))
            self._sitting.keep_winnable_deal(rules, number)
