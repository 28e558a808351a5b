"""Why a move is refused, in the player's words."""

from collections.abc import Callable

from spidercore.messages import Message
from spidercore.moves import Move
from spidercore.position import Cards, Position

NO_STOCK = Message("The stock is empty.")
NO_DEAL = Message("These rules do not allow a deal now.")
NO_TARGET = Message("No column can take a card from the stock now.")
NO_UNDO = Message("These rules do not allow an undo now.")


def of_column_move(position: Position, move: Move, liftable: Callable[[Cards], Cards]) -> str:
    """What is wrong with a move between columns that is known to be illegal."""
    columns = position.columns
    for index in (move.source, move.target):
        if not 0 <= index < len(columns):
            return Message(
                "There is no column {column}: choose 1 to {last}.", column=index + 1, last=len(columns)
            )
    source, target = columns[move.source], columns[move.target]
    if move.source == move.target:
        return Message("The cards are already in column {column}.", column=move.source + 1)
    if not source:
        return Message("Column {column} is empty.", column=move.source + 1)
    if not 0 < move.count <= len(source):
        return Message(
            "Column {column} does not hold {count} cards.", column=move.source + 1, count=move.count
        )
    if move.count > (lifted := len(liftable(source))):
        if not all(card.face_up for card in source[-move.count :]):
            return Message("Face-down cards cannot be moved.")
        card, onto = source[-lifted], source[-lifted - 1]
        return Message("You cannot lift {card} together with {onto}.", card=card.name, onto=onto.name)
    head = source[-move.count]
    if target:
        return Message("You cannot put {card} on {onto}.", card=head.name, onto=target[-1].name)
    return Message("You cannot put {card} in an empty column.", card=head.name)
