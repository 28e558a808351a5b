"""A house rule for any game with foundations."""

from spidercore import ACE, KING, Card, Message, Move, Pile, Place, Position, Rules, Transfer, hookimpl


class Autoplay:
    @hookimpl
    def spider_follow_up(self, position: Position, move: Move, rules: Rules) -> list[Transfer]:
        """A card that has just been brought back stays. So does the waste's, since taking it changes later deals."""
        if _kind(move.source) == "foundation":
            return []
        home = [card for pile, cards in position.piles.items() if pile.kind == "foundation" for card in cards]
        for source in position.places():
            if _kind(source) not in ("foundation", "waste") and (cards := position.at(source)):
                for target in position.piles:
                    goes = target.kind == "foundation" and not rules.refusal(
                        position, Move(source, target, 1)
                    )
                    if goes and _is_safe(cards[-1], home, rules):
                        return [(source, target, 1)]
        return []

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


def _kind(place: Place) -> str:
    return place.kind if isinstance(place, Pile) else "column"


def _is_safe(card: Card, home: list[Card], rules: Rules) -> bool:
    """Is every card that could go on it home already? An Ace can always go there instead."""
    pack = rules.layout.pack
    others = {other for other in pack if other.rank != ACE and rules.can_stack(other, card)}
    return all(home.count(other) == pack.count(other) for other in others)
