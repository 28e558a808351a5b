"""Agreement with games recorded from other programs."""

import gzip
import json

import pytest

import spidercore
from helpers import SPIDERS, reference, texts
from spidercore import Move, Position

REARRANGED = {"spider", "spider-2suit", "spider-1suit", "relaxed-spider", "tarantula"}
THEIRS = [0, 3, 6, 9, 1, 2, 4, 5, 7, 8]


def our_position(text, variant):
    position = Position.parse(text.replace("C", "S") if variant.endswith("suit") else text)
    if variant not in REARRANGED:
        return position
    stock = [position.stock[row + index] for row in range(0, len(position.stock), 10) for index in THEIRS]
    return Position([position.columns[index] for index in THEIRS], stock)


def our_move(text, variant):
    move = Move.parse(text)
    if move.is_deal or variant not in REARRANGED:
        return move
    return Move(THEIRS.index(move.source), THEIRS.index(move.target), move.count)


def in_one_suit(position, move):
    return len({card.suit for card in position.columns[move.source][-move.count :]}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", [name for name in SPIDERS if name != "spider-8deck"])
def test_every_deal_legal_move_and_end_agrees_with_the_trace(variant):
    with gzip.open(reference(f"traces/{variant}.jsonl.gz"), "rt") as lines:
        traces = [json.loads(line) for line in lines]
    assert len(traces) == 12
    for trace in traces:
        game = spidercore.new_game(variant, deal=trace["deal"])
        assert game.position == our_position(trace["start"], variant)
        for step in trace["steps"]:
            legal = [our_move(text, variant) for text in step["legal"].split()]
            if variant == "simple-simon":
                legal = [move for move in legal if in_one_suit(game.position, move)]
            if variant in REARRANGED:
                legal.sort(key=lambda move: (move.is_deal, move.source, move.target, move.count))
            assert texts(game.legal_moves()) == texts(legal)
            game.play(our_move(step["move"], variant))
        assert game.position == our_position(trace["end"], variant)
        assert (game.tally.runs, game.status == "won") == (trace["runs"], trace["won"])
        assert spidercore.new_game(variant, position=game.position).tally.runs == trace["runs"]


@pytest.mark.parametrize(("name", "score"), [("perfect-game.json", 1254), ("eight-deck-win.json", 3220)])
def test_a_recorded_win_replays_to_its_score(name, score):
    record = json.loads(reference(name).read_text())
    game = spidercore.new_game(record["variant"], position=record["start"])
    game.replay(record["moves"].split())
    assert (game.status, game.score) == ("won", score)
