"""A hint or a lesson, as the player follows it move by move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import accumulate

from spidercore import Hint, IllegalMove, Lesson, Message, Move, Position, Rules
from spidercore_table.games.lines import moves_in
from spidercore_table.words.texts import joined


class FollowedPlan:
    """`played` counts the moves made of the plan on show. It is `None` while the player has strayed from a lesson."""

    def __init__(self, rules: Rules, start: Position, hint: Hint, is_lesson: bool = False) -> None:
        self._rules, self._start, self.is_lesson = rules, start, is_lesson
        self._plans, self._index = [hint, *hint.alternatives], 0
        self.played: int | None = 0

    @classmethod
    def of_lesson(cls, rules: Rules, start: Position, lesson: Lesson) -> "FollowedPlan":
        steps = tuple(Hint(moves_in(moves), text) for moves, text in lesson.steps)
        return cls(
            rules, start, Hint(tuple(move for step in steps for move in step.moves), "", steps=steps), True
        )

    @property
    def plan(self) -> Hint:
        return self._plans[self._index]

    @property
    def steps(self) -> tuple[Hint, ...]:
        """A plan that its solver did not divide is one step."""
        return self.plan.steps or (self.plan,)

    @property
    def moves_left(self) -> tuple[Move, ...]:
        return () if self.played is None else self.plan.moves[self.played :]

    def step_of(self, played: int) -> int:
        """The index of the step that holds the move after so many."""
        return _index_of(self.steps, played)

    def next_plan(self) -> bool:
        """Go on to the next best plan, and from the last to the best again. Returns whether there is another."""
        self._index = (self._index + 1) % len(self._plans)
        return len(self._plans) > 1

    def arrive_at(self, position: Position) -> bool:
        """Returns whether there is still something to follow. A hint lasts only while each move is its next."""
        positions = [self._start]
        for move in self.plan.moves[:-1]:
            if self._rules.refusal(positions[-1], move):
                break
            positions.append(self._rules.play(positions[-1], move))
        if self.is_lesson:
            self.played = positions.index(position) if position in positions else None
            return not self._rules.is_won(position)
        self.played = (self.played or 0) + 1
        return positions[self.played :][:1] == [position]

    def step_in_words(self, played: int) -> str:
        """A hint names the move that comes after so many. A lesson gives its step, and counts its steps."""
        index, steps = self.step_of(played), self.steps
        if self.is_lesson and len(steps) > 1:
            text = steps[index].reason
            return Message("Step {number} of {count}: {text}", number=index + 1, count=len(steps), text=text)
        if self.is_lesson or not self.plan.steps:
            return steps[index].reason
        smallest = [part for step in steps for part in step.steps or (step,)]
        return Message("{step}.", step=smallest[_index_of(smallest, played)].reason)

    def _wins(self) -> bool:
        with suppress(IllegalMove):
            return self._rules.is_won(reduce(self._rules.play, self.plan.moves, self._start.masked()))
        return False

    def words(self) -> str:
        """What the plan is for, and the move that is due. Before the first move, also its chance and which plan it is."""
        if self.played is None:
            return Message(
                "That is not the lesson's move. Undo to go back to it, or choose New game to leave the lesson."
            )
        plan, words = self.plan, self.step_in_words(self.played)
        if self.played or self.is_lesson:
            left = sum(move.count > 0 for move in self.moves_left)
            if plan.goal and left > 1:
                return Message(
                    "{count} more moves, to {goal}. {text}", count=left, goal=plan.goal, text=words
                )
            return words
        if plan.goal:
            words = plan.reason
        if plan.chance is not None and not (plan.chance == 1 and self._wins()):
            words = joined(
                [words, Message("Chance of winning: {percent}%.", percent=round(100 * plan.chance))]
            )
        if self._index:
            return Message(
                "Hint {number} of {count}: {text}", number=self._index + 1, count=len(self._plans), text=words
            )
        return words


def _index_of(steps: Sequence[Hint], played: int) -> int:
    ends = accumulate(len(step.moves) for step in steps)
    return next((index for index, end in enumerate(ends) if played < end), len(steps) - 1)
