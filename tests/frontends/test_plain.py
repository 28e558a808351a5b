"""The line-by-line game has every command of the table."""

import json
import subprocess
import sys

import pytest

from helpers import NEARLY_WON, ending, recipe_file, series, spider
from screens import stored, until
from spidercore_terminal.words import commands_in


def typed(*lines, game=("--deal", 1)):
    return spider(*game, "--frontend", "plain", stdin="\n".join(lines))


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("3 6", [("drop", {"source": "3", "target": "6"})]),
        ("3 6 1", [("play", {"move": "3-6x1"})]),
        ("C1 # a remark", [("send", {"source": "c1"})]),
        ("new d take-3", [("new", {}), ("deal", {}), ("play", {"move": "take-3"})]),
        ("new variant=wasp deal=4", [("new", {"variant": "wasp", "deal": "4"})]),
        ("u save My Game.json", [("undo", {}), ("save", {"path": "My Game.json"})]),
        ("set language fr", [("set", {"option": "language", "value": "fr"})]),
    ],
)
def test_a_line_becomes_commands(sit, line, commands):
    assert list(commands_in(line, sit(NEARLY_WON).view())) == commands


def test_a_refused_deal_names_the_empty_columns():
    position = ending("KS", stock=series("S", 12))
    result = typed("paste", position, "deal")
    assert result.stderr.endswith("Columns 2, 3, 4, 5, 6, 7, 8, 9, 10 are empty.\n")


@pytest.mark.slow
def test_asking_twice_for_a_hint_plays_nothing():
    result = typed("paste", NEARLY_WON, "hint", "hint")
    assert (result.stdout.count("One move, to win the game."), stored().log) == (2, [])


def test_a_win_is_played_out_and_replayed():
    result = typed("paste", ending(series("S", 13, 3), "AS", "2S"), "play-out", "replay", "step", "step 5")
    assert (result.returncode, stored().status) == (0, "won")
    assert [f"Replay: {step} of 2" in result.stdout for step in (0, 1, 2)] == [True] * 3
    assert json.loads(spider("stats", "--json").stdout)[0]["assisted"] == 1


def test_a_dialog_is_a_numbered_list():
    result = typed("variants", "choose 1", "options", "choose 3", "choose 3", "rules", "statistics")
    assert "  1.  Spider, one suit" in result.stdout
    assert (stored().rules.name, "Aucune partie" in result.stdout) == ("spider-1suit", True)


def test_the_clock_is_stored_while_a_line_is_awaited():
    command = [sys.executable, "-m", "spidercore_cli", "--deal", "1", "--frontend", "plain"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdin.write("deal\n"), process.stdin.flush()
        next(line for line in process.stdout if "Stock: 40" in line)
        until(lambda: stored().tally.seconds > 1)
        process.stdin.write("quit\n"), process.stdin.flush()
        assert process.wait(30) == 0


def test_a_rules_marks_and_counters_are_printed(tmp_path):
    files = [word for name in ("frozen", "vegas") for word in ("--plugin", recipe_file(name, tmp_path))]
    printed = typed("4 7", game=("--deal", 1, *files)).stdout
    assert all(each in printed for each in ("8H[*3]", "8H[*2]", "Money: -$104"))
