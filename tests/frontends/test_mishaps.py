"""The command when its surroundings fail it, or change under it."""

import errno
import json
import os
import pickle
import shlex
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import spidercore
import spidercore_cli
from helpers import part, spider
from spidercore import Registry, SpiderError, how_to_install
from spidercore_engine.protocol import MOST_IN_A_BATCH, Engine
from spidercore_table import files
from spidercore_table.coach.par import Par

RULE = "from spidercore import hookimpl\n\n@hookimpl\ndef spider_is_won(position):\n    return {}\n"


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    "command", ["show --deal 1", "variants --json", "--help", "--deal 1 --frontend plain", "engine"]
)
def test_output_that_cannot_be_written_is_one_line(command):
    with open("/dev/full", "w") as full:
        ran = subprocess.run(
            [sys.executable, "-m", "spidercore_cli", *command.split()],
            input="{}\n",
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert (ran.returncode, ran.stderr) == (1, "spider: Cannot write the output: No space left on device.\n")


def test_a_closed_pipe_as_windows_reports_it_is_one_line(monkeypatch, capsys):
    def closed(_text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "argv", ["spider", "show", "--deal", "1"])
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="1"):
        patch.setattr(sys.stdout, "write", closed)
        spidercore_cli.main()
    assert capsys.readouterr().err == "spider: Cannot write the output: Invalid argument.\n"


def test_a_window_that_the_system_refuses_is_an_error_that_names_a_way_on(monkeypatch):
    def refuse(*_, **__):
        raise pygame.error("No room.")

    monkeypatch.setattr(pygame, "Window", refuse)
    with pytest.raises(SpiderError, match=r"--frontend terminal.*No room"):
        Registry().frontends["desktop"].play(None, Registry())


def test_a_traceback_is_plain_text_too(tmp_path):
    (tmp_path / "loud.py").write_text('raise ValueError("\\x1b[2J")')
    said = spider("show", "--plugin", tmp_path / "loud.py", "--debug").stderr
    assert "Traceback" in said and "\x1b" not in said


def test_a_huge_batch_gets_one_refusal_that_states_the_limit():
    reply = json.loads(Engine(Registry()).answer(b"[" + b"1," * 1_900_000 + b"1]"))
    assert f"{MOST_IN_A_BATCH:,}" in reply["error"]["message"]


@pytest.mark.slow
def test_a_batch_of_as_many_moves_as_are_promised_is_played():
    def request(number, method, **params):
        return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}

    engine = Engine(Registry())
    batch = [request(number, "play", move="2-3x1") for number in range(MOST_IN_A_BATCH)]
    engine.answer(json.dumps(request(0, "new_game", deal=1)).encode())
    replies = json.loads(engine.answer(json.dumps(batch).encode()))
    assert (len(replies), replies[0]["result"]["moves"]) == (MOST_IN_A_BATCH, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_save_goes_through_a_link_and_keeps_the_files_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600), link.symlink_to(real)
    files.save(spidercore.new_game("spider", deal=1), link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, spidercore.loads(real.read_text()).deal) == (
        True,
        0o600,
        1,
    )


def test_the_limit_on_strings_holds_however_few_lists_there_are():
    save = json.loads(spidercore.dumps(spidercore.new_game("spider", deal=1)))
    assert spidercore.loads(json.dumps(save | {"note": '"' * 500_000})).deal == 1
    with pytest.raises(SpiderError, match="Too many strings"):
        spidercore.loads(json.dumps(save | {"notes": ["\\"] * 610_000}))


def test_a_save_reaches_the_disk_before_it_replaces_the_old_one(tmp_path, monkeypatch):
    path, seen = tmp_path / "game.json", []
    path.write_text("earlier")
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, path.read_text())))
    files.save(spidercore.new_game("spider", deal=1), path)
    assert seen == [(path.stat().st_size, "earlier")]


def test_another_process_runs_a_plugin_file_as_it_was_when_it_was_loaded(tmp_path):
    path, sent = tmp_path / "rule.py", []
    for answer in (True, False):
        path.write_text(RULE.format(answer))
        sent.append(pickle.dumps(Registry([path]).rules("spider", ["rule"])))
    path.unlink()
    assert [spidercore.Game(pickle.loads(each), 1).status for each in sent] == ["won", "playing"]


def test_a_survey_is_not_resumed_after_its_plugin_is_edited(tmp_path):
    path, options = (
        tmp_path / "rule.py",
        ["--deals", "1-2", "--jobs", 1, "--json", "--out", tmp_path / "out.jsonl"],
    )
    path.write_text(RULE.format(True))
    assert json.loads(spider("survey", "--plugin", path, *options).stdout)["won"] == 2
    assert "Resuming" in spider("survey", "--plugin", path, *options).stderr
    path.write_text(RULE.format(False))
    assert "with these plugins as they now are" in spider("survey", "--plugin", path, *options).stderr


def test_a_par_is_forgotten_when_its_line_no_longer_wins(tmp_path, sit):
    def par_under(stock):
        (tmp_path / "rule.py").write_text(RULE.format(f"len(position.stock) == {stock}"))
        registry = Registry([tmp_path / "rule.py"])
        table = sit(spidercore.Game(registry.rules("spider", ["rule"]), 1), registry)
        par = part(table, Par).known.par
        part(table, Par).keep(table.game, 1, "2-3x1 deal")
        return par

    assert [par_under(40), par_under(40), par_under(30)] == [None, 1, None]


@pytest.mark.slow
def test_the_advice_for_a_missing_extra_runs_as_printed_from_any_folder(tmp_path):
    command = how_to_install("solver")
    assert shlex.split(command)[-2:] == ["numba>=0.61", "numpy>=1.26"]
    ran = subprocess.run(f"{command} --no-index", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0 and sys.prefix in ran.stdout


def test_the_advice_suits_powershell_and_an_environment_with_no_pip(monkeypatch):
    how_to_install("web")  # It imports what it needs while the system is still itself.
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "executable", "C:\\My Games\\python.exe")
    assert how_to_install("terminal") == '& "C:\\My Games\\python.exe" -m pip install "textual>=6.6"'
    monkeypatch.setattr("spidercore.host.extras.find_spec", lambda _: None)
    assert how_to_install("terminal").startswith('uv pip install --python "C:')
