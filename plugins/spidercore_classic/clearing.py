"""Blocks for games that are won by clearing the columns, such as Golf, Pyramid and TriPeaks."""

from collections.abc import Generator
from functools import lru_cache

import attrs

from spidercore import (
    ACE,
    KING,
    Card,
    Layout,
    Message,
    Move,
    Pile,
    Place,
    Position,
    Rules,
    Transfer,
    hookimpl,
)
from spidercore.events import Event, Moved
from spidercore_classic.parameters import YES_OR_NO, is_kind, whole_number, with_piles

_DISCARD = Pile("foundation")


def pile_named(pile: Pile | str) -> Pile:
    return pile if isinstance(pile, Pile) else Pile.parse(pile)


class ClearColumns:
    """The game is won when the columns are empty, whatever is left elsewhere."""

    @hookimpl
    def spider_is_won(self, position: Position) -> bool:
        return not any(position.columns)

    @hookimpl
    def spider_model(self, rules: Rules) -> dict[str, object]:
        return {"won_when_empty": list(range(rules.layout.columns))}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"goal": Message("Clear the columns.")}


@attrs.frozen
class Neighbours:
    """Adds a `pile` that takes a card one rank higher or lower than its top card, in any suit.

    With `wrap`, King and Ace are neighbours.
    """

    pile: Pile = attrs.field(default=Pile("waste"), converter=pile_named)
    wrap: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        return with_piles((yield), self.pile)

    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place) -> bool | str | None:
        if target != self.pile:
            return None
        if onto is None or abs(card.rank - onto.rank) in ((1, KING - ACE) if self.wrap else (1,)):
            return True
        return Message("Only a card one rank higher or lower than {card} can go there.", card=onto.name)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        corner = (
            Message("King and Ace are neighbours.")
            if self.wrap
            else Message("King and Ace are not neighbours.")
        )
        pile = {"waste": Message("the waste"), "foundation": Message("the foundation")}.get(
            self.pile.kind, self.pile.name
        )
        return {
            "move": Message(
                "Play an uncovered card onto {pile} if it is one rank higher or lower than the card there, in any suit. "
                "{corner}",
                pile=pile,
                corner=corner,
            )
        }


@attrs.frozen
class Pairs:
    """Put one card on its partner, and both leave for a discard pile, which this block adds.

    Partners add up to `total`, and a card of that rank leaves alone. With `total=None`, partners have the same rank.
    """

    total: int | None = attrs.field(default=13, validator=whole_number(2, 26, None))

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = with_piles((yield), _DISCARD)
        return attrs.evolve(layout, labels={_DISCARD: Message("Discards"), **layout.labels})

    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        if onto is None:
            return False
        return card.rank == onto.rank if self.total is None else card.rank + onto.rank == self.total

    @hookimpl
    def spider_accepts(self, card: Card, onto: Card | None, target: Place) -> bool | str | None:
        if target == _DISCARD:
            return card.rank == self.total or Message("This card cannot leave alone: put it on its partner.")
        if is_kind(target, "cell"):
            return None
        if self.spider_can_stack(card, onto):
            return True
        if self.total is None:
            return Message("Two cards must have the same rank.")
        return Message("Two cards must add up to {total}.", total=self.total)

    @hookimpl
    def spider_veto(self, move: Move) -> str | None:
        return Message("A card that has left does not come back.") if move.source == _DISCARD else None

    @hookimpl
    def spider_follow_up(self, move: Move, events: tuple[Event, ...]) -> list[Transfer]:
        has_left = any(isinstance(event, Moved) and event.target == _DISCARD for event in events)
        is_a_pair = move.count and not is_kind(move.target, "cell")
        return [(move.target, _DISCARD, 2)] if is_a_pair and not has_left else []

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"pairs_leave_for": _DISCARD}

    @hookimpl
    def spider_marks(self) -> dict[Place, str]:
        return {_DISCARD: Message("King")} if self.total == KING else {}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if self.total is None:
            return {"build": Message("Two uncovered cards of the same rank leave together.")}
        pairs = Message(
            "Two uncovered cards that add up to {total} leave together. "
            "An Ace counts 1, a Jack 11, a Queen 12 and a King 13.",
            total=self.total,
        )
        if self.total <= KING:
            pairs = Message(
                "{text} {more}",
                text=pairs,
                more=Message("A card worth {total} leaves alone.", total=self.total),
            )
        return {"build": pairs}


class Covering:
    """A column cannot be used, and its card does not turn up, while another column overlaps it.

    The layout's `spots` say which overlap: of two that do, the one that is listed later lies on top.
    """

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if _covered_by(rules):
            return None
        return Message("This table has a shape of its own, so its columns need spots that overlap.")

    @hookimpl
    def spider_veto(self, position: Position, move: Move, rules: Rules) -> str | None:
        for place in (move.source, move.target) if move.count else ():
            if _is_covered(place, position, rules):
                cards = position.at(place)
                if cards and cards[-1].face_up:
                    return Message("You cannot use {card} while another card covers it.", card=cards[-1].name)
                return Message("A card cannot be used while another covers it.")
        return None

    @hookimpl
    def spider_turns_up(self, place: Place, position: Position, rules: Rules) -> bool | None:
        return False if _is_covered(place, position, rules) else None

    @hookimpl
    def spider_model(self, rules: Rules) -> dict[str, object]:
        return {"covered_by": _covered_by(rules)}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+move": Message("A card cannot be used while another covers it.")}


def _is_covered(place: Place, position: Position, rules: Rules) -> bool:
    return any(position.columns[over] for over in _covered_by(rules).get(place, ()))


@lru_cache(maxsize=64)
def _covered_by(rules: Rules) -> dict[Place, list[int]]:
    columns = [(place, spot) for place, spot in rules.layout.spots.items() if isinstance(place, int)]
    found: dict[Place, list[int]] = {}
    for index, (place, (x, y)) in enumerate(columns):
        if over := [
            other for other, (u, v) in columns[index + 1 :] if abs(u - x) < 0.999 and abs(v - y) < 0.999
        ]:
            found[place] = over
    return found
