"""Which tests a run takes: the quick ones or the slow, and which share of each long sweep."""

import subprocess
from collections import Counter
from itertools import groupby

import pytest


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run every test, and every case of each sweep")
    parser.addoption("--seed", type=int, help="choose the sample of each sweep; by default the commit does")


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: a real screen, a long sweep or a cold compile; run with -m slow"
    )
    config.addinivalue_line(
        "markers",
        "sweep(every=4): one case in so many runs, chosen by the seed; by default one in 10 of over 40",
    )
    if config.option.seed is None:
        config.option.seed = _seed_from_the_commit(config.rootpath)


def pytest_collection_modifyitems(config, items):
    """Tests that are asked for by name all run."""
    option = config.option
    if option.thorough or option.keyword or any("::" in argument for argument in config.args):
        return
    kept, sweeps = [], Counter()
    for _, group in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        cases = list(group)
        if sweep := cases[0].get_closest_marker("sweep"):
            # Sweeps of one size take turns, so that no commit gets all of the long ones.
            size = len(cases), sweep.kwargs.get("every")
            sweeps[size] += 1
            every = sweep.kwargs.get("every", 4 if len(cases) <= 40 else 10)
            cases = _sample(config, cases, sweeps[size], every)
        kept += [case for case in cases if option.markexpr or not case.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def pytest_terminal_summary(terminalreporter, config):
    if not config.option.thorough:
        terminalreporter.write_line(f"The sample of each sweep was that of --seed {config.option.seed}.")


@pytest.fixture
def sample(request):
    """For a sweep inside one test: gives one case in `every`, or all of them under `--thorough`.

    Tests that sweep the same cases can each begin at another `turn`, and so cover them all between them.
    """
    return lambda cases, turn=0, every=4: _sample(request.config, cases, turn, every)


def _sample(config, cases, turn, every=4):
    return cases if config.option.thorough else cases[(config.option.seed + turn) % every :: every]


def _seed_from_the_commit(folder):
    """It is 0 outside a clone."""
    try:
        commit = subprocess.run(
            ["git", "rev-parse", "HEAD"], cwd=folder, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return 0
    return int(commit[:7], 16)
