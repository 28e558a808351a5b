"""One game, checked at every step."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple, TypeVar

import attrs

from spidercore.errors import IllegalMove, SpiderError
from spidercore.game import Game
from spidercore.host.catalogue import Solver
from spidercore.moves import DEAL, Move
from spidercore.piles import RUNS
from spidercore.position import Position
from spidercore.rules import Rules

_Answer = TypeVar("_Answer")
_LISTING = "spider_accepts", "spider_can_deal", "spider_veto", "spider_actions"
_PLAYING = (
    "spider_completed",
    "spider_deal_targets",
    "spider_deal",
    "spider_follow_up",
    "spider_turns_up",
    "spider_remember",
)


class ConformanceError(SpiderError, AssertionError):
    """Some rules broke a promise. The text gives the start and the moves that show it."""


class Question(NamedTuple):
    """Something asked of the rules after `played` moves, the hooks behind it, and the first answer."""

    played: int
    hooks: tuple[str, ...]
    ask: Callable[[Rules], object]
    answer: object


class Trial:
    """Plays from a deal number or a position. `asked` collects the questions, to be put again later.

    `twin` has the same plugins as `rules`, and shares none of their remembered answers. The `solver`, if there is one,
    compares what the plugins have told it with what they do.
    """

    def __init__(self, rules: Rules, twin: Rules, solver: Solver | None, start: int | str | Position) -> None:
        self._solver = solver
        self._rules, self._twin, self._start, self._chance = rules, twin, start, random.Random(0)
        self._log: list[str] = []
        self.asked: list[Question] = []
        with self._reporting():
            self._game = self._new_game(rules)
            _require(
                self._new_game(self._twin).start == self._game.start,
                "the same deal came out differently twice",
            )

    def wander(self, steps: int, seed: int) -> int:
        """Play at random. Returns the number of moves played."""
        self._chance.seed(f"{self._start} {seed}")
        seen = {self._game.position}
        with self._reporting():
            self._check_pairs()
            while (moves := self._check_position()) and len(self._log) < steps:
                self._check_the_settings()
                self._check_move(self._choose(moves, seen))
                seen.add(self._game.position)
        return len(self._log)

    def finish_a_run(self) -> None:
        """Put the second column's card on the first, and take the run if it stays."""
        with self._reporting():
            if (joining := Move(1, 0, 1)) in self._check_position():
                self._check_move(joining)
            else:
                # Only a deal could finish this run, so the game starts again with it whole.
                first, second, *others = self._game.position.columns
                self._start = attrs.evolve(self._game.position, columns=[first + second, (), *others])
                self._game = self._new_game(self._rules)
            legal = self._check_position()
            for action in self._rules.actions(self._game.position).values() if legal else ():
                if not action.refusal and any(target == RUNS for _, target, _ in action.transfers):
                    self._check_move(Move.parse(action.name))
                    self._check_position()
                    return

    def win(self, solver: Solver, seconds: float) -> str:
        """Follow the solver to a win, if it finds one. Returns its verdict."""
        with self._reporting():
            found = solver.solve(self._rules, self._game.position, seconds=seconds, first=True)
            for move in found.moves:
                self._check_move(move)
                self._check_position()
                self._check_the_settings()
        return found.verdict

    def ask_again(self, question: Question) -> None:
        with self._reporting(question.played):
            self._compare(question)

    def _choose(self, moves: list[Move], seen: set[Position]) -> Move:
        """A move to a new position if a few tries find one, since pure chance mostly goes to and fro."""
        tries = self._chance.choices(moves, k=4)
        for move in tries:
            self._log.append(str(move))  # A hook may raise, and then this move is the way to it.
            after = self._rules.play(self._game.position, move)
            self._log.pop()
            if after not in seen:
                return move
        return tries[0]

    def _new_game(self, rules: Rules) -> Game:
        return (
            Game(rules, position=self._start)
            if isinstance(self._start, Position)
            else Game(rules, self._start)
        )

    def _ask(self, hooks: tuple[str, ...], ask: Callable[[Rules], _Answer]) -> _Answer:
        answer = ask(self._rules)
        self.asked.append(Question(len(self._log), hooks, ask, answer))
        self._compare(self.asked[-1])
        return answer

    def _compare(self, question: Question) -> None:
        if question.ask(self._twin) != question.answer:
            raise SpiderError(self._stateful(question.hooks))

    def _check_pairs(self) -> None:
        _require(self._rules.describe() == self._twin.describe(), self._stateful(("spider_describe",)))
        faces = list(dict.fromkeys(self._rules.layout.pack))
        for hook, ontos in (("can_stack", [None, *faces]), ("moves_together", faces)):
            pairs = list(product(faces, ontos))
            answers = [getattr(self._rules, hook)(*pair) for pair in pairs]
            again = [getattr(self._twin, hook)(*pair) for pair in reversed(pairs)]
            _require(answers == again[::-1], self._stateful((f"spider_{hook}",)))

    def _check_position(self) -> list[Move]:
        game, position, tally = self._game, self._game.position, self._game.tally
        cards = Counter(card.turned() for pile in (position.cards(), *game.runs) for card in pile)
        _require(cards == Counter(self._rules.layout.pack), "cards appeared or vanished")
        _require(
            Position.parse(str(position)) == attrs.evolve(position, memory={}), "its text does not read back"
        )
        self._ask(("spider_score",), lambda rules: rules.score(position, tally))
        self._ask(("spider_counters",), lambda rules: rules.counters(position, tally))
        self._ask(("spider_marks",), lambda rules: rules.marks(position))
        won = self._ask(("spider_is_won",), lambda rules: rules.is_won(position))
        won = bool(self._ask(("spider_outcome",), lambda rules: rules.outcome(position, tally))) or won
        self._ask(("spider_dead_end",), lambda rules: rules.dead_end(position))
        if self._log:
            self._ask(("spider_can_undo",), lambda rules: rules.undo_refusal(tally, position))
        moves = [] if won else self._ask(_LISTING, lambda rules: rules.legal_moves(position))
        places, pick = position.places(), self._chance.choice
        strays = [Move(pick(places), pick(places), pick((1, 2, 3))) for _ in range(6)]
        for move in (DEAL, *strays, *self._chance.sample(moves, min(len(moves), 3))):
            try:
                game.copy().play(move)
            except IllegalMove as error:
                _require(move not in moves, f"{move} is listed as legal, but refused: {error}")
            else:
                _require(move in moves, f"{move} is accepted, but not listed as legal")
        return moves

    def _check_the_settings(self) -> None:
        if self._solver and (fault := self._solver.find_fault(self._rules, self._game.position)):
            raise SpiderError(fault)

    def _check_move(self, move: Move) -> None:
        game, before = self._game, self._game.position
        self._log.append(str(move))
        self._ask(_PLAYING, lambda rules: rules.play(before, move))
        game.play(move)
        self._check_unseen(before.masked(), move)
        if game.can_undo:
            spare = game.copy()
            spare.undo()
            _require(spare.position == before, "an undo did not restore the position")
            spare.redo()
            _require(spare.position == game.position, "a redo did not repeat the move")

    def _check_unseen(self, masked: Position, move: Move) -> None:
        """A hint asks the hooks about cards that are not known, and they must not raise."""
        rules = self._rules
        try:
            if move in rules.legal_moves(masked) and not rules.is_won(after := rules.play(masked, move)):
                rules.dead_end(after)
        except SpiderError as error:
            raise SpiderError(
                f"on a masked position, where hidden cards have rank 0 and suit '?': {error}"
            ) from error

    def _stateful(self, hooks: tuple[str, ...]) -> str:
        plugins = {hook: self._rules.plugins_for(hook) for hook in hooks}
        asked = "; ".join(f"{hook} in {', '.join(names)}" for hook, names in plugins.items() if names)
        return (
            f"one question got two answers, so a hook keeps state or uses chance ({asked}). "
            "A plugin can keep what it needs of the past with spider_remember."
        )

    @contextmanager
    def _reporting(self, played: int | None = None) -> Iterator[None]:
        try:
            yield
        except SpiderError as error:
            moves = " ".join(self._log[:played]) or "(nothing)"
            if not isinstance(self._start, Position):
                way = f"start deal {self._start} and play: {moves}"
            else:
                way = f"start from this position and play: {moves}\n{self._start}"
            raise ConformanceError(
                f"{self._rules.name} fails: {error}\nTo reproduce, {way.strip()}"
            ) from error


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise SpiderError(fault)
