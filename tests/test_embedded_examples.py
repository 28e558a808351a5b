"""A game is won by real input in each example of a table in someone else's program, away from the checkout."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

import spidercore
from browser import as_drawn, chromium, hosted, write_site
from desk import grip
from helpers import ROOT, pars_line
from play_throughs import recorded
from screens import until, view_of, virtual_display
from spidercore_desktop.board import Board
from spidercore_desktop.geometry import Geometry
from spidercore_table import Table

# CI puts here a Python that has only the wheel and what the examples need.
PYTHON = os.environ.get("SPIDER_PYTHON", sys.executable)
pytestmark = pytest.mark.slow


@contextmanager
def running(example, folder, *arguments, environment=()):
    shutil.copy(ROOT / "examples" / example, folder)
    command = [PYTHON, *map(str, arguments)]
    with subprocess.Popen(command, cwd=folder, env=os.environ | dict(environment)) as process:
        try:
            yield process
        finally:
            process.terminate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def play_to_the_win(page, game, moves):
    for move in moves:
        if page.shows("#finish"):
            page.command("finish")
            break
        page.play(game, move)
    until(lambda: page.dialog() == "win")
    return page.run("return table.view.moves")


def test_in_pygame(tmp_path):
    _, game, moves = recorded("spider-1suit")

    def point(place, count):
        view = view_of(game)
        x, y = grip(Geometry.of(view, (640, 480)), Board.of(view), place, count)
        return window.to((670 + x, 70 + y))

    def caption():
        return window.do("getwindowname", window.find()).strip()

    with virtual_display() as window:
        environment = window.environment | {"SDL_VIDEODRIVER": "x11"}
        with running("pygame_host.py", tmp_path, "pygame_host.py", environment=environment):
            until(lambda: "moves" in caption(), 60)
            window.id = window.find()
            window.do("windowfocus", "--sync", window.id)
            for move in map(spidercore.Move.parse, moves):
                if move.is_deal:
                    window.do("key", "d")
                else:
                    window.do(
                        *point(move.source, move.count), "mousedown", 1, *point(move.target, 1), "mouseup", 1
                    )
                game.play(move)
                until(lambda: f"against {game.tally.moves} moves" in caption())
            until(lambda: caption() == f"0 moves (playing) against {game.tally.moves} moves (won)")


def test_in_a_page(tmp_path):
    _, game, moves = recorded("spider-1suit")
    write_site(tmp_path / "spider")
    shutil.copy(ROOT / "examples" / "page.html", tmp_path)
    with hosted(tmp_path) as host, chromium() as page:
        count = play_to_the_win(page.open(f"{host.address}page.html"), game, moves)
        assert (page.text("output"), page.errors()) == (f"won in {count}", [])


def test_in_a_service(tmp_path):
    with Table(store=":memory:", background=False) as table:
        table.do("daily", variant="spider-1suit")
    game, port = table.game.restarted(), free_port()
    with running("service.py", tmp_path, "-m", "uvicorn", "service:app", "--port", port), chromium() as page:
        until(lambda: listens(port), 60)
        page.driver.get(f"http://127.0.0.1:{port}/")
        page.run("return find('input')").send_keys("<b>ann\tsecret\n")
        until(lambda: page.drawn() == as_drawn(game))
        refusal = page.run_until_done("table.do('enter').catch((error) => arguments[0](error.message))")
        assert refusal.startswith("Only a win")
        count = play_to_the_win(page, game, pars_line(game))
        assert until(lambda: page.text("ol")) == f"<b>ann: {count}"


def test_in_jupyterlab(tmp_path):
    if subprocess.run([PYTHON, "-c", "import jupyterlab"], capture_output=True).returncode:
        pytest.skip("needs JupyterLab")
    (_, game, moves), port = recorded("spider-1suit"), free_port()
    options = [
        "--no-browser",
        "--allow-root",
        f"--port={port}",
        "--IdentityProvider.token=test",
        "--expose-app-in-browser",
    ]
    folders = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(tmp_path / "own"))

    def lab(command):
        page.run_until_done("jupyterapp.commands.execute(arguments[0]).then(() => arguments[1]())", command)

    with (
        running("notebook.ipynb", tmp_path, "-m", "jupyterlab", *options, environment=folders),
        chromium((1440, 1300)) as page,
    ):
        until(lambda: listens(port), 60)
        page.driver.get(f"http://127.0.0.1:{port}/lab/tree/notebook.ipynb?token=test")
        until(lambda: "| Idle" in page.text("#jp-main-statusbar"), 120)
        lab("notebook:run-all-cells")
        until(lambda: page.run("return table?.view?.moves") == 1, 60)  # The last cell has made this move.
        page.run("table.scrollIntoView({block: 'center'})")
        page.command("hint")
        until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
        page.keys("ctrl+z")
        until(lambda: page.drawn() == as_drawn(game))
        count = play_to_the_win(page, game, moves)
        page.run("jupyterapp.shell.currentWidget.content.activeCellIndex = 3")
        lab("notebook:run-cell"), lab("docmanager:save")
    stored = json.dumps(json.loads((tmp_path / "notebook.ipynb").read_text()))
    assert f"('won', {count})" in stored and not re.search(r"<\w[SHDC]>", stored)
