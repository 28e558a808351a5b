"""The database through damage, locks and bad permissions: nothing is lost in silence."""

import itertools
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace
from typing import NamedTuple

import psutil
import pytest

import spidercore
from helpers import NEARLY_WON, catalogued, pars_line, reference, wander, win
from screens import until
from spidercore.host.registry import installed
from spidercore_table import Table
from spidercore_table.player.records import PlayerData
from spidercore_table.storage import backup, damage, disk
from spidercore_table.storage.database import Database


def deal(number=1):
    return spidercore.new_game("spider", deal=number)


def contents(path):
    """The warnings that opening a database gives, its statistics, and its games with their logs."""
    warnings = []
    with closing(Database(warnings.append, path)) as database:
        data = PlayerData(database, installed())
        try:
            results, games = data.statistics(), data.games(1000)
            logs = {game: data.open(game.id).game.log for game in games}
        except spidercore.SpiderError:
            assert warnings  # Loading a game can be what finds that it is lost.
            return warnings, None, None
        return warnings, results, logs


class Good(NamedTuple):
    """The bytes of a database and of a backup that lacks its last game, and what the database holds."""

    data: bytes
    backup: bytes
    results: list
    games: dict

    def written(self, folder, data, backup=True):
        folder.mkdir(exist_ok=True)
        (folder / "spider.db").write_bytes(data)
        if backup:
            (folder / "spider.backup.db").write_bytes(self.backup)
        return folder / "spider.db"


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
    earlier = backup.path_of(path).read_bytes()
    with Table(installed(), deal(99), store=path, background=False) as table:
        table.do("deal")
    return Good(path.read_bytes(), earlier, *contents(path)[1:])


def logs_of(games):
    return {game.id: log for game, log in games.items()}


def assert_told_or_unchanged(good, path, bad):
    """Returns whether it was told. Then all that the backup held is there, and nothing that was never played."""
    warnings, *found = contents(path)
    if not warnings:
        assert found == [good.results, good.games]
        return False
    assert "damaged" in warnings[0] and (path.parent / "spider.damaged-1.db").read_bytes() == bad
    warnings, results, games = contents(path)
    assert not warnings and logs_of(games).items() <= logs_of(good.games).items()
    assert len(games) >= len(good.games) - 1 and good.results[0] in results
    return True


@pytest.fixture(params=["small", "large"])
def size(request, monkeypatch):
    """A large file is not checked whole before it is used."""
    if request.param == "large":
        monkeypatch.setattr(damage, "SMALL_FILE", 0)
    return request.param


@pytest.mark.slow
@pytest.mark.parametrize("filling", ["zeros", "noise"])
def test_damage_to_one_sector_is_told_or_changes_nothing(good, tmp_path, filling, size):
    data, told = good.data, []
    # A sector that holds nothing is all alike, so one in eight of those will do.
    starts = [at for at in range(0, len(data), 512) if any(data[at : at + 512]) or at % 4096 == 1024]
    random.Random(1).shuffle(starts)
    for start in [0, *starts[:40]]:
        patch = {
            "zeros": bytes(512),
            "text": b"\x7f text\xff " * 64,
            "noise": random.Random(start).randbytes(512),
        }[filling]
        bad = data[:start] + patch + data[start + 512 :]
        told.append(assert_told_or_unchanged(good, good.written(tmp_path / str(start), bad), bad))
    assert any(told)


@pytest.mark.slow
def test_one_sound_page_copied_over_another_is_told_or_changes_nothing(good, tmp_path):
    data, told = good.data, []
    pairs = list(itertools.permutations(range(0, len(data), 4096), 2))
    random.Random(1).shuffle(pairs)
    for source, target in [(4096, 0), *pairs[:150]]:
        bad = data[:target] + data[source : source + 4096] + data[target + 4096 :]
        told.append(assert_told_or_unchanged(good, good.written(tmp_path / f"{source}-{target}", bad), bad))
    assert any(told)


@pytest.mark.parametrize(
    ("place", "value"), [(16, 3), (18, 3), (19, 3), (47, 9), (60, 255), (61, 3), (63, 0), (63, 2)]
)
def test_a_wrong_byte_in_the_header_loses_nothing_even_with_no_backup(good, tmp_path, sit, place, value):
    path = good.written(tmp_path, good.data[:place] + bytes([value]) + good.data[place + 1 :], backup=False)
    table = sit(store=path)
    assert "damaged" in table.view().message
    table.close()
    assert logs_of(contents(path)[2]) == logs_of(good.games) and contents(path)[:2] == ([], good.results)


def test_lost_results_are_worked_out_again_from_their_games(good, tmp_path):
    with closing(sqlite3.connect(good.written(tmp_path, good.data, backup=False))) as connection:
        [[page]] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    path = good.written(
        tmp_path, good.data[: (page - 1) * 4096] + bytes(4096) + good.data[page * 4096 :], False
    )
    assert contents(path)[1:] == (good.results, good.games)


def test_a_move_that_has_turned_into_another_is_noticed(good, tmp_path):
    path = good.written(tmp_path, good.data)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE log SET entry = 'deal' WHERE game = 2 AND entry != 'deal'")
    assert "damaged" in contents(path)[0][0] and contents(path)[1:] == (good.results, good.games)


def test_a_reset_is_not_undone_by_the_backup(good, tmp_path, sit):
    table = sit(store=good.written(tmp_path / "one", good.data))
    table.do("reset-statistics", sure=True)
    assert not (tmp_path / "one" / "spider.backup.db").exists()
    table.close()
    (tmp_path / "one" / "spider.db").write_bytes(b"rubbish" * 999)
    _, results, games = contents(tmp_path / "one" / "spider.db")
    assert (sum(each.won for each in results), len(games)) == (0, len(good.games))


@pytest.mark.parametrize(
    "query", ["SELECT nothing FROM games", "SELECT ?", "INSERT INTO log VALUES (2, 0, 'x', 0)"]
)
def test_a_wrong_query_is_no_damage(good, tmp_path, query):
    warnings = []
    with closing(Database(warnings.append, good.written(tmp_path, good.data))) as database:
        with pytest.raises(spidercore.SpiderError, match="cannot be used"):
            database.write("a mistake", lambda connection: connection.execute(query))
        assert PlayerData(database, installed()).statistics() == good.results
    assert (warnings, list(tmp_path.glob("*damaged*"))) == ([], [])


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\my games\spider.db"), "file:////nas/home/my%20games/spider.db?mode=ro"),
        (PureWindowsPath(r"C:\100%\spider.db"), "file:///C:/100%25/spider.db?mode=ro"),
        (PurePosixPath("/what?/#1.db"), "file:///what%3F/%231.db?mode=ro"),
    ],
)
def test_no_part_of_a_path_is_taken_for_a_host_or_an_option(path, uri):
    assert disk.uri(path, "mode=ro") == uri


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
    assert assert_told_or_unchanged(good, good.written(tmp_path, good.data[:length]), good.data[:length])


def test_a_lost_first_page_loses_only_what_came_after_the_backup(good, tmp_path):
    bad = bytes(4096) + good.data[4096:]
    assert assert_told_or_unchanged(good, good.written(tmp_path, bad), bad)


@pytest.mark.skipif(
    sys.platform == "win32", reason="Windows cannot set aside a file that another window has open"
)
def test_damage_in_a_large_file_is_found_while_play_goes_on_in_two_windows(good, home, sit, monkeypatch):
    monkeypatch.setattr(damage, "SMALL_FILE", 0)
    monkeypatch.setattr(backup, "_SECONDS_BEFORE_A_PATROL", 0.2)
    good.written(home, good.data, backup=False)
    with closing(sqlite3.connect(home / "spider.db")) as connection, connection:
        connection.execute("DELETE FROM log WHERE game = 2 AND place = 3")
    table = sit(deal(101))
    table.do("deal")
    until(lambda: table._parts.database._patrol is None or table._parts.database._patrol.found_damage)
    monkeypatch.setattr(backup, "_SECONDS_BEFORE_A_PATROL", 1000)
    other = sit(deal(102))
    table.do("deal")
    assert "damaged" in table.view().message
    other.do("deal")
    games = contents(home / "spider.db")[2]
    logs = {game.deal: log for game, log in games.items()}
    assert (logs["101"], logs["102"], len(games)) == (["deal", "deal"], ["deal"], len(good.games) + 1)


def test_a_disk_that_fails_at_every_other_move_is_not_reported_each_time(sit, home, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_SECONDS", 0.01)
    table, notices = sit(deal(1)), 0
    for _ in range(5):
        with closing(sqlite3.connect(home / "spider.db", isolation_level=None)) as locker:
            locker.execute("BEGIN IMMEDIATE")
            table.do("deal")
            notices += table.view().tone == "warning"
        table.do("undo")
        notices += table.view().tone == "warning"
    table.close()
    assert notices == 3 and len(sit().game.log) == 10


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


def test_a_large_file_is_backed_up_in_the_background(good, home, sit, monkeypatch):
    monkeypatch.setattr(damage, "SMALL_FILE", 0)
    monkeypatch.setattr(backup, "_SECONDS_BEFORE_A_PATROL", 0)
    table = sit(store=good.written(home, good.data, backup=False))
    table._parts.database._patrol._thread.join(30)
    assert logs_of(contents(home / "spider.backup.db")[2]) == logs_of(good.games)


MOVABLE = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows cannot move or delete a file that is open"
)


@MOVABLE
def test_a_win_made_while_a_file_stands_in_the_folders_place_is_counted(sit, home, tmp_path):
    table = sit(deal())
    table.do("deal"), table.do("paste", text=NEARLY_WON)
    home.rename(tmp_path / "away"), home.write_text("in the way")
    table.do("play", move="2-1x1")
    assert "not saved" in table.view().message
    home.unlink(), (tmp_path / "away").rename(home)
    until(lambda: "nothing was lost" in table.view().message)
    _, [results], games = contents(home / "spider.db")
    assert (results.played, results.won, sorted(games.values())) == (2, 1, [["2-1x1"], ["deal"]])


@MOVABLE
@pytest.mark.parametrize("what", ["spider.db", ""], ids=["the file", "the folder"])
def test_a_game_outlives_the_deletion_of_the_database_and_its_win_counts(sit, home, what):
    table = sit(catalogued())
    table.game.replay(pars_line(table.game)[:5])
    (home / what).unlink() if what else shutil.rmtree(home)
    assert "has gone" in table.view().message
    win(table), table.close()
    warnings, [results], games = contents(home / "spider.db")
    assert (warnings, results.fewest_moves, [*games.values()]) == (
        [],
        table.game.tally.moves,
        [table.game.log],
    )


def test_the_write_ahead_log_stays_small(sit, home):
    table = sit(deal())
    for _ in range(200):
        table.do("deal"), table.do("undo")
    assert sum(path.stat().st_size for path in home.iterdir()) < 500_000


@pytest.mark.skipif(sys.platform == "win32", reason="there the path itself says so")
@pytest.mark.parametrize("system", ["nfs4", "fuse.sshfs"])
def test_a_folder_on_a_network_gets_a_rollback_journal(sit, home, monkeypatch, system):
    sit(deal(2)).close()
    mounts = [
        SimpleNamespace(mountpoint=str(home.resolve()), fstype=system),
        *psutil.disk_partitions(all=True),
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    table = sit(deal())
    table.do("deal")
    assert (table.view().message, (home / "spider.db-wal").exists(), sit().game.log) == ("", False, ["deal"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a symbolic link")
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
