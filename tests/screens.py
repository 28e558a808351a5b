"""The real programs, each driven as a person would: a window by xdotool, and a terminal by tmux."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from desk import grip, stock_point
from spidercore import Move
from spidercore.host.registry import installed
from spidercore_desktop.board import Board
from spidercore_desktop.geometry import Geometry
from spidercore_table import Table
from spidercore_table.play.gestures import makes_a_pair
from spidercore_table.player.records import players_own

# CI puts the README's own command here.
COMMAND = os.environ.get("SPIDER_COMMAND", f"{shlex.quote(sys.executable)} -m spidercore_cli")
PATIENCE = 240 if "SPIDER_COMMAND" in os.environ else 60


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def stored():
    with players_own(installed(), pytest.fail) as data:
        return data.open().game


def set_options(**options):
    """Before a frontend is started on the player's own data."""
    with Table(background=False) as table:
        for option, value in options.items():
            table.do("set", option=option, value=value)


def view_of(game):
    with Table(installed(), game.copy(), store=":memory:", background=False) as table:
        return table.view()


def keys_for(game, move):
    """The keys that play a move, as X names them."""
    if not move.count:
        return ["a" if move.action else "d"]
    source, target = (
        str((end + 1) % 10) if isinstance(end, int) else str(end)[0] for end in (move.source, move.target)
    )
    lifted = len(game.rules.liftable(game.position.at(move.source))) if isinstance(move.source, int) else 1
    return [source, *["Down"] * (lifted - move.count), target]


@contextmanager
def virtual_display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        window = Window(f":{server.stdout.readline().strip()}")
        try:
            yield window
        finally:
            if window.process and window.process.poll() is None:
                window.kill()
            server.terminate()


class Window:
    def __init__(self, display):
        self.environment = {key: value for key, value in os.environ.items() if key != "SDL_VIDEODRIVER"}
        self.environment["DISPLAY"], self.process = display, None

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=30
        ).stdout

    def find(self):
        return self.do("search", "--onlyvisible", "--class", ".").strip()

    def _titled(self):
        found = self.find()
        return found if found and re.search(" [-|] ", self.do("getwindowname", found)) else None

    def open(self, arguments=""):
        self.process = subprocess.Popen(
            f"{COMMAND} {arguments}", shell=True, env=self.environment, start_new_session=True
        )
        # SDL may replace its first window while it chooses how to draw. The one that stays is named for the game.
        self.id, self.game = until(self._titled, PATIENCE), stored()
        shape = dict(line.split("=") for line in self.do("getwindowgeometry", "--shell", self.id).split())
        self.size = int(shape["WIDTH"]), int(shape["HEIGHT"])
        self.do("windowfocus", "--sync", self.id, *self.to((5, 300)))

    def kill(self):
        os.killpg(self.process.pid, 9), self.process.wait()
        until(lambda: not self.find())

    def to(self, point):
        return ["mousemove", "--window", self.id, *point]

    def play(self, move, how, then=()):
        """By "keys", "drags" or "clicks". A run that waits to be taken is clicked. The table `then` plays these."""
        move = Move.parse(str(move))
        if how == "keys":
            self.do("key", *keys_for(self.game, move))
        else:
            self._point(move, how)
        self.game.replay([move, *then])
        until(lambda: stored().log == self.game.log)

    def _point(self, move, how):
        view, places = view_of(self.game), self.game.position.places()
        geometry, board = Geometry.of(view, self.size), Board.of(view)
        if move.is_deal or move.action in [each.move for each in view.actions if each.place == "stock"]:
            time.sleep(0 if view.deals_quickly or self.game.log[-1:] != ["deal"] else 0.55)
            self.do(*self.to(stock_point(geometry, board)), "click", 1)
            return
        place, count = move.source, move.count
        if move.action:
            [(place, _, count)] = self.game.rules.actions(self.game.position)[move.action].transfers
        source = grip(geometry, board, places.index(place), count)
        if how == "clicks" or move.action:
            # Each click is to the other side of the card's middle, or two in a row could be a double click.
            aside = (8 if len(self.game.log) % 2 else -8) * geometry.unit
            self.do(*self.to((round(source[0] + aside), source[1])), "click", 1)
            if makes_a_pair(self.game, move):
                self.do(*self.to(grip(geometry, board, places.index(move.target), 1)), "click", 1)
        else:
            target = grip(geometry, board, places.index(move.target), 1)
            self.do(*self.to(source), "mousedown", 1, *self.to(target), "mouseup", 1)

    def leave_the_win_screen(self):
        """Enter starts a new game only if the win screen is up."""
        assert stored().status == "won"
        self.do("key", "Return")
        until(lambda: stored().log == [])
        self.quit()

    def quit(self):
        self.do("key", "ctrl+q")
        assert self.process.wait(60) == 0


@contextmanager
def terminal(folder, arguments):
    """Gives a function that runs a tmux command on the game's window."""
    if not shutil.which("tmux"):
        pytest.skip("needs tmux")

    def tmux(*words):
        command = ["tmux", "-u", "-f", os.devnull, "-S", "tmux.socket", *words]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=30).stdout

    tmux("new-session", "-d", "-x", "80", "-y", "40", f"{COMMAND} {arguments} --frontend terminal")
    try:
        until(lambda: "Moves" in tmux("capture-pane", "-p"), PATIENCE)
        yield tmux
    finally:
        tmux("kill-server")
