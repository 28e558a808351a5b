import random
import re
from functools import reduce

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spidercore
from helpers import SPIDERS, UNLIKE, along_a_win, ending, reachable, series, small_game, table, texts, wander
from spidercore import DEAL, Position
from spidercore.host.registry import installed
from spidercore_solver.engines.spider import advising, choosing
from spidercore_solver.engines.spider.preferences import PREFERENCES, Judged, ratings
from spidercore_solver.hints import pipeline
from spidercore_solver.progress import measure_of


def hint(game, position=None):
    return installed().solver().hint(game.rules, position or game.position)


def progress(position):
    """Goes down with each card turned, dealt or put on a foundation, and each run finished."""
    sent_up = sum(len(cards) for pile, cards in position.piles.items() if pile.kind == "foundation")
    return sum(1 + (not card.face_up) for card in position.cards()) + len(position.stock) - sent_up


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.sampled_from(["spider", "spider-1suit", "wasp", "arachnida"]),
    st.integers(1, 10**9),
    st.integers(0, 80),
    st.randoms(use_true_random=True),
)
def test_shuffling_the_hidden_cards_never_changes_a_hint(variant, deal, steps, chance):
    game = wander(spidercore.new_game(variant, deal=deal), steps)
    hidden = [card.turned() for column in game.position.columns for card in column if not card.face_up]
    hidden += game.position.stock
    chance.shuffle(hidden)
    columns = [
        [card if card.face_up else hidden.pop().turned(False) for card in column]
        for column in game.position.columns
    ]
    assume((found := hint(game)).moves and hidden)
    assert found == hint(game, Position(columns, hidden)) == hint(game, game.position.masked())


def follow_hints(variant, most):
    game = along_a_win(variant, 0)
    measure, followed = measure_of(game.rules), 0
    while followed < most and game.status != "won" and (found := hint(game)).moves:
        before = progress(game.position), measure.untidiness(game.position)
        game.replay(texts(found.moves))
        followed += 1
        assert found.reason.endswith(".")
        after = progress(game.position), measure.untidiness(game.position)
        assert after < before or game.status == "won"
    return followed


@pytest.mark.slow
@pytest.mark.parametrize("variant", SPIDERS)
def test_every_hint_is_legal_and_makes_progress_that_cannot_be_undone_by_another(variant):
    assert follow_hints(variant, 2) >= 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", UNLIKE)
def test_so_does_every_hint_of_the_plain_path(variant, monkeypatch):
    monkeypatch.setattr("spidercore_solver.speed.choice.compiled_speed", lambda: None)
    monkeypatch.setitem(advising.BUDGET, False, 150)  # This must hold however short the search is.
    assert follow_hints(variant, 2) >= 1


@pytest.mark.slow
def test_following_hints_wins_games(path):
    wins = 0
    for deal in (1, 2, 3):
        game = spidercore.new_game("spider-1suit", deal=deal)
        while moves := hint(game).moves:
            game.replay(texts(moves))
        wins += game.status == "won"
    assert wins >= 2


def test_a_series_is_split_when_that_is_the_way_to_a_deal(path):
    game = spidercore.new_game("spider", position=ending(series("H", 13, 3), stock="2H AH"))
    found = hint(game)
    game.replay(texts(found.moves))
    assert 10 <= len(found.moves) <= 12 and found.moves[-1] == DEAL
    assert "to fill every column before you deal" in found.reason


def test_a_way_on_that_takes_two_moves_is_found(path):
    found = hint(table("<2C> 8S 7H", "8D", "9C"))
    assert texts(found.moves)[-1].startswith("1-")
    assert "moves, to turn the card under the 8 of spades" in found.reason


def test_a_long_hint_says_what_it_costs_what_it_is_for_and_which_card_moves_first():
    found = hint(table("<2C> 8S 7H", "8D", "9C"))
    assert re.fullmatch(
        r"\d moves, to turn the card under the 8 of spades.*\. Put the \d of \w+ on the \d of \w+\.",
        found.reason,
    )
    assert (
        hint(table("<2C> 8S", "9C", "")).reason
        == "Put the 8 of spades on the 9 of clubs, and turn the card under it."
    )


def test_deal_now_is_told_from_nothing_left(path):
    assert hint(table("<2C> 8S", "KD", stock="2S 3S")) == spidercore.Hint(
        (DEAL,), "Deal now: no move is worth making first."
    )
    assert hint(table("<2C> KH 8S", "<3C> KD 9D", "<4C> KC 9C")).reason.startswith(
        "I tried every possible way"
    )


@pytest.mark.slow
def test_an_open_table_with_no_run_in_reach_still_gets_advice(monkeypatch):
    monkeypatch.setattr("spidercore_solver.speed.choice.compiled_speed", lambda: None)
    assert hint(spidercore.new_game("mrs-mop", deal=1)).moves


def test_a_dead_end_is_named():
    assert (
        "never be dealt"
        in hint(spidercore.new_game("spider", position=ending("KS QS JS", stock=series("S", 10)))).reason
    )


@pytest.mark.slow
def test_nothing_useful_is_said_only_when_exhaustive_search_agrees(path):
    empty = 0
    for seed in range(120):
        game = small_game(random.Random(seed))
        way_on = any(progress(position) < progress(game.position) for position in reachable(game))
        found = hint(game)
        assert found.reason.startswith("I tried every possible way") != way_on or game.rules.dead_end(
            game.position
        ), game.position
        empty += found.reason.startswith("I tried every possible way")
    assert empty > 10


def test_a_lost_game_is_called_lost_though_its_table_could_be_tidied(path):
    found = hint(table("<2C> KH 8S", "<3C> KD 9S", "<4C> KC 9C"))
    assert not found.moves and found.reason.endswith("the game is lost.")


def test_in_an_open_game_the_hint_is_the_next_goal_and_following_it_still_wins():
    game, lengths = along_a_win("simple-simon", 0), []
    while moves := hint(game).moves:
        game.replay(moves)
        lengths.append(len(moves))
    assert game.status == "won" and max(lengths) < 25 and len(lengths) > 5


def test_alternatives_are_legal_and_end_in_other_ways(path):
    game = spidercore.new_game("spider", deal=1)
    found = hint(game)
    endings = [each.moves[-1].source for each in found.alternatives]
    assert len(set(endings)) == len(endings) > 1 and found not in found.alternatives
    for other in found.alternatives:
        game.copy().replay(other.moves)
        assert 0 < other.chance < 1


def test_both_paths_give_a_plan_the_chance_that_the_same_moves_get_as_a_players_own(path):
    game, solver = spidercore.new_game("spider-2suit", deal=4), installed().solver()
    for _ in range(12):
        found = hint(game)
        assert solver.chance(game.rules, game.position, found.moves) == pytest.approx(found.chance, abs=0.005)
        game.replay(found.moves)


def test_chances_follow_the_cards():
    first = [
        hint(spidercore.new_game(name, deal=1)).chance for name in ("spider", "spider-2suit", "spider-1suit")
    ]
    assert first == sorted(first) and hint(along_a_win("spider", 0.97)).chance > 0.9
    dealt_out = spidercore.new_game("spider", deal=1)
    dealt_out.replay(["deal"] * 4)
    assert hint(dealt_out).chance < 0.1


@pytest.mark.parametrize("variant", ["wasp", "relaxed-spider", "spiderette", "tarantula", "black-widow"])
def test_no_chance_is_given_for_a_game_that_no_network_has_learnt(variant):
    assert hint(along_a_win(variant, 0)).chance is None


def test_looking_a_card_further_changes_only_the_order_of_close_plans():
    game, changed = spidercore.new_game("spider", deal=3), 0
    for _ in range(20):
        deep, quick = (pipeline.hint(game.rules, game.position, effort=each) for each in (1, 0.99))
        assert abs(deep.chance - quick.chance) < 0.2
        changed += deep.moves != quick.moves
        game.replay(deep.moves)
    assert 0 < changed < 15


def test_foresight_draws_each_rank_by_its_share_of_the_unseen_cards():
    unseen = [0, 13, 26, 1, 12]
    draws = choosing.draws_from(unseen, 0)
    assert [(draw.cards[0] % 13, draw.weight) for draw in draws] == [(0, 0.6), (1, 0.2), (12, 0.2)]
    assert all(sorted(draw.cards) == sorted(unseen) for draw in draws)


@pytest.mark.parametrize("rule", ["move-limit=20", "time-limit=5", "open", "cells=1"])
def test_no_chance_is_given_under_a_rule_that_the_network_has_not_learnt(rule):
    game = spidercore.new_game("spider", deal=1, rules=[rule])
    found = hint(game)
    assert found.moves and [each.chance for each in (found, *found.alternatives) if each.chance] == []
    assert installed().solver().chance(game.rules, game.position, found.moves) is None


def test_a_rule_about_the_score_leaves_the_chance_as_it_is():
    plain, scored = (spidercore.new_game("spider", deal=1, rules=each) for each in ([], ["sun-score"]))
    assert hint(plain).chance == hint(scored).chance > 0


def turns_a_card(game, moves):
    def hidden(position):
        return sum(not card.face_up for column in position.columns for card in column)

    return DEAL not in moves and hidden(reduce(game.rules.play, moves, game.position)) < hidden(game.position)


def fewest_moves_to_turn_a_card(game, most):
    """Every legal move is tried, one length after another."""
    lines = {game.position: ()}
    for length in range(1, most + 1):
        lines = {
            game.rules.play(position, move): (*line, move)
            for position, line in lines.items()
            for move in game.rules.legal_moves(position, deals=False)
        }
        if any(turns_a_card(game, line) for line in lines.values()):
            return length
    return None


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["spider", "spider-2suit", "spider-8deck", "spiderette"])
def test_the_shortest_way_to_turn_a_card_is_always_offered(variant):
    game, longer = spidercore.new_game(variant, deal=2), 0
    for _ in range(45 if variant != "spider-8deck" else 12):
        if not (found := hint(game)).moves:
            break
        if fewest := fewest_moves_to_turn_a_card(game, 3 if () not in game.position.columns else 2):
            plans = [each.moves for each in (found, *found.alternatives) if turns_a_card(game, each.moves)]
            assert min(map(len, plans)) == fewest, game.position
            longer += len(found.moves) > fewest
        game.replay(found.moves)
    assert longer


def test_a_move_is_worth_more_chance_where_the_game_is_nearly_safe():
    def prefers_the_short_plan(odds):
        long, short = ratings(
            [Judged(9, 0.0, odds + 0.3, 50.0), Judged(1, 0.0, odds, 50.0)], PREFERENCES["2suit"]
        )
        return short > long

    assert prefers_the_short_plan(4.0) and not prefers_the_short_plan(0.0)
