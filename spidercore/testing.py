"""One conformance suite for any rules. `spider check` runs it, and so can a plugin's own tests."""

import copy
import random
from collections import Counter
from collections.abc import Iterable
from itertools import product

from spidercore.errors import IllegalMove, SpiderError
from spidercore.game import Game
from spidercore.moves import DEAL, Move
from spidercore.position import Position
from spidercore.registry import installed
from spidercore.rules import Rules

__all__ = ["ConformanceError", "check"]


class ConformanceError(SpiderError, AssertionError):
    """Some rules broke a promise. The text gives the deal and the moves that show it."""


def check(
    variant: str | Rules | Game,
    rules: Iterable[object] = (),
    *,
    deals: Iterable[int] = (1, 2, 3),
    steps: int = 100,
) -> int:
    """Play at random, and raise `ConformanceError` at the first fault. Returns the steps played.

    `variant` and `rules` are as for `new_game`; given a game, play starts from its opening instead of
    from `deals`. The checks: cards are conserved, a deal is the same twice, undo and redo are exact,
    `play` accepts just what `legal_moves` lists, hooks keep no state, and nothing raises.
    """
    if isinstance(variant, Game):
        games = [variant.restarted()]
    else:
        stack = variant if isinstance(variant, Rules) else installed().rules(variant, rules)
        games = [Game(stack, deal) for deal in deals]
    return sum(_Trial(game).run(steps) for game in games)


class _Trial:
    """A game, and a twin under the same plugins that shares none of its remembered answers."""

    def __init__(self, game: Game) -> None:
        self._game, self._chance = game, random.Random(game.deal)
        self._log: list[str] = []

    def run(self, steps: int) -> int:
        game = self._game
        try:
            twin = Game(copy.copy(game.rules), game.deal, position=None if game.deal else game.start)
            _require(twin.start == game.start, "the same deal came out differently twice")
            self._check_pairs(twin.rules)
            for step in range(steps):
                moves = self._check_position(twin)
                if not moves:
                    return step
                self._check_move(self._chance.choice(moves), twin)
        except SpiderError as error:
            origin = f"deal {game.deal}" if game.deal else "the given position"
            raise ConformanceError(
                f"{game.rules.name} fails: {error}\nTo reproduce, start {origin} and play: "
                f"{' '.join(self._log) or '(nothing)'}"
            ) from error
        return steps

    def _check_pairs(self, other: Rules) -> None:
        rules = self._game.rules
        faces = list(dict.fromkeys(rules.layout.pack))
        for hook, ontos in (("can_stack", [None, *faces]), ("moves_together", faces)):
            pairs = list(product(faces, ontos))
            answers = [getattr(rules, hook)(*pair) for pair in pairs]
            again = [getattr(other, hook)(*pair) for pair in reversed(pairs)]
            _require(answers == again[::-1], _stateful(rules, f"spider_{hook}"))

    def _check_position(self, twin: Game) -> list[Move]:
        game, rules = self._game, self._game.rules
        position = game.position
        cards = Counter(card.turned() for pile in (position.cards(), *game.runs) for card in pile)
        _require(cards == Counter(rules.layout.pack), "cards appeared or vanished")
        _require(Position.parse(str(position)) == position, "the position's text does not read back")
        moves = game.legal_moves()
        _require(moves == twin.legal_moves(), _stateful(rules, "spider_can_deal", "spider_veto"))
        _require(game.score == twin.score, _stateful(rules, "spider_score"))
        _require(
            rules.dead_end(position) == twin.rules.dead_end(position), _stateful(rules, "spider_dead_end")
        )
        columns, pick = range(len(position.columns)), self._chance.choice
        strays = [Move(pick(columns), pick(columns), pick((1, 2, 3))) for _ in range(6)]
        for move in (DEAL, *strays, *self._chance.sample(moves, min(len(moves), 3))):
            try:
                game.copy().play(move)
            except IllegalMove as error:
                _require(move not in moves, f"{move} is listed as legal, but refused: {error}")
            else:
                _require(move in moves, f"{move} is accepted, but not listed as legal")
        return moves

    def _check_move(self, move: Move, twin: Game) -> None:
        game, rules, before = self._game, self._game.rules, self._game.position
        self._log.append(str(move))
        game.play(move)
        twin.play(move)
        _require(game.position == twin.position, _stateful(rules, "spider_completed", "spider_deal_targets"))
        _require(
            game.status == twin.status, _stateful(rules, "spider_is_won", "spider_can_deal", "spider_veto")
        )
        _require(game.can_undo == twin.can_undo, _stateful(rules, "spider_can_undo"))
        if game.can_undo:
            spare = game.copy()
            spare.undo()
            _require(spare.position == before, "an undo did not restore the position")
            spare.redo()
            _require(spare.position == game.position, "a redo did not repeat the move")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise SpiderError(fault)


def _stateful(rules: Rules, *hooks: str) -> str:
    asked = "; ".join(f"{hook} in {', '.join(names)}" for hook in hooks if (names := rules.plugins_for(hook)))
    return f"one question got two answers, so a hook keeps state or uses chance ({asked})"
