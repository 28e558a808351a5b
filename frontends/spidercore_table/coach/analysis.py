"""Working a review out: which moves were wasted, which decisions cost most, and where a game was lost.

That takes a series of short questions for the solver, so that its progress can be shown. The moves and the
decisions are judged on what the player could see.
"""

from functools import partial
from itertools import accumulate, pairwise

from spidercore import Game, Message, Position, Registry, Rules, Solution
from spidercore_table.coach import advice
from spidercore_table.coach.detours import Detour, Line, detours, lasting_moves
from spidercore_table.coach.findings import Asking, Findings, Note, Question
from spidercore_table.coach.losing_move import finding_the_loss
from spidercore_table.coach.past import MISTAKE, Decision, Past
from spidercore_table.words.texts import joined

_SECONDS_FOR_PAR = 2.0
_MOST_NOTES = 3
# A decision is also worth a note if it takes this many moves more than the hint, for no more chance than this.
_MOVES_MORE, _NO_GAIN = 4, 0.005
_BAD_LUCK = 0.12
_A_BETTER_LINE = Message("Better moves")


def reviewing(game: Game, may_peek: bool = True, known: Line = ()) -> Asking[Findings]:
    """`known` is a win from the opening, if there is one."""
    past, decisions, is_won = Past(game), [], game.status == "won"
    peeks = may_peek and not (is_won or game.unplayable)
    share = 0.3 if peeks else 0.7
    for number, (first, end) in enumerate(past.decisions):
        done = share * number / len(past.decisions)
        decisions.append((yield from past.decision(first, end, done, only_for_its_chance=True)))
    wasted: list[Detour] = yield Question(partial(_detours, game.rules, game.start, past.moves), share)
    opening = Solution("unknown")
    if not game.unplayable:
        opening = yield Question(partial(_shortest_win, game.rules, game.start, known), share + 0.05)
    found = (yield from finding_the_loss(past, opening, share + 0.1)) if peeks else Findings()
    spare = game.tally.moves - lasting_moves(past.positions, past.moves) if is_won else None
    if spare is not None:
        verdict = _about_the_win(game.tally.moves, spare)
    elif peeks:
        verdict = found.summary or Message("I looked at the hidden cards. This game can still be won.")
    else:
        verdict = Message("This review uses only what you could see.")
    remarks = [_about_the_detours(wasted), advice.clock_note(game) if peeks else None]
    weighed = sorted(filter(None, (_note_on(past, each) for each in decisions)), key=lambda each: -each[0])
    taken = {found.lost_at, *(each.at for each in wasted)}
    costliest = [note for _, note in weighed if note.at not in taken][:_MOST_NOTES]
    chances = [past.bar(each.first + 1, each.chance) for each in decisions if each.chance is not None]
    return found._replace(
        shortest=opening if opening.verdict == "won" else None,
        peeks=peeks,
        summary=joined([verdict, *filter(None, remarks), *([] if is_won else _worst_luck(past, decisions))]),
        notes=tuple(sorted([*found.notes, *costliest], key=lambda note: note.at)),
        detours=tuple((each, _note_on_a_detour(past, each)) for each in wasted),
        spare=spare,
        chart=tuple(chances or past.progress()),
        charts_chances=bool(chances),
    )


def _detours(rules: Rules, start: Position, moves: Line, registry: Registry) -> list[Detour]:
    return detours(rules, list(accumulate(moves, rules.play, initial=start)), moves)


def _shortest_win(rules: Rules, start: Position, known: Line, registry: Registry) -> Solution:
    """A solver that is not at its full strength would hardly beat a known line in so short a time."""
    old = Solution("won", known)
    if known and registry.solver().limitation():
        return old
    new = advice.win(registry, rules, start, False, _SECONDS_FOR_PAR)
    return old if known and (new.verdict != "won" or old.length < new.length) else new


def _about_the_win(moves: int, spare: int) -> str:
    if not spare:
        return Message("You won this game, and none of your moves only parked a card.")
    return Message(
        "You won this game. {spare} of your {moves} moves only parked cards that you moved again later.",
        spare=spare,
        moves=moves,
    )


def _about_the_detours(wasted: list[Detour]) -> str | None:
    if not (saved := sum(each.saved for each in wasted)):
        return None
    if saved == 1:
        return Message("A shorter way to the same position would have saved one move.")
    return Message("Shorter ways to the same positions would have saved {count} moves.", count=saved)


def _note_on_a_detour(past: Past, detour: Detour) -> Note:
    played, better = len(detour.played), len(detour.better)
    if not better:
        reason = Message("These {count} moves only led back to where they began.", count=played)
    elif better == 1:
        reason = Message("One move leads to the same position as your {count}.", count=played)
    else:
        reason = Message(
            "{fewer} moves lead to the same position as your {count}.", fewer=better, count=played
        )
    title = Message("A detour of one move")
    if detour.saved > 1:
        title = Message("A detour of {count} moves", count=detour.saved)
    return Note(detour.at, past.label(detour.at - 1), title, detour.better, reason)


def _note_on(past: Past, decision: Decision) -> tuple[float, Note] | None:
    """A note, after how much it matters."""
    hint, loss = decision.hint, decision.loss
    if loss is None or hint.chance is None or decision.chance is None:
        return None
    if loss >= MISTAKE:
        reason = Message(
            "After your moves, your chance of winning was {own}%. It could have been {best}%. {plan}",
            own=round(100 * decision.chance),
            best=round(100 * hint.chance),
            plan=hint.reason,
        )
        return loss, Note(decision.first + 1, past.label(decision.first), _A_BETTER_LINE, hint.moves, reason)
    saved = sum(move.count > 0 for move in decision.moves) - sum(move.count > 0 for move in hint.moves)
    if loss >= -_NO_GAIN and saved >= _MOVES_MORE and past.is_a_whole_decision(decision.first, hint.moves):
        reason = Message(
            "You could have done just as well in {count} fewer moves. {plan}", count=saved, plan=hint.reason
        )
        return saved / 1000, Note(
            decision.first + 1, past.label(decision.first), _A_BETTER_LINE, hint.moves, reason
        )
    return None


def _worst_luck(past: Past, decisions: list[Decision]) -> list[str]:
    """The greatest fall in the chance that came from the cards, after a sound decision."""
    falls = [
        (one.chance - after.hint.chance, after.first, one.chance)
        for one, after in pairwise(decisions)
        if one.chance is not None and after.hint.chance is not None and (one.loss or 0) < MISTAKE
    ]
    fall, at, before = max(falls, default=(0.0, 0, 0.0))
    if fall < _BAD_LUCK:
        return []
    luck = Message(
        "Your unluckiest cards turned up after {move}. Your chance of winning fell from {before}% to "
        "{after}%.",
        move=past.in_words(at - 1),
        before=round(100 * before),
        after=round(100 * (before - fall)),
    )
    return [luck]
