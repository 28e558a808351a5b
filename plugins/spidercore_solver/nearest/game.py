"""The nearest game that tables can express, found by asking the rules.

Asking cannot show that the tables are exact, so nothing that is reported rests on them alone. Wins and hints
are replayed through the rules, and only the rules' own answers prove that a game cannot be won.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from spidercore import Card, Move, Pile, PluginError, Rules
from spidercore_solver.nearest import codes
from spidercore_solver.nearest.codes import FLOOR, code_of
from spidercore_solver.nearest.deals import FROM_STOCK, Dealing, dealing_of
from spidercore_solver.nearest.goals import Goal, goal_of
from spidercore_solver.nearest.samples import made_up

Takes = frozenset[tuple[Card, Card | None]]

# Without these hooks, the rules allow no move that the two pair hooks and a deal to every column do not.
BEYOND_THE_TABLES = (
    "spider_accepts",
    "spider_actions",
    "spider_deal",
    "spider_deal_targets",
    "spider_follow_up",
    "spider_is_won",
    "spider_runs_stay",
)


class SidePile(NamedTuple):
    """`takes` holds each card with a free card that it goes on. `like` is the first pile with the same rules."""

    takes: Takes
    gives: bool
    like: int

    @property
    def banks(self) -> bool:
        """Is a card done with once it is here, as on a foundation?"""
        return bool(self.takes) and not self.gives


class NearestGame:
    """The lists are indexed by card codes. If the kernels cannot play it, only the features use it.

    `suit` numbers the sets of cards that stand in for each other in a run, `twin` is the first card of a card's
    rank in its set, and `parent` the twin of the card that it follows. `rank` counts down from a run's head.
    """

    def __init__(self, rules: Rules) -> None:
        layout = rules.layout
        self.faces = faces = list(dict.fromkeys(layout.pack))
        self.columns, self.cards = layout.columns, len(layout.pack)
        self.fits = {(card, onto) for card in faces for onto in [None, *faces] if rules.can_stack(card, onto)}
        self.lifts = {pair for pair in product(faces, faces) if rules.moves_together(*pair)}
        self.goal, self.piles = Goal(frozenset(), {}), [SidePile(frozenset(), True, 0) for _ in layout.piles]
        self.dealing, self.lifts_no_mixture, self.playable = Dealing(), False, False
        try:
            self._ask_about_positions(rules)
        except PluginError:
            self.playable = False  # A rule may fail on a made-up position, and still serve for real ones.
        row = [(FROM_STOCK, column) for column in range(self.columns)]
        self.deals_a_row = list(self.dealing.steps[: self.columns]) == row
        self._number_the_cards()

    @property
    def suits(self) -> str:
        """The suit count of the nearest game that there are weights for."""
        count = len({self.suit[code_of(card)] for card in self.faces})
        return f"{count if count < 3 else 4}suit"

    def _ask_about_positions(self, rules: Rules) -> None:
        self.goal, self.piles = goal_of(rules, self.faces), _side_piles(rules, self.faces)
        self.lifts_no_mixture = _lifts_no_mixture(rules, self)
        dealing = dealing_of(rules, self.goal)
        self.dealing = dealing or self.dealing
        banks = any(pile.banks for pile in self.piles)
        clears = (self.goal.lengths and rules.is_won(made_up(rules))) or banks
        self.playable = bool(dealing and (self.goal.stay or clears))

    def _number_the_cards(self) -> None:
        links = self.goal.links
        rising = self.goal.stay and all(card.rank == 1 for card in self.goal.lengths)
        self.rank, self.suit, self.twin = [0] * 64, [0] * 64, list(range(64))
        self.parent, self.run_length = [FLOOR] * 64, [0] * 64
        self.lie = [
            [codes.ON_FLOOR if onto == FLOOR else codes.UNSEEN for onto in range(64)] for _ in range(64)
        ]
        followers = {onto: {card for card in self.faces if (card, onto) in links} for onto in self.faces}
        parents = {card: {onto for onto in self.faces if (card, onto) in links} for card in self.faces}
        for card in self.faces:
            alike = [
                other
                for other in self.faces
                if other is card
                or (
                    other.rank == card.rank
                    and (followers[card] or parents[card])
                    and (followers[other], parents[other]) == (followers[card], parents[card])
                )
            ]
            code, twin = code_of(card), min(map(code_of, alike))
            self.rank[code], self.suit[code], self.twin[code] = (
                14 - card.rank if rising else card.rank,
                twin // 13,
                twin,
            )
            self.run_length[code] = self.goal.lengths.get(card, 0)
        for card, onto in product(self.faces, repeat=2):
            code, under = code_of(card), code_of(onto)
            linked, gap = (card, onto) in links, self.rank[under] - self.rank[code]
            self.lie[code][under] = (
                codes.LINK if linked else codes.FIT if (card, onto) in self.fits else _wrong_lie(gap)
            )
            if linked and (card.suit == onto.suit or self.parent[code] == FLOOR):
                self.parent[code] = self.twin[under]


nearest_game = lru_cache(maxsize=16)(NearestGame)


def _wrong_lie(gap: int) -> int:
    near = {0: codes.SAME_RANK, 1: codes.TWO_BELOW, 2: codes.TWO_BELOW, -1: codes.ONE_ABOVE}
    return near.get(gap, codes.FAR_BELOW if gap > 0 else codes.FAR_ABOVE)


def _side_piles(rules: Rules, faces: list[Card]) -> list[SidePile]:
    """Piles of one kind that take the same cards when empty are taken to be alike."""
    found: list[SidePile] = []
    first_of: dict[object, int] = {}
    for index, pile in enumerate(rules.layout.piles):
        like = first_of.setdefault((pile.kind, *_taken_on(rules, pile, None, faces)), index)
        found.append(
            found[like]
            if like < index
            else SidePile(_takes(rules, pile, faces), _gives(rules, pile, faces), like)
        )
    return found


def _taken_on(rules: Rules, pile: Pile, onto: Card | None, faces: list[Card]) -> list[Card]:
    piles = {pile: [onto] if onto else []}
    return [
        card for card in faces if not rules.refusal(made_up(rules, [card], piles=piles), Move(0, pile, 1))
    ]


def _takes(rules: Rules, pile: Pile, faces: list[Card]) -> Takes:
    """Only the free cards that moves can bring to the pile are asked about."""
    ontos: list[Card | None] = [None]
    takes = set()
    for onto in ontos:
        for card in _taken_on(rules, pile, onto, faces):
            takes.add((card, onto))
            if card not in ontos:
                ontos.append(card)
    return frozenset(takes)


def _gives(rules: Rules, pile: Pile, faces: list[Card]) -> bool:
    return any(not rules.refusal(made_up(rules, piles={pile: [card]}), Move(pile, 0, 1)) for card in faces)


def _lifts_no_mixture(rules: Rules, game: NearestGame) -> bool:
    """Where both a series and cards of one rank move together, is a group of the two refused?"""
    if not rules.plugins_for("spider_veto"):
        return False
    for middle, head, free in product(game.faces, repeat=3):
        if free.rank == middle.rank != head.rank and {(middle, head), (free, middle)} <= game.lifts:
            for onto in [onto for onto in game.faces if (head, onto) in game.fits][:1]:
                return rules.layout.columns > 1 and bool(
                    rules.refusal(made_up(rules, [head, middle, free], [onto]), Move(0, 1, 3))
                )
    return False
