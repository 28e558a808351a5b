"""Blocks that say what goes on what, and what moves together."""

from itertools import pairwise

from spidercore import Card, Message, Move, Position, hookimpl


class BuildInSuit:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Any card fills an empty column; otherwise build down in suit."""
        return onto is None or (onto.rank == card.rank + 1 and onto.suit == card.suit)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"build": Message("Build down in suit."), "empty": Message("Any card fills an empty column.")}


class BuildAlternating:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Any card fills an empty column; otherwise build down, red and black by turns."""
        return onto is None or (onto.rank == card.rank + 1 and onto.colour != card.colour)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message("Build down in alternating colours."),
            "empty": Message("Any card fills an empty column."),
        }


class LiftInAnySuit:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        """A descending series moves together, whatever its suits."""
        return onto.rank == card.rank + 1

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"move": Message("A descending series moves together, whatever its suits.")}


class LiftAlternating:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        """A descending series moves together if it is red and black by turns."""
        return onto.rank == card.rank + 1 and onto.colour != card.colour

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"move": Message("A descending series in alternating colours moves together.")}


class LiftAnything:
    @hookimpl
    def spider_moves_together(self) -> bool:
        """Any face-up cards move together, in whatever order they lie."""
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"move": Message("Any face-up card moves, with all the cards that lie on it.")}


class LiftSingly:
    @hookimpl
    def spider_moves_together(self) -> bool:
        """Cards move one at a time."""
        return False

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"move": Message("Cards move one at a time.")}


class SameRank:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool | None:
        """A card also goes on its own rank."""
        return True if onto and onto.rank == card.rank else None

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool | None:
        """Cards of one rank also move together."""
        return True if onto.rank == card.rank else None

    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        """A group is a series or a set of one rank, never a mixture."""
        group = position.at(move.source)[-move.count :] if move.count > 2 else ()
        if len({onto.rank == card.rank for onto, card in pairwise(group)}) > 1:
            return Message("Move a series or cards of one rank, but not both at once.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+build": Message("A card also goes on its own rank."),
            "+move": Message("Cards of one rank move together too, but not as part of a series."),
        }
