"""Advice that the player asks for."""

from collections.abc import Callable
from typing import Any

from spidercore import Hint, Message, Move, Solution, SpiderError
from spidercore_table import advice, review
from spidercore_table.following import Following
from spidercore_table.jobs import Lane
from spidercore_table.sitting import Sitting

_VERDICTS = {
    "won": Message("Seeing the hidden cards: this game can still be won."),
    "unwinnable": Message("Seeing the hidden cards: this game can no longer be won."),
    "unknown": Message("Seeing the hidden cards: no win was found in time."),
}


class Coach:
    """It answers one question at a time, about the position on the table.

    A new question ends the last one, and so does any change of position but the next move of a hint.
    Hints are `quick` if the solver is being got ready elsewhere. `no_way_on` is why the last hint had no moves,
    until the table has dealt with that.
    """

    def __init__(self, sitting: Sitting, lane: Lane, quick: bool) -> None:
        self._sitting, self.lane = sitting, lane
        self._hint_from = advice.quick_hint if quick else advice.hint
        self.following: Following | None = None
        self.no_way_on: str | None = None
        self._about = sitting.game.position

    @property
    def moves(self) -> tuple[Move, ...]:
        """What is left of the plan being followed."""
        return self.following.moves_left if self.following else ()

    def find_hint(self) -> None:
        """Look for a plan; or if one is on show and not begun, show the next best."""
        game = self._sitting.game

        def done(hint: Hint) -> None:
            if hint.moves:
                self.following = Following(game.rules, game.position, hint)
                self._sitting.news += filter(None, [self._sitting.untold_limitation()])
            else:
                self.no_way_on = self._sitting.with_limitation(hint.reason)
                self._sitting.news.append(self.no_way_on)

        if self.following and self.following.is_lesson:
            return
        if not self.following or self.following.played:
            self._ask(done, self._hint_from, game.rules, game.position.masked())
        elif not self.following.next_plan():
            self._sitting.news.append(Message("No other plan comes close."))

    def follow_hint(self) -> None:
        self._sitting.play(self.plan_on_show().moves_left[:1], by_computer=True)

    def plan_on_show(self) -> Following:
        if not (self.following and self.moves):
            raise SpiderError(Message("There is no hint to play: ask for one first."))
        return self.following

    def look_for_a_win(self, show: Callable[[tuple[Move, ...]], None] | None = None) -> None:
        """Look at the hidden cards for any win; or for a short one, to `show`."""
        game = self._sitting.game

        def done(solution: Solution) -> None:
            self._reveal(solution.verdict)
            if show and solution.moves:
                show(solution.moves)

        self._ask(done, advice.win, game.rules, game.position, not show)

    def take_back(self) -> None:
        """Undo to the last position known to be winnable, and say what went wrong there."""
        sitting = self._sitting

        def done(found: review.Review) -> None:
            sitting.assist()
            if not found.lost_at:
                sitting.news.append(found.summary or _VERDICTS["won"])
                return
            count = len(sitting.game.history) - found.lost_at + 1
            sitting.game.copy().replay(["undo"] * count)  # All of the way, or not at all.
            sitting.undo_moves(count)
            far = (
                Message("Took back one move.")
                if count == 1
                else Message("Took back {count} moves.", count=count)
            )
            sitting.news += [far, found.summary]

        self._ask(done, review.last_chance, sitting.game.copy())

    def cancel(self) -> None:
        self.following = None
        self.lane.cancel()

    def notice_changes(self) -> None:
        """Drop whatever was about another position."""
        position = self._sitting.game.position
        if position is not self._about:
            self._about = position
            self.lane.cancel()
            if self.following and not self.following.arrive_at(position):
                self.following = None

    def poll(self) -> None:
        self.notice_changes()
        self.lane.poll()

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
