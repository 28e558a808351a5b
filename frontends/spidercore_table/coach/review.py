"""The review at the table, which is worked out while play goes on."""

from typing import Any

from spidercore import Registry, SpiderError
from spidercore_table.coach import analysis
from spidercore_table.coach.findings import Asking, Findings
from spidercore_table.coach.par import Par
from spidercore_table.games.lines import text_of
from spidercore_table.jobs.slot import JobSlot
from spidercore_table.play.current import CurrentGame
from spidercore_table.storage.open_game import OpenGame


class Review:
    """It is of the game `opened`, and `game` is a copy of that as it stood when asked.

    Once its `findings` are there, it is `waiting` until they have been shown.
    """

    def __init__(self, current: CurrentGame, par: Par, registry: Registry, slot: JobSlot) -> None:
        self._current, self._par, self._registry, self.slot = current, par, registry, slot
        self.opened, self.game = current.opened, current.game
        self.findings: Findings | None = None
        self.done, self.waiting, self._may_peek = 0.0, False, False
        self._asked_at = current.game.position

    @property
    def player_has_moved_on(self) -> bool:
        return self._asked_at is not self._current.game.position

    def begin(self, opened: OpenGame, may_peek: bool) -> None:
        self.opened, self.game, self.findings = opened, opened.game.copy(), None
        self.waiting, self._may_peek, self._asked_at = False, may_peek, self._current.game.position
        self._go_on(analysis.reviewing(self.game, may_peek, self._par.line_of(opened)), None)

    def serves_for(self, opened: OpenGame, may_peek: bool) -> bool:
        """Is a review of this game done or under way? One that is waiting serves though the game has moved on."""
        is_same_kind = may_peek == self._may_peek or self.game.status == "won"
        is_up_to_date = self.waiting or opened.game.history == self.game.history
        is_same_game = opened.number == self.opened.number
        return bool(self.findings or self.slot.busy) and is_same_game and is_same_kind and is_up_to_date

    def _go_on(self, asking: Asking[Findings], answer: Any) -> None:
        if isinstance(answer, SpiderError):
            raise answer
        try:
            question = asking.send(answer)
        except StopIteration as end:
            self.findings, self.waiting = end.value, True
            if win := end.value.shortest:
                self._par.keep(self.game, win.length, text_of(win.moves))
            return
        self.done = question.done
        self.slot.submit(lambda answer: self._go_on(asking, answer), question.ask, self._registry)
