"""The questions that the player asks about the position on the table."""

from collections.abc import Callable
from typing import Any

from spidercore import Hint, Message, Move, Registry, Solution, SpiderError
from spidercore_table.coach import advice, losing_move
from spidercore_table.coach.findings import Findings
from spidercore_table.coach.limitation import Limitation
from spidercore_table.coach.plans import FollowedPlan
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.jobs.slot import JobSlot
from spidercore_table.play.current import CurrentGame
from spidercore_table.storage.open_game import lesson_of
from spidercore_table.words.notices import Notices
from spidercore_table.words.texts import why_it_is_over

_VERDICTS = {
    "won": Message("I looked at the hidden cards. This game can still be won."),
    "unwinnable": Message("I looked at the hidden cards. This game can no longer be won."),
    "unknown": Message("I looked at the hidden cards, but no win was found in time. There may still be one."),
}


class Coach:
    """It answers one question at a time.

    A new question ends the last one, and so does any change of position but the next move of a hint.
    Hints are `quick` if the solver is being got ready elsewhere.
    """

    def __init__(
        self,
        current: CurrentGame,
        notices: Notices,
        limitation: Limitation,
        registry: Registry,
        slot: JobSlot,
        quick: bool,
    ) -> None:
        self._current, self._notices, self._limitation = current, notices, limitation
        self._registry, self.slot = registry, slot
        self._quick, self._is_shared = quick, False
        self._hint: FollowedPlan | None = None
        self._lesson: FollowedPlan | None = None
        self._no_hint_reason: str | None = None
        self.begin_a_game()

    @property
    def following(self) -> FollowedPlan | None:
        """The hint on show, or the lesson."""
        return self._hint or (None if self._current.opened.stored.figures.won else self._lesson)

    @property
    def is_teaching(self) -> bool:
        return self._lesson is not None and self.following is self._lesson

    @property
    def moves(self) -> tuple[Move, ...]:
        """What is left of the plan being followed."""
        return self.following.moves_left if self.following else ()

    def share_the_solver(self) -> None:
        """Nobody then gets it ready, and what it lacks is its owner's business and not the player's."""
        self._quick, self._is_shared = False, True

    def find_hint(self) -> None:
        """Look for a plan; or if one is on show and not begun, show the next best."""
        game = self._current.game

        def done(hint: Hint) -> None:
            if hint.moves:
                self._hint = FollowedPlan(game.rules, game.position, hint)
                self._notices.say(self._limitation.untold())
            else:
                self._no_hint_reason = self._limitation.added_to(hint.reason)
                self._notices.say(self._no_hint_reason)

        if self.is_teaching:
            return
        if reason := why_it_is_over(game):
            done(Hint((), reason))
            return
        unknown_cards.require_none_asked(game)
        if not self._hint or self._hint.played:
            known = advice.as_known(game, self._current.opened.stored.facts.elsewhere)
            self._ask(done, advice.hint, game.rules.for_a_search(game.tally), known, self._quick)
        elif not self._hint.next_plan():
            self._notices.say(Message("There is no other hint nearly as good."))

    def show(self, plan: Hint) -> None:
        """Put a plan from elsewhere on show, as if it were a hint."""
        self._hint = FollowedPlan(self._current.game.rules, self._current.game.position, plan)

    def take_no_hint_reason(self) -> str | None:
        """Why the last hint had no moves, if it had none and this has not been asked since."""
        reason, self._no_hint_reason = self._no_hint_reason, None
        return reason

    def follow_hint(self) -> None:
        self._current.play(self.plan_on_show().moves_left[:1], by_computer=True)

    def plan_on_show(self) -> FollowedPlan:
        if not (self.following and self.moves):
            raise SpiderError(Message("There is no hint to play: ask for one first."))
        return self.following

    def look_for_a_win(self, show: Callable[[tuple[Move, ...]], None] | None = None) -> None:
        """Look at the hidden cards for any win; or for a short one, to `show`."""
        game = self._current.game

        def done(solution: Solution) -> None:
            self._current.reveal(self._current.opened)
            verdict = _VERDICTS[solution.verdict]
            self._notices.say(
                self._limitation.added_to(verdict) if solution.verdict == "unknown" else verdict
            )
            self._notices.say(advice.clock_note(game))
            if show and solution.moves and not game.outcome:
                show(solution.moves)

        self._peek(done, advice.win, game.rules.for_a_search(game.tally), game.position, not show)

    def take_back(self, known: tuple[Move, ...]) -> None:
        """Undo to the last position known to be winnable, and say what went wrong there. `known` is par's line."""
        current = self._current

        def done(found: Findings) -> None:
            current.reveal(current.opened)
            if not found.lost_at:
                self._notices.say(found.summary or _VERDICTS["won"])
                return
            history = current.game.history
            current.go_to(history[: found.lost_at - 1])
            self._notices.say(_taken_back(history[found.lost_at - 1 :]), found.summary)

        self._peek(done, losing_move.last_chance, current.game.copy(), known)

    def cancel(self) -> None:
        """End the question and the hint. The lesson goes on."""
        self._hint = None
        self.slot.cancel()

    def leave_the_lesson(self) -> None:
        self._lesson = None

    def begin_a_game(self) -> None:
        """Forget what was asked about the game before, and start teaching if this one is the lesson."""
        self.cancel()
        game = self._current.game
        lesson = lesson_of(game)
        self._lesson = FollowedPlan.of_lesson(game.rules, game.start, lesson) if lesson else None
        self.follow_the_position()

    def follow_the_position(self) -> None:
        """Stop any search of the position before. A hint stays on show only if the player made its next move."""
        position = self._current.game.position
        self.slot.cancel()
        try:
            if self._hint and not self._hint.arrive_at(position):
                self._hint = None
            if self._lesson:
                self._lesson.arrive_at(position)
        except SpiderError as error:  # A plugin has failed in a later move of the plan.
            self._notices.warn(error)

    def _peek(self, done: Callable[[Any], None], question: Callable[..., object], *arguments: object) -> None:
        """A game that is won has no hidden card left to ask about, so asking costs nothing."""
        if self._current.opened.stored.figures.won:
            self._notices.say(Message("The game is already won."))
        else:
            unknown_cards.require_all_known(self._current.game)
            self._ask(done, question, *arguments)

    def _ask(self, done: Callable[[Any], None], question: Callable[..., object], *arguments: object) -> None:
        def deliver(reply: tuple[object, str | None] | SpiderError) -> None:
            if isinstance(reply, SpiderError):
                raise reply
            answer, limitation = reply
            if limitation and not self._is_shared:
                self._limitation.text = limitation
            done(answer)

        self.cancel()
        self.slot.submit(deliver, advice.with_limitation, question, self._registry, *arguments)


def _taken_back(undone: list[Move]) -> str:
    """As on the counter, a deal is not a move."""
    moves, deals = sum(move.count > 0 for move in undone), sum(move.is_deal for move in undone)
    if moves < len(undone):
        return Message("Moves taken back: {moves}. Deals: {deals}.", moves=moves, deals=deals)
    return Message("Took back one move.") if moves == 1 else Message("Took back {count} moves.", count=moves)
