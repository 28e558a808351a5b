"""Blocks that say which card goes on which, and what fills an empty column."""

from itertools import pairwise

import attrs

from spidercore import ACE, KING, QUEEN, Card, Message, Move, Pile, Position, Rules, hookimpl
from spidercore_classic.clearing import Neighbours
from spidercore_classic.parameters import SUITS, YES_OR_NO, blocks_in, changed, is_kind, one_of, only_if

# How far a card's rank is above that of the card beneath it.
_STEPS = {"down": (-1,), "up": (1,), "either": (-1, 1), "any": range(-12, 13), "none": ()}
_DIRECTIONS = {"down": Message("down"), "up": Message("up"), "either": Message("up or down")}
_SUITS_IN_WORDS = {
    "any": Message("in any suit"),
    "same": Message("in suit"),
    "colour": Message("in one colour"),
    "alternating": Message("in alternating colours"),
}
_SPACES = {
    "any": Message("Any card fills an empty column."),
    "king": Message("Only a King fills an empty column."),
    "ace": Message("Only an Ace fills an empty column."),
    "none": Message("An empty column stays empty."),
}
_SOURCES = {
    "cell": Message("The card must come from a free cell."),
    "reserve": Message("The card must come from the reserve."),
    "waste": Message("The card must come from the waste."),
}


def follows(card: Card, onto: Card, direction: str, suits: str, wrap: bool) -> bool:
    """Does `card` come next after `onto`, in a series of this kind?"""
    step = card.rank - onto.rank
    if wrap and abs(step) == KING - ACE:
        step = 1 if card.rank == ACE else -1
    return step in _STEPS[direction] and SUITS[suits](card, onto)


@attrs.frozen
class Build:
    """Which card goes on which in the columns. Any card fills an empty column, unless the direction is "none"."""

    direction: str = attrs.field(default="down", validator=one_of(*_STEPS))
    suits: str = attrs.field(default="any", validator=one_of(*SUITS))
    wrap: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)

    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        if onto is None:
            return self.direction != "none"
        return follows(card, onto, self.direction, self.suits, self.wrap)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if self.direction == "none":
            return {"build": Message("You cannot build on the columns."), "empty": _SPACES["none"]}
        suits = _SUITS_IN_WORDS[self.suits]
        if self.direction == "any":
            build = Message("A card goes on a card of any rank, {suits}.", suits=suits)
        elif self.wrap:
            build = Message(
                "Build {direction} {suits}. King and Ace count as next to each other.",
                direction=_DIRECTIONS[self.direction],
                suits=suits,
            )
        else:
            build = Message("Build {direction} {suits}.", direction=_DIRECTIONS[self.direction], suits=suits)
        return {"build": build, "empty": _SPACES["any"]}


class BuildDown(Build):
    def __init__(self) -> None:
        super().__init__("down", "any")


class BuildInSuit(Build):
    def __init__(self) -> None:
        super().__init__("down", "same")


class BuildAlternating(Build):
    def __init__(self) -> None:
        super().__init__("down", "alternating")


@attrs.frozen
class Spaces:
    """Which cards the player may put in an empty column, and from which kind of side pile if not from anywhere."""

    takes: str = attrs.field(default="any", validator=one_of(*_SPACES))
    only_from: str | None = attrs.field(default=None, validator=one_of(None, *_SOURCES), kw_only=True)

    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool | None:
        if onto is not None:
            return None
        return {"any": True, "king": card.rank == KING, "ace": card.rank == ACE, "none": False}[self.takes]

    @only_if(lambda spaces: spaces.only_from)
    @hookimpl
    def spider_veto(self, position: Position, move: Move) -> str | None:
        assert self.only_from
        is_to_a_space = move.count and not isinstance(move.target, Pile) and not position.at(move.target)
        return (
            _SOURCES[self.only_from] if is_to_a_space and not is_kind(move.source, self.only_from) else None
        )

    @only_if(lambda spaces: spaces.only_from)
    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"spaces_only_from": self.only_from}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        if not self.only_from:
            return {"empty": _SPACES[self.takes]}
        return {"empty": Message("{text} {more}", text=_SPACES[self.takes], more=_SOURCES[self.only_from])}


class KingsOnly(Spaces):
    def __init__(self) -> None:
        super().__init__("king")


class Wrap:
    """A King goes on an Ace, and is lifted with it, wherever a Queen does on a King.

    In a game such as Golf, King and Ace become neighbours.
    """

    @hookimpl
    def spider_change(self, plugin: object) -> Neighbours | None:
        return changed(plugin, wrap=True) if isinstance(plugin, Neighbours) else None

    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None, rules: Rules) -> bool | None:
        if onto and (card.rank, onto.rank) == (KING, ACE):
            return rules.can_stack(Card(QUEEN, card.suit), Card(KING, onto.suit))
        return None

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card, rules: Rules) -> bool | None:
        if (card.rank, onto.rank) == (KING, ACE):
            return rules.moves_together(Card(QUEEN, card.suit), Card(KING, onto.suit))
        return None

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if _builds_down(rules) or blocks_in(rules, Neighbours):
            return None
        return Message("Ranks cannot wrap in a game that does not build down one rank at a time.")

    @hookimpl
    def spider_describe(self, rules: Rules) -> dict[str, str]:
        if not _builds_down(rules):
            return {}
        return {"+build": Message("The ranks wrap round, so a King can go on an Ace.")}


def _builds_down(rules: Rules) -> bool:
    return any(rules.can_stack(Card(QUEEN, suit), Card(KING, "S")) for suit in "SHDC")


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
    def spider_model(self) -> dict[str, object]:
        return {"lift_limit": "no mixture"}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+build": Message("A card also goes on its own rank."),
            "+move": Message("Cards of one rank move together too, but not as part of a series."),
        }
