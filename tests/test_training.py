"""Each program of training runs for a moment, and writes weights that load."""

import numpy as np
import pytest

from helpers import ROOT
from spidercore_solver.networks import chances, files, weights
from training import costs, solver


@pytest.mark.parametrize("suits", ["1suit", "2suit", "4suit"])
def test_the_linear_costs_are_their_terms(suits, tmp_path):
    terms = ROOT / "training" / "terms" / f"fair-{suits}.json"
    costs.main([str(out := tmp_path / "fair.weights"), "spider", "--start", str(terms), "--minutes", "0"])
    assert np.allclose(files.read(out, weights.FINGERPRINT), weights.load(f"fair-{suits}"), atol=0.002)


@pytest.mark.slow
@pytest.mark.parametrize("program", ["fair player", "solver"])
def test_training_changes_the_weights_that_it_starts_from(program, tmp_path):
    from training import calibration, catalogue
    from training import chances as training_chances

    out, moment = tmp_path / "new.weights", ["--minutes", "0.001"]
    if program == "solver":
        start, fingerprint = files.path_of("solver-1suit"), weights.FINGERPRINT
        solver.main([str(out), "spider-1suit", "--start", str(start), "--warm-up", "100", *moment])
    else:
        start, fingerprint = chances.path_for("1suit"), chances.CHANCES_FINGERPRINT
        costs.main([str(tmp_path / "fair.weights"), "spider-1suit", *moment])
        short = ["--round", "10", "--batches", "3", "--memory", "5000", "--replays", "0.5", *moment]
        training_chances.main(["spider-1suit", "--out", str(out), "--start", str(start), *short])
        calibration.main(["spider-1suit", "--weights", str(out), "--deals", "2"])
        assert 0 < catalogue.ease(catalogue.Player("spider-1suit", 100), 1, plays=2, noise=0.1) <= 2
    old, new = (np.array(files.read(each, fingerprint)) for each in (start, out))
    assert np.isfinite(new).all() and 0 < np.abs(new - old)[:-2].max() < 0.5
