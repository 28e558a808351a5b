"""The rules of a game: what the hooks answer, and how a move is listed, allowed, made and settled."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, NamedTuple, Protocol

from spidercore import limits, refusals
from spidercore._quick import Answers, Quick
from spidercore.arguments import expect, tuple_of
from spidercore.cards import Card, Cards
from spidercore.errors import IllegalMove, PluginError, SpiderError
from spidercore.events import Event, Moved
from spidercore.layout import Layout
from spidercore.messages import Message
from spidercore.moves import DEAL, Action, Move
from spidercore.piles import RUNS, STOCK, TURN, Pile, Place, Transfer
from spidercore.position import Gone, Position, as_seen, unchecked
from spidercore.tally import Tally
from spidercore.transfers import carry_out, heap_of, turn_up
from spidercore.variant import Variant

_ASKED_AT_EVERY_MOVE = "spider_veto", "spider_follow_up", "spider_remember", "spider_turns_up"
_GIVE_TRANSFERS = {"spider_actions", "spider_deal", "spider_follow_up"}
_NO_ARGUMENTS = dict.fromkeys(("card", "onto", "target", "move", "cards", "tally", "events", "place"))
_move = cache(Move)


class Layer(NamedTuple):
    """One plugin of a stack. `name` is also the key of its memory in a position.

    `hooks` gives the arguments that it takes in each of its hooks, and `wrappers` says which of those are wrappers.
    """

    name: str
    plugin: object
    hooks: Mapping[str, frozenset[str]]
    wrappers: frozenset[str]


class Stack(Protocol):
    """The plugins of a game, as the host has stacked them."""

    variant: Variant
    house_rules: tuple[str, ...]
    hooks: Mapping[str, Callable[..., Any]]  # pluggy's caller for each hook that some plugin implements.
    layers: tuple[Layer, ...]
    recipe: tuple[Any, ...]  # How to pickle the rules.

    def layout(self) -> Layout: ...
    def plugins_for(self, hook: str) -> list[str]: ...
    def layers_for(self, hook: str) -> list[Layer]: ...
    def arguments_for(self, hook: str) -> frozenset[str]: ...
    def caller(self, hook: str, layer: str) -> Callable[..., Any]: ...
    def admit(self, rules: Rules, position: Position) -> tuple[Position, str | None]: ...
    def following_outcome(self, rules: Rules, tally: Tally) -> Stack: ...
    def remember(self, **arguments: Any) -> Mapping[str, Hashable]: ...


class Rules:
    """A variant with its house rules: immutable, and shared by any number of games and threads.

    Get one from `game.rules` or `Registry.rules`. Every method is a pure function of its arguments.
    """

    def __init__(self, stack: Stack) -> None:
        self._stack, self._hooks = stack, stack.hooks
        self._can_stack = cache(self._ask_can_stack)
        self._moves_together = cache(self._ask_moves_together)
        self._run_length = Answers(self._ask_completed, 4096)
        self._known_fits = lru_cache(maxsize=100_000)(self._ask_fits)
        accepting = stack.arguments_for("spider_accepts")
        self._accepting_depends_on_the_position = bool(accepting & {"position", "memory"})
        self._accepting_depends_on_the_move = "move" in accepting
        self._layout = stack.layout()
        self._has_foresight = True
        self._last_deal: tuple[Position | None, Sequence[Transfer]] = None, ()
        self._runs_stay = bool(self._ask("spider_runs_stay"))
        quick = Quick(self._layout.pack, self._can_stack, self._liftable, self._completed)
        self._quick = None if "spider_accepts" in self._hooks else quick
        self._quick_play = self._quick if self._hooks.keys().isdisjoint(_ASKED_AT_EVERY_MOVE) else None
        if reason := self._ask("spider_conflict"):
            raise SpiderError(Message("{game} cannot be played. {reason}", game=self.name, reason=reason))

    # The opening

    def opening(self, cards: Sequence[Card]) -> Position:
        """The position that a game starts from, if the pack is dealt in this order."""
        cards = tuple_of(cards, Card)
        dealt = self._layout.dealt(cards)
        return self.settled(self._ask("spider_opening", cards=cards) or dealt)

    # Listing moves

    def legal_moves(self, position: Position, deals: bool = True, actions: bool = True) -> list[Move]:
        """Every move allowed, sorted by source, target and count; then the actions, and last the deal.

        A hook that decides on the deal or on an action leaves those out, or it would ask itself.
        """
        if type(position) is not Position:
            expect(position, Position)
        moves = self._quick.fitting_moves(position) if self._quick else None
        if moves is None:
            moves = self._fitting_moves(position)
        if "spider_veto" in self._hooks:
            moves = [move for move in moves if not self._ask("spider_veto", position, move=move)]
        if actions and "spider_actions" in self._hooks:
            moves += [Move.parse(each.name) for each in self.actions(position).values() if not each.refusal]
        if deals and position.stock and not self._deal_refusal(position):
            moves.append(DEAL)
        return moves

    def _fitting_moves(self, position: Position) -> list[Move]:
        """Each group that can be lifted, on each other place that takes it."""
        heaps: list[tuple[Place, Cards]] = [*enumerate(position.columns), *position.piles.items()]
        tops = [(place, cards[-1] if cards else None, isinstance(place, Pile)) for place, cards in heaps]
        moves = []
        for source, cards in heaps:
            lifted = (cards[-1:] if isinstance(source, Pile) else self._liftable(cards))[::-1]
            for target, onto, takes_only_one in tops if lifted else ():
                for count, card in enumerate(lifted[:1] if takes_only_one else lifted, 1):
                    if (
                        target is not source
                        and self._fits(position, source, target, count, card, onto) is True
                    ):
                        moves.append(_move(source, target, count))
        return moves

    # Allowing a move

    def refusal(self, position: Position, move: Move | str) -> str | None:
        """Why a move is not allowed, in the player's words, or `None` if it is."""
        expect(position, Position)
        move = move if isinstance(move, Move) else Move.parse(move)
        if move.action:
            return refusals.of_action(move.action, self.actions(position))
        if not move.count and move.is_deal:
            return self._deal_refusal(position)
        if reason := refusals.of_lifting(position, move, self._liftable):
            return reason
        card, beneath = position.at(move.source)[-move.count], position.at(move.target)
        answer = self._fits(
            position, move.source, move.target, move.count, card, beneath[-1] if beneath else None
        )
        if answer is not True:
            return answer or refusals.of_landing(position, move)
        return self._ask("spider_veto", position, move=move)  # type: ignore[no-any-return]

    def _fits(
        self, position: Position, source: Place, target: Place, count: int, card: Card, onto: Card | None
    ) -> bool | str:
        """Does the target take `count` cards, of which `card` is the first? A plugin may answer with the reason why not."""
        if self._accepting_depends_on_the_position:
            return self._ask_fits(position, source, target, count, card, onto)
        if self._accepting_depends_on_the_move:
            return self._known_fits(None, source, target, count, card, onto)
        return self._known_fits(None, 0, target, 1, card, onto)

    def _ask_fits(
        self,
        position: Position | None,
        source: Place,
        target: Place,
        count: int,
        card: Card,
        onto: Card | None,
    ) -> bool | str:
        if "spider_accepts" in self._hooks and _visible(card, onto):
            move = _move(source, target, count)
            answer = self._ask("spider_accepts", position, card=card, onto=onto, target=target, move=move)
            if answer is not None:
                return answer  # type: ignore[no-any-return]
        return isinstance(target, int) and self._can_stack(card, onto)

    def _deal_refusal(self, position: Position) -> str | None:
        if not position.stock:
            return refusals.NO_STOCK
        if (answer := self._ask("spider_can_deal", position)) not in (True, None):
            return answer or refusals.NO_DEAL
        aimed = "spider_deal" in self._hooks or "spider_deal_targets" in self._hooks
        if aimed and not self._deal(position):
            return refusals.NO_TARGET
        return self._ask("spider_veto", position, move=DEAL)  # type: ignore[no-any-return]

    # Making a move

    def play(self, position: Position, move: Move | str, events: list[Event] | None = None) -> Position:
        """The position after a move, or `IllegalMove`. What happened is appended to `events`."""
        move = move if isinstance(move, Move) else Move.parse(move)
        if (
            self._quick_play
            and type(position) is Position
            and (after := self._quick_play.play(position, move))
        ):
            if events is not None:
                expect(events, list).append(
                    Moved(after.at(move.target)[-move.count :], move.source, move.target)
                )
            return after
        if reason := self.refusal(position, move):
            raise IllegalMove(reason)
        happened: list[Event] = []
        position = self._transfer(position, self._transfers_of(position, move), happened)
        if "spider_follow_up" in self._hooks:
            position = self._follow_up(position, move, happened)
        if "spider_remember" in self._hooks:
            position = self._remember(position, move, happened)
        if events is not None:
            expect(events, list).extend(happened)
        return position

    def _transfers_of(self, position: Position, move: Move) -> Sequence[Transfer]:
        if move.action:
            return self.actions(position)[move.action].transfers
        return [(move.source, move.target, move.count)] if move.count else self._deal(position)

    def _deal(self, position: Position) -> Sequence[Transfer]:
        """It is asked for twice running, to allow the deal and then to make it, so the last answer is kept."""
        last, transfers = self._last_deal
        if position is not last:
            if (transfers := self._ask("spider_deal", position)) is None:
                transfers = [(STOCK, column, 1) for column in self.deal_targets(position)]
            self._last_deal = position, transfers
        return transfers

    def _transfer(self, position: Position, transfers: Sequence[Transfer], events: list[Event]) -> Position:
        """Make all the transfers, and then settle the places that they reached."""
        before, position = len(position.runs), carry_out(position, transfers, events, self._has_foresight)
        if left := position.runs[before:]:
            runs = position.runs[:before] + tuple(
                run if self._completed(run) == len(run) else Gone(run) for run in left
            )
            position = unchecked(position.columns, position.stock, position.piles, runs, position.memory)
        for source, target, _ in transfers:
            if source == TURN:
                self._require_a_lasting_turn(position, heap_of(target))
            for end in (source, target):
                if isinstance(place := heap_of(end), int | Pile):
                    position = self._settle(position, place, events)
        return self.settled(position, events) if "spider_turns_up" in self._hooks else position

    def _require_a_lasting_turn(self, position: Position, place: Place) -> None:
        top = position.at(place)[-1:]
        if top and not top[0].face_up and "spider_turns_up" not in self._hooks:
            names = ", ".join(
                repr(name) for hook in sorted(_GIVE_TRANSFERS) for name in self.plugins_for(hook)
            )
            raise PluginError(
                f"Plugin {names}: a transfer turns a top card face down, but it would turn up again at once. "
                "Keep it down with the hook spider_turns_up."
            )

    def _follow_up(self, position: Position, move: Move, events: list[Event]) -> Position:
        for _ in range(limits.CARDS):
            if not (transfers := self._ask("spider_follow_up", position, move=move, events=tuple(events))):
                return position
            position = self._transfer(position, transfers, events)
        names = ", ".join(map(repr, self.plugins_for("spider_follow_up")))
        raise PluginError(f"Plugin {names}, hook spider_follow_up: it never ends; look at `events` to stop.")

    def _remember(self, position: Position, move: Move, events: list[Event]) -> Position:
        seen = [
            Moved(as_seen(each.cards), each.source, each.target) if type(each) is Moved else each
            for each in events
        ]
        memory = self._stack.remember(position=position.masked(), move=move, events=tuple(seen), rules=self)
        return unchecked(position.columns, position.stock, position.piles, position.runs, memory)

    # Settling the table

    def settled(self, position: Position, events: list[Event] | None = None) -> Position:
        """A position after every uncovered card has turned and every finished run has left."""
        happened: list[Event] = []
        while True:
            before = expect(position, Position)
            for place in position.places():
                position = self._settle(position, place, happened)
            # One card that turns may let another turn.
            if position is before or "spider_turns_up" not in self._hooks:
                break
        if events is not None:
            expect(events, list).extend(happened)
        return position

    def _settle(self, position: Position, place: Place, events: list[Event]) -> Position:
        is_a_column = isinstance(place, int)
        while cards := position.at(place):
            if not cards[-1].face_up:
                if self._ask("spider_turns_up", position, place=place) is False:
                    break
                position = turn_up(position, place, events)
            elif is_a_column and not self._runs_stay and (count := self._completed(cards)):
                position = carry_out(position, [(place, RUNS, count)], events)
            else:
                break
        return position

    # The other hooks, with their defaults

    @property
    def layout(self) -> Layout:
        return self._layout

    @property
    def low_score_wins(self) -> bool:
        return bool(self._ask("spider_low_score_wins"))

    def can_stack(self, card: Card, onto: Card | None) -> bool:
        return self._can_stack(expect(card, Card), onto if onto is None else expect(onto, Card))

    def moves_together(self, card: Card, onto: Card) -> bool:
        return self._moves_together(expect(card, Card), expect(onto, Card))

    def accepts(self, card: Card, onto: Card | None, target: Place) -> bool | None:
        """Does a place take a card on its free card, before any veto? `None` if that depends on more than these."""
        if self._accepting_depends_on_the_position or self._accepting_depends_on_the_move:
            return None
        expect(card, Card), expect(onto, Card | None), expect(target, int | Pile)
        return self._known_fits(None, 0, target, 1, card, onto) is True

    def liftable(self, column: Cards) -> Cards:
        """The longest group that can be lifted from the free end of a column."""
        return self._liftable(tuple_of(column, Card))

    def completed(self, cards: Cards) -> int:
        """How many cards at the free end of this column make a finished run."""
        return self._completed(tuple_of(cards, Card))

    def actions(self, position: Position) -> dict[str, Action]:
        """The actions on offer, by name, those that are refused included."""
        offered: dict[str, Action] = {}
        for answer in self._ask("spider_actions", expect(position, Position)) or ():
            for action in answer:
                offered.setdefault(action.name, action)
        return offered

    def deal_targets(self, position: Position) -> Sequence[int]:
        """The columns that the next deal puts a card on, unless `spider_deal` says otherwise."""
        targets: Sequence[int] | None = self._ask("spider_deal_targets", expect(position, Position))
        return (range(len(position.columns)) if targets is None else targets)[: len(position.stock)]

    def is_won(self, position: Position) -> bool:
        if type(position) is not Position:
            expect(position, Position)
        if "spider_is_won" in self._hooks and (answer := self._ask("spider_is_won", position)) is not None:
            return bool(answer)
        return not (position.stock or any(position.columns) or any(position.piles.values()))

    def outcome(self, position: Position, tally: Tally) -> Literal[True] | str | None:
        """What the plugins say of the game's end, beyond `is_won`."""
        return self._ask("spider_outcome", expect(position, Position), tally=expect(tally, Tally))  # type: ignore[no-any-return]

    def dead_end(self, position: Position) -> str | None:
        return self._ask("spider_dead_end", expect(position, Position))  # type: ignore[no-any-return]

    def progress(self, position: Position) -> int | None:
        return self._ask("spider_progress", expect(position, Position))  # type: ignore[no-any-return]

    def score(self, position: Position, tally: Tally) -> int:
        return self._ask("spider_score", expect(position, Position), tally=expect(tally, Tally)) or 0

    def undo_refusal(self, tally: Tally, position: Position | None = None) -> str | None:
        """Why an undo is not allowed. Without the position, the plugins remember nothing."""
        answer = self._ask("spider_can_undo", expect(position, Position | None), tally=expect(tally, Tally))
        return None if answer in (True, None) else answer or refusals.NO_UNDO

    # What the plugins tell the player

    def describe(self) -> dict[str, list[str]]:
        """The sentences that hold on each topic: the uppermost that decides it, and then those that add to that."""
        topics: dict[str, list[str]] = {}
        for topic, sentence in reversed(self._ask_everyone("spider_describe")):
            beneath = topics.get(topic[1:], []) if topic.startswith("+") else []
            topics[topic.removeprefix("+")] = [*beneath, sentence] if sentence else beneath
        return topics

    def counters(self, position: Position, tally: Tally) -> list[tuple[str, str, object]]:
        found = self._ask_everyone("spider_counters", expect(position, Position), tally=expect(tally, Tally))
        uppermost = {counter[0]: counter for counter in reversed(found)}
        return [uppermost[name] for name in dict.fromkeys(counter[0] for counter in found)]

    def marks(self, position: Position) -> dict[Place | tuple[Place, int], str]:
        found = self._ask_everyone("spider_marks", expect(position, Position))
        return dict(found) | dict(reversed(found))  # In the order given, and the uppermost holds.

    def explain(self, position: Position, move: Move | str) -> str | None:
        """A plugin's own words for a move in a hint."""
        move = move if isinstance(move, Move) else Move.parse(move)
        return self._ask("spider_explain", expect(position, Position).masked(), move=move)  # type: ignore[no-any-return]

    def _ask_everyone(self, hook: str, position: Position | None = None, **arguments: Any) -> list[Any]:
        """The items of every plugin's answer, from the top of the stack down. They see no hidden card."""
        if hook not in self._hooks:
            return []
        return [
            item for answer in self._ask(hook, position and position.masked(), **arguments) for item in answer
        ]

    def _ask(self, hook: str, position: Position | None = None, **arguments: Any) -> Any:
        if hook not in self._hooks:
            return None
        memory = position.memory if position else {}
        return self._hooks[hook](position=position, rules=self, memory=memory, **arguments)

    def _ask_can_stack(self, card: Card, onto: Card | None) -> bool:
        return _visible(card, onto) and bool(self._ask("spider_can_stack", card=card, onto=onto))

    def _ask_moves_together(self, card: Card, onto: Card) -> bool:
        return _visible(card, onto) and bool(self._ask("spider_moves_together", card=card, onto=onto))

    def _ask_completed(self, cards: Cards) -> int:
        ask = self._hooks.get("spider_completed")
        return (ask and cards and ask(cards=cards, rules=self)) or 0

    def _completed(self, column: Cards) -> int:
        start = len(column)
        for card in reversed(column):
            if not (card.face_up and card.rank):
                break
            start -= 1
        length: int = self._run_length[column[start:]]
        return length

    def _liftable(self, column: Cards) -> Cards:
        start = len(column) - 1
        while start > 0 and self._moves_together(column[start], column[start - 1]):
            start -= 1
        return column[start:]

    # The same rules, for a solver

    def for_a_search(self, tally: Tally | None = None) -> Rules:
        """Rules in which positions alone tell the outcome, from a game that has this tally. No time passes in them."""
        if "spider_outcome" not in self._hooks:
            return self
        return Rules(self._stack.following_outcome(self, expect(tally, Tally | None) or Tally()))

    def for_a_hint(self) -> Rules:
        """Rules under which the cards that a shuffle gives are unknown."""
        return (
            self._without_foresight if self._has_foresight and _GIVE_TRANSFERS & self._hooks.keys() else self
        )

    @cached_property
    def _without_foresight(self) -> Rules:
        twin = object.__new__(Rules)
        vars(twin).update(vars(self), _has_foresight=False)
        return twin

    # Identity

    @property
    def variant(self) -> Variant:
        return self._stack.variant

    @property
    def house_rules(self) -> tuple[str, ...]:
        """The names of what lies on top of the variant, the lowest first."""
        return self._stack.house_rules

    @property
    def name(self) -> str:
        return " + ".join([self.variant.name, *self.house_rules])

    @property
    def layers(self) -> tuple[Layer, ...]:
        """Every plugin of the stack, the lowest first."""
        return self._stack.layers

    def plugins_for(self, hook: str) -> list[str]:
        """The plugins that implement a rules hook, in the order they are asked."""
        return self._stack.plugins_for(hook)

    def layers_for(self, hook: str) -> list[Layer]:
        """The same plugins as layers."""
        return self._stack.layers_for(hook)

    def arguments_for(self, hook: str) -> frozenset[str]:
        """The arguments that any plugin takes in a rules hook. Its answer can depend on nothing else."""
        return self._stack.arguments_for(hook)

    def ask(
        self, hook: str, position: Position | None = None, *, layer: Layer | None = None, **arguments: Any
    ) -> Any:
        """The plugins' own answer to a rules hook, with no default; or with a `layer`, that one plugin's answer.

        The arguments reach them unchecked.
        """
        given = {"rules", "memory", *arguments, *([] if position is None else ["position"])}
        if position is not None:
            expect(position, Position)
        is_the_layers = layer is not None and expect(hook, str) in expect(layer, Layer).hooks
        needed = layer.hooks[hook] if layer and is_the_layers else self.arguments_for(hook)
        if layer is not None and not is_the_layers:
            return None
        if lacking := needed - given:
            raise SpiderError(f"To ask {hook}, give {' and '.join(sorted(lacking))}.")
        if layer is None:
            return self._ask(hook, position, **_NO_ARGUMENTS | arguments)
        arguments |= {"position": position, "rules": self, "memory": position.memory if position else {}}
        return self._stack.caller(hook, layer.name)(**_NO_ARGUMENTS | arguments)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"

    def __copy__(self) -> Rules:
        """The same plugins, with none of their answers remembered."""
        return Rules(self._stack)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._stack.recipe


def _visible(card: Card, onto: Card | None) -> bool:
    return card.face_up and card.known and (onto is None or (onto.face_up and onto.known))
