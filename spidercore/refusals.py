"""Why a move is refused, in the player's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spidercore.messages import Message
from spidercore.moves import Move
from spidercore.position import Position

if TYPE_CHECKING:
    from spidercore.rules import Rules

NO_STOCK = Message("The stock is empty.")
NO_DEAL = Message("These rules do not allow a deal now.")
NO_TARGET = Message("No column can take a card from the stock now.")


def reason(permission: bool | str | None, plain_no: str) -> str | None:
    """Read the answer of a hook that gives a permission or a reason."""
    if isinstance(permission, str):
        return permission
    return plain_no if permission is False else None


def of_column_move(rules: Rules, position: Position, move: Move) -> tuple[str | None, str]:
    """The reason against a move between columns, and the hook behind it, if a hook is."""
    columns = position.columns
    for index in (move.source, move.target):
        if not 0 <= index < len(columns):
            return Message(
                "There is no column {column}: choose 1 to {last}.", column=index + 1, last=len(columns)
            ), ""
    source, target = columns[move.source], columns[move.target]
    if move.source == move.target:
        return Message("The cards are already in column {column}.", column=move.source + 1), ""
    if not source:
        return Message("Column {column} is empty.", column=move.source + 1), ""
    if not 0 < move.count <= len(source):
        return Message(
            "Column {column} does not hold {count} cards.", column=move.source + 1, count=move.count
        ), ""
    if move.count > 1 and move.count > (lifted := len(rules.liftable(source))):
        if not all(card.face_up for card in source[-move.count :]):
            return Message("Face-down cards cannot be moved."), ""
        card, onto = source[-lifted], source[-lifted - 1]
        return Message(
            "You cannot lift {card} together with {onto}.", card=card.name, onto=onto.name
        ), "spider_moves_together"
    head = source[-move.count]
    if rules.can_stack(head, target[-1] if target else None):
        return None, ""
    if target:
        return Message(
            "You cannot put {card} on {onto}.", card=head.name, onto=target[-1].name
        ), "spider_can_stack"
    return Message("You cannot put {card} in an empty column.", card=head.name), "spider_can_stack"
