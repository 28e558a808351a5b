"""Advice for the game on a table, found in worker processes so that play never waits for it."""

from collections.abc import Callable
from typing import Any

from spidercore import Hint, Message, Move, Solution, SpiderError
from spidercore_table import advice, texts
from spidercore_table.scout import Scout
from spidercore_table.store import Record
from spidercore_table.table import Table
from spidercore_table.worker import Worker

_VERDICTS = {
    "won": Message("Seeing the hidden cards: this game can still be won."),
    "unwinnable": Message("Seeing the hidden cards: this game can no longer be won."),
    "unknown": Message("Seeing the hidden cards: no win was found in time."),
}


class Coach:
    """Call `poll` from the frontend's own thread after every change, and whenever `wake` is called.

    What the coach has to say goes to the table's notices. An answer about a position that is no
    longer on the table is dropped.
    """

    def __init__(self, table: Table, wake: Callable[[], object]) -> None:
        self._table = table
        self._asked, self._scout = Worker(wake), Scout(table, wake)
        self._plan: tuple[tuple[Move, ...], Record, int] | None = None

    @property
    def thinking(self) -> bool:
        return self._asked.busy

    @property
    def plan(self) -> tuple[Move, ...]:
        """What is left of the last hint, for as long as the player follows it."""
        if self._plan is None:
            return ()
        moves, record, begun = self._plan
        played = record.length - begun
        on_course = record is self._table.record and played < len(moves)
        if on_course and (not played or record.game.log[-played:] == list(map(str, moves[:played]))):
            return moves[played:]
        self._plan = None
        return ()

    def hint(self) -> None:
        """Find a fair hint, or play the next move of the one being followed."""
        table = self._table

        def done(hint: Hint) -> None:
            self._plan = hint.moves, table.record, table.record.length
            table.notices.append(texts.with_limitation(hint.reason, table.registry))

        if plan := self.plan:
            table.play(plan[0])
        elif not self.thinking:
            self._ask(done, advice.hint, table.game.rules, table.game.position.masked())

    def can_be_won(self, then: Callable[[tuple[Move, ...]], None] | None = None) -> None:
        """Look at the hidden cards for a win. With `then`, look for a short one, and hand it over."""

        def done(solution: Solution) -> None:
            self._reveal(solution.verdict)
            if then and solution.verdict == "won":
                then(solution.moves)

        self._ask(done, advice.win, self._table.game.rules, self._table.game.position, then is None)

    def take_back(self) -> None:
        """Undo to the last position known to be winnable."""
        table = self._table

        def done(count: int | None) -> None:
            self._reveal("unknown" if count is None else "won")
            try:
                table.game.copy().replay(["undo"] * (count or 0))
            except SpiderError as error:
                table.notices[-1] = error
                return
            for _ in range(count or 0):
                table.undo()

        self._ask(done, advice.moves_back_to_a_win, table.game)

    def cancel(self) -> None:
        self._plan = None
        if self._asked.busy:
            self._asked.cancel()

    def poll(self) -> None:
        self._asked.poll()
        self._scout.poll()

    def close(self) -> None:
        self._asked.cancel()
        self._scout.close()

    def _reveal(self, verdict: str) -> None:
        table = self._table
        table.assist()
        words = _VERDICTS[verdict]
        table.notices.append(texts.with_limitation(words, table.registry) if verdict == "unknown" else words)

    def _ask(self, done: Callable[[Any], None], question: Callable[..., object], *arguments: object) -> None:
        table = self._table
        record, length = table.record, table.record.length

        def deliver(answer: object) -> None:
            if isinstance(answer, SpiderError):
                table.notices.append(answer)
            elif table.record is record and record.length == length:
                done(answer)

        self._asked.submit(deliver, question, table.registry, *arguments)
