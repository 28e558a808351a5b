"""House rules that limit what the player may do."""

from collections.abc import Generator

import attrs

from spidercore import RUNS, Action, Message, Move, Position, Rules, Tally, hookimpl


@attrs.frozen
class Undos:
    """Only so many undos in a game."""

    limit: int

    @hookimpl
    def spider_can_undo(self, tally: Tally) -> str | None:
        if tally.undos < self.limit:
            return None
        return (
            Message("You have no undo left.") if self.limit else Message("This game is played without undo.")
        )

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        allowed = Message("Undos allowed: {count}.", count=self.limit)
        return {"+limits": allowed if self.limit else Message("This game is played without undo.")}

    @hookimpl
    def spider_counters(self, tally: Tally) -> list[tuple[str, str, int]]:
        return [("undos-left", Message("Undos left"), max(0, self.limit - tally.undos))] if self.limit else []


class FinalDeals:
    """No undo past a deal."""

    @hookimpl
    def spider_remember(self, move: Move) -> bool | None:
        return move.is_deal or None

    @hookimpl
    def spider_can_undo(self, memory: bool | None) -> str | None:
        return Message("A deal is final: it cannot be undone.") if memory else None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+limits": Message("A deal is final: it cannot be undone.")}


@attrs.frozen
class MoveLimit:
    """After so many moves on the line being played, no card moves. A finished run may still leave."""

    limit: int

    @hookimpl
    def spider_remember(self, move: Move, memory: int = 0) -> int:
        return memory + 1 if move.count else memory

    @hookimpl
    def spider_veto(self, memory: int = 0) -> str | None:
        if memory < self.limit:
            return None
        return Message("The limit of {count} moves is reached.", count=self.limit)

    @hookimpl
    def spider_dead_end(self, position: Position, rules: Rules, memory: int = 0) -> str | None:
        return None if memory < self.limit or rules.legal_moves(position) else self.spider_veto(memory)

    @hookimpl(wrapper=True)
    def spider_actions(self, memory: int = 0) -> Generator[None, list[Action], list[Action]]:
        actions = yield
        if memory < self.limit:
            return actions
        return [action for action in actions if all(target == RUNS for _, target, _ in action.transfers)]

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+limits": Message("Moves allowed, not counting those undone: {count}.", count=self.limit)}

    @hookimpl
    def spider_counters(self, memory: int = 0) -> list[tuple[str, str, int]]:
        return [("moves-left", Message("Moves left"), max(0, self.limit - memory))]
