"""The rules of a game: each hook with its default, and what follows from their answers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from spidercore import refusals
from spidercore.answers import RULES_HOOKS
from spidercore.cards import Card
from spidercore.errors import IllegalMove, PluginError, SpiderError, suggest
from spidercore.events import Event
from spidercore.layout import Layout
from spidercore.limits import quote
from spidercore.mechanics import Mechanics
from spidercore.messages import Message
from spidercore.moves import DEAL, Move
from spidercore.position import Cards, Position
from spidercore.stack import Stack

if TYPE_CHECKING:
    from spidercore.catalogue import Variant
    from spidercore.game import Tally


class Rules:
    """A variant with its house rules: immutable, and shared by any number of games and threads.

    Get one from `game.rules` or `Registry.rules`. Every method is a pure function of its arguments.
    """

    def __init__(
        self, variant: Variant, house_rules: tuple[str, ...], stack: Stack, recipe: tuple[Any, ...]
    ) -> None:
        self._variant, self._house_rules, self._stack, self._recipe = variant, house_rules, stack, recipe
        self._ask = stack.ask
        self._vetoes = bool(stack.plugins_for("spider_veto"))
        self._judges_wins = bool(stack.plugins_for("spider_is_won"))
        self._aims_deals = bool(stack.plugins_for("spider_deal_targets"))
        self._stacks = cache(self._ask_can_stack)
        self._together = cache(self._ask_moves_together)
        self._layout = self._ask_layout()
        self._mechanics = Mechanics(self._layout.pack, self._stacks, self.liftable, self.completed)
        if reason := self._ask.spider_conflict(self):
            raise SpiderError(Message("{game} cannot be played. {reason}", game=self.name, reason=reason))

    # Identity

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The names of what lies on top of the variant, the lowest first."""
        return self._house_rules

    @property
    def name(self) -> str:
        return " + ".join([self._variant.name, *self._house_rules])

    def plugins_for(self, hook: str) -> list[str]:
        """The plugins that implement a rules hook, in the order they are asked."""
        if hook not in RULES_HOOKS:
            raise SpiderError(f"There is no rules hook {quote(hook)}.{suggest(hook, RULES_HOOKS)}")
        return self._stack.plugins_for(hook)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __copy__(self) -> Rules:
        """The same plugins, with none of their answers remembered."""
        return Rules(self._variant, self._house_rules, self._stack, self._recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    # The hooks, with their defaults

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def low_score_wins(self) -> bool:
        return bool(self._ask.spider_low_score_wins())

    def can_stack(self, card: Card, onto: Card | None) -> bool:
        return self._stacks(card, onto)

    def moves_together(self, card: Card, onto: Card) -> bool:
        return self._together(card, onto)

    def deal_targets(self, position: Position) -> Sequence[int]:
        """The columns that the next deal puts a card on."""
        targets: Sequence[int] | None = self._ask.spider_deal_targets(position, self)
        return (range(len(position.columns)) if targets is None else targets)[: len(position.stock)]

    def completed(self, cards: Cards) -> int:
        """How many cards leave from the free end of this column."""
        start = len(cards)
        for card in reversed(cards):
            if not (card.face_up and card.rank):
                break
            start -= 1
        return (start < len(cards) and self._ask.spider_completed(cards[start:], self)) or 0

    def is_won(self, position: Position) -> bool:
        answer: bool | None = self._ask.spider_is_won(position, self) if self._judges_wins else None
        return not (position.stock or any(position.columns)) if answer is None else answer

    def dead_end(self, position: Position) -> str | None:
        reason: str | None = self._ask.spider_dead_end(position, self)
        return reason

    def score(self, position: Position, tally: Tally) -> int:
        return self._ask.spider_score(position, tally, self) or 0

    def undo_refusal(self, tally: Tally) -> str | None:
        answer = self._ask.spider_can_undo(tally, self)
        return None if answer in (True, None) else answer or refusals.NO_UNDO

    def _ask_layout(self) -> Layout:
        # A wrapper has nothing to change unless a plugin beneath it answers.
        answerable = self._stack.plugins_for("spider_layout", wrappers=False)
        layout: Layout | None = self._ask.spider_layout() if answerable else None
        if layout is None:
            names = ", ".join(name for name, _ in self._stack.layers) or "it has none"
            raise PluginError(
                f"No plugin of {self._variant.name!r} ({names}) answers spider_layout: "
                "add a spidercore.Layout to its plugins, or give it a base variant."
            )
        return layout

    def _ask_can_stack(self, card: Card, onto: Card | None) -> bool:
        visible = _visible(card) and (onto is None or _visible(onto))
        return visible and bool(self._ask.spider_can_stack(card, onto, self))

    def _ask_moves_together(self, card: Card, onto: Card) -> bool:
        visible = _visible(card) and _visible(onto)
        return visible and bool(self._ask.spider_moves_together(card, onto, self))

    # Legality

    def liftable(self, column: Cards) -> Cards:
        """The longest group that can be lifted from the free end of a column."""
        start, together = len(column) - 1, self._together
        while start > 0 and together(column[start], column[start - 1]):
            start -= 1
        return column[start:]

    def legal_moves(self, position: Position) -> list[Move]:
        """Every move allowed, sorted by source, target and count, with the deal last."""
        moves = self._mechanics.moves(position)
        if position.stock and not self._deal_refusal(position):
            moves.append(DEAL)
        if self._vetoes:
            return [move for move in moves if not self._ask.spider_veto(position, move, self)]
        return moves

    def refusal(self, position: Position, move: Move | str) -> str | None:
        """Why a move is not allowed, in the player's words, or `None` if it is."""
        move = move if isinstance(move, Move) else Move.parse(move)
        if self._mechanics.allows(position, move):
            reason = None
        elif move.is_deal:
            reason = self._deal_refusal(position)
        else:
            reason = refusals.of_column_move(position, move, self.liftable)
        return reason or (self._ask.spider_veto(position, move, self) if self._vetoes else None)

    def _deal_refusal(self, position: Position) -> str | None:
        if not position.stock:
            return refusals.NO_STOCK
        if (answer := self._ask.spider_can_deal(position, self)) not in (True, None):
            return answer or refusals.NO_DEAL
        return refusals.NO_TARGET if self._aims_deals and not self.deal_targets(position) else None

    # Play

    def play(self, position: Position, move: Move | str, events: list[Event] | None = None) -> Position:
        """The position after a move, or `IllegalMove`. What happened is appended to `events`."""
        move = move if isinstance(move, Move) else Move.parse(move)
        if reason := self.refusal(position, move):
            raise IllegalMove(reason)
        events = [] if events is None else events
        if move.count:
            return self._mechanics.move(position, move, events)
        return self._mechanics.deal(position, self.deal_targets(position), events)

    def settled(self, position: Position, events: list[Event] | None = None) -> Position:
        """A position after every uncovered card has turned and every finished run has left."""
        return self._mechanics.settle(position, [] if events is None else events)


def _visible(card: Card) -> bool:
    return card.face_up and card.known
