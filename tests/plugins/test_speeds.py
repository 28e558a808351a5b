"""The same code gives the same results, whether it runs as plain Python or compiled."""

import pytest

import spidercore
from helpers import PATIENCES, UNLIKE, along_a_win
from spidercore_solver.engines.patience import search as patience
from spidercore_solver.engines.patience.game import PatienceSearch
from spidercore_solver.engines.patience.moves import DISTINCT
from spidercore_solver.engines.patience.tables import Translation
from spidercore_solver.engines.spider import advising, choosing, exhaustive, level, lookahead
from spidercore_solver.engines.spider.advising import Advising
from spidercore_solver.engines.spider.game import SpiderGame
from spidercore_solver.engines.spider.tuning import BeamStyle
from spidercore_solver.model.reading import model_of
from spidercore_solver.speed.compiled import COMPILED
from spidercore_solver.speed.plain import PLAIN


@pytest.mark.slow
@pytest.mark.parametrize("variant", UNLIKE)
def test_both_speeds_offer_the_same_plans_in_spiders_family(variant, monkeypatch):
    monkeypatch.setattr(advising, "BUDGET", {True: 100, False: 100})
    game = along_a_win(variant, 0.15)
    plain, compiled = (
        list(Advising(game.rules, game.position.masked(), speed).plans(0.99))[-2]
        for speed in (PLAIN, COMPILED)
    )
    assert [plan.moves for plan in plain[:1]] == [plan.moves for plan in compiled[:1]] and len(plain) == len(
        compiled
    )
    assert [plan.chance for plan in plain[:1]] == [
        pytest.approx(plan.chance, abs=0.003) for plan in compiled[:1]
    ]


@pytest.mark.parametrize("variant", ["spider", "spider-1suit"])
def test_both_beams_find_wins_of_about_the_same_length(variant):
    """They round in different ways, so they may break a tie differently."""
    starts = [along_a_win(variant, share) for share in (0.6, 0.75, 0.85)]
    compiled, plain = (
        [SpiderGame(game.rules, game.position, speed).beam(16, lambda: False, BeamStyle()) for game in starts]
        for speed in (COMPILED, PLAIN)
    )
    pairs = [(len(one), len(other)) for one, other in zip(compiled, plain, strict=True) if one and other]
    assert len(pairs) >= 2 and all(abs(one - other) <= 0.08 * one + 1 for one, other in pairs), pairs


@pytest.mark.slow
@pytest.mark.parametrize("variant", PATIENCES)
def test_both_speeds_search_a_game_of_patience_alike(variant):
    game, found = along_a_win(variant, 0.5), []
    for speed in (PLAIN, COMPILED):
        start = Translation(model_of(game.rules), game.position, speed, cuts_corners=True)
        search = PatienceSearch(start, speed, patience.Style(which=DISTINCT), 300).run()
        found.append((search.state, search.count, search.line()))
    assert found[0] == found[1] and found[0][2]


def test_no_kernel_is_compiled_a_second_time_for_other_types():
    """That would happen in the middle of a search, and count against its time."""
    solver = spidercore.Registry().solver()
    for variant in ("spider", "scorpion", "klondike"):
        game = spidercore.new_game(variant, 2)
        solver.solve(game.rules, game.position, seconds=600, first=True, jobs=1)
        solver.hint(game.rules, game.position)
    kernels = *level.KERNELS, *exhaustive.KERNELS, lookahead.search, choosing.choose, patience.explore
    assert {kernel.__name__: len(COMPILED.run(kernel).overloads) for kernel in kernels} == {
        kernel.__name__: 1 for kernel in kernels
    }


@pytest.mark.slow
def test_a_spread_beam_wins_more_deals_and_is_the_same_beam_where_nothing_is_hidden():
    def beams(variant, deals, spread):
        games = (spidercore.new_game(variant, deal) for deal in deals)
        return [
            SpiderGame(each.rules, each.position, COMPILED).beam(16, lambda: False, BeamStyle(0.2, spread))
            for each in games
        ]

    narrow, wide = (sum(map(bool, beams("spiderette", range(1, 31), each))) for each in (0, 12))
    assert wide > narrow
    narrow, wide = (beams("simple-simon", range(1, 5), each) for each in (0, 12))
    assert any(narrow) and wide == narrow
