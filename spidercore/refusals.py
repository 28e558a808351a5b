"""Why a move is refused, in the player's words."""

from collections.abc import Callable, Mapping

from spidercore.cards import Cards
from spidercore.messages import Message
from spidercore.moves import Action, Move
from spidercore.piles import Pile
from spidercore.position import Position

FACE_DOWN = Message("Face-down cards cannot be moved.")
NO_STOCK = Message("The stock is empty.")
NO_DEAL = Message("These rules do not allow a deal now.")
NO_TARGET = Message("No column can take a card from the stock now.")
NO_UNDO = Message("These rules do not allow an undo now.")


def of_lifting(position: Position, move: Move, liftable: Callable[[Cards], Cards]) -> str | None:
    """Why the cards of a move cannot be picked up for it, or `None` if they can."""
    source, target, count, columns = move.source, move.target, move.count, position.columns
    for place in (source, target):
        if isinstance(place, Pile):
            if place not in position.piles:
                return Message("{pile} is not in this game.", pile=place.name)
        elif not 0 <= place < len(columns):
            return Message(
                "There is no column {column}: choose 1 to {last}.", column=place + 1, last=len(columns)
            )
    if isinstance(source, Pile):
        if source == target:
            return Message("The card is already there.")
        if not position.piles[source]:
            return Message("{pile} is empty.", pile=source.name)
    elif source == target:
        return Message("The cards are already in column {column}.", column=source + 1)
    elif not columns[source]:
        return Message("Column {column} is empty.", column=source + 1)
    if not position.at(source)[-1].face_up:
        return FACE_DOWN
    if count == 1:
        return None
    if isinstance(source, Pile) or isinstance(target, Pile):
        return Message("Only one card at a time can be moved to or from that pile.")
    cards = columns[source]
    if not 0 < count <= len(cards):
        return Message("Column {column} does not hold {count} cards.", column=source + 1, count=count)
    if count <= (lifted := len(liftable(cards))):
        return None
    if not all(card.face_up for card in cards[-count:]):
        return FACE_DOWN
    card, onto = cards[-lifted], cards[-lifted - 1]
    return Message("You cannot lift {card} together with {onto}.", card=card.name, onto=onto.name)


def of_landing(position: Position, move: Move) -> str:
    """Words for a target that does not take the cards."""
    card, beneath = position.at(move.source)[-move.count], position.at(move.target)
    if isinstance(move.target, Pile):
        return Message("{pile} does not take {card}.", pile=move.target.name, card=card.name)
    if beneath and not beneath[-1].face_up:
        return Message("You cannot put a card on one that is face down.")
    if beneath:
        return Message("You cannot put {card} on {onto}.", card=card.name, onto=beneath[-1].name)
    return Message("You cannot put {card} in an empty column.", card=card.name)


def of_action(name: str, offered: Mapping[str, Action]) -> str | None:
    if name in offered:
        return offered[name].refusal or None
    return Message("{action} is not a move that these rules offer now.", action=name)
