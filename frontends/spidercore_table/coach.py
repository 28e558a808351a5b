"""Advice for the game on a table, found in worker processes so that play never waits for it."""

from collections.abc import Callable
from typing import Any

from spidercore import Hint, Message, Move, Solution, SpiderError
from spidercore_table import advice
from spidercore_table.store import Record
from spidercore_table.table import Table
from spidercore_table.worker import Worker


class Coach:
    """Call `poll` from the frontend's own thread after every change, and whenever `wake` is called.

    What the coach has to say goes to the table's notices. An answer about a position that is no
    longer on the table is dropped.
    """

    def __init__(self, table: Table, wake: Callable[[], object]) -> None:
        self._table = table
        self._asked, self._ahead = Worker(wake), Worker(wake)
        self._plan: tuple[Hint, Record, int] | None = None
        self._studied: Record | None = None
        self._sought: set[str] = set()
        self._redeals = 0

    @property
    def thinking(self) -> bool:
        return self._asked.busy

    @property
    def plan(self) -> tuple[Move, ...]:
        """What is left of the last hint, for as long as the player follows it."""
        if self._plan is None:
            return ()
        hint, record, begun = self._plan
        played = record.length - begun
        on_course = record is self._table.record and played < len(hint.moves)
        if on_course and (not played or record.game.log[-played:] == list(map(str, hint.moves[:played]))):
            return hint.moves[played:]
        self._plan = None
        return ()

    def hint(self) -> None:
        """Find a fair hint, unless one is being followed."""
        table = self._table
        if self.plan and self._plan:
            table.notices.append(self._plan[0].reason)
            return

        def done(hint: Hint) -> None:
            self._plan = hint, table.record, table.record.length
            table.notices.append(self._with_limitation(hint.reason))

        self._ask(done, advice.hint, table.game.rules, table.game.position.masked())

    def can_be_won(self, then: Callable[[tuple[Move, ...]], None] | None = None) -> None:
        """Look at the hidden cards for a win. With `then`, look for a short one, and hand it over."""
        table = self._table

        def done(solution: Solution) -> None:
            table.assist()
            if solution.verdict == "won":
                table.notices.append(Message("Seeing the hidden cards: this game can still be won."))
                if then:
                    then(solution.moves)
            elif solution.verdict == "unwinnable":
                table.notices.append(Message("Seeing the hidden cards: this game can no longer be won."))
            else:
                table.notices.append(
                    self._with_limitation(Message("Seeing the hidden cards: no win was found in time."))
                )

        self._ask(done, advice.win, table.game.rules, table.game.position, then is None)

    def take_back(self) -> None:
        """Undo to the last position known to be winnable."""
        table = self._table

        def done(count: int | None) -> None:
            table.assist()
            if count is None:
                table.notices.append(
                    self._with_limitation(Message("Seeing the hidden cards: no win was found in time."))
                )
                return
            try:
                table.game.copy().replay(["undo"] * count)
            except SpiderError as error:
                table.notices.append(error.args[0])
                return
            for _ in range(count):
                table.undo()
            table.notices.append(Message("Seeing the hidden cards: this game can still be won."))

        self._ask(done, advice.moves_back_to_a_win, table.game)

    def cancel(self) -> None:
        self._plan = None
        if self._asked.busy:
            self._asked.cancel()

    def poll(self) -> None:
        self._asked.poll()
        self._ahead.poll()
        self._look_ahead()

    def close(self) -> None:
        self._asked.cancel()
        self._ahead.cancel()

    def _with_limitation(self, text: str) -> str:
        limitation = self._table.registry.solver().limitation()
        return Message("{text} {more}", text=text, more=limitation) if limitation else text

    def _ask(self, done: Callable[[Any], None], question: Callable[..., object], *arguments: object) -> None:
        table = self._table
        record, length = table.record, table.record.length

        def deliver(answer: object) -> None:
            if isinstance(answer, SpiderError):
                table.notices.append(answer.args[0])
            elif table.record is record and record.length == length:
                done(answer)

        self._asked.submit(deliver, question, table.registry, *arguments)

    def _look_ahead(self) -> None:
        """Find this deal's par, and then a winnable deal for the next game."""
        table = self._table
        record, rules = table.record, table.game.rules
        if record is not self._studied:
            self._studied = record
            self._sought.clear()
            if record.par is None:
                self._ahead.submit(
                    lambda found: self._vet(record, found),
                    advice.win,
                    table.registry,
                    rules,
                    record.game.start,
                )
        wanted = table.settings["winnable"] and rules.name not in self._sought
        if wanted and not self._ahead.busy:
            self._sought.add(rules.name)

            def keep(number: object) -> None:
                if isinstance(number, int):
                    table.keep_winnable_deal(rules, number)

            if not table.winnable_deal(rules):
                self._ahead.submit(keep, advice.winnable_deal, table.registry, rules)

    def _vet(self, record: Record, found: object) -> None:
        """Take the first search of a deal: go on to its par, or replace a deal that was not won."""
        table = self._table
        if not isinstance(found, Solution) or record is not table.record:
            return
        if found.verdict == "won":
            self._redeals = 0

            def keep(best: object) -> None:
                wins = [
                    each for each in (found, best) if isinstance(each, Solution) and each.verdict == "won"
                ]
                record.par = min(each.length for each in wins)
                if record is table.record:
                    table.store.touch(record)

            self._ahead.submit(keep, advice.win, table.registry, record.game.rules, record.game.start, False)
        elif table.settings["winnable"] and table.may_redeal:
            if self._redeals < 3 and not table.registry.solver().limitation():
                self._redeals += 1
                table.deal()
                table.notices.append(Message("No win was found for that deal, so here is another."))
            else:
                table.notices.append(self._with_limitation(Message("This deal is not known to be winnable.")))
