"""A position that the player is entering, card by card. It needs no screen."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache

import attrs

from spidercore import Card, Game, Message, Pile, Place, Position, Rules, SpiderError
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.games.stock import SMALL_DEAL, cards_in_a_deal

UNKNOWN, _FACE_DOWN = Card.parse("??"), Card.parse("<??>")


class Draft:
    """A game that is `just_dealt` has its layout's shape, and only its face-up cards are to be named.

    In one that is under way, cards are added and taken away. The cursor is at a `place` and an `index`, which may be
    one past the last card. `stock` counts cards, and `runs` the runs that have left.
    """

    def __init__(self, rules: Rules, just_dealt: bool) -> None:
        self.rules, self.just_dealt, self.opening = rules, just_dealt, Game(rules, 1)
        dealt = self.opening.start
        self._cards = {
            place: [
                UNKNOWN if card.face_up else _FACE_DOWN
                for card in dealt.at(place)
                if just_dealt or not card.face_up
            ]
            for place in dealt.places()
        }
        self.stock, self.runs = len(dealt.stock), 0
        # Cards that the opening takes out of the game, such as the Aces in Gaps.
        self._taken_out = dealt.runs
        self.in_a_deal = cards_in_a_deal(rules, dealt)
        self.place, self.index = (self._gaps() or [(0, len(self._cards[0]))])[0]

    def copy_from(self, position: Position, runs: int) -> None:
        """Take over a position, if it has this game's places and, where that is fixed, its shape."""
        if position.places() != list(self._cards):
            return
        if self.just_dealt and any(
            len(position.at(place)) != len(cards) for place, cards in self._cards.items()
        ):
            return
        self._cards = {place: list(position.at(place)) for place in position.places()}
        if not self.just_dealt:
            self.stock, self.runs = len(position.stock), min(runs, len(self.all_runs))
            for cards in self._cards.values():
                while cards[-1:] == [UNKNOWN] and any(card.known or not card.face_up for card in cards):
                    cards.pop()
        self.place, self.index = (self._gaps() or [(0, 0)])[0]
        self.move_to(self.place, None)

    # What it holds

    @property
    def all_runs(self) -> tuple[tuple[Card, ...], ...]:
        return _every_run(self.rules)

    @property
    def stock_sizes(self) -> list[int]:
        """Up to the opening's. A stock that is dealt a few cards at a time may come round, and have any size."""
        full, step = len(self.opening.start.stock), self.in_a_deal if self.counts_deals else 1
        return [0, *reversed(range(full, 0, -step))]

    @property
    def counts_deals(self) -> bool:
        return self.in_a_deal > SMALL_DEAL

    @property
    def face_down(self) -> int:
        """At the cursor's place. In a side pile, these are the covered cards that the player does not know."""
        return sum(not card.known for card in self._cards[self.place])

    @property
    def card(self) -> Card | None:
        """The one at the cursor, if it has been named."""
        return next(
            (card for card in self._cards[self.place][self.index : self.index + 1] if card.known), None
        )

    def position(self, with_the_cursor: bool = False) -> Position:
        cards = {place: list(held) for place, held in self._cards.items()}
        if with_the_cursor and self.index == len(cards[self.place]):
            cards[self.place].append(UNKNOWN)
        return Position(
            [held for place, held in cards.items() if isinstance(place, int)],
            [UNKNOWN] * self.stock,
            piles={place: held for place, held in cards.items() if isinstance(place, Pile)},
            runs=[*self._taken_out, *([UNKNOWN] * len(run) for run in self.all_runs[: self.runs])],
        )

    def possible(self) -> Counter[Card]:
        """What the card at the cursor can be."""
        return unknown_cards.unseen(self.rules.layout.pack, self.position()) + Counter(
            filter(None, [self.card])
        )

    def game(self) -> Game:
        """Or else a `SpiderError`, which says what is wrong."""
        position = self.position()
        if gaps := self._gaps():
            raise SpiderError(Message("Cards still to name: {count}.", count=len(gaps)))
        for place in position.places():
            if self._would_turn_up(place, position):
                name = unknown_cards.place_in_words(place)
                raise SpiderError(Message("{place} has no face-up card yet.", place=name))
        over = sum(1 for _ in position.cards()) + sum(map(len, position.runs)) - len(self.rules.layout.pack)
        if over:
            count = (
                Message("Cards too many: {count}.", count=over)
                if over > 0
                else Message("Cards missing: {count}.", count=-over)
            )
            raise SpiderError(
                Message("{count} Check the face-down cards, the stock and the finished runs.", count=count)
            )
        game = Game(self.rules, position=attrs.evolve(position, runs=self._taken_out))
        if game.status == "won":
            raise SpiderError(Message("The game is already won."))
        return game

    def _would_turn_up(self, place: Place, position: Position) -> bool:
        cards = position.at(place)
        is_face_down = bool(cards) and not cards[-1].face_up
        return is_face_down and self.rules.ask("spider_turns_up", position, place=place) is not False

    # Changing it

    def name(self, card: Card) -> None:
        cards = self._cards[self.place]
        if self.index == len(cards):
            cards += [*self._beneath(card), card]
            self.index = len(cards)
        else:
            cards[self.index] = card
            later = [gap for gap in self._gaps() if self._order(gap) > self._order((self.place, self.index))]
            self.place, self.index = (later or self._gaps() or [(self.place, self.index)])[0]

    def erase(self) -> None:
        """The card at the cursor; or if there is none, the one before it."""
        if not self.card:
            self.step(-1, within_the_place=not self.just_dealt)
        if self.card and self.just_dealt:
            self._cards[self.place][self.index] = UNKNOWN
        elif self.card:
            del self._cards[self.place][self.index]

    def change_face_down(self, by: int) -> None:
        cards = self._cards[self.place]
        if by > 0 and len(cards) < len(self.rules.layout.pack):
            hides_cards = not all(card.face_up for card in self.opening.start.at(self.place))
            cards.insert(0, _FACE_DOWN if isinstance(self.place, int) or hides_cards else UNKNOWN)
            self.index += 1
        elif by < 0 and cards and not cards[0].known:
            del cards[0]
            self.index -= 1

    # The cursor

    def move_to(self, place: Place, index: int | None) -> None:
        """A second press on the last card of a place goes past it, to add another."""
        spots = [spot for spot in self._spots() if spot[0] == place]
        is_again = (place, index) == (self.place, self.index) and (place, self.index + 1) == spots[-1]
        if (place, index) in spots and not is_again:
            self.place, self.index = place, index or 0
        elif spots:
            self.place, self.index = next((spot for spot in spots if spot in self._gaps()), spots[-1])

    def step_across(self, by: int) -> None:
        places = list(dict.fromkeys(place for place, _ in self._spots()))
        self.move_to(places[(places.index(self.place) + by) % len(places)], None)

    def step(self, by: int, within_the_place: bool = True) -> None:
        spots = [spot for spot in self._spots() if spot[0] == self.place or not within_the_place]
        self.place, self.index = spots[
            max(0, min(spots.index((self.place, self.index)) + by, len(spots) - 1))
        ]

    def _spots(self) -> list[tuple[Place, int]]:
        """Where the cursor can be, from left to right."""
        return [
            (place, index)
            for place, cards in self._cards.items()
            for index, card in enumerate([*cards, None])
            if (card and card.face_up if self.just_dealt else not card or card.known)
        ]

    def _gaps(self) -> list[tuple[Place, int]]:
        return [
            (place, index)
            for place, index in self._spots()
            if self.just_dealt and not self._cards[place][index].known
        ]

    def _order(self, spot: tuple[Place, int]) -> tuple[int, int]:
        return list(self._cards).index(spot[0]), spot[1]

    def _beneath(self, card: Card) -> list[Card]:
        """On a pile that is built in one order, such as a foundation, the last card tells those beneath it."""
        pile, left, beneath = self._cards[self.place], self.possible(), list[Card]()
        while isinstance(self.place, Pile) and len(beneath) < 13:
            onto = next(reversed([*pile, *beneath]), None)
            taken = [each for each in left if self.rules.accepts(each, onto, self.place)]
            if card in taken or len(taken) != 1:
                return beneath if card in taken else []
            beneath += taken
        return []


@lru_cache(maxsize=16)
def _every_run(rules: Rules) -> tuple[tuple[Card, ...], ...]:
    """Those that have left when the table is empty. There are none in a game where cards stay on it."""
    with suppress(SpiderError):
        return Game(rules, position=Position([()] * rules.layout.columns)).runs
    return ()
