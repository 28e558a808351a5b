"""A game as it is stored: plain values, which can be written whole into any database."""

import hashlib
import secrets
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import attrs

from spidercore import Game, Position, SpiderError, dumps
from spidercore_table.results.wins import Facts
from spidercore_table.words.texts import score_of

# A game that can have no result has one of these in place of its attempt.
NO_ATTEMPT, PLAYED_ELSEWHERE = 0, -1


def _random_identity() -> int:
    """It is far above any game's number, which serves as the identity of a game from before schema 4."""
    return 2**61 + secrets.randbits(61)


class Log:
    """A game's log. `joined` holds the places of the entries that go on with the gesture before them."""

    def __init__(self, entries: Iterable[str] = (), joined: Iterable[int] = ()) -> None:
        self.entries: list[str] = []
        self.joined = set(joined)
        # Item N is of the first N entries, so that a move is stored without reading the moves before it.
        self.checksums = [0]
        self.add(entries)

    def __len__(self) -> int:
        return len(self.entries)

    def add(self, entries: Iterable[str], as_one_gesture: bool = False) -> None:
        first = len(self)
        for entry in entries:
            self.entries.append(entry)
            self.checksums.append(zlib.crc32(f"{entry} ".encode(), self.checksums[-1]))
        if as_one_gesture:
            self.joined.update(range(first + 1, len(self)))

    def agrees_with(self, other: "Log") -> bool:
        """Is one of the two the beginning of the other?"""
        shared = min(len(self), len(other))
        return self.entries[:shared] == other.entries[:shared]

    def gesture_sizes(self) -> tuple[int, int]:
        """How many moves the next undo takes back, and how many the next redo plays."""
        played: list[bool] = []  # For each move, whether it is joined to the one before.
        undone: list[bool] = []
        for place, entry in enumerate(self.entries if self.joined else ()):
            if entry == "undo":
                undone.append(played.pop())
            elif entry == "redo":
                played.append(undone.pop())
            else:
                played.append(place in self.joined)
                undone.clear()
        return 1 + _joined_at_end(played), 1 + _joined_at_end(undone[:-1])


def _joined_at_end(moves: list[bool]) -> int:
    return len(list(takewhile(bool, reversed(moves))))


class Figures(NamedTuple):
    """Where a game stands."""

    won: bool = False
    moves: int = 0
    undos: int = 0
    seconds: float = 0.0
    score: int | None = None

    @classmethod
    def of(cls, game: Game) -> "Figures":
        """A plugin that fails must not cost the move."""
        tally, score = game.tally, score_of(game)
        is_won = False
        with suppress(SpiderError):
            is_won = game.outcome is True
        score = score and max(-(2**63), min(score, 2**63 - 1))
        return cls(is_won, tally.moves, tally.undos, tally.seconds, score)


@attrs.define(eq=False)
class StoredGame:
    """`opening` is a save with an empty log, and `cards` names the cards in it, whatever the rules.

    If another window has gone another way with this `identity`, the game is written under its `spare` one.
    Both then share an `attempt`, and so have one result. `day` is the day whose challenge it is.
    The opening changes when a card is told or corrected, and a database may still hold one of the `former_openings`.
    """

    name: str
    deal: str | None
    opening: str
    cards: str
    hides_cards: bool
    low_score_wins: bool
    log: Log
    figures: Figures
    facts: Facts
    start: Position
    former_openings: set[str] = attrs.field(factory=set)
    identity: int = attrs.field(factory=_random_identity)
    spare: int = attrs.field(factory=_random_identity)
    attempt: int = attrs.field(factory=_random_identity)
    par: int | None = None
    day: str | None = None
    bookmarks: tuple[str, ...] = ()
    touched: float = 0.0
    is_lost: bool = False

    @classmethod
    def of(cls, game: Game) -> "StoredGame":
        """A game that is new to the database."""
        return cls(
            name=game.rules.name,
            deal=None if game.deal is None else str(game.deal),
            opening=dumps(game.restarted()),
            cards=cards_of(game),
            hides_cards=not all(card.face_up for card in game.start.cards()),
            low_score_wins=game.rules.low_score_wins,
            log=(log := Log(game.log)),
            figures=Figures.of(game),
            facts=Facts(partial=game.deal is None or len(log) > 0),
            start=game.start,
        )

    @property
    def is_kept_unplayed(self) -> bool:
        """A position that the player has given may have taken work to enter, and no number brings it back."""
        return self.deal is None and not self.facts.uncounted

    def follow_the_opening(self, game: Game) -> None:
        if game.start is not self.start and game.start != self.start:
            self.former_openings.add(self.opening)
            self.start, self.opening, self.cards = game.start, dumps(game.restarted()), cards_of(game)
            self.par = None

    def note(self, **facts: bool) -> None:
        """Add to the facts. One that is true stays true."""
        self.facts = self.facts._replace(**{name: True for name, is_so in facts.items() if is_so})


def cards_of(game: Game) -> str:
    """Openings have the same name if they have the same cards in the same places, face up or not."""
    start = game.start
    heaps = start.stock, *start.columns, *filter(None, start.piles.values())
    text = ":".join(" ".join(str(card.turned()) for card in heap) for heap in heaps)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


class Win(NamedTuple):
    """A game at the moment of a win. `line` counts the moves that were not undone, and `time` is the system's."""

    figures: Figures
    facts: Facts
    line: int
    time: float
    on_the_day: bool
