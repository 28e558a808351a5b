"""Advice that the player asks for."""

from collections import deque
from collections.abc import Callable
from typing import Any

from spidercore import Hint, Message, Move, Solution, SpiderError
from spidercore_table import advice
from spidercore_table.jobs import Lane
from spidercore_table.sitting import Sitting

_VERDICTS = {
    "won": Message("Seeing the hidden cards: this game can still be won."),
    "unwinnable": Message("Seeing the hidden cards: this game can no longer be won."),
    "unknown": Message("Seeing the hidden cards: no win was found in time."),
}
_SECONDS_A_MOVE = 0.3


class Coach:
    """It answers one question at a time, about the position on the table.

    A new question ends the last one, and so does any change of position but the next move of a hint.
    `hint` is what is left of the hint being followed. Hints are `quick` if the solver is being got ready elsewhere.
    """

    def __init__(self, sitting: Sitting, lane: Lane, quick: bool) -> None:
        self._sitting, self.lane = sitting, lane
        self._hint_from = advice.quick_hint if quick else advice.hint
        self.hint: Hint | None = None
        self._win: deque[Move] = deque()
        self._next_move_at = 0.0
        self._about = sitting.game.position

    @property
    def busy(self) -> bool:
        """Is it thinking, or playing a win out?"""
        return self.lane.busy or bool(self._win)

    @property
    def due(self) -> float | None:
        """The seconds until it plays its next move."""
        return max(0.0, self._next_move_at - self._sitting.clock()) if self._win else None

    def find_hint(self) -> None:
        game = self._sitting.game

        def done(hint: Hint) -> None:
            reason = self._sitting.with_limitation(hint.reason)
            if hint.moves:
                self.hint = Hint(hint.moves, reason)
            else:
                self._sitting.news.append(reason)

        if not self.hint:
            self._ask(done, self._hint_from, game.rules, game.position.masked())

    def follow_hint(self) -> None:
        if not self.hint:
            raise SpiderError(Message("There is no hint to play: ask for one first."))
        self._sitting.play(self.hint.moves[:1], by_computer=True)

    def look_for_a_win(self, play_it: bool = False) -> None:
        """Look at the hidden cards for any win; or for a short one, to play it out."""
        game = self._sitting.game

        def done(solution: Solution) -> None:
            self._reveal(solution.verdict)
            if play_it:
                self._win = deque(solution.moves)

        self._ask(done, advice.win, game.rules, game.position, not play_it)

    def take_back(self) -> None:
        """Undo to the last position known to be winnable."""

        def done(count: int | None) -> None:
            self._sitting.assist()
            self._sitting.game.copy().replay(["undo"] * (count or 0))  # All of the way, or not at all.
            self._reveal("unknown" if count is None else "won")
            if count:
                self._sitting.undo_moves(count)

        self._ask(done, advice.moves_back_to_a_win, self._sitting.game.copy())

    def cancel(self) -> None:
        self.hint = None
        self.lane.cancel()
        self.stop_playing()

    def stop_playing(self) -> None:
        self._win.clear()

    def notice_changes(self) -> None:
        """Drop whatever was about another position."""
        game, before = self._sitting.game, self._about
        if game.position is before:
            return
        self._about, hint = game.position, self.hint
        self.cancel()
        if hint and hint.moves[1:] and game.rules.refusal(before, hint.moves[0]) is None:
            on_course = game.rules.play(before, hint.moves[0]) == game.position
            self.hint = Hint(hint.moves[1:], hint.reason) if on_course else None

    def poll(self, hurry: bool = False) -> None:
        """Take in an answer, and play the next move of a win if it is due."""
        self.notice_changes()
        self.lane.poll()
        if self._win and (hurry or self.due == 0):
            move, rest, self._win = self._win.popleft(), self._win, deque()
            self._sitting.play([move], by_computer=True)
            self._about, self._win = self._sitting.game.position, rest
            self._next_move_at = self._sitting.clock() + _SECONDS_A_MOVE

    def _reveal(self, verdict: str) -> None:
        sitting, words = self._sitting, _VERDICTS[verdict]
        sitting.assist()
        sitting.news.append(sitting.with_limitation(words) if verdict == "unknown" else words)

    def _ask(self, done: Callable[[Any], None], question: Callable[..., object], *arguments: object) -> None:
        def deliver(reply: tuple[object, str | None] | SpiderError) -> None:
            if isinstance(reply, SpiderError):
                raise reply
            answer, limitation = reply
            self._sitting.limitation = limitation or self._sitting.limitation
            done(answer)

        self.cancel()
        self._about = self._sitting.game.position
        self.lane.submit(deliver, advice.with_limitation, question, self._sitting.registry, *arguments)
