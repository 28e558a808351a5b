"""Vegas scoring, for any game with foundations."""

from spidercore import Message, Position, Rules, Tally, hookimpl

_DOLLARS_A_CARD = 5


class Vegas:
    @hookimpl
    def spider_score(self, position: Position, rules: Rules) -> int:
        home = sum(len(cards) for pile, cards in position.piles.items() if pile.kind == "foundation")
        return _DOLLARS_A_CARD * home - len(rules.layout.pack)

    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return False

    @hookimpl
    def spider_counters(self, position: Position, rules: Rules, tally: Tally) -> list[tuple[str, str, str]]:
        score = rules.score(position, tally)
        money = Message("${amount}", amount=score) if score >= 0 else Message("-${amount}", amount=-score)
        return [("score", Message("Money"), money)]

    @hookimpl
    def spider_describe(self, rules: Rules) -> dict[str, str]:
        return {
            "score": Message(
                "You pay ${cost} for the pack, and win ${prize} for each card on a foundation.",
                cost=len(rules.layout.pack),
                prize=_DOLLARS_A_CARD,
            )
        }
