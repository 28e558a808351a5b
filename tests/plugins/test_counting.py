"""Hints in Golf work out the odds of each table."""

import random

import pytest

import spidercore
from helpers import texts
from spidercore import Card, hookimpl, packs
from spidercore.host.registry import installed
from spidercore.testing import small_game
from spidercore_solver.engines.patience import counting
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.choice import speed_for


def plan(game):
    """What counting advises, or `None` if it cannot be used here."""
    model, position, speed = (
        model_of(game.rules),
        game.position.masked(),
        speed_for([counting.work_out], True, print),
    )
    if counting.can_be_used(model, position, speed, 1):
        return counting.best_plan(model, position, game.position.stock, speed)
    return None


def can_be_won(rules, position):
    return rules.is_won(position) or any(
        can_be_won(rules, rules.play(position, move)) for move in rules.legal_moves(position)
    )


@pytest.mark.parametrize(("stock", "first_move"), [("5H 5D 7H", "2-wx1"), ("5H 9D 9H", "1-wx1")])
def test_it_takes_the_card_that_the_stock_is_less_likely_to_take_later(path, stock, first_move):
    """A 5 would take the 6, and a 9 would take the 8."""
    game = small_game("golf", f"Stock: {stock}\nWaste: 7C\n: 6S\n: 8S")
    assert texts(plan(game)) == [first_move, "deal"]


@pytest.mark.parametrize("rules", [[], ["wrap"]])
def test_when_the_stock_is_all_of_one_rank_it_wins_whenever_a_win_is_possible(path, rules):
    chance, results = random.Random(1), []
    for _ in range(40):
        rank = chance.choice([1, 2, 3, 4, 13])
        others = [card for card in packs(1) if card.rank in (1, 2, 3, 4, 13) and card.rank != rank]
        waste, *cards = map(str, chance.sample(others, 7))
        columns = "\n".join(f": {' '.join(cards[first::3])}" for first in range(3))
        game = small_game(
            "golf", f"Stock: {Card(rank, 'S')} {Card(rank, 'H')}\nWaste: {waste}\n{columns}", rules
        )
        results.append(can_be_won(game.rules, game.position))
        while game.position.stock and game.status != "won":
            game.replay(plan(game))
        assert can_be_won(game.rules, game.position) == results[-1]
    assert set(results) == {True, False}


class SameColour:
    @hookimpl
    def spider_accepts(self, card, onto, target):
        return False if onto and (card.suit in "HD") != (onto.suit in "HD") else None


def test_it_is_used_in_golf_but_not_where_its_odds_would_be_wrong():
    golf = spidercore.new_game("golf", 1)
    assert installed().solver().hint(golf.rules, golf.position.masked()).moves == plan(golf)
    for variant, rules in [
        ("golf", ["passes=2"]),
        ("golf", [SameColour()]),
        ("tripeaks", []),
        ("klondike", []),
    ]:
        assert plan(spidercore.new_game(variant, 1, rules=rules)) is None
