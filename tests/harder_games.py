"""Games that need an opening, a face or a fan of their own. Each must be writable with no trick."""

import attrs

from spidercore import (
    ACE,
    KING,
    SHUFFLE,
    STOCK,
    TURN,
    Action,
    Layout,
    Pile,
    Position,
    Variant,
    hookimpl,
    packs,
)
from spidercore_classic import Build, DealToWaste, Foundations, Spaces, StartWith, in_rows


class TwoRedeals:
    @hookimpl
    def spider_actions(self, position, memory=2):
        gathered = [(index, STOCK, len(cards)) for index, cards in enumerate(position.columns)]
        count = sum(size for _, _, size in gathered)
        dealt = [(STOCK, index, 3) for index in range(18)]
        return [Action("redeal-fans", [*gathered, (SHUFFLE, STOCK, count), *dealt], title="Redeal")] * bool(
            memory
        )

    @hookimpl
    def spider_remember(self, move, memory=2):
        return memory - (move.action == "redeal-fans")


FANS = Layout(packs(1), ["U" * 18, "U" * 17 + ".", "U" * 17 + "."], fans=dict.fromkeys(range(18), "right"))
LA_BELLE_LUCIE = Variant(
    "la-belle-lucie", [FANS, Build("down", "same"), Spaces("none"), Foundations(), TwoRedeals()]
)


class KingsSink:
    @hookimpl
    def spider_opening(self, cards, rules):
        dealt = rules.layout.dealt(cards)
        return attrs.evolve(
            dealt, columns=[sorted(each, key=lambda card: card.rank != KING) for each in dealt.columns]
        )


BAKERS_DOZEN = Variant(
    "bakers-dozen", [Layout(packs(1), 4 * ["U" * 13]), KingsSink(), Build(), Spaces("none"), Foundations()]
)


class HeapsTakeOnlyTheWaste:
    @hookimpl
    def spider_veto(self, move):
        if move.count and isinstance(move.target, int) and move.source != Pile("waste"):
            return "A card goes on a heap only from the waste."
        return None


CALCULATION = Variant(
    "calculation",
    [
        Layout(packs(1), "...."),
        StartWith({"f1": "AC", "f2": "2S", "f3": "3H", "f4": "4D"}),
        DealToWaste(),
        Build("any"),
        HeapsTakeOnlyTheWaste(),
        Foundations(base=[1, 2, 3, 4], step=[1, 2, 3, 4], suits="any", wrap=True),
    ],
)


class Accordion:
    @hookimpl
    def spider_moves_together(self):
        return True

    @hookimpl
    def spider_accepts(self, onto, target, move, position):
        top, is_whole = position.at(move.source)[-1], move.count == len(position.at(move.source))
        return (
            is_whole and move.source - target in (1, 3) and (top.suit == onto.suit or top.rank == onto.rank)
        )

    @hookimpl
    def spider_follow_up(self, position):
        filled = [index for index, cards in enumerate(position.columns) if cards]
        return [(index, to, len(position.at(index))) for to, index in enumerate(filled) if index != to]

    @hookimpl
    def spider_is_won(self, position):
        return not position.columns[1]


ACCORDION = Variant(
    "accordion", [Layout(packs(1), ["U" * 52], fans=dict.fromkeys(range(52), "none")), Accordion()]
)


class Gaps:
    @hookimpl
    def spider_opening(self, cards, rules):
        columns = [[] if card.rank == ACE else [card] for card in cards]
        return Position(columns, runs=[[card for card in cards if card.rank == ACE]])

    @hookimpl
    def spider_accepts(self, card, onto, target, position):
        if onto or target % 13 == 0:
            return not onto and card.rank == 2
        return any((left.suit, left.rank + 1) == (card.suit, card.rank) for left in position.at(target - 1))

    @hookimpl
    def spider_is_won(self, position):
        rows = [sum(position.columns[first : first + 12], ()) for first in range(0, 52, 13)]
        return all(
            [card.rank for card in row] == [*range(2, 14)] and len({c.suit for c in row}) == 1 for row in rows
        )


GRID = in_rows(*(range(first, first + 13) for first in range(0, 52, 13)))
GAPS = Variant("gaps", [Layout(packs(1), ["U" * 52], spots=GRID), Gaps()])


class PaidPeek:
    @hookimpl
    def spider_actions(self, position):
        for column, cards in enumerate(position.columns):
            for index in [index for index, card in enumerate(cards) if not card.face_up]:
                yield Action(
                    f"peek-{column + 1}-{index + 1}", [(TURN, (column, index), 1)], at=(column, index)
                )

    @hookimpl(wrapper=True)
    def spider_score(self, tally):
        return (yield) - 10 * tally.actions


PEEK = Variant("paid-peek", [PaidPeek()], base="spider")


@hookimpl
def spider_variants():
    return [LA_BELLE_LUCIE, BAKERS_DOZEN, CALCULATION, ACCORDION, GAPS, PEEK]
