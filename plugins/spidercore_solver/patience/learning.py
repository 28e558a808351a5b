"""Making the tables of a game of patience, by asking its rules. They need not be exact: `proof.py` decides that."""

from array import array
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import product
from operator import or_

import attrs

from spidercore import DEAL, STOCK, Card, IllegalMove, Move, Pile, Place, PluginError, Position, Rules
from spidercore_solver.nearest.codes import FLOOR, code_of
from spidercore_solver.nearest.samples import made_up
from spidercore_solver.patience import board
from spidercore_solver.patience.board import (
    CODES,
    GIVES,
    IS_BANK,
    IS_CELL,
    MOST_FREE,
    MUST_EMPTY,
    PatienceRules,
)

# A row's numbers are signed bytes, and a set of places is one whole number.
_MOST_CARDS, _MOST_PLACES = 116, 60
_ANY_NUMBER = 127


def bits(cards: Iterable[Card]) -> int:
    return sum({1 << code_of(card) for card in cards})


def patience_at(rules: Rules, position: Position) -> "Patience | None":
    """A position that was given may have a stock, though its game has none."""
    game = patience_for(rules)
    return game if game and (game.waste or not position.stock) else None


@lru_cache(maxsize=16)
def patience_for(rules: Rules) -> "Patience | None":
    """`None` for a game of another kind: one in which runs leave, the stock reaches the columns, or order wins."""
    layout = rules.layout
    if "cards" in rules.arguments_for("spider_completed") and not _ignores_runs(rules):
        return None
    if len(layout.pack) > _MOST_CARDS or layout.columns + len(layout.piles) > _MOST_PLACES:
        return None
    if rules.plugins_for("spider_progress") or rules.accepts(layout.pack[0], None, 0) is None:
        return None
    with suppress(PluginError, IllegalMove, _AnotherKind):  # A rule may fail on a made-up position.
        return Patience(rules)
    return None


def _ignores_runs(rules: Rules) -> bool:
    return not rules.completed(tuple(Card(rank, rules.layout.pack[0].suit) for rank in range(13, 0, -1)))


class _AnotherKind(Exception):
    """The tables cannot express this game."""


class Patience:
    """`places` are in the order of the tables, which have any waste last."""

    def __init__(self, rules: Rules) -> None:
        self.rules, layout = rules, rules.layout
        self.faces = list(dict.fromkeys(layout.pack))
        self.waste, draw = self._dealing()
        piles = [pile for pile in layout.piles if pile != self.waste] + ([self.waste] if self.waste else [])
        self.places: list[Place] = [*range(layout.columns), *piles]
        in_columns = self.taken_by(0)
        self.takes = {
            place: in_columns if isinstance(place, int) else self.taken_by(place) for place in self.places
        }
        kinds = list(map(self._kind, self.places))
        if not kinds[0] & MUST_EMPTY or all(kind & MUST_EMPTY for kind in kinds):
            raise _AnotherKind
        self._banks = [place for place, kind in zip(self.places, kinds, strict=True) if kind & IS_BANK]
        self._cells = [place for place, kind in zip(self.places, kinds, strict=True) if kind & IS_CELL]
        covered_by, before = self._covering(), self._before_on_a_foundation()
        lifts = {
            card: [onto for onto in self.faces if rules.moves_together(card, onto)] for card in self.faces
        }
        self.tables = PatienceRules(
            columns=layout.columns,
            places=len(self.places),
            row_size=len(self.places) + 2 + len(layout.pack),
            talon=len(self.places) - 1 if self.waste else -1,
            draw=draw,
            pairs=self._pairs_leave(),
            sooner_is_better=draw == 1
            and not kinds[-1] & (GIVES | MUST_EMPTY)
            and not rules.arguments_for("spider_veto") & {"position", "memory"},
            kinds=_table(kinds),
            like=_table(self._likeness(kinds, covered_by)),
            covered_by=_table(covered_by),
            takes=_table(each for place in self.places for each in self.takes[place]),
            lifts=self._by_card({card: bits(ontos) for card, ontos in lifts.items()}, 0),
            most_lifted=_table(self._most_lifted(lifts)),
            level=self._by_card({card: len(cards) for card, cards in before.items()}, 0),
            home_first=self._by_card(self._home_first(before), -1),
        )

    def taken_by(self, place: Place) -> list[int]:
        """By the code of a place's free card, the cards that it takes."""
        taken = [0] * CODES
        for onto in [None, *self.faces]:
            taken[code_of(onto)] = bits(card for card in self.faces if self.rules.accepts(card, onto, place))
        return taken

    def _position(self, cards: Mapping[Place, Iterable[Card]]) -> Position:
        columns = [cards.get(index, ()) for index in range(self.rules.layout.columns)]
        piles = {place: held for place, held in cards.items() if isinstance(place, Pile)}
        return made_up(self.rules, *columns, piles=piles)

    def _allows(self, cards: Mapping[Place, Iterable[Card]], move: Move) -> bool:
        return not self.rules.refusal(self._position(cards), move)

    def _dealing(self) -> tuple[Pile | None, int]:
        """The pile that the stock is dealt to, and how many cards at a time."""
        layout = self.rules.layout
        if not layout.stock_size:
            return None, 1
        before = attrs.evolve(made_up(self.rules), stock=layout.pack[:13])
        after = self.rules.play(before, DEAL)
        dealt = [(pile, len(cards)) for pile, cards in after.piles.items() if cards]
        if any(after.columns) or len(dealt) != 1 or after.at(dealt[0][0]) + after.stock != before.stock:
            raise _AnotherKind
        return dealt[0]

    def _fits(self, place: Place) -> list[tuple[Card, Card | None]]:
        pairs = product(self.faces, [None, *self.faces])
        return [(card, onto) for card, onto in pairs if self.takes[place][code_of(onto)] >> code_of(card) & 1]

    def _kind(self, place: Place) -> int:
        must_empty = not self.rules.is_won(self._position({place: self.faces[:1]}))
        gives = isinstance(place, int) or any(
            self._allows({place: [card], target: [onto] if onto else []}, Move(place, target, 1))
            for target in self.places[self.rules.layout.columns - 1 :]
            for card, onto in self._fits(target)[:1]
            if target != place
        )
        kind = GIVES * gives | MUST_EMPTY * must_empty
        if isinstance(place, Pile) and place != self.waste and self.takes[place][FLOOR]:
            kind |= IS_CELL if must_empty else IS_BANK
        return kind

    def _pairs_leave(self) -> bool:
        last = self.rules.layout.columns - 1
        for card, onto in [(card, onto) for card, onto in self._fits(last) if onto][-1:]:
            position, move = self._position({last - 1: [card], last: [onto]}), Move(last - 1, last, 1)
            return not self.rules.refusal(position, move) and not any(self.rules.play(position, move).columns)
        return False

    def _covering(self) -> list[int]:
        """For each place, the columns whose cards keep its own from going to a foundation."""
        columns, covered_by = range(self.rules.layout.columns), [0] * len(self.places)
        starts = [(card, bank) for bank in self._banks for card, onto in self._fits(bank) if not onto]
        for card, bank in starts[:1] if "position" in self.rules.arguments_for("spider_veto") else ():
            for column, other in product(columns, columns):
                if other != column and not self._allows(
                    {column: [card], other: [card]}, Move(column, bank, 1)
                ):
                    covered_by[column] |= 1 << other
        return covered_by

    def _likeness(self, kinds: list[int], covered_by: list[int]) -> list[int]:
        """Where columns cover each other, no two are alike."""
        rules_of = [
            index if any(covered_by) or place == self.waste else (type(place), kind, self.takes[place])
            for index, (place, kind) in enumerate(zip(self.places, kinds, strict=True))
        ]
        return [rules_of.index(each) for each in rules_of]

    def _most_lifted(self, lifts: Mapping[Card, list[Card]]) -> list[int]:
        """How long a series a veto lets move, by the room that there is."""
        most, columns = [_ANY_NUMBER] * (2 * MOST_FREE**2), self.rules.layout.columns
        chain = [min(self.faces, key=lambda card: card.rank)]
        while len(chain) < 13 and lifts[chain[0]]:
            chain.insert(0, lifts[chain[0]][0])
        if len(chain) < 3 or "position" not in self.rules.arguments_for("spider_veto"):
            return most
        for cells, others, to_empty in product(
            range(len(self._cells) + 1), range(columns - 1), (False, True)
        ):
            full = [*self._cells[cells:], *range(2 + others, columns)]
            for count in range(2, len(chain)):
                cards = dict.fromkeys(full, chain[:1]) | {
                    0: chain[-count:],
                    1: [] if to_empty else [chain[-count - 1]],
                }
                if not self._allows(cards, Move(0, 1, count)):
                    most[board.room_index(cells, others + to_empty, to_empty)] = count - 1
                    break
        return most

    def _before_on_a_foundation(self) -> dict[Card, list[Card]]:
        """Each card, with those that go to its foundation before it. It is empty unless each has only one way there."""
        before: dict[Card, list[Card]] = {}
        for bank in self._banks:
            pile: list[Card] = []
            while len(pile) < 13:
                taken = self.takes[bank][code_of(pile[-1] if pile else None)]
                cards = [card for card in self.faces if taken >> code_of(card) & 1]
                if len(cards) != 1 or before.setdefault(cards[0], list(pile)) != pile:
                    return {}
                pile += cards
        return before

    def _home_first(self, before: Mapping[Card, list[Card]]) -> dict[Card, int]:
        """A card is safe on a foundation when nothing that is still in play could ever need it off one.

        Take the cards that go on it or before it, those that go on or before them, and so on. Once they are all home,
        a win that moves any of them is still a win with those moves left out. With two of a card, it is only a guess.
        """
        if len(before) != len(self.faces):
            return {}
        others = [self.takes[place] for place in self.places if place not in self._banks]
        needs = {}
        for card in self.faces:
            taken = reduce(or_, (takes[code_of(card)] for takes in others))
            needs[card] = [*before[card], *(other for other in self.faces if taken >> code_of(other) & 1)]
        found = {}
        for card in self.faces:
            closure = list(dict.fromkeys(needs[card]))
            for other in closure:
                closure += [each for each in dict.fromkeys(needs[other]) if each not in closure]
            found[card] = bits(closure)
        return found

    def _by_card(self, values: Mapping[Card, int], otherwise: int) -> memoryview:
        by_code = {code_of(card): value for card, value in values.items()}
        return _table(by_code.get(code, otherwise) for code in range(CODES))

    def redeal(self, position: Position) -> Move | None:
        """The action that gives an empty stock the waste back, if there is one now."""
        if not self.waste or position.stock:
            return None
        for action in self.rules.actions(position).values():
            if not action.refusal and action.transfers == (
                (self.waste, STOCK, len(position.piles[self.waste])),
            ):
                return Move.parse(action.name)
        return None

    def redeals_left(self, position: Position, most: int = 8) -> int:
        """It tries them, with the talon all in the waste. More than `most` count as endless."""
        if not self.waste:
            return 0
        for done in range(most):
            piles = {**position.piles, self.waste: position.piles[self.waste] + position.stock}
            position = attrs.evolve(position, stock=(), piles=piles)
            if not (move := self.redeal(position)):
                return done
            position = self.rules.play(position, move)
        return board.ENDLESS

    def row_of(self, position: Position) -> bytes:
        heaps = [
            position.at(place) + (position.stock if place == self.waste else ()) for place in self.places
        ]
        cursor = len(position.piles[self.waste]) if self.waste else 0
        cards = [code_of(card) for cards in heaps for card in cards]
        return bytes([*map(len, heaps), cursor, self.redeals_left(position), *cards])


def _table(values: Iterable[int]) -> memoryview:
    return memoryview(array("q", values))
