"""A hint or a lesson, as the player follows it move by move."""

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
        ends = accumulate(len(step.moves) for step in self.steps)
        return next((index for index, end in enumerate(ends) if played < end), len(self.steps) - 1)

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
        """A step of a hint is one sentence. Only a lesson counts its steps."""
        index, steps = self.step_of(played), self.steps
        if self.is_lesson and len(steps) > 1:
            text = steps[index].reason
            return Message("Step {number} of {count}: {text}", number=index + 1, count=len(steps), text=text)
        if self.is_lesson or not self.plan.steps:
            return steps[index].reason
        return Message("{step}.", step=steps[index].reason)

    def _wins(self) -> bool:
        with suppress(IllegalMove):
            return self._rules.is_won(reduce(self._rules.play, self.plan.moves, self._start.masked()))
        return False

    def words(self) -> str:
        """The step that is due; and before the first move, the plan's chance and which plan it is."""
        if self.played is None:
            return Message(
                "That is not the lesson's move. Undo to go back to it, or choose New game to leave the lesson."
            )
        words = self.step_in_words(self.played)
        if self.played or self.is_lesson:
            return words
        if self.plan.chance is not None and not (self.plan.chance == 1 and self._wins()):
            percent = round(100 * self.plan.chance)
            if self.plan.steps:
                words = Message(
                    "{step} ({percent}% chance of winning).", step=self.steps[0].reason, percent=percent
                )
            else:
                words = joined([words, Message("Chance of winning: {percent}%.", percent=percent)])
        if self._index:
            return Message(
                "Hint {number} of {count}: {text}", number=self._index + 1, count=len(self._plans), text=words
            )
        return words
