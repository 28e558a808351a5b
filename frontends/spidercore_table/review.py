"""Looking back over a game: where it was lost, and which decisions cost most.

A review is a series of short questions for the solver, so that its progress can be shown.
"""

import math
from collections.abc import Callable, Generator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from spidercore import Game, Hint, Message, Move, Position, Registry, Rules, Solution
from spidercore.events import Dealt, Event, Turned
from spidercore_table import advice, texts
from spidercore_table.following import joined

_T = TypeVar("_T")
Line = tuple[Move, ...]

_SECONDS_FOR_PAR, _SECONDS_FOR_A_WIN = 2.0, 1.2
_MOST_NOTES = 3
# A decision is worth a note if it gives up this much chance, or takes this many moves more for no gain.
_MISTAKE, _DETOUR = 0.04, 4
_BAD_LUCK = 0.12


class Question(NamedTuple):
    """`ask(registry)` gives the answer. `done` is about how much of the review lies behind, from 0 to 1."""

    ask: Callable[[Registry], object]
    done: float


Asking = Generator[Question, Any, _T]


class Note(NamedTuple):
    """`better` is a line to play in place of the move at the place `at` of the history, counted from 1."""

    at: int
    better: Line
    reason: str
    peeks: bool = False


class Review(NamedTuple):
    """`lost_at` is the place of the move after which no win was found, and `proved` whether none exists.

    `chart` has, for places in the history, a percentage: of the chance of winning if `charts_chances`, and
    otherwise of the cards that have been seen or cleared.
    """

    par: int | None = None
    lost_at: int | None = None
    proved: bool = False
    summary: str = ""
    notes: tuple[Note, ...] = ()
    chart: tuple[tuple[int, int], ...] = ()
    charts_chances: bool = False


class _Decision(NamedTuple):
    """The player's moves from the index `first` up to a card turned or a deal, beside the hint for them."""

    first: int
    moves: Line
    hint: Hint
    chance: float | None

    @property
    def loss(self) -> float | None:
        return None if self.chance is None or self.hint.chance is None else self.hint.chance - self.chance


def answered(
    asking: Asking[_T], registry: Registry, progress: Callable[[float], None] = lambda done: None
) -> _T:
    """Put every question to the solver here and now."""
    answer = None
    try:
        while True:
            question = asking.send(answer)
            progress(question.done)
            answer = question.ask(registry)
    except StopIteration as end:
        return end.value  # type: ignore[no-any-return]


def last_chance(registry: Registry, game: Game) -> Review:
    """Only the part of a review that finds the losing move."""
    return answered(_loss(_Past(game), None), registry)


def reviewing(game: Game, par: int | None = None) -> Asking[Review]:
    past, decisions = _Past(game), []
    for number, (first, end) in enumerate(past.decisions):
        decisions.append((yield from past.decision(first, end, 0.3 * number / len(past.decisions))))
    opening = yield Question(partial(_win, game.rules, game.start, False, _SECONDS_FOR_PAR), 0.3)
    pars = [each for each in (par, opening.length if opening.verdict == "won" else None) if each is not None]
    found = Review(summary=Message("You won this game."))
    if game.status != "won":
        found = yield from _loss(past, opening)
    notes = [note for _, note in sorted(filter(None, map(_note_on, decisions)), key=lambda each: -each[0])]
    notes = [*found.notes, *(note for note in notes if note.at != found.lost_at)][
        : _MOST_NOTES + len(found.notes)
    ]
    chances = [(each.first + 1, round(100 * each.chance)) for each in decisions if each.chance is not None]
    summary = [found.summary or Message("Seeing the hidden cards: this game can still be won.")]
    return found._replace(
        par=min(pars, default=None),
        summary=joined([*summary, *_worst_luck(decisions)]),
        notes=tuple(sorted(notes)),
        chart=tuple(chances or past.progress()),
        charts_chances=bool(chances),
    )


class _Past:
    """The positions of a game's line, and the stretches of it between one card coming into sight and the next."""

    def __init__(self, game: Game) -> None:
        self.rules, self.moves, self.positions = game.rules, tuple(game.history), [game.start]
        self.decisions: list[tuple[int, int]] = []
        for end, move in enumerate(self.moves, 1):
            events: list[Event] = []
            self.positions.append(self.rules.play(self.positions[-1], move, events))
            if any(isinstance(event, Turned | Dealt) for event in events):
                self.decisions.append((self.decisions[-1][1] if self.decisions else 0, end))

    def decision(self, first: int, end: int, done: float) -> Asking[_Decision]:
        moves = self.moves[first:end]
        hint, chance = yield Question(
            partial(_appraisal, self.rules, self.positions[first].masked(), moves), done
        )
        return _Decision(first, moves, hint, chance)

    def progress(self) -> list[tuple[int, int]]:
        def left(position: Position) -> int:
            return sum(1 + (not card.face_up) for cards in position.columns for card in cards) + 2 * len(
                position.stock
            )

        step, most = len(self.moves) // 40 + 1, max(left(self.positions[0]), 1)
        places = range(step, len(self.positions), step)
        return [(at, max(0, round(100 - 100 * left(self.positions[at]) / most))) for at in places]


def _appraisal(
    rules: Rules, position: Position, moves: Line, registry: Registry
) -> tuple[Hint, float | None]:
    solver = registry.solver()
    return solver.hint(rules, position), solver.chance(rules, position, moves)


def _win(rules: Rules, position: Position, first: bool, seconds: float, registry: Registry) -> Solution:
    return advice.win(registry, rules, position, first, seconds)


def _loss(past: _Past, opening: Solution | None) -> Asking[Review]:
    """Whatever comes before a winnable position is winnable, so halving finds the edge."""
    last, found = len(past.moves), {0: opening} if opening else {}
    good, bad, probe = -1, last + 1, last
    while bad - good > 1:
        if probe not in found:
            done = 0.4 + 0.6 * (1 - math.log(bad - good) / math.log(last + 2))
            found[probe] = yield Question(
                partial(_win, past.rules, past.positions[probe], True, _SECONDS_FOR_A_WIN), done
            )
        good, bad = (probe, bad) if found[probe].verdict == "won" else (good, probe)
        probe = (good + bad) // 2
    if good == last:
        return Review()
    proved = found[bad].verdict == "unwinnable"
    if good < 0:
        lost = (
            Message("This deal could never be won.")
            if proved
            else Message("No win was found for this deal at all.")
        )
        return Review(proved=proved, summary=lost)
    move = texts.move_in_words(past.positions[good], past.moves[good])
    if proved:
        verdict = Message(
            "After move {at} ({move}) the game could no longer be won: that is proved.", at=bad, move=move
        )
    else:
        verdict = Message(
            "After move {at} ({move}) no win was found, though one may exist.", at=bad, move=move
        )
    reason = joined([verdict, (yield from _blame(past, good))])
    return Review(
        lost_at=bad, proved=proved, summary=reason, notes=(Note(bad, found[good].moves, reason, True),)
    )


def _blame(past: _Past, index: int) -> Asking[str]:
    """Could the player have known better than to make the move of this index?"""
    position = past.positions[index]
    if not position.stock and all(card.face_up for card in position.cards()):
        return Message("Every card was in sight, so it was a mistake.")
    first, end = next((each for each in past.decisions if each[0] <= index < each[1]), (index, index + 1))
    decision = yield from past.decision(first, end, 1.0)
    if decision.loss is not None and decision.loss >= _MISTAKE:
        return Message("It was a mistake on what you could see.")
    if (
        decision.loss is not None
        or decision.hint.moves[: index - first + 1] == decision.moves[: index - first + 1]
    ):
        return Message("It was sound on what you could see: the hidden cards were against you.")
    return Message("A hint would have played otherwise, but it may have been bad luck.")


def _note_on(decision: _Decision) -> tuple[float, Note] | None:
    """A note, after how much it matters."""
    hint, loss = decision.hint, decision.loss
    if loss is None or hint.chance is None or decision.chance is None:
        return None
    if loss >= _MISTAKE:
        reason = Message(
            "A mistake on what you could see: it left the chance at {own}%, and the best plan at {best}%. {plan}",
            own=round(100 * decision.chance),
            best=round(100 * hint.chance),
            plan=hint.reason,
        )
        return loss, Note(decision.first + 1, hint.moves, reason)
    if loss >= 0 and (saved := len(decision.moves) - len(hint.moves)) >= _DETOUR:
        reason = Message("A line of {count} moves fewer was as good. {plan}", count=saved, plan=hint.reason)
        return saved / 1000, Note(decision.first + 1, hint.moves, reason)
    return None


def _worst_luck(decisions: list[_Decision]) -> list[str]:
    """The greatest fall in the chance that came from the cards, after a sound decision."""
    falls = [
        (one.chance - after.hint.chance, after.first)
        for one, after in pairwise(decisions)
        if one.chance is not None and after.hint.chance is not None and (one.loss or 0) < _MISTAKE
    ]
    fall, at = max(falls, default=(0.0, 0))
    luck = Message(
        "Your worst luck came with move {at}, whose cards cost {points} points of chance.",
        at=at,
        points=round(100 * fall),
    )
    return [luck] if fall >= _BAD_LUCK else []
