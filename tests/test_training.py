"""Each program of training runs for a moment, and writes weights that load."""

import numpy as np
import pytest

from helpers import ROOT
from spidercore_solver.networks import chances, files, weights
from training import costs, patience_chances, solver


@pytest.mark.parametrize("suits", ["1suit", "2suit", "4suit"])
def test_the_linear_costs_are_their_terms(suits, tmp_path):
    terms = ROOT / "training" / "terms" / f"fair-{suits}.json"
    costs.main([str(out := tmp_path / "fair.weights"), "spider", "--start", str(terms), "--minutes", "0"])
    assert np.allclose(files.read(out, weights.FINGERPRINT), weights.load(f"fair-{suits}"), atol=0.002)


@pytest.mark.slow
def test_training_the_solver_changes_the_weights_that_it_starts_from(tmp_path):
    out, start = tmp_path / "new.weights", files.path_of("solver-1suit")
    solver.main([str(out), "spider-1suit", "--start", str(start), "--warm-up", "100", "--minutes", "0.001"])
    old, new = (np.array(files.read(each, weights.FINGERPRINT)) for each in (start, out))
    assert np.isfinite(new).all() and 0 < np.abs(new - old).max() < 0.5


@pytest.mark.slow
def test_training_the_hints_logs_its_curve_and_goes_on_where_it_stopped(tmp_path):
    from training import calibration, catalogue
    from training.chances import Pace, train
    from training.curve import Curve

    start, out, log = chances.path_for("1suit"), tmp_path / "new.weights", tmp_path / "curve.csv"
    out.write_bytes(start.read_bytes())
    pace = Pace(games_in_a_round=10, batches_in_a_round=3, steps_kept=5000, minutes_between_saves=1e-9)
    for more in (1e-9, 0, 1e-9):
        train("spider-1suit", Curve(log).minutes + more, out, Curve(log), pace)
    assert len(log.read_text().splitlines()) == 3 and Curve(log).games > 2
    calibration.calibrate("spider-1suit", out, deals=2)
    old, new = (np.array(files.read(each, chances.CHANCES_FINGERPRINT)) for each in (start, out))
    assert np.isfinite(new).all() and 0 < np.abs(new - old)[:-2].max() < 0.5
    costs.main([str(tmp_path / "fair.weights"), "spider-1suit", "--minutes", "0.001"])
    assert 0 < catalogue.ease(catalogue.Player("spider-1suit", 100), 1, plays=2, noise=0.1) <= 2


def test_the_formula_for_a_chance_finds_the_odds_that_made_the_results():
    chance = np.random.default_rng(0)
    rows = np.c_[np.ones(20_000), chance.normal(size=(20_000, 3))]
    won = chance.random(len(rows)) < 1 / (1 + np.exp(-rows @ [0.5, 0.8, -0.6, 0]))
    assert patience_chances.fitted(rows.tolist(), won.tolist()) == pytest.approx(
        [0.5, 0.8, -0.6, 0], abs=0.06
    )
