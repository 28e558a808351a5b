"""The Gymnasium environment."""

import sys
from collections.abc import Iterable
from itertools import compress, product
from operator import is_not
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from spidercore import (
    DEAL,
    Card,
    Game,
    IllegalMove,
    Move,
    Place,
    Registry,
    Rules,
    SpiderError,
    limits,
    new_game,
)

HIDDEN = 53
_USUAL_STEPS = 1000
NAMED_ACTIONS = 64

Observation = dict[str, Any]


def _longest_lift(rules: Rules) -> int:
    """The most cards that one move can take: the whole pack, if groups can go round in a circle."""
    faces = ends = set(rules.layout.pack)
    for length in range(1, len(faces) + 1):
        if not (ends := {card for card in faces if any(rules.moves_together(card, onto) for onto in ends)}):
            return length
    return len(rules.layout.pack)


class SpiderEnv(gymnasium.Env[Observation, Any]):
    """Any variant, as the player sees it. `docs/embedding.md` describes the spaces."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        variant: str | None = None,
        *,
        rules: Iterable[object] = (),
        max_steps: int = _USUAL_STEPS,
        render_mode: str | None = None,
        registry: Registry | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SpiderError(f"There is no render mode {render_mode!r}: choose ansi or rgb_array.")
        self.game = new_game(variant, 1, rules=rules, registry=registry)
        self.render_mode, self._max_steps = render_mode, max_steps
        layout = self.game.rules.layout
        self._columns, self._height = layout.columns, len(layout.pack)
        self._places, self._lift = self.game.position.places(), _longest_lift(self.game.rules)
        # The deal, every move of cards, and then room for the actions that a plugin names.
        self._first_named = len(self._places) ** 2 * self._lift + 1
        self._has_named = bool(self.game.rules.plugins_for("spider_actions"))
        self._actions = self._first_named + (NAMED_ACTIONS if self._has_named else 0)
        self._named: list[str] = []
        self._numbers: dict[tuple[Place, ...], int] = {
            route: index * self._lift for index, route in enumerate(product(self._places, repeat=2))
        }
        self._sign = -1.0 if self.game.rules.low_score_wins else 1.0
        self._steps = self._score = 0
        self._legal: dict[int, Move] = {}
        self._shown: tuple[object, ...] = (None,) * self._columns
        self._rows = [b""] * self._columns
        self.action_space = spaces.Discrete(self._actions)
        self.observation_space = spaces.Dict(
            columns=spaces.Box(0, HIDDEN, (self._columns, self._height), np.uint8),
            stock=spaces.Box(0, self._height, (1,), np.int16),
        )
        if layout.piles:
            shape = len(layout.piles), self._height
            self.observation_space["piles"] = spaces.Box(0, HIDDEN, shape, np.uint8)

    def action_of(self, move: Move | str) -> int:
        move = move if isinstance(move, Move) else Move.parse(move)
        if move.action:
            if move.action not in self._named:
                raise IllegalMove(f"{move} is not on offer in this position.")
            return self._first_named + self._named.index(move.action)
        if move.is_deal:
            return 0
        if not 0 < move.count <= self._lift or (move.source, move.target) not in self._numbers:
            raise IllegalMove(f"{move} is never possible in this game.")
        return self._numbers[move.source, move.target] + move.count

    def move_of(self, action: int) -> Move:
        if not 0 <= action < self._actions:
            raise SpiderError(f"There is no action {action}: they run from 0 to {self._actions - 1}.")
        if action >= self._first_named + len(self._named):
            raise IllegalMove(f"Action {action} names nothing in this position.")
        if action >= self._first_named:
            return Move.parse(self._named[action - self._first_named])
        route, count = divmod(int(action) - 1, self._lift)
        source, target = divmod(route, len(self._places))
        return Move(self._places[source], self._places[target], count + 1) if action else DEAL

    def action_masks(self) -> Any:
        """1 for each legal action, and 0 for the others."""
        mask = bytearray(self._actions)
        for action in self._legal:
            mask[action] = 1
        return np.ndarray(self._actions, np.int8, mask)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        deal, position = (options or {}).get("deal"), (options or {}).get("position")
        if deal is None and position is None:
            deal = int(self.np_random.integers(1, 2**62))
        self.game, self._steps = Game(self.game.rules, deal, position=position), 0
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        before, refusal = self._score, ""
        try:
            self.game.play(self._legal.get(int(action)) or self.move_of(int(action)))
        except IllegalMove as error:
            refusal = str(error)
        self._steps += 1
        observation, info = self._observe(refusal)
        over = not self._legal
        return (
            observation,
            self._sign * (self._score - before),
            over,
            not over and self._steps >= self._max_steps,
            info,
        )

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            from spidercore_desktop.picture import pixels

            return pixels(self.game)
        return str(self.game.position.masked()) if self.render_mode else None

    def _observe(self, refusal: str = "") -> tuple[Observation, dict[str, Any]]:
        game, height, columns, numbers = self.game, self._height, self._columns, self._numbers
        if self._has_named:
            self._named = list(game.rules.actions(game.position))
            limits.require("named actions in one position", len(self._named), NAMED_ACTIONS)
        self._legal = {
            numbers[move.source, move.target] + move.count if move.count else self.action_of(move): move
            for move in game.legal_moves()
        }
        self._score, position = game.score, game.position
        # Most moves change two columns, so only those are written again.
        for index in compress(range(columns), map(is_not, position.columns, self._shown)):
            self._rows[index] = self._row(position.columns[index])
        self._shown, codes = position.columns, bytearray().join(self._rows)
        observation = {
            "columns": np.ndarray((columns, height), np.uint8, codes),
            "stock": np.array(len(position.stock), np.int16, ndmin=1),
        }
        if position.piles:
            codes = bytearray().join(map(self._row, position.piles.values()))
            observation["piles"] = np.ndarray((len(position.piles), height), np.uint8, codes)
        won = not self._legal and game.status == "won"
        info = {"action_mask": self.action_masks(), "score": self._score, "won": won, "refusal": refusal}
        return observation, info

    def _row(self, cards: tuple[Card, ...]) -> bytes:
        return bytes(map(_CODES.__getitem__, cards)).ljust(self._height, b"\0")


def _defer_to_the_time_limit(env: gymnasium.Env[Any, Any]) -> gymnasium.Env[Any, Any]:
    """`make` keeps `max_episode_steps` from the environment, so this runs afterwards and leaves one limit in force."""
    inner, spec = env.unwrapped, env.spec
    if not (spec and isinstance(inner, SpiderEnv)):
        return env
    if "max_steps" not in spec.kwargs:
        # With max_episode_steps=-1 there is no limit at all.
        inner._max_steps = spec.kwargs["max_steps"] = spec.max_episode_steps or sys.maxsize
    is_the_usual_limit = (
        isinstance(env, gymnasium.wrappers.TimeLimit) and spec.max_episode_steps == _USUAL_STEPS
    )
    return env.env if is_the_usual_limit else env  # type: ignore[attr-defined]


_CODES = {
    Card(rank, suit, face_up): 13 * index + rank if face_up and rank else HIDDEN
    for index, suit in enumerate("SHDC?")
    for rank in ([0] if suit == "?" else range(1, 14))
    for face_up in (True, False)
}
