"""The real window, on a virtual display, driven by xdotool."""

import os
import signal
import time

import pytest

import spidercore
from helpers import ROOT, recorded_win
from screens import stored, until, virtual_display

pytestmark = pytest.mark.slow


@pytest.fixture
def window():
    with virtual_display() as window:
        yield window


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


def test_a_held_key_deals_once_and_undoes_again_and_again(window):
    window.open("spider --deal 1")
    window.do("keydown", "d", "sleep", 1.5, "keyup", "d", "key", "d", "d")
    until(lambda: len(stored().log) >= 3)
    window.do("keydown", "ctrl+z", "sleep", 2, "keyup", "ctrl+z")
    until(lambda: "undo" in stored().log and not stored().history)
    assert stored().log == 3 * ["deal"] + 3 * ["undo"]


def test_a_tap_during_a_stall_acts_once(window):
    window.open("spider --deal 1")
    window.do("key", "d", "d", "d", "keydown", "ctrl+z")
    until(lambda: "undo" in stored().log)
    os.killpg(window.process.pid, signal.SIGSTOP)
    window.do("keyup", "ctrl+z", "key", "d")
    undos = stored().log.count("undo")
    time.sleep(1.5)
    os.killpg(window.process.pid, signal.SIGCONT)
    window.quit()
    assert stored().log == 3 * ["deal"] + undos * ["undo"] + ["deal"]
