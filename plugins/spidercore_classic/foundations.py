"""Foundations, and a score for the cards on them."""

from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs

from spidercore import (
    ACE,
    JACK,
    KING,
    QUEEN,
    STOCK,
    Card,
    Layout,
    Message,
    Move,
    Pile,
    Place,
    Position,
    Rules,
    SpiderError,
    hookimpl,
)
from spidercore_classic.parameters import SUITS, YES_OR_NO, is_kind, one_of, only_if, whole_number, with_piles
from spidercore_classic.side_piles import piles

FIRST_CARD = "first card"
_RANKS = {ACE: Message("Ace"), JACK: Message("Jack"), QUEEN: Message("Queen"), KING: Message("King")}
_NOTHING_COMES_BACK = Message("Nothing comes back from a foundation.")
_SUITS_IN_WORDS = {
    "same": Message("in suit"),
    "any": Message("in any suit"),
    "colour": Message("in one colour"),
    "alternating": Message("in alternating colours"),
}


class _Foundation(NamedTuple):
    """The rank and the suit that one foundation starts with, either of which may be left open, and its step."""

    rank: int | None
    suit: str | None
    step: int


def _one_or_several(value: int | str | Sequence[int]) -> tuple[int | str, ...]:
    return tuple(value) if isinstance(value, list | tuple | range) else (value,)  # type: ignore[return-value]


def _each(check: Callable[[Any, Any, Any], None]) -> Any:
    return attrs.validators.deep_iterable(check, attrs.validators.min_len(1))


def on_foundations(position: Position) -> int:
    return sum(len(cards) for pile, cards in position.piles.items() if pile.kind == "foundation")


@attrs.frozen
class Foundations:
    """Adds a foundation for every 13 cards of the pack. The game is won when every card is on one.

    Each starts at the rank `base`, and goes on by `step`. Either can be a list, with an item for each foundation.
    A base of "first card" is the rank of the card that the layout deals to a foundation. With `wrap`, an Ace follows a
    King. With `kings`, half go up from the Ace and half go down from the King.
    """

    base: tuple[int | str, ...] = attrs.field(
        default=ACE,
        converter=_one_or_several,
        validator=_each(whole_number(ACE, KING, FIRST_CARD)),
    )
    step: tuple[int, ...] = attrs.field(
        default=1, converter=_one_or_several, validator=_each(whole_number(-12, 12))
    )
    suits: str = attrs.field(default="same", validator=one_of(*SUITS), kw_only=True)
    wrap: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)
    come_back: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)
    kings: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.kings and (self.base, self.step) != ((ACE,), (1,)):
            raise SpiderError(
                "Foundations(kings=True) sets its own bases and steps: leave base and step out."
            )
        if 0 in self.step or (FIRST_CARD in self.base and len(self.base) > 1):
            raise SpiderError(
                "A foundation's step cannot be 0, and a base of 'first card' cannot be in a list."
            )

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        return with_piles(layout, *piles("foundation", len(layout.pack) // 13))

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        count = len(rules.layout.pack) // 13
        if {len(self.base), len(self.step)} - {1, count}:
            return Message(
                "There are {count} foundations, so a list of bases or steps needs that many.", count=count
            )
        can_be_finished = all(
            (rank, step) in ((ACE, 1), (KING, -1)) for rank, _, step in _foundations(self, rules)
        )
        if not (can_be_finished or self.wrap):
            return Message(
                "These foundations must turn the corner from King to Ace: give Foundations wrap=True."
            )
        return None

    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place, rules: Rules) -> bool | None:
        if not (isinstance(target, Pile) and target.kind == "foundation"):
            return None
        rank, suit, step = _foundations(self, rules)[target.number - 1]
        if onto is None:
            return rank in (None, card.rank) and suit in (None, card.suit)
        wanted = (onto.rank + step - 1) % 13 + 1 if self.wrap else onto.rank + step
        return card.rank == wanted != rank and suit in (None, card.suit) and SUITS[self.suits](card, onto)

    @only_if(lambda block: not block.come_back and block.base != (FIRST_CARD,))
    @hookimpl
    def spider_veto(self, move: Move) -> str | None:
        return _NOTHING_COMES_BACK if is_kind(move.source, "foundation") else None

    @only_if(lambda block: block.base == (FIRST_CARD,))
    @hookimpl(specname="spider_veto")
    def spider_veto_by_the_first_card(self, position: Position, move: Move) -> str | None:
        """A card of the base rank must start a foundation, and no other card may. Once there, it stays."""
        if is_kind(move.source, "foundation") and (not self.come_back or len(position.at(move.source)) == 1):
            return _NOTHING_COMES_BACK
        if not is_kind(move.target, "foundation") or (base := _base_rank(position)) is None:
            return None
        if (position.at(move.source)[-1].rank == base) == bool(position.at(move.target)):
            return Message(
                "In this deal, each foundation starts at this rank: {rank}.", rank=_rank_name(base)
            )
        return None

    @hookimpl
    def spider_completed(self) -> int:
        return 0

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        elsewhere = (cards for pile, cards in position.piles.items() if pile.kind != "foundation")
        return not (position.stock or any(position.columns) or any(elsewhere))

    @hookimpl
    def spider_model(self, rules: Rules) -> dict[str, object]:
        others = [pile for pile in rules.layout.piles if pile.kind != "foundation"]
        settings: dict[str, object] = {"won_when_empty": [*range(rules.layout.columns), *others, STOCK]}
        if self.base == (FIRST_CARD,) and not self.come_back:
            settings["foundations_start_at"] = FIRST_CARD
        return settings

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        suits = _SUITS_IN_WORDS[self.suits]
        if self.kings:
            goal = Message(
                "Put every card on the foundations, {suits}: half go up from the Ace, and half down from the King.",
                suits=suits,
            )
        elif (self.base, self.step) == ((ACE,), (1,)):
            goal = Message(
                "Put every card on the foundations, which go up {suits} from Ace to King.", suits=suits
            )
        elif (self.base, self.step) == ((FIRST_CARD,), (1,)):
            goal = Message(
                "Put every card on the foundations, which go up {suits}, with the Ace after the King. "
                "They all start at the rank of the card that is dealt to the first one.",
                suits=suits,
            )
        else:
            bases = [
                Message("that of the first card") if each == FIRST_CARD else _rank_name(int(each))
                for each in self.base
            ]
            goal = Message(
                "Put every card on the foundations, {suits}. The ranks that they start at: {bases}. "
                "The steps from one rank to the next: {steps}.",
                suits=suits,
                bases=Message.listed(bases),
                steps=", ".join(f"{step:+}" for step in self.step),
            )
        back = Message("A card may come back from a foundation.") if self.come_back else _NOTHING_COMES_BACK
        return {"goal": goal, "+piles": back}

    @hookimpl
    def spider_marks(self, position: Position, rules: Rules) -> dict[Place, str]:
        ranks = [rank or _base_rank(position) for rank, _, _ in _foundations(self, rules)]
        return {Pile("foundation", number): _rank_name(rank) for number, rank in enumerate(ranks, 1) if rank}


def _rank_name(rank: int) -> str:
    return _RANKS.get(rank, str(rank))


def _base_rank(position: Position) -> int | None:
    begun = (cards for pile, cards in position.piles.items() if pile.kind == "foundation" and cards)
    return next((cards[0].rank for cards in begun if cards[0].known), None)


@lru_cache(maxsize=64)
def _foundations(block: Foundations, rules: Rules) -> list[_Foundation]:
    """Where the base is known beforehand and suits matter, each foundation has its own suit: clubs first."""
    count = len(rules.layout.pack) // 13
    suits = sorted((card.suit for card in rules.layout.pack if card.rank == ACE), key="CSHD".index)
    if block.kings:
        rising = [_Foundation(ACE, suit, 1) for suit in suits[::2]]
        found = rising + [_Foundation(KING, suit, -1) for suit in suits[1::2]]
    else:
        bases, steps = ((each * count)[:count] for each in (block.base, block.step))
        found = [
            _Foundation(None, None, int(step))
            if base == FIRST_CARD
            else _Foundation(int(base), suit, int(step))
            for base, suit, step in zip(bases, suits, steps, strict=False)
        ]
    return found if block.suits == "same" else [each._replace(suit=None) for each in found]


class FoundationScore:
    @hookimpl
    def spider_score(self, position: Position) -> int:
        return on_foundations(position)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"score": Message("Each card on a foundation scores a point.")}
