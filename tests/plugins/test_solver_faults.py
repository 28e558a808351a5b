"""Positions in which a solver that guessed at the rules said a false thing, or crashed."""

import pytest

import spidercore
from helpers import plugin, reference, series, spider, table
from spidercore import Card, Pile, Position, testing
from spidercore.host.registry import installed

solver = installed().solver()

MIDDLE_ONLY = """
@hookimpl
def spider_veto(move):
    if isinstance(move.source, Pile) and move.source.kind == "foundation" and move.target != 3:
        return "A card comes back only to the middle column."
"""


def ending(variant, tops, columns, rules=()):
    """`tops` are the ranks that the foundations have reached: clubs, spades, hearts and diamonds."""
    piles = {
        Pile("foundation", number): [Card(rank, suit) for rank in range(1, top + 1)]
        for number, (suit, top) in enumerate(zip("CSHD", tops, strict=True), 1)
    }
    cards = [list(map(Card.parse, column.split())) for column in [*columns, *[""] * (7 - len(columns))]]
    return spidercore.new_game(variant, position=Position(cards, piles=piles), rules=rules)


def verdict(game):
    return solver.solve(game.rules, game.position, seconds=600, first=True, jobs=1).verdict


def follow_hints(game, hint=solver.hint):
    """Returns the last hint. No position may come twice."""
    seen = {game.position}
    while (found := hint(game.rules, game.position)).moves:
        game.replay(found.moves)
        assert game.position not in seen
        seen.add(game.position)
    return found


@pytest.mark.parametrize("variant", ["klondike", "yukon"])
def test_a_hint_brings_a_card_back_from_a_foundation_when_nothing_else_helps(variant, path):
    game = ending(variant, (13, 13, 13, 9), ["<QD> <TD> JD", "KD"])
    follow_hints(game)
    assert game.status == "won"


def test_empty_columns_are_not_taken_to_be_alike_where_a_rule_tells_them_apart(path):
    assert verdict(ending("klondike", (13, 13, 13, 10), ["JD QD", "KD"], [plugin(MIDDLE_ONLY)])) == "won"


def test_a_stock_that_is_given_face_down_is_solved_as_any_other(path):
    game = testing.small_game("golf", "Stock: 5S\nWaste: KH\n: 6D")
    position = Position(
        game.position.columns, [Card(5, "S", False)], piles=game.position.piles, runs=game.runs
    )
    assert solver.solve(game.rules, position, first=True).verdict == "won"


def test_pyramid_with_a_free_cell_gets_hints_to_the_end():
    game = spidercore.new_game("pyramid", 3, rules=["cells=1"])
    follow_hints(game)
    assert len(game.history) > 10


def test_a_face_up_card_under_a_face_down_one_gets_a_hint_and_a_verdict(path):
    game = table(f"{series('S', 13, 6)} <5S> 3S", "4S", "2S AS")
    assert solver.hint(game.rules, game.position).moves and verdict(game) == "won"
    dealt = spidercore.new_game("spider", 1)
    first, *others = dealt.position.columns
    odd = Position([(first[0], first[1].turned(), *first[2:]), *others], dealt.position.stock)
    assert solver.hint(dealt.rules, odd).chance > 0


@pytest.mark.parametrize(
    ("file", "variant"),
    [
        ("klondike-not-lost.txt", ["klondike"]),
        ("yukon-not-lost.json", []),
        ("face-up-under-face-down.txt", ["spider"]),
    ],
)
def test_the_recorded_positions_get_a_plan(file, variant):
    done = spider("hint", *variant, "--from", reference(f"faults/{file}"))
    assert done.returncode == 0 and "x" in done.stdout.splitlines()[0] and solver.limitation() is None


def test_the_recorded_position_that_needs_the_middle_column_is_won():
    files = "--from", reference("faults/middle-only.txt"), "--plugin", reference("faults/middle_only.py")
    assert spider("solve", "klondike", *files, "--first", "--seconds", 600).stdout.startswith("Won in")
