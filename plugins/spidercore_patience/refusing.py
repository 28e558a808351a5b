"""Refusing the house rules that make no sense outside Spider's family, each with its reason."""

import attrs

from spidercore import Card, Message, Rules, hookimpl

_NO_RUNS = Message("No run leaves the table in this game.")
_NO_STOCK = Message("This game has no stock to deal.")
_NO_BUILDING = Message("No card is built on another in this game.")


@attrs.frozen
class SensibleRules:
    """For a game that has so many free cells of its own. If `builds` is false, no card stays on another.

    The columns of one that `is_shaped` make a picture, such as a pyramid.
    """

    builds: bool = True
    is_shaped: bool = False
    cells: int = 0

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        names = (name.partition("=") for name in rules.house_rules)
        return next(filter(None, (self._objection(name, value, rules) for name, _, value in names)), None)

    def _objection(self, name: str, value: str, rules: Rules) -> str | None:
        if name in ("manual-runs", "sun-score"):
            return _NO_RUNS
        if name in ("relaxed", "final-deals", "deals-count") and not rules.layout.stock_size:
            return _NO_STOCK
        if name == "relaxed":
            return Message("You may deal at any time already.")
        if name in ("kings-only", "same-colour", "wrap") and not self.builds:
            return _NO_BUILDING
        if name == "columns" and self.is_shaped:
            return Message("This table has a shape of its own.")
        if name == "cells" and value.isdigit() and int(value) <= self.cells:
            return Message("This game has {count} free cells already.", count=self.cells)
        if name == "suits" and self.builds and not _can_build(rules):
            return Message("With these suits, some cards could never be built on.")
        return None


def _can_build(rules: Rules) -> bool:
    suits = {card.suit for card in rules.layout.pack}
    return all(any(rules.can_stack(Card(5, suit), Card(6, onto)) for suit in suits) for onto in suits)
