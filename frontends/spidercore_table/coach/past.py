"""A game's line, as a review looks back over it."""

from functools import partial
from typing import NamedTuple

from spidercore import Game, Hint, Message, Position, Registry, Rules
from spidercore.events import Dealt, Event, Turned
from spidercore_table.coach import advice
from spidercore_table.coach.detours import Line
from spidercore_table.coach.findings import Asking, Bar, Question
from spidercore_table.games import lines
from spidercore_table.words import texts

# A decision is a mistake if it gives up this much chance.
MISTAKE = 0.04


class Decision(NamedTuple):
    """The player's moves from the index `first` up to a card turned or a deal, beside the hint for them."""

    first: int
    moves: Line
    hint: Hint
    chance: float | None

    @property
    def loss(self) -> float | None:
        return None if self.chance is None or self.hint.chance is None else self.hint.chance - self.chance


class Past:
    """The positions of a game's line, and the stretches of it between one card coming into sight and the next."""

    def __init__(self, game: Game) -> None:
        self.rules, self.moves, self.positions = game.rules, tuple(game.history), [game.start]
        self.tallies = [moment.tally for moment in lines.moments(game)]
        self._counter = [tally.moves for tally in self.tallies]
        self.decisions: list[tuple[int, int]] = []
        for end, move in enumerate(self.moves, 1):
            events: list[Event] = []
            self.positions.append(self.rules.play(self.positions[-1], move, events))
            if any(isinstance(event, Turned | Dealt) for event in events):
                self.decisions.append((self.decisions[-1][1] if self.decisions else 0, end))
        self._known = advice.each_as_known(self.rules, self.positions, self.moves)

    def is_a_whole_decision(self, first: int, moves: Line) -> bool:
        """Would these moves, played from that index, bring a card into sight? A long hint may stop short of it."""
        position, events = self.positions[first], list[Event]()
        for move in moves:
            position = self.rules.play(position, move, events)
        return any(isinstance(event, Turned | Dealt) for event in events)

    def decision(
        self, first: int, end: int, done: float, only_for_its_chance: bool = False
    ) -> Asking[Decision]:
        """A hint that is wanted `only_for_its_chance` is skipped in a game that gives no chances, to save time."""
        moves = self.moves[first:end]
        hint, chance = yield Question(
            partial(_appraisal, self.rules, self._known[first], moves, only_for_its_chance), done
        )
        return Decision(first, moves, hint, chance)

    def label(self, index: int) -> str:
        """A heading for the move of this index. The counter counts no deal and no action, so those have no number."""
        move, before = self.moves[index], self._counter[index]
        if move.count:
            return Message("Move {at}", at=before + 1)
        if move.is_deal:
            return Message("Before deal {number}", number=1 + self.moves[:index].count(move))
        return Message("After move {at}", at=before) if before else Message("At the start")

    def in_words(self, index: int) -> str:
        before, move = self._counter[index], texts.move_in_words(self.positions[index], self.moves[index])
        if self.moves[index].count:
            return Message("move {at} ({move})", at=before + 1, move=move)
        if before:
            return Message("{move} that followed move {at}", move=move, at=before)
        return Message("{move} before the first move", move=move)

    def bar(self, at: int, share: float) -> Bar:
        return Bar(at, self._counter[at - 1] + bool(self.moves[at - 1].count), max(0, round(100 * share)))

    def progress(self) -> list[Bar]:
        def left(position: Position) -> int:
            return sum(1 + (not card.face_up) for cards in position.columns for card in cards) + 2 * len(
                position.stock
            )

        step, most = len(self.moves) // 40 + 1, max(left(self.positions[0]), 1)
        places = range(step, len(self.positions), step)
        return [self.bar(at, 1 - left(self.positions[at]) / most) for at in places]


def _appraisal(
    rules: Rules, known: Position, moves: Line, only_for_its_chance: bool, registry: Registry
) -> tuple[Hint, float | None]:
    chance = registry.solver().chance(rules, known.masked(), moves)
    if chance is None and only_for_its_chance:
        return Hint((), ""), None
    return advice.hint(registry, rules, known), chance
