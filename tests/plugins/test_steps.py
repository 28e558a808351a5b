"""Every step's purpose is true of its moves. To check many games, run `python tests/plugins/test_steps.py 200`."""

import sys
from collections import Counter
from itertools import pairwise

import pytest

import spidercore
from spidercore import Move, Position
from spidercore.events import RunFinished, Turned
from spidercore_solver.hints.steps import steps_of
from spidercore_solver.progress import measure_of


def joins(position):
    pairs = (pair for column in position.columns for pair in pairwise(column))
    return Counter(
        (card.name, onto.name)
        for onto, card in pairs
        if card.face_up and onto.face_up and card.suit == onto.suit and card.rank + 1 == onto.rank
    )


def is_true(step, rules, before, later_moves):
    """Judged from the real cards before and after, and not by the solver's own means."""
    after, events, said = before, [], step.reason.values
    for move in step.moves:
        last = after
        after = rules.play(after, move, events)
    card, empties, first = said.get("card"), after.columns.count(()) - before.columns.count(()), step.moves[0]
    match step.reason.template:
        case "Deal":
            return step.moves == (spidercore.DEAL,)
        case "Win the game":
            return rules.is_won(after)
        case "Finish the run from {card}":
            return any(isinstance(event, RunFinished) and event.cards[0].name == card for event in events)
        case "Turn the card under {card}":
            turned = [last.columns[event.column] for event in events if isinstance(event, Turned)]
            return any(next(each for each in column if each.face_up).name == card for column in turned)
        case "Empty the column of {card}":
            pairs = zip(before.columns, after.columns, strict=True)
            return empties > 0 and any(old and not new and old[0].name == card for old, new in pairs)
        case "Join {card} to {onto}":
            return (card, said["onto"]) in joins(after) - joins(before)
        case "Join {count} series, starting with {card} on {onto}":
            new = joins(after) - joins(before)
            return (card, said["onto"]) in new and new.total() == said["count"] > 1
        case "Fill an empty column":
            return empties < 0
        case "Fill the columns for the deal":
            return empties < 0 and all(after.columns) and later_moves[-1].is_deal
        case "Carry {card} and the cards on it over to {onto}":
            return len(step.moves) > 1 and any(
                onto.name == said["onto"] and each.name == card
                for column in after.columns
                for onto, each in pairwise(column)
            )
        case "Put {card} on {onto}":
            return (
                before.columns[first.source][-first.count].name,
                before.columns[first.target][-1].name,
            ) == (card, said["onto"])
        case "Move {card} out of the way":
            left = [
                index for index, cards in enumerate(before.columns) if len(after.columns[index]) < len(cards)
            ]
            needed = any(left[0] in (move.source, move.target) for move in later_moves)
            return needed and before.columns[left[0]][len(after.columns[left[0]])].name == card
        case "Set {card} aside":
            return any(
                new and new[0].name == card and not old
                for old, new in zip(before.columns, after.columns, strict=True)
            )
    raise AssertionError(f"No check is written for {step.reason!r}.")


def follow(variant, deal):
    """Returns how many steps each plan had."""
    game, solver, counts = spidercore.new_game(variant, deal), spidercore.Registry().solver(), []
    while (hint := solver.hint(game.rules, game.position)).moves:
        assert tuple(move for step in hint.steps for move in step.moves) == hint.moves
        assert all(step.reason != after.reason for step, after in pairwise(hint.steps))
        assert all(other.chance is None or other.chance <= hint.chance for other in hint.alternatives)
        left = hint.moves
        for step in hint.steps:
            left = left[len(step.moves) :]
            assert is_true(step, game.rules, game.position, left), f"{step}\n{game.position}"
            game.replay(step.moves)
        counts.append(len(hint.steps))
    return counts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "deal"), [("spider", 1), ("spider", 2), ("spider-2suit", 1), ("spider-1suit", 1)]
)
def test_every_step_of_a_whole_game_is_true_and_plans_are_short(variant, deal):
    counts = follow(variant, deal)
    assert sum(count <= 5 for count in counts) >= 0.9 * len(counts) > 10


def test_carrying_a_mixed_series_is_one_step():
    rules, position = spidercore.Registry().rules("spider"), Position.parse("Stock:\n: KC 8S 7H\n: 9D\n:")
    moves = tuple(map(Move.parse, ["1-3x1", "1-2x1", "3-2x1"]))
    [step] = steps_of(measure_of(rules), position, moves)
    assert step.reason == "Carry the 8 of spades and the cards on it over to the 9 of diamonds"


if __name__ == "__main__":
    counts = [count for deal in range(1, int(sys.argv[1]) + 1) for count in follow("spider", deal)]
    print(
        f"Every step of {len(counts)} plans is true; {sum(count <= 5 for count in counts)} have at most five."
    )
