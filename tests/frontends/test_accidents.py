"""The database through damage, locks and bad permissions: nothing is lost in silence."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import spidercore
from helpers import NEARLY_WON, reference, wander
from screens import until
from spidercore.host.registry import installed
from spidercore_table import Table
from spidercore_table.database import Database
from spidercore_table.statistics import statistics
from spidercore_table.storage import damage, disk
from spidercore_table.store import Store


def deal(number=1):
    return spidercore.new_game("spider", deal=number)


def contents(path):
    """The warnings that opening a database gives, its statistics, and its games with their logs."""
    warnings = []
    with closing(Database(warnings.append, path)) as database:
        store = Store(database)
        try:
            results, games = statistics(database), store.games(1000)
            logs = {game: store.load(game.id, installed()).game.log for game in games}
        except spidercore.SpiderError:
            assert warnings  # Loading a game can be what finds that it is lost.
            return warnings, None, None
        return warnings, results, logs


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    path = tmp_path_factory.mktemp("good") / "spider.db"
    with Table(installed(), deal(), store=path, background=False) as table:
        table.do("set", option="table", value="dark")
        for number in range(1, 13):
            table.do("new", variant="spider-2suit", deal=number)
            wander(table.game, 45, number)
            if number % 3 == 0:
                table.do("paste", text=NEARLY_WON)
                table.do("play", move="2-1x1")
    return path.read_bytes(), contents(path)


@pytest.fixture(params=["small", "large"])
def size(request, monkeypatch):
    """A large file is not checked whole before it is used."""
    if request.param == "large":
        monkeypatch.setattr(damage, "SMALL_FILE", 0)
    return request.param


@pytest.mark.parametrize("filling", ["zeros", "text", "noise"])
def test_damage_to_any_one_sector_is_told_or_changes_nothing(good, tmp_path, filling, size):
    (data, (_, results, games)), chance, carried = good, random.Random(1), []
    for start in range(0, len(data), 512):
        patch = {"zeros": bytes(512), "text": b"\x7f text\xff " * 64, "noise": chance.randbytes(512)}[filling]
        bad, path = data[:start] + patch + data[start + 512 :], tmp_path / str(start) / "spider.db"
        # A sector that holds nothing is all alike, so one in eight of those will do.
        if not any(data[start : start + 512]) and start % 4096 != 1024:
            continue
        path.parent.mkdir()
        path.write_bytes(bad)
        warnings, *found = contents(path)
        if warnings:
            assert "damaged" in warnings[0] and (path.parent / "spider.damaged-1.db").read_bytes() == bad
            warnings, _, kept = contents(path)
            assert (
                not warnings
                and {game.id: log for game, log in kept.items()}.items()
                <= {game.id: log for game, log in games.items()}.items()
            )
            carried.append(len(kept) / len(games))
        else:
            assert found == [results, games], start
    assert len(carried) > 20 and min(carried) > 0.3 and sorted(carried)[len(carried) // 4] > 0.6


@pytest.mark.parametrize("name", ["bad-sector-silent.db", "bad-sector-utf8.db"])
def test_the_recorded_damage_is_told_and_the_statistics_are_true(name, tmp_path):
    for each in (name, "good-30-games.db"):
        shutil.copyfile(reference(f"faults/{each}"), tmp_path / each)
    (warnings, results, games), (_, true_results, _) = (
        contents(tmp_path / each) for each in (name, "good-30-games.db")
    )
    assert (len(warnings), results) == (1, true_results) and len(games) >= 27


@pytest.mark.parametrize("length", [1, 100, 4096, 40_000])
def test_a_file_cut_short_is_told_and_kept(good, tmp_path, length):
    (tmp_path / "spider.db").write_bytes(good[0][:length])
    assert "damaged" in contents(tmp_path / "spider.db")[0][0]
    assert (tmp_path / "spider.damaged-1.db").read_bytes() == good[0][:length]


def test_a_lost_first_page_loses_no_game(good, tmp_path):
    (tmp_path / "spider.db").write_bytes(bytes(4096) + good[0][4096:])
    assert contents(tmp_path / "spider.db")[1:] == good[1][1:]


def test_damage_in_a_large_file_is_found_while_play_goes_on_in_two_windows(good, home, sit, monkeypatch):
    monkeypatch.setattr(damage, "SMALL_FILE", 0)
    home.mkdir()
    (home / "spider.db").write_bytes(good[0])
    with closing(sqlite3.connect(home / "spider.db")) as connection, connection:
        connection.execute("DELETE FROM log WHERE game = 2 AND place = 3")
    table = sit(deal(101))
    monkeypatch.setattr(damage, "_SECONDS_BEFORE_A_PATROL", 1000)
    table.do("deal")
    until(lambda: table._state.sitting.database._patrol.found_damage)
    other = sit(deal(102))
    table.do("deal")
    assert "damaged" in table.view().message
    other.do("deal")
    games = contents(home / "spider.db")[2]
    logs = {game.deal: log for game, log in games.items()}
    assert (logs["101"], logs["102"], len(games)) == (["deal", "deal"], ["deal"], len(good[1][2]) + 1)


def test_after_a_lock_it_catches_up_beside_what_another_window_did(sit, home, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.1)
    table = sit(deal(1))
    table.do("deal")
    with closing(sqlite3.connect(home / "spider.db", isolation_level=None)) as locker:
        locker.execute("BEGIN IMMEDIATE")
        table.do("deal")
        assert "locked" in table.view().message
        table.do("paste", text=NEARLY_WON)
        table.do("play", move="2-1x1")
        table.do("set", option="table", value="wine")
        table.do("new", variant="spider", deal=2)
        table.do("deal")
    other = sit(deal(3))
    other.do("deal")
    table.do("undo")
    assert "Saving works again" in table.view().message
    table.do("redo")
    _, results, games = contents(home / "spider.db")
    assert {game.deal: log for game, log in games.items()} == {
        "1": ["deal", "deal"],
        None: ["2-1x1"],
        "2": ["deal", "undo", "redo"],
        "3": ["deal"],
    }
    assert (len(games), [(each.played, each.won) for each in results]) == (4, [(4, 1)])
    assert sit().view().settings.table == "wine"


def test_a_lock_that_ends_before_the_table_closes_loses_nothing(sit, home, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.1)
    sit(deal()).close()
    with closing(sqlite3.connect(home / "spider.db", isolation_level=None)) as locker:
        locker.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        table = sit(deal(2))
        table.do("deal")
    table.close()
    assert (sit().game.deal, sit().game.log) == (2, ["deal"])


@pytest.mark.parametrize("used_before", [False, True])
def test_where_there_can_be_no_shared_memory_a_rollback_journal_does(sit, home, used_before):
    if used_before:
        sit(deal(2)).close()
    home.mkdir(exist_ok=True)
    (home / "spider.db-shm").symlink_to(home / "nowhere" / "at" / "all")
    table = sit(deal())
    table.do("deal")
    assert table.view().message == ""
    table.close()
    assert (sit().game.log, (home / "spider.db").read_bytes()[18]) == (["deal"], 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs another user than root")
def test_saving_resumes_once_a_read_only_database_is_writable():
    script = """
import os, sys, spidercore
from spidercore_table import Table

def play(*, mode=None, mend=False):
    if mode:
        os.chmod(sys.argv[1], mode)
    with Table(registry, None if mode else game, store=sys.argv[1], background=False) as table:
        said = table.view().message
        table.do("deal")
        said += table.view().message
        if mend:
            os.chmod(sys.argv[1], 0o644)
            table.do("deal")
        print(len(table.game.log), "not saved" in said)

registry, game = spidercore.Registry(), spidercore.new_game("spider", 1)
Table(registry, game.copy(), store=":memory:", background=False).view()  # It imports all that it needs.
if os.geteuid() == 0:
    os.setuid(65534)
play(), play(mode=0o444), play(mode=0o644), play(mode=0o444, mend=True), play(mode=0o644)
"""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        ran = subprocess.run(
            [sys.executable, "-c", script, Path(folder, "spider.db")], capture_output=True, text=True
        )
    assert ran.stdout.splitlines() == ["1 False", "2 True", "2 False", "4 True", "5 False"], ran.stderr
