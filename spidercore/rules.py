"""A stack of plugins, and the mechanics that every variant shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from spidercore import plugins, refusals
from spidercore.cards import Card
from spidercore.errors import IllegalMove, PluginError, SpiderError
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.layout import Layout
from spidercore.messages import Message
from spidercore.moves import DEAL, Move, interned
from spidercore.position import Cards, Position

if TYPE_CHECKING:
    from spidercore.catalogue import Variant
    from spidercore.game import Tally
    from spidercore.registry import Registry


class Rules:
    """A variant with its house rules: immutable, and shared by any number of games and threads.

    Get one from `game.rules` or `Registry.rules`. Every method is a pure function of its arguments.
    """

    def __init__(
        self,
        registry: Registry,
        variant: Variant,
        extras: tuple[object, ...],
        stack: Sequence[tuple[str, object]],
    ) -> None:
        self._registry, self._variant, self._extras = registry, variant, extras
        self._names: list[str] = []
        manager = plugins.new_manager()
        for name, plugin in stack:
            stand_in = plugins.guarded(plugin, name)
            if not plugins.hooks_of(stand_in) & plugins.RULES_HOOKS.keys():
                raise PluginError(
                    f"Plugin {name!r} implements no rules hook: define one, such as spider_can_stack, "
                    "and put @spidercore.hookimpl above it."
                )
            manager.register(stand_in, str(len(self._names)))
            self._names.append(name)
        self._hook = manager.hook
        self._vetoes = bool(self.plugins_for("spider_veto"))
        self._aims_deals = bool(self.plugins_for("spider_deal_targets"))
        self._run_length = lru_cache(maxsize=1024)(self.completed)
        self._stacks = cache(self._ask_can_stack)
        self._together = cache(self._ask_moves_together)
        self._landings = lru_cache(maxsize=4096)(self._find_landings)
        self._reach = lru_cache(maxsize=1024)(lambda column: self._landings(self.liftable(column)))
        self._layout = self._ask_layout()
        self._faces = tuple(dict.fromkeys(self._layout.pack))
        if reason := self._hook.spider_conflict(rules=self):
            raise SpiderError(Message("{game} cannot be played. {reason}", game=self.name, reason=reason))

    # Identity

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The names of what lies on top of the variant, the lowest first."""
        return tuple(self._names[len(self._names) - len(self._extras) :])

    @property
    def name(self) -> str:
        return " + ".join([self._variant.name, *self.house_rules])

    def plugins_for(self, hook: str) -> list[str]:
        """The plugins that implement a hook, in the order they are asked."""
        implementations = getattr(self._hook, hook).get_hookimpls()
        return [self._names[int(each.plugin_name)] for each in reversed(implementations)]

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._registry.rules, (self._variant.name, tuple(map(plugins.portable, self._extras)))

    # The hooks, with their defaults

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def low_score_wins(self) -> bool:
        return bool(self._hook.spider_low_score_wins())

    def can_stack(self, card: Card, onto: Card | None) -> bool:
        return self._stacks(card, onto)

    def moves_together(self, card: Card, onto: Card) -> bool:
        return self._together(card, onto)

    def deal_targets(self, position: Position) -> Sequence[int]:
        """The columns that the next deal puts a card on."""
        targets: Sequence[int] | None = self._hook.spider_deal_targets(position=position, rules=self)
        return (range(len(position.columns)) if targets is None else targets)[: len(position.stock)]

    def completed(self, cards: Cards) -> int:
        """How many cards leave from the free end of this column."""
        start = len(cards)
        while start and cards[start - 1].face_up and cards[start - 1].rank:
            start -= 1
        if start == len(cards):
            return 0
        return self._hook.spider_completed(cards=cards[start:], rules=self) or 0

    def is_won(self, position: Position) -> bool:
        answer: bool | None = self._hook.spider_is_won(position=position, rules=self)
        return not (position.stock or any(position.columns)) if answer is None else answer

    def dead_end(self, position: Position) -> str | None:
        reason: str | None = self._hook.spider_dead_end(position=position, rules=self)
        return reason

    def score(self, position: Position, tally: Tally) -> int:
        return self._hook.spider_score(position=position, tally=tally, rules=self) or 0

    def undo_refusal(self, tally: Tally) -> str | None:
        answer = self._hook.spider_can_undo(tally=tally, rules=self)
        return refusals.reason(answer, Message("These rules do not allow an undo now."))

    def _ask_layout(self) -> Layout:
        answers = [each for each in self._hook.spider_layout.get_hookimpls() if not each.wrapper]
        layout: Layout | None = self._hook.spider_layout() if answers else None
        if layout is None:
            raise PluginError(
                f"No plugin of {self._variant.name!r} ({', '.join(self._names) or 'it has none'}) answers "
                "spider_layout: add a spidercore.Layout to its plugins, or give it a base variant."
            )
        return layout

    def _ask_can_stack(self, card: Card, onto: Card | None) -> bool:
        visible = _visible(card) and (onto is None or _visible(onto))
        return visible and bool(self._hook.spider_can_stack(card=card, onto=onto, rules=self))

    def _ask_moves_together(self, card: Card, onto: Card) -> bool:
        visible = _visible(card) and _visible(onto)
        return visible and bool(self._hook.spider_moves_together(card=card, onto=onto, rules=self))

    # Legality

    def liftable(self, column: Cards) -> Cards:
        """The longest group that can be lifted from the free end of a column."""
        start, together = len(column) - 1, self._together
        while start > 0 and together(column[start], column[start - 1]):
            start -= 1
        return column[start:]

    def _find_landings(self, group: Cards) -> dict[Card | None, list[int]]:
        """For each card that part of a group can land on, the sizes of those parts."""
        landings: dict[Card | None, list[int]] = {}
        for count, card in enumerate(reversed(group), 1):
            for onto in (None, *self._faces):
                if self._stacks(card, onto):
                    landings.setdefault(onto, []).append(count)
        return landings

    def legal_moves(self, position: Position) -> list[Move]:
        """Every move allowed, sorted by source, target and count, with the deal last."""
        ends = list(enumerate([column[-1] if column else None for column in position.columns]))
        moves = [
            interned(source, target, count)
            for source, landings in enumerate(map(self._reach, position.columns))
            for target, onto in ends
            if onto in landings and target != source
            for count in landings[onto]
        ]
        if position.stock and not self._deal_refusal(position):
            moves.append(DEAL)
        if self._vetoes:
            return [
                move for move in moves if not self._hook.spider_veto(position=position, move=move, rules=self)
            ]
        return moves

    def refusal(self, position: Position, move: Move) -> str | None:
        """Why a move is not allowed, in the player's words, or `None` if it is."""
        return self._judge(position, move)[0]

    def _judge(self, position: Position, move: Move) -> tuple[str | None, str]:
        """The reason against a move, and the hook that it comes from."""
        if move.is_deal:
            reason, hook = self._deal_refusal(position), "spider_can_deal"
        else:
            reason, hook = refusals.of_column_move(self, position, move)
        if reason is None and self._vetoes:
            return self._hook.spider_veto(position=position, move=move, rules=self), "spider_veto"
        return reason, hook

    def _deal_refusal(self, position: Position) -> str | None:
        if not position.stock:
            return refusals.NO_STOCK
        if reason := refusals.reason(
            self._hook.spider_can_deal(position=position, rules=self), refusals.NO_DEAL
        ):
            return reason
        return refusals.NO_TARGET if self._aims_deals and not self.deal_targets(position) else None

    # Play

    def play(self, position: Position, move: Move, events: list[Event] | None = None) -> Position:
        """The position after a move, or `IllegalMove`. What happened is appended to `events`."""
        if reason := self._judge(position, move)[0]:
            raise IllegalMove(reason)
        events = [] if events is None else events
        columns, stock = list(position.columns), position.stock
        if move.count:
            source, target = move.source, move.target
            cards = columns[source][-move.count :]
            columns[source] = columns[source][: -move.count]
            columns[target] += cards
            events.append(Moved(cards, source, target))
            touched: Sequence[int] = (source, target)
        else:
            touched = self.deal_targets(position)
            for index, card in zip(touched, stock, strict=False):
                columns[index] += (card,)
                events.append(Dealt(card, index))
            stock = stock[len(touched) :]
        self._settle(columns, touched, events)
        return Position(columns, stock)

    def settled(self, position: Position, events: list[Event] | None = None) -> Position:
        """A position after every uncovered card has turned and every finished run has left."""
        columns = list(position.columns)
        self._settle(columns, range(len(columns)), [] if events is None else events)
        return Position(columns, position.stock)

    def _settle(self, columns: list[Cards], touched: Iterable[int], events: list[Event]) -> None:
        for index in touched:
            while column := columns[index]:
                if not column[-1].face_up:
                    columns[index] = column = (*column[:-1], column[-1].turned())
                    events.append(Turned(column[-1], index))
                if not (count := self._run_length(column)):
                    break
                columns[index] = column[:-count]
                events.append(RunFinished(column[-count:], index))


def _visible(card: Card) -> bool:
    return card.face_up and card.known
