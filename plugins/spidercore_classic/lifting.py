"""Blocks that say which cards move together."""

import attrs

from spidercore import Card, Message, Move, Position, Rules, SpiderError, hookimpl
from spidercore_classic.building import follows
from spidercore_classic.parameters import SUITS, YES_OR_NO, one_of, only_if

_SERIES = {
    "down": Message("A descending series"),
    "up": Message("A rising series"),
    "either": Message("A series that goes up or down"),
}
_SUITS_IN_WORDS = {
    "same": Message("in one suit"),
    "colour": Message("in one colour"),
    "alternating": Message("in alternating colours"),
}
_LIMITS = {
    "free cells": Message("You need enough free cells and empty columns to move those cards one at a time."),
    "whole column": Message("You may move one card or a whole column, but not part of a column."),
}


@attrs.frozen
class Lift:
    """Which `cards` move together: a "series" of this kind, "any" that are face up, or only "one" at a time."""

    cards: str = attrs.field(default="series", validator=one_of("series", "any", "one"))
    suits: str = attrs.field(default="any", validator=one_of(*SUITS))
    direction: str = attrs.field(default="down", validator=one_of(*_SERIES), kw_only=True)
    wrap: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)
    limit: str | None = attrs.field(default=None, validator=one_of(None, *_LIMITS), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.cards != "series" and (self.suits, self.direction, self.wrap) != ("any", "down", False):
            raise SpiderError(
                f"Lift({self.cards!r}) takes no suits, direction or wrap: those describe a series."
            )
        if self.cards == "one" and self.limit:
            raise SpiderError("Lift('one') takes no limit: a limit is for cards that move together.")

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        if self.cards == "series":
            return follows(card, onto, self.direction, self.suits, self.wrap)
        return self.cards == "any"

    @only_if(lambda lift: lift.limit)
    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        if move.count < 2:
            return None
        if self.limit == "whole column":
            return None if move.count == len(position.at(move.source)) else _LIMITS["whole column"]
        # Each free cell carries one more card, and each empty column doubles that.
        cells = sum(not cards for pile, cards in position.piles.items() if pile.kind == "cell")
        columns = sum(not cards for index, cards in enumerate(position.columns) if index != move.target)
        if move.count <= (most := (cells + 1) * 2**columns):
            return None
        return Message(
            "With these free cells and empty columns, the most cards that can move is {most}.", most=most
        )

    @only_if(lambda lift: lift.limit)
    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"lift_limit": self.limit}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if self.cards == "one":
            move = Message("Cards move one at a time.")
        elif self.cards == "any":
            move = Message("Any face-up card moves, with all the cards that lie on it.")
        elif self.suits == "any":
            move = Message("{series} moves together, whatever its suits.", series=_SERIES[self.direction])
        else:
            move = Message(
                "{series} {suits} moves together.",
                series=_SERIES[self.direction],
                suits=_SUITS_IN_WORDS[self.suits],
            )
        return {"move": Message("{text} {more}", text=move, more=_LIMITS[self.limit]) if self.limit else move}


class LiftInSuit(Lift):
    def __init__(self) -> None:
        super().__init__("series", "same")


class LiftAlternating(Lift):
    def __init__(self) -> None:
        super().__init__("series", "alternating")


class LiftInAnySuit(Lift):
    def __init__(self) -> None:
        super().__init__("series", "any")


class LiftAnything(Lift):
    def __init__(self) -> None:
        super().__init__("any")


class LiftSingly(Lift):
    def __init__(self) -> None:
        super().__init__("one")


class LiftInColour:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card, rules: Rules) -> bool | None:
        """What would move together in one suit does so in one colour."""
        if card.suit != onto.suit and card.colour == onto.colour:
            return rules.moves_together(Card(card.rank, onto.suit), onto) or None
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+move": Message("For this, hearts and diamonds count as one suit, and so do spades and clubs.")
        }
