"""Spider's rules, one to a plugin, for any variant to build from."""

from collections import Counter
from collections.abc import Generator, Sequence

import attrs

from spidercore import ACE, DEAL, KING, QUEEN, STOCK, Card, Layout, Message, Position, Rules, Tally, hookimpl


def is_suit_run(cards: Sequence[Card]) -> bool:
    """Are these cards exactly King to Ace of one suit?"""
    return len(cards) == 13 and all(
        card.rank == KING - place and card.suit == cards[-1].suit for place, card in enumerate(cards)
    )


class BuildDown:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        """Any card fills an empty column; otherwise build down, whatever the suit."""
        return onto is None or onto.rank == card.rank + 1

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "build": Message("Build down in any suit."),
            "empty": Message("Any card fills an empty column."),
        }


class LiftInSuit:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        """A descending series in one suit moves together."""
        return onto.rank == card.rank + 1 and onto.suit == card.suit

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"move": Message("A descending series in one suit moves together.")}


class LiftInColour:
    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card, rules: Rules) -> bool | None:
        """What would move together in one suit does so in one colour."""
        if card.suit != onto.suit and card.colour == onto.colour:
            return rules.moves_together(Card(card.rank, onto.suit), onto) or None
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+move": Message("Two suits of the same colour count as one for that.")}


class KingsOnly:
    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool | None:
        """Only a King, or a group headed by one, fills an empty column."""
        return card.rank == KING if onto is None else None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"empty": Message("Only a King fills an empty column.")}


class Wrap:
    """A King goes on an Ace, and is lifted with it, wherever a Queen does on a King."""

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
        if any(rules.can_stack(Card(QUEEN, suit), Card(KING, "S")) for suit in "SHDC"):
            return None
        return Message("Ranks cannot wrap in a game that does not build down one rank at a time.")

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+build": Message("A King goes on an Ace wherever a Queen would go on a King.")}


class StrictDeal:
    """No deal while a column is empty."""

    @hookimpl
    def spider_can_deal(self, position: Position) -> bool | str:
        if all(position.columns):
            return True
        return self._too_few(position) or Message("Every column needs a card before you can deal.")

    @hookimpl
    def spider_dead_end(self, position: Position, rules: Rules) -> str | None:
        reason = self._too_few(position) if position.stock else None
        # A rule higher in the stack may allow the deal after all, or have another way to reach the stock.
        if not reason or rules.refusal(position, DEAL) != reason or rules.plugins_for("spider_follow_up"):
            return None
        sources = {source for action in rules.actions(position).values() for source, _, _ in action.transfers}
        places = {source[0] if isinstance(source, tuple) else source for source in sources}
        return None if STOCK in places else reason

    def _too_few(self, position: Position) -> str | None:
        if sum(map(len, (*position.columns, *position.piles.values()))) >= len(position.columns):
            return None
        return Message("Too few cards are left to fill every column, so the stock can never be dealt.")

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"deal-when": Message("You may deal only when no column is empty.")}


class FreeDeal:
    @hookimpl
    def spider_can_deal(self) -> bool:
        """Deal at any time, to empty columns too."""
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"deal-when": Message("You may deal at any time.")}


class SuitRuns:
    @hookimpl
    def spider_completed(self, cards: tuple[Card, ...]) -> int:
        """King to Ace in one suit leaves the table."""
        return 13 if cards[-1].rank == ACE and is_suit_run(cards[-13:]) else 0

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"goal": Message("Clear the table. A run from King to Ace in one suit leaves it.")}


class ClassicScore:
    @hookimpl
    def spider_score(self, tally: Tally) -> int:
        """500, less one for each move and each undo, plus 100 for each run off the table."""
        return 500 - tally.moves - tally.undos + 100 * tally.runs

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "score": Message(
                "The score starts at 500, loses 1 for each move or undo, and gains 100 for each run that leaves."
            )
        }


# One and two suits keep the places of PySolFC's suits, so that deal numbers agree with it.
_SUITS = {"1": "S", "2": "SSHH", "3": "CSH", "4": "CSHD"}


def _spelt(suits: int | str) -> str:
    letters = _SUITS.get(str(suits), str(suits).upper())
    if not letters or len(letters) > 32 or set(letters) - set("SHDC"):
        raise ValueError(Message("choose 1, 2, 3 or 4 suits, or spell them with the letters S, H, D and C."))
    return letters


@attrs.frozen
class Suits:
    """Remake the pack in 1 to 4 suits, or in the suits spelt out, which take turns run by run."""

    _letters: str = attrs.field(converter=_spelt, alias="suits")

    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        letters = "SH" if self._letters == "SSHH" and len(layout.pack) % 52 else self._letters
        pack = []
        runs: Counter[int] = Counter()
        for card in layout.pack:
            pack.append(Card(card.rank, letters[runs[card.rank] % len(letters)]))
            runs[card.rank] += 1
        return attrs.evolve(layout, pack=pack)
