"""Spider's rules for dealing and scoring, and the choice of suits."""

from collections import Counter
from collections.abc import Generator, Sequence

import attrs

from spidercore import DEAL, KING, STOCK, Card, Layout, Message, Position, Rules, Tally, hookimpl
from spidercore_classic.building import Build
from spidercore_classic.parameters import blocks_in


def is_suit_run(cards: Sequence[Card]) -> bool:
    """Are these cards exactly King to Ace of one suit?"""
    return len(cards) == 13 and all(
        card.rank == KING - place and card.suit == cards[-1].suit for place, card in enumerate(cards)
    )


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
    def spider_model(self) -> dict[str, object]:
        return {"deal_needs_full_columns": True}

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


class MoveCount:
    """The score is the number of moves, and lower is better."""

    @hookimpl
    def spider_score(self, tally: Tally) -> int:
        return tally.moves

    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return True

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"score": Message("The score is the number of moves, and lower is better.")}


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

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        """With one suit, for example, nothing can be built in alternating colours."""
        if not any(block.suits == "alternating" for block in blocks_in(rules, Build)):
            return None
        faces = set(rules.layout.pack)
        if any(rules.can_stack(card, onto) for card in faces for onto in faces):
            return None
        return Message("With these suits, no card could ever be built on another.")
