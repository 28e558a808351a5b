"""The kernels against the rules, and against their plain twins."""

from itertools import accumulate

import numpy as np
import pytest

import spidercore
from helpers import SPIDERS, UNLIKE, along_a_win, spread, texts
from play_throughs import recorded
from spidercore_solver.general.judge import judge_for
from spidercore_solver.general.lookahead import find_plans
from spidercore_solver.general.searches import PlainSearches, player_for
from spidercore_solver.hinting import trained
from spidercore_solver.hinting.ranking import ranked
from spidercore_solver.hinting.taste import NO_FORESIGHT
from spidercore_solver.nearest.codes import DEAL_CODE
from spidercore_solver.nearest.game import nearest_game
from spidercore_solver.networks import weights
from spidercore_solver.solving.tuning import BeamStyle
from spidercore_solver.tuned import exhaustive, level, moves
from spidercore_solver.tuned.network import networks
from spidercore_solver.tuned.records import new_scratch
from spidercore_solver.tuned.searches import TunedSearches
from spidercore_solver.tuned.tables import move_of, row_of, tables_for

# Where a rule looks beyond two cards, the nearest game has other moves than the real one.
INEXACT = {"autumn-leaves", "scorpion-towers"}


def listed(tables, row, which, position):
    scratch = new_scratch()
    codes = scratch.moves[: moves.list_moves(tables, scratch, row, which)].tolist()
    return {str(move_of(code, position)): code for code in codes}


def cards_in(row, position):
    places = len(position.places())
    return row[:places].tolist(), row[places + 2 :][: row[:places].sum()].tolist()


@pytest.mark.parametrize("variant", sorted(set(SPIDERS) - INEXACT))
def test_the_kernels_move_and_deal_as_the_rules_do_all_along_a_win(variant):
    won = along_a_win(variant, 1)
    rules, position = won.rules, won.start
    tables, row = tables_for(nearest_game(rules), position), row_of(position)
    compared_at = spread(range(len(won.history)), 20)
    for index, move in enumerate(won.history):
        codes = listed(tables, row, moves.EVERY_MOVE, position)
        if index in compared_at:
            assert sorted(codes) == sorted(texts(rules.legal_moves(position, deals=False)))
        child = np.empty_like(row)
        exhaustive.step(tables, new_scratch(), row, DEAL_CODE if move.is_deal else codes[str(move)], child)
        row, position = child, rules.play(position, move)
        assert cards_in(row, position) == cards_in(row_of(position), position)


@pytest.mark.parametrize("variant", sorted(set(UNLIKE) - INEXACT))
def test_both_paths_try_the_same_moves_and_give_them_the_same_costs(variant):
    won, compared = along_a_win(variant, 1), 0
    rules, position, game = won.rules, won.start, nearest_game(won.rules)
    name = f"solver-{game.suits}"
    net, scratch = networks(weights.load(name))[0], new_scratch(weights.load(name).join)
    for played in won.history:
        tables, rows = tables_for(game, position), row_of(position)[None]
        useful = listed(tables, rows[0], moves.USEFUL_MOVES, position)
        assert sorted(useful) == sorted(texts(player_for(rules).useful_moves(position)))
        for text, code in list(useful.items())[:2]:
            costs, proposal = np.zeros(1, np.float32), np.array([[0, code, 0]], np.int32)
            gains, order, seen = np.zeros((1, 2), np.float32), np.zeros(1, np.intp), np.zeros(2, np.uint64)
            room = rows.copy(), costs, np.zeros((1, 2), np.int32)
            found = level.realise(
                tables, net, scratch, rows, costs.copy(), gains, proposal, order, seen, *room
            )
            cost, remaining = judge_for(game, name).judge(rules.play(position, spidercore.Move.parse(text)))
            assert (costs[0], found[1]) == (pytest.approx(cost, abs=0.05), remaining)
            compared += 1
        position = rules.play(position, played)
    assert compared > 20


def test_crowding_counts_the_earlier_positions_that_turned_the_same_cards():
    (_, game, played), positions = recorded("spider"), []
    tables = tables_for(nearest_game(game.rules), game.position)
    for move in played[:40]:
        game.play(move)
        positions.append(game.position)
    hidden = [[sum(not card.face_up for card in column) for column in each.columns] for each in positions]
    rows, order = np.array([np.resize(row_of(each), 116) for each in positions]), np.arange(40)[::-1].copy()
    ahead = np.empty(40, np.float32)
    level.crowding(tables, rows, order, np.zeros(1 << 20, np.int32), ahead)
    assert ahead.tolist() == [hidden[index + 1 :].count(each) for index, each in enumerate(hidden)]
    assert ahead.max() > 1 and (ahead == 0).sum() > 1


def beams(path, variant, deals, spread):
    games = (spidercore.new_game(variant, deal) for deal in deals)
    return [path(game.rules, game.position).beam(16, lambda: False, BeamStyle(0.2, spread)) for game in games]


@pytest.mark.slow
@pytest.mark.parametrize("path", [TunedSearches.of, PlainSearches])
def test_a_spread_beam_wins_more_deals_and_is_the_same_beam_where_nothing_is_hidden(path):
    narrow, wide = (sum(map(bool, beams(path, "spiderette", range(1, 11), each))) for each in (0, 12))
    assert wide > narrow
    narrow, wide = (beams(path, "simple-simon", range(1, 5), each) for each in (0, 12))
    assert any(narrow) and wide == narrow


@pytest.mark.parametrize("variant", ["spider", "spider-1suit", "spiderette", "wasp"])
def test_both_lookaheads_find_the_same_best_plans(variant):
    """The searches break ties in their own ways, so they are compared where each sees every position."""
    won, compared = along_a_win(variant, 0.6), 0
    rules, player = won.rules, player_for(won.rules)
    for position in list(accumulate(won.history, rules.play, initial=won.start))[::2]:
        seen = position.masked()
        plain, exhausted = find_plans(player, seen, 300, every_move=False)
        if exhausted and plain:
            tuned, compared = TunedSearches.of(rules, seen), compared + 1
            best = [min(plan.cost for plan in plans) for plans in (plain, tuned.plans(300, False))]
            assert best[0] == pytest.approx(best[1], abs=0.01), position
            if trained.can_rank(player, seen):
                first, twin = ranked(player, seen, plain)[0], tuned.choices(300, False, NO_FORESIGHT)[0]
                assert first.odds == pytest.approx(twin.odds, abs=0.03), position
    assert compared >= 4


@pytest.mark.parametrize("variant", ["spider", "spider-1suit"])
def test_both_beams_find_wins_of_about_the_same_length(variant):
    starts = [along_a_win(variant, share) for share in (0.55, 0.7, 0.85)]
    tuned, plain = (
        [path(game.rules, game.position).beam(16, lambda: False, BeamStyle()) for game in starts]
        for path in (TunedSearches.of, PlainSearches)
    )
    pairs = [(len(one), len(other)) for one, other in zip(tuned, plain, strict=True) if one and other]
    assert len(pairs) >= 2 and all(abs(one - other) <= 0.08 * one + 1 for one, other in pairs), pairs
