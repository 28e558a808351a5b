"""Finding where a game was lost. This is the only part of a review that uses the hidden cards."""

import math
import time
from functools import partial

from spidercore import Game, Message, Position, Registry, Rules, Solution
from spidercore_table.coach import advice
from spidercore_table.coach.detours import Line
from spidercore_table.coach.findings import Asking, Findings, Note, Question, answered
from spidercore_table.coach.past import MISTAKE, Past
from spidercore_table.words.texts import joined

# For each search: of a solver at its full strength, and of one that says that it is not.
_SECONDS, _SECONDS_IF_LIMITED = 1.2, 5.0
# A machine that takes longer than this over the loop in `_slowness` gets more time, up to so many times as much.
_USUAL_SECONDS_FOR_THE_LOOP, _MOST_SLOWNESS = 0.008, 4.0


def last_chance(registry: Registry, game: Game, known: Line = ()) -> Findings:
    """Only the part of a review that finds the losing move. `known` is a win from the opening, if there is one."""
    return answered(finding_the_loss(Past(game), Solution("won", known) if known else None, 0.0), registry)


def finding_the_loss(past: Past, opening: Solution | None, done: float) -> Asking[Findings]:
    """Whatever comes before a winnable position is winnable, so halving finds the edge.

    `opening` is what is known of the first position already, and `done` how much of the review lies behind.
    """
    last, found = len(past.moves), {0: opening} if opening and opening.verdict != "unknown" else {}
    good, bad = -1, 0 if found and found[0].verdict != "won" else last + 1
    while True:
        # A win goes on serving for as long as the player made its moves.
        while good < last and (win := _win_at(found, good + 1, past.moves)):
            good += 1
            found[good], bad = win, bad if bad > good else _first_failure(found, good, last)
        if bad - good <= 1:
            break
        probe = last if bad > last else (good + bad) // 2
        share = done + (1 - done) * (1 - math.log(bad - good) / math.log(last + 2))
        rules = past.rules.for_a_search(past.tallies[probe])
        found[probe] = yield Question(partial(_any_win, rules, past.positions[probe]), share)
        good, bad = (probe, bad) if found[probe].verdict == "won" else (good, probe)
    if good >= last:
        return Findings()
    proofs = [index for index, each in found.items() if each.verdict == "unwinnable"]
    proved = bad in proofs
    later = None
    if proofs and not proved:
        later = Message("The game was certainly lost after {move}.", move=past.in_words(min(proofs) - 1))
    if good < 0:
        unsure = Message("I could not tell whether this deal can be won: the search ran out of time.")
        summary = (
            Message("This deal could never be won.") if proved else joined([unsure, *filter(None, [later])])
        )
        return Findings(proved=proved, summary=summary)
    if proved:
        verdict = Message(
            "After {move} the game could no longer be won, whatever you played.", move=past.in_words(good)
        )
        title, summary = Message("The losing move"), joined([verdict, (yield from _blame(past, good))])
    else:
        verdict = Message(
            "The game could still be won before {move}. I ran out of time before I could tell whether it could "
            "be won after that.",
            move=past.in_words(good),
        )
        title, summary = Message("You could still win here"), joined([verdict, *filter(None, [later])])
    note = Note(good + 1, past.label(good), title, found[good].moves, summary, peeks=True)
    return Findings(lost_at=good + 1, proved=proved, summary=summary, notes=(note,))


def _first_failure(found: dict[int, Solution], after: int, last: int) -> int:
    return min((index for index in found if index > after), default=last + 1)


def _win_at(found: dict[int, Solution], index: int, moves: Line) -> Solution | None:
    if index in found and found[index].verdict == "won":
        return found[index]
    before = found.get(index - 1)
    if before and before.verdict == "won" and before.moves[:1] == moves[index - 1 : index]:
        return Solution("won", before.moves[1:])
    return None


def _any_win(rules: Rules, position: Position, registry: Registry) -> Solution:
    seconds = _SECONDS_IF_LIMITED if registry.solver().limitation() else _SECONDS
    return advice.win(registry, rules, position, True, seconds * _slowness())


def _slowness() -> float:
    """A search is given time and not work, so this keeps a phone or a browser from getting less done."""
    began = time.perf_counter()
    sum(number % 7 for number in range(200_000))
    return min(max((time.perf_counter() - began) / _USUAL_SECONDS_FOR_THE_LOOP, 1), _MOST_SLOWNESS)


def _blame(past: Past, index: int) -> Asking[str]:
    """Could the player have known better than to make the move of this index?"""
    position = past.positions[index]
    if not position.stock and all(card.face_up for card in position.cards()):
        return Message("Every card was in sight, so it was a mistake.")
    first, end = next((each for each in past.decisions if each[0] <= index < each[1]), (index, index + 1))
    decision = yield from past.decision(first, end, 1.0)
    if decision.loss is not None and decision.loss >= MISTAKE:
        return Message("That was a mistake: the cards that you could see showed a better move.")
    if (
        decision.loss is not None
        or decision.hint.moves[: index - first + 1] == decision.moves[: index - first + 1]
    ):
        return Message("That was bad luck. It was a good move, judging by the cards that you could see.")
    return Message("A hint would have chosen another move, but yours may just have been unlucky.")
