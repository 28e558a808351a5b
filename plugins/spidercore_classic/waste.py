"""Dealing from the stock to a waste."""

from collections.abc import Generator

import attrs

from spidercore import (
    STOCK,
    Action,
    Layout,
    Message,
    Move,
    Pile,
    Position,
    Rules,
    SpiderError,
    Transfer,
    hookimpl,
)
from spidercore_classic.clearing import Neighbours
from spidercore_classic.parameters import YES_OR_NO, blocks_in, only_if, whole_number, with_piles

WASTE = Pile("waste")
# With an open stock, its next card lies face up in this pile.
NEXT_CARD = Pile("reserve")
_TURN_OVER = "turn-over"


def _has_a_limit(waste: "DealToWaste") -> bool:
    return waste.passes not in (1, None)


@attrs.frozen
class DealToWaste:
    """Adds a waste. A deal turns `draw` cards onto it, and the player may go through the stock `passes` times.

    `passes=None` sets no limit. With `open_stock`, the stock's next card is face up and can be played.
    """

    draw: int = attrs.field(default=1, validator=whole_number(1, 52))
    passes: int | None = attrs.field(default=1, validator=whole_number(1, 100, None))
    open_stock: bool = attrs.field(default=False, validator=YES_OR_NO, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.open_stock and self.draw != 1:
            raise SpiderError("DealToWaste(open_stock=True) turns one card at a time, so draw must be 1.")

    @hookimpl(wrapper=True, tryfirst=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = with_piles((yield), WASTE)
        if not self.open_stock:
            return layout
        labels = {NEXT_CARD: Message("Next card"), **layout.labels}
        return attrs.evolve(with_piles(layout, NEXT_CARD), rows=[*layout.rows, str(NEXT_CARD)], labels=labels)

    @hookimpl
    def spider_can_deal(self) -> bool:
        return True

    @only_if(lambda waste: not waste.open_stock)
    @hookimpl
    def spider_deal(self) -> list[Transfer]:
        return [(STOCK, WASTE, self.draw)]

    @only_if(lambda waste: waste.open_stock)
    @hookimpl(specname="spider_deal")
    def spider_deal_the_open_card(self, position: Position) -> list[Transfer]:
        return [(NEXT_CARD, WASTE, len(position.at(NEXT_CARD)))]

    @only_if(lambda waste: waste.open_stock)
    @hookimpl(trylast=True)
    def spider_follow_up(self, position: Position) -> list[Transfer]:
        return [] if position.at(NEXT_CARD) else [(STOCK, NEXT_CARD, 1)]

    @only_if(lambda waste: waste.passes != 1)
    @hookimpl
    def spider_actions(self, position: Position, memory: int = 0) -> list[Action]:
        """The memory counts the times that the waste has been turned over."""
        if position.stock or not position.at(WASTE):
            return []
        transfers: list[Transfer] = [(WASTE, STOCK, len(position.at(WASTE)))]
        if self.open_stock:
            transfers.append((NEXT_CARD, STOCK, len(position.at(NEXT_CARD))))
        is_the_last_pass = self.passes is not None and memory + 1 >= self.passes
        refusal = Message("The waste cannot be turned over again.") if is_the_last_pass else None
        return [
            Action(_TURN_OVER, transfers, title=Message("Turn the waste over"), refusal=refusal, at=STOCK)
        ]

    @only_if(_has_a_limit)
    @hookimpl
    def spider_remember(self, move: Move, memory: int = 0) -> int | None:
        return memory + (move.action == _TURN_OVER) or None

    @only_if(_has_a_limit)
    @hookimpl
    def spider_counters(self, memory: int = 0) -> list[tuple[str, str, int]]:
        assert self.passes
        return [("redeals", Message("Redeals"), self.passes - 1 - memory)]

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        passes = {} if self.passes == 1 else {"passes": self.passes}
        return passes | ({"open_stock": NEXT_CARD} if self.open_stock else {})

    @hookimpl
    def spider_describe(self, rules: Rules) -> dict[str, str]:
        deal = Message("A deal turns one card onto the waste.")
        if self.draw > 1:
            deal = Message("A deal turns {count} cards onto the waste.", count=self.draw)
        if self.open_stock:
            playable = Message("You can play the top card of the waste, and also the next card of the stock.")
            deal = Message("{text} {more}", text=deal, more=playable)
        elif not any(block.pile == WASTE for block in blocks_in(rules, Neighbours)):
            deal = Message(
                "{text} {more}", text=deal, more=Message("You can play the top card of the waste.")
            )
        when = Message("You may deal at any time, and you go through the stock only once.")
        if self.passes is None:
            when = Message(
                "When the stock runs out, turn the waste over and go through it again, as often as you like."
            )
        elif self.passes > 1:
            when = Message(
                "When the stock runs out, turn the waste over. You may go through it {count} times in all.",
                count=self.passes,
            )
        return {"deal": deal, "deal-when": when}
