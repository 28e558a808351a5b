"""A review at the table, which is worked out while play goes on."""

from typing import Any

from spidercore import Game, SpiderError
from spidercore_table import review
from spidercore_table.jobs import Lane
from spidercore_table.sitting import Sitting
from spidercore_table.store import Record


class Reviewer:
    """`game` is a copy of the `record`'s game as it stood when asked. `found` is its review, once that is done."""

    def __init__(self, sitting: Sitting, lane: Lane) -> None:
        self._sitting, self.lane = sitting, lane
        self.record: Record = sitting.record
        self.game: Game = sitting.game
        self.found: review.Review | None = None
        self.done, self.unseen, self.asked_at = 0.0, False, sitting.game.position

    def begin(self, record: Record) -> None:
        self.record, self.game, self.found = record, record.game.copy(), None
        self.unseen, self.asked_at = False, self._sitting.game.position
        self._sitting.recall(record)
        self._go_on(review.reviewing(self.game, record.par), None)

    def is_about(self, record: Record) -> bool:
        """Is a review done or under way for this game as it now stands?"""
        same = record.id == self.record.id and record.game.history == self.game.history
        return same and bool(self.found or self.lane.busy)

    def _go_on(self, asking: review.Asking[review.Review], answer: Any) -> None:
        if isinstance(answer, SpiderError):
            raise answer
        try:
            question = asking.send(answer)
        except StopIteration as end:
            self.found, self.unseen = end.value, True
            return
        self.done = question.done
        self.lane.submit(lambda answer: self._go_on(asking, answer), question.ask, self._sitting.registry)
