"""The real window, on a virtual display, driven by xdotool."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

import spidercore
from desk import grip, stock_point
from helpers import ROOT, recorded_win
from spidercore.host.registry import installed
from spidercore_desktop.geometry import Geometry
from spidercore_table.database import Database
from spidercore_table.store import Store

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

# CI puts the README's own command here.
COMMAND = os.environ.get("SPIDER_COMMAND", f"{shlex.quote(sys.executable)} -m spidercore_cli")
PATIENCE = 240 if "SPIDER_COMMAND" in os.environ else 30


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def stored():
    with closing(Database(pytest.fail)) as database:
        return Store(database).load(Store(database).games(1)[0].id, installed()).game


class Window:
    def __init__(self, display):
        self.environment = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"} | {
            "DISPLAY": display
        }
        self.game, self.process = spidercore.new_game("spider-1suit", deal=1), None

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)], env=self.environment, capture_output=True, text=True, timeout=10
        ).stdout

    def find(self):
        return self.do("search", "--onlyvisible", "--class", ".").strip()

    def open(self, arguments=""):
        self.process = subprocess.Popen(
            f"{COMMAND} {arguments}", shell=True, env=self.environment, start_new_session=True
        )
        until(self.find, PATIENCE)
        time.sleep(1)  # SDL may replace its first window while it chooses how to draw.
        self.id = until(self.find)
        shape = dict(line.split("=") for line in self.do("getwindowgeometry", "--shell", self.id).split())
        self.geometry = Geometry((int(shape["WIDTH"]), int(shape["HEIGHT"])), 10)
        self.do("windowfocus", "--sync", self.id, *self.to((5, 300)))

    def kill(self):
        os.killpg(self.process.pid, 9), self.process.wait()
        until(lambda: not self.find())

    def to(self, point):
        return ["mousemove", "--window", self.id, *point]

    def play(self, move, how):
        position = self.game.position
        if how == "keys":
            self.do("key", *self.keys(move))
        elif move.is_deal:
            self.do(*self.to(stock_point(self.geometry, position)), "click", 1)
        elif how == "clicks":
            self.do(
                "sleep", 0.4, *self.to(grip(self.geometry, position, move.source, move.count)), "click", 1
            )
        else:
            source, target = (
                grip(self.geometry, position, move.source, move.count),
                grip(self.geometry, position, move.target, 1),
            )
            self.do(*self.to(source), "mousedown", 1, *self.to(target), "mouseup", 1)
        self.game.play(move)
        until(lambda: stored().log == self.game.log)

    def keys(self, move):
        if move.is_deal:
            return ["d"]
        source, target = (move.source + 1) % 10, (move.target + 1) % 10
        fewer = len(self.game.rules.liftable(self.game.position.columns[move.source])) - move.count
        return [source, *["Down"] * fewer, target]

    def leave_the_win_screen(self):
        """Enter starts a new game only if the win screen is up."""
        assert stored().status == "won"
        self.do("key", "Return")
        until(lambda: stored().log == [])
        self.do("key", "ctrl+q")
        assert self.process.wait(60) == 0


@pytest.fixture
def window():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        window = Window(f":{server.stdout.readline().strip()}")
        yield window
        if window.process and window.process.poll() is None:
            window.kill()
        server.terminate()


def test_a_game_is_won_by_dragging(window):
    window.open("spider-1suit --deal 1")
    for move in recorded_win():
        window.play(move, "drags")
    window.leave_the_win_screen()


def test_a_game_is_won_by_keyboard_alone_though_killed_half_way(window):
    window.open("spider-1suit --deal 1")
    for number, move in enumerate(recorded_win()):
        if number == 40:
            window.kill(), window.open()
        window.play(move, "keys")
    window.leave_the_win_screen()


def test_a_game_is_won_by_clicks_alone(window):
    window.open("spider-1suit --deal 1")
    for move in spidercore.loads((ROOT / "tests" / "data" / "won-by-clicks.json").read_text()).history:
        window.play(move, "clicks")
    window.leave_the_win_screen()
