"""A stack of plugins, and the mechanics that every variant shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from spidercore import plugins, refusals
from spidercore.cards import Card
from spidercore.errors import IllegalMove, PluginError, SpiderError
from spidercore.events import Dealt, Event, Moved, RunFinished, Turned
from spidercore.layout import Layout
from spidercore.memo import remembered
from spidercore.messages import Message
from spidercore.moves import DEAL, Move, routes
from spidercore.position import Cards, Position, of_tuples

if TYPE_CHECKING:
    from spidercore.catalogue import Variant
    from spidercore.game import Tally
    from spidercore.registry import Registry


# A slot is a small number for something to land on: an empty column, or a card of the pack.
_Landings = dict[int, list[int]]
# Of one column: the slot of its free card, where its cards can land (twice over), and how many leave.
Study = tuple[int, bytes, _Landings, int]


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
        self._manager = manager
        self._hook = plugins.callers(manager)
        self._vetoes = bool(self.plugins_for("spider_veto"))
        self._judges_wins = bool(self.plugins_for("spider_is_won"))
        self._aims_deals = bool(self.plugins_for("spider_deal_targets"))
        self._stacks = cache(self._ask_can_stack)
        self._together = cache(self._ask_moves_together)
        self._bases = cache(self._find_bases)
        self._landings = remembered(self._find_landings, 4096)
        self._study = remembered(self._study_column, 1024)
        self._layout = self._ask_layout()
        self._slots = {onto: slot for slot, onto in enumerate(dict.fromkeys([None, *self._layout.pack]))}
        if reason := self._hook.spider_conflict(self):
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
        implementations = getattr(self._manager.hook, hook).get_hookimpls()
        return [self._names[int(each.plugin_name)] for each in reversed(implementations)]

    def _afresh(self) -> Rules:
        """The same stack with nothing remembered, for the conformance suite."""
        return self._registry._build(self._variant, self._extras)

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
        targets: Sequence[int] | None = self._hook.spider_deal_targets(position, self)
        return (range(len(position.columns)) if targets is None else targets)[: len(position.stock)]

    def completed(self, cards: Cards) -> int:
        """How many cards leave from the free end of this column."""
        start = len(cards)
        for card in reversed(cards):
            if not (card.face_up and card.rank):
                break
            start -= 1
        return (start < len(cards) and self._hook.spider_completed(cards[start:], self)) or 0

    def is_won(self, position: Position) -> bool:
        answer: bool | None = self._hook.spider_is_won(position, self) if self._judges_wins else None
        return not (position.stock or any(position.columns)) if answer is None else answer

    def dead_end(self, position: Position) -> str | None:
        reason: str | None = self._hook.spider_dead_end(position, self)
        return reason

    def score(self, position: Position, tally: Tally) -> int:
        return self._hook.spider_score(position, tally, self) or 0

    def undo_refusal(self, tally: Tally) -> str | None:
        answer = self._hook.spider_can_undo(tally, self)
        return refusals.reason(answer, Message("These rules do not allow an undo now."))

    def _ask_layout(self) -> Layout:
        answers = [each for each in self._manager.hook.spider_layout.get_hookimpls() if not each.wrapper]
        layout: Layout | None = self._hook.spider_layout() if answers else None
        if layout is None:
            raise PluginError(
                f"No plugin of {self._variant.name!r} ({', '.join(self._names) or 'it has none'}) answers "
                "spider_layout: add a spidercore.Layout to its plugins, or give it a base variant."
            )
        return layout

    def _ask_can_stack(self, card: Card, onto: Card | None) -> bool:
        visible = _visible(card) and (onto is None or _visible(onto))
        return visible and bool(self._hook.spider_can_stack(card, onto, self))

    def _ask_moves_together(self, card: Card, onto: Card) -> bool:
        visible = _visible(card) and _visible(onto)
        return visible and bool(self._hook.spider_moves_together(card, onto, self))

    # Legality

    def liftable(self, column: Cards) -> Cards:
        """The longest group that can be lifted from the free end of a column."""
        start, together = len(column) - 1, self._together
        while start > 0 and together(column[start], column[start - 1]):
            start -= 1
        return column[start:]

    def _study_column(self, column: Cards) -> Study:
        slots = self._slots
        fits, landings = self._landings(self.liftable(column))
        return slots.get(column[-1] if column else None, len(slots)), fits, landings, self.completed(column)

    def _find_landings(self, group: Cards) -> tuple[bytes, _Landings]:
        """For each slot, whether part of a group can land there, and the sizes of those parts."""
        landings: _Landings = {}
        fits = bytearray(256)
        for count, card in enumerate(reversed(group), 1):
            for slot in self._bases(card):
                landings.setdefault(slot, []).append(count)
                fits[slot] = True
        return bytes(fits), landings

    def _find_bases(self, card: Card) -> list[int]:
        return [slot for onto, slot in self._slots.items() if self._stacks(card, onto)]

    def legal_moves(self, position: Position) -> list[Move]:
        """Every move allowed, sorted by source, target and count, with the deal last."""
        return self._legal_moves(position, self._studies(position))

    def _studies(self, position: Position) -> list[Study]:
        """A game carries these from move to move, which saves looking up the columns that stay."""
        return list(map(self._study, position.columns))

    def _legal_moves(self, position: Position, studies: list[Study]) -> list[Move]:
        # The hottest code of all: `bytes.translate` tries a source on every target in one call.
        slots, fits, landings, _ = zip(*studies)  # noqa: B905
        grid = b"".join(map(bytes(slots).translate, fits))
        moves, pairs, at = [], routes(len(slots)), grid.find(1)
        while at >= 0:
            source, target, by_count = pairs[at]
            if source != target:
                for count in landings[source][slots[target]]:
                    moves.append(by_count[count])
            at = grid.find(1, at + 1)
        if position.stock and not self._deal_refusal(position):
            moves.append(DEAL)
        if self._vetoes:
            return [move for move in moves if not self._hook.spider_veto(position, move, self)]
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
            return self._hook.spider_veto(position, move, self), "spider_veto"
        return reason, hook

    def _deal_refusal(self, position: Position) -> str | None:
        if not position.stock:
            return refusals.NO_STOCK
        if (answer := self._hook.spider_can_deal(position, self)) not in (True, None):
            return refusals.reason(answer, refusals.NO_DEAL)
        return refusals.NO_TARGET if self._aims_deals and not self.deal_targets(position) else None

    # Play

    def play(self, position: Position, move: Move, events: list[Event] | None = None) -> Position:
        """The position after a move, or `IllegalMove`. What happened is appended to `events`."""
        return self._play(
            position, move, self._studies(position), [] if events is None else events, events is not None
        )

    def _play(
        self, position: Position, move: Move, studies: list[Study], events: list[Event], narrate: bool
    ) -> Position:
        """Brings `studies` up to date. Unless it is to `narrate`, it leaves out the move's own event."""
        columns, stock = list(position.columns), position.stock
        source, target, count = move.source, move.target, move.count
        plainly_legal = (
            not self._vetoes
            and 0 <= source < len(columns) > target >= 0
            and source != target
            and count in studies[source][2].get(studies[target][0], ())
        )
        if not plainly_legal and (reason := self.refusal(position, move)):
            raise IllegalMove(reason)
        if count:
            cards, touched = columns[source][-count:], [source, target]
            columns[source] = columns[source][:-count]
            columns[target] += cards
            if narrate:
                events.append(Moved(cards, source, target))
        else:
            touched = list(self.deal_targets(position))
            for index, card in zip(touched, stock, strict=False):
                columns[index] += (card,)
                events.append(Dealt(card, index))
            stock = stock[len(touched) :]
        self._settle(columns, touched, studies, events)
        return of_tuples(tuple(columns), stock)

    def settled(self, position: Position, events: list[Event] | None = None) -> Position:
        """A position after every uncovered card has turned and every finished run has left."""
        columns = list(position.columns)
        self._settle(columns, range(len(columns)), self._studies(position), [] if events is None else events)
        return Position(columns, position.stock)

    def _settle(
        self, columns: list[Cards], touched: Iterable[int], studies: list[Study], events: list[Event]
    ) -> None:
        for index in touched:
            while True:
                column = columns[index]
                if column and not column[-1].face_up:
                    columns[index] = column = (*column[:-1], column[-1].turned())
                    events.append(Turned(column[-1], index))
                studies[index] = study = self._study(column)
                if not (count := study[3]):
                    break
                columns[index] = column[:-count]
                events.append(RunFinished(column[-count:], index))


def _visible(card: Card) -> bool:
    return card.face_up and card.known
