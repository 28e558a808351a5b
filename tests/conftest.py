import datetime
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ.update(
    SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1", LANGUAGE="en"
)

# A shell starts a background job with Ctrl+C ignored, and the programs that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def kernels():
    from compiling import compile_this_workers_share

    compile_this_workers_share()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own data."""
    monkeypatch.setenv("SPIDERCORE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(params=["tuned", "general"])
def path(request, monkeypatch):
    """Each of the solver's speeds, by what a `Solution` calls it. The plain one is forced as a missing numba would."""
    if request.param == "general":
        monkeypatch.setattr("spidercore_solver.speed.choice.compiled_speed", lambda: None)
    return request.param


@pytest.fixture
def today(monkeypatch):
    """The day, as the one item of a list, so that a test can change it."""
    now = [datetime.date(2027, 3, 10)]
    monkeypatch.setattr("spidercore_table.results.daily.today", lambda: now[0])
    return now


@pytest.fixture
def sit():
    """Opens a table on a game, or on position text for `spider`. By default it looks for no par."""
    from helpers import AtOnce
    from spidercore import new_game
    from spidercore.host.registry import installed
    from spidercore_table import Table

    tables = []

    def sit(game=None, registry=None, **options):
        game = new_game("spider", position=game) if isinstance(game, str) else game
        tables.append(
            Table(registry or installed(), game, **{"background": False, "jobs": AtOnce()} | options)
        )
        return tables[-1]

    yield sit
    for table in tables:
        table.close()
