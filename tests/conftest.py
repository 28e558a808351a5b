import os
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ.update(
    SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", LANGUAGE="en"
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own data."""
    monkeypatch.setenv("SPIDERCORE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(params=["tuned", "general"])
def path(request, monkeypatch):
    """Each of the solver's paths. The general one is forced as a missing numba would force it."""
    if request.param == "general":
        monkeypatch.setitem(sys.modules, "spidercore_solver.tuned.searches", None)
    return request.param
