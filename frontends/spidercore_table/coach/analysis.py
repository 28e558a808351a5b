"""Working a review out: where a game was lost, and which decisions cost most.

That takes a series of short questions for the solver, so that its progress can be shown. The decisions are judged
on what the player could see. Only the search for the losing move uses the hidden cards.
"""

import math
from collections.abc import Callable, Generator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from spidercore import Game, Hint, Message, Move, Position, Registry, Rules, Solution
from spidercore.events import Dealt, Event, Turned
from spidercore_table import lines, texts
from spidercore_table.coach import advice
from spidercore_table.texts import joined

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
    """`better` is a line to play in place of the move at the place `at` of the history, counted from 1.

    `label` names that move as the player's counter does.
    """

    at: int
    label: str
    better: Line
    reason: str
    peeks: bool = False


class Bar(NamedTuple):
    """A percentage at the place `at` of the history, where the player's counter showed `moves`."""

    at: int
    moves: int
    percent: int


class Findings(NamedTuple):
    """`lost_at` is the place of the move after which no win was found, and `proved` whether none exists.

    The `chart` is of the chance of winning if `charts_chances`, and otherwise of the cards seen or cleared.
    `shortest` is the best win that was found from the opening. If it `peeks`, it tells of the hidden cards.
    """

    shortest: Solution | None = None
    peeks: bool = False
    lost_at: int | None = None
    proved: bool = False
    summary: str = ""
    notes: tuple[Note, ...] = ()
    chart: tuple[Bar, ...] = ()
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


def last_chance(registry: Registry, game: Game) -> Findings:
    """Only the part of a review that finds the losing move."""
    return answered(_loss(_Past(game), None), registry)


def reviewing(game: Game, may_peek: bool = True) -> Asking[Findings]:
    past, decisions = _Past(game), []
    peeks = may_peek and game.status != "won"
    share = 0.3 if peeks else 0.6
    for number, (first, end) in enumerate(past.decisions):
        decisions.append((yield from past.decision(first, end, share * number / len(past.decisions))))
    opening = yield Question(partial(_win, game.rules, game.start, False, _SECONDS_FOR_PAR), share)
    if peeks:
        found = yield from _loss(past, opening)
        verdict = found.summary or Message("Seeing the hidden cards: this game can still be won.")
    elif game.status == "won":
        found, verdict = Findings(), Message("You won this game.")
    else:
        found, verdict = Findings(), Message("This review uses only what you could see.")
    weighed = sorted(filter(None, (_note_on(past, each) for each in decisions)), key=lambda each: -each[0])
    costliest = [note for _, note in weighed if note.at != found.lost_at][:_MOST_NOTES]
    chances = [past.bar(each.first + 1, each.chance) for each in decisions if each.chance is not None]
    return found._replace(
        shortest=opening if opening.verdict == "won" else None,
        peeks=peeks,
        summary=joined(
            [
                verdict,
                *filter(None, [advice.clock_note(game) if peeks else None]),
                *_worst_luck(past, decisions),
            ]
        ),
        notes=tuple(sorted([*found.notes, *costliest], key=lambda note: note.at)),
        chart=tuple(chances or past.progress()),
        charts_chances=bool(chances),
    )


class _Past:
    """The positions of a game's line, and the stretches of it between one card coming into sight and the next."""

    def __init__(self, game: Game) -> None:
        self.rules, self.moves, self.positions = game.rules, tuple(game.history), [game.start]
        self.tallies = [moment.tally for moment in lines.moments(game)]
        self._counter = [tally.moves for tally in self.tallies]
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

    def label(self, index: int) -> str:
        """A heading for the move of this index. The counter counts no deal and no action, so those have no number."""
        move, before = self.moves[index], self._counter[index]
        if move.count:
            return Message("Move {at}", at=before + 1)
        if move.is_deal:
            return Message("Before deal {number}", number=1 + self.moves[:index].count(move))
        return Message("After move {at}", at=before) if before else Message("At the start")

    def in_words(self, index: int) -> str:
        before, move = self._counter[index], texts.move_in_words(self.positions[index], self.moves[index])
        if self.moves[index].count:
            return Message("move {at} ({move})", at=before + 1, move=move)
        if before:
            return Message("{move} that followed move {at}", move=move, at=before)
        return Message("{move} before the first move", move=move)

    def bar(self, at: int, share: float) -> Bar:
        return Bar(at, self._counter[at - 1] + bool(self.moves[at - 1].count), max(0, round(100 * share)))

    def progress(self) -> list[Bar]:
        def left(position: Position) -> int:
            return sum(1 + (not card.face_up) for cards in position.columns for card in cards) + 2 * len(
                position.stock
            )

        step, most = len(self.moves) // 40 + 1, max(left(self.positions[0]), 1)
        places = range(step, len(self.positions), step)
        return [self.bar(at, 1 - left(self.positions[at]) / most) for at in places]


def _appraisal(
    rules: Rules, position: Position, moves: Line, registry: Registry
) -> tuple[Hint, float | None]:
    solver = registry.solver()
    return solver.hint(rules.for_a_hint(), position), solver.chance(rules, position, moves)


def _win(rules: Rules, position: Position, first: bool, seconds: float, registry: Registry) -> Solution:
    return advice.win(registry, rules, position, first, seconds)


def _loss(past: _Past, opening: Solution | None) -> Asking[Findings]:
    """Whatever comes before a winnable position is winnable, so halving finds the edge."""
    last, found = len(past.moves), {0: opening} if opening else {}
    good, bad, probe = -1, last + 1, last
    while bad - good > 1:
        if probe not in found:
            done = 0.4 + 0.6 * (1 - math.log(bad - good) / math.log(last + 2))
            found[probe] = yield Question(
                partial(
                    _win,
                    past.rules.for_a_search(past.tallies[probe]),
                    past.positions[probe],
                    True,
                    _SECONDS_FOR_A_WIN,
                ),
                done,
            )
        good, bad = (probe, bad) if found[probe].verdict == "won" else (good, probe)
        probe = (good + bad) // 2
    if good == last:
        return Findings()
    proved = found[bad].verdict == "unwinnable"
    if good < 0:
        lost = (
            Message("This deal could never be won.")
            if proved
            else Message("No win was found for this deal at all.")
        )
        return Findings(proved=proved, summary=lost)
    if proved:
        verdict = Message(
            "After {move} the game could no longer be won: that is proved.", move=past.in_words(good)
        )
    else:
        verdict = Message("After {move} no win was found, though one may exist.", move=past.in_words(good))
    reason = joined([verdict, (yield from _blame(past, good))])
    note = Note(bad, past.label(good), found[good].moves, reason, peeks=True)
    return Findings(lost_at=bad, proved=proved, summary=reason, notes=(note,))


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


def _note_on(past: _Past, decision: _Decision) -> tuple[float, Note] | None:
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
        return loss, Note(decision.first + 1, past.label(decision.first), hint.moves, reason)
    if loss >= 0 and (saved := len(decision.moves) - len(hint.moves)) >= _DETOUR:
        reason = Message("A line of {count} moves fewer was as good. {plan}", count=saved, plan=hint.reason)
        return saved / 1000, Note(decision.first + 1, past.label(decision.first), hint.moves, reason)
    return None


def _worst_luck(past: _Past, decisions: list[_Decision]) -> list[str]:
    """The greatest fall in the chance that came from the cards, after a sound decision."""
    falls = [
        (one.chance - after.hint.chance, after.first)
        for one, after in pairwise(decisions)
        if one.chance is not None and after.hint.chance is not None and (one.loss or 0) < _MISTAKE
    ]
    fall, at = max(falls, default=(0.0, 0))
    if fall < _BAD_LUCK:
        return []
    luck = Message(
        "Your worst luck came with {move}, whose cards cost {points} points of chance.",
        move=past.in_words(at - 1),
        points=round(100 * fall),
    )
    return [luck]
