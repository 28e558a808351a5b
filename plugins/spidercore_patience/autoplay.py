"""A house rule for any game with foundations."""

from spidercore import ACE, KING, Card, Message, Move, Pile, Place, Position, Rules, Transfer, hookimpl


class Autoplay:
    @hookimpl
    def spider_follow_up(self, position: Position, move: Move, rules: Rules) -> list[Transfer]:
        """A card that has just been brought back stays."""
        safe = None if _kind(move.source) == "foundation" else safe_move(rules, position)
        return [(safe.source, safe.target, 1)] if safe else []

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        foundations = [pile for pile in rules.layout.piles if pile.kind == "foundation"]
        if len(foundations) * KING < len(rules.layout.pack):
            return Message("This game has no foundations to build on.")
        return None

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {
            "+piles": Message("A card goes to its foundation by itself once no other card could need it.")
        }


def safe_move(rules: Rules, position: Position) -> Move | None:
    """A card that can go to its foundation at no risk. The waste's card stays, since taking it changes later deals."""
    foundations = [pile for pile in position.piles if pile.kind == "foundation"]
    home = [card for pile in foundations for card in position.at(pile)]
    for source in position.places():
        if _kind(source) not in ("foundation", "waste") and (cards := position.at(source)):
            for move in (Move(source, pile, 1) for pile in foundations):
                if not rules.refusal(position, move) and _no_card_needs(cards[-1], home, rules):
                    return move
    return None


def _kind(place: Place) -> str:
    return place.kind if isinstance(place, Pile) else "column"


def _no_card_needs(card: Card, home: list[Card], rules: Rules) -> bool:
    """Is every card that could go on it home already? An Ace can always go there instead."""
    pack = rules.layout.pack
    others = {other for other in pack if other.rank != ACE and rules.can_stack(other, card)}
    return all(home.count(other) == pack.count(other) for other in others)
