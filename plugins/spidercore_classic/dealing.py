"""Blocks that say where the stock goes."""

import attrs

from spidercore import STOCK, Message, Position, Transfer, hookimpl


class SkippingDeal:
    """Deal at any time. Empty columns are skipped; on an empty table, one card goes to the first."""

    @hookimpl
    def spider_can_deal(self) -> bool:
        return True

    @hookimpl
    def spider_deal_targets(self, position: Position) -> list[int]:
        return [index for index, column in enumerate(position.columns) if column] or [0]

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"deal_skips": "empty columns"}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "deal": Message("A deal puts a card on each column that is not empty."),
            "deal-when": Message("You may deal at any time."),
        }


@attrs.frozen
class Refill:
    """The player never deals. A column that is emptied takes `count` cards from the stock at once."""

    _count: int

    @hookimpl
    def spider_can_deal(self) -> str:
        return Message("The stock is not dealt: it fills each column that you empty.")

    @hookimpl
    def spider_follow_up(self, position: Position) -> list[Transfer]:
        return [(STOCK, index, self._count) for index, column in enumerate(position.columns) if not column]

    @hookimpl
    def spider_model(self) -> dict[str, object]:
        return {"refill": (STOCK, self._count)}

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+empty": Message(
                "But while the stock lasts, a column that you empty takes cards from it at once: {count}.",
                count=self._count,
            ),
            "deal": "",
            "deal-when": Message("You never deal."),
        }
