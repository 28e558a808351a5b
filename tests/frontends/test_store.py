"""The player's data: nothing is lost, and statistics do not lie."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import spidercore
from helpers import NEARLY_WON, ROOT
from spidercore.host.registry import installed
from spidercore_table import files
from spidercore_table.database import Database
from spidercore_table.statistics import statistics
from spidercore_table.store import Store
from spidercore_table.table import Table


@pytest.fixture
def sit():
    tables = []

    def sit(game=None, **options):
        tables.append(Table(installed(), game, **options))
        return tables[-1]

    yield sit
    for table in tables:
        table.database.close()


def deal(number=1, variant="spider", **options):
    return spidercore.new_game(variant, deal=number, **options)


def nearly_won(**options):
    return spidercore.new_game("spider", position=NEARLY_WON, **options)


def results(table):
    return {each.name: (each.played, each.won) for each in statistics(table.database)}


def test_a_game_resumes_with_its_undos_and_its_time(sit):
    now = [0.0]
    table = sit(deal(rules=["suits=2"]), clock=lambda: now[0])
    now[0] = 1000
    table.play("deal")
    now[0] += 7
    table.play("deal"), table.undo()
    resumed = sit(clock=lambda: 0).game
    assert (resumed.position, resumed.log, resumed.can_redo) == (
        table.game.position,
        ["deal", "deal", "undo"],
        True,
    )
    assert resumed.tally.seconds == 7


def test_starting_another_game_keeps_the_unfinished_one(sit):
    table = sit(deal(1))
    table.play("deal")
    table.start(deal(2)), table.start(deal(3))
    assert [game.deal for game in table.store.games()] == ["3", "1"]
    table.resume(table.store.games()[1].id)
    assert (sit().game.deal, sit().game.log) == (1, ["deal"])


def test_two_windows_on_one_game_keep_both_lines_and_count_once(sit):
    one = sit(deal())
    one.play("deal")
    other = sit()
    one.play("deal"), other.undo(), one.play("deal"), other.redo()
    logs = [one.store.load(game.id, installed()).game.log for game in one.store.games()]
    assert sorted(logs) == [["deal", "deal", "deal"], ["deal", "undo", "redo"]]
    assert results(one) == {"spider": (1, 0)}


def test_a_window_whose_fresh_deal_was_cleared_away_still_stores_it(sit):
    one, _ = sit(deal(1)), sit(deal(2))
    one.play("deal")
    assert (sit().game.deal, sit().game.log) == (1, ["deal"])


def test_a_win_counts_once_however_it_is_repeated_or_reloaded(sit):
    table = sit(nearly_won())
    table.play("2-1x1"), table.undo()
    before_the_end = spidercore.dumps(table.game).encode()
    table.redo()
    table.open(spidercore.dumps(table.game).encode())
    table.undo(), table.redo()
    table.open(before_the_end)
    table.play("2-1x1")
    [found] = statistics(table.database)
    assert (found.played, found.won, found.won_without_undo, found.fewest_moves, found.best_score) == (
        1,
        1,
        1,
        1,
        1299,
    )


def test_a_save_of_an_assisted_game_stays_assisted(sit):
    table = sit(nearly_won())
    table.play("2-3x1"), table.assist()
    save = spidercore.dumps(table.game).encode()
    table.deal(), table.open(save), table.play("3-1x1")
    [found] = statistics(table.database)
    assert (found.played, found.won, found.assisted) == (1, 1, 1)


def test_the_game_in_progress_is_not_stored_twice(sit):
    table = sit(deal())
    table.play("deal")
    again = sit(table.game.copy())
    again.play("deal")
    assert [game.id for game in again.store.games()] == [table.record.id]
    assert sit().game.log == ["deal", "deal"]


def test_a_file_is_replaced_only_at_the_second_time_of_asking(sit, tmp_path):
    table, path = sit(deal()), tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(spidercore.SpiderError, match="Save again"):
        table.save(path)
    assert path.read_text() == "mine"
    table.save(path)
    assert spidercore.loads(path.read_text()).deal == 1


def test_a_deal_left_before_its_first_move_is_no_game_and_variants_count_apart(sit):
    table = sit(deal())
    for game in (deal(), deal(rules=["open"]), deal(1, "wasp"), deal(2, "wasp")):
        table.start(game)
        table.play("deal")
    table.deal()
    assert results(table) == {"spider": (1, 0), "spider + open": (1, 0), "wasp": (2, 0)}


def test_streaks_records_and_assisted_wins(sit):
    table = sit(deal())
    for line in ("win", "win", "win", "lose", "assisted", "slow", "lose"):
        table.start(nearly_won(rules=["moves"]))
        table.play("2-3x1")
        if line == "assisted":
            table.assist()
        if line == "slow":
            table.undo(), table.redo()
        if line != "lose":
            table.play("3-1x1")
    [found] = statistics(table.database)
    assert (found.played, found.won, found.streak, found.longest_streak) == (7, 5, 2, 3)
    assert (found.assisted, found.won_without_undo, found.best_score) == (1, 3, 2)


def test_a_plugin_that_fails_after_a_move_does_not_lose_it(sit):
    class Fragile:
        @spidercore.hookimpl
        def spider_can_deal(self, position):
            return len(position.stock) == 50 or 1 / 0

    table = sit(deal(rules=[Fragile()]))
    table.play("deal")
    assert (
        table.database.run(lambda connection: connection.execute("SELECT entry FROM log").fetchone()[0])
        == "deal"
    )


def test_an_upgrade_while_playing_leaves_the_newer_data_untouched(sit, home):
    table = sit(deal())
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.executescript("DROP TABLE log; PRAGMA user_version = 2")
    table.play("deal")
    assert ("newer" in str(*table.notices), list(home.glob("*damaged*"))) == (True, [])


def test_settings_persist(sit):
    sit().turn_setting("language", -1)
    assert sit().translate(spidercore.Message("Undo")) == "Annuler"


def test_a_database_of_each_schema_version_opens(sit, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.executescript((ROOT / "tests" / "data" / "database-v1.sql").read_text())
    table = sit()
    assert (table.notices, table.game.deal, table.game.log) == ([], 1, ["deal", "undo"])
    assert (results(table), table.settings["table"]) == ({"spider": (2, 1)}, "dark")


@pytest.mark.parametrize("damage", ["header", "pages"])
def test_a_damaged_database_is_set_aside_and_the_player_told(sit, home, damage):
    (home / "spider.damaged-1.db").parent.mkdir()
    (home / "spider.damaged-1.db").write_text("earlier")
    sit(deal()).close()
    good = (home / "spider.db").read_bytes()
    bad = b"rubbish" * 999 if damage == "header" else good[:4096] + b"\xff" * (len(good) - 4096)
    (home / "spider.db").write_bytes(bad)
    table = sit(deal(2))
    table.play("deal")
    assert "damaged" in str(*table.notices)
    assert ((home / "spider.damaged-1.db").read_text(), (home / "spider.damaged-2.db").read_bytes()) == (
        "earlier",
        bad,
    )
    assert sit().game.log == ["deal"]


def test_data_from_a_newer_version_is_left_untouched(sit, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before, table = (home / "spider.db").read_bytes(), sit()
    table.play("deal"), table.close()
    assert "newer" in str(*table.notices)
    assert ((home / "spider.db").read_bytes(), os.listdir(home)) == (before, ["spider.db"])


def test_with_nowhere_to_write_there_is_one_warning_and_play_goes_on(sit, home):
    home.write_text("a file, where the folder should be")
    table = sit(deal())
    table.play("deal"), table.play("deal")
    assert "not saved" in str(*table.notices)
    assert results(table) == {"spider": (1, 0)}


def test_a_full_disk_gives_one_warning_and_keeps_what_was_stored(sit):
    table = sit(deal())
    table.database.run(lambda connection: connection.execute("PRAGMA max_page_count = 1"))
    for _ in range(400):
        table.play("deal"), table.undo()
    assert "disk is full" in str(*table.notices)
    assert 0 < len(sit().game.log) < len(table.game.log) == 800


def in_child(work):
    """Fork, which starts far faster than a new Python."""
    if not (child := os.fork()):
        try:
            os._exit(work() or 0)
        finally:
            os._exit(1)
    return child


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_save_that_fails_halfway_leaves_the_earlier_file(tmp_path):
    import resource

    game, path = spidercore.new_game("spider", deal=1), tmp_path / "game.json"
    path.write_text("earlier")

    def save_with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        with pytest.raises(spidercore.SpiderError, match="Cannot write"):
            files.save(game, path)

    assert os.waitpid(in_child(save_with_little_room), 0)[1] == 0
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_read_only_folder_still_resumes(sit, home, monkeypatch):
    import tempfile

    folder = tempfile.mkdtemp()
    monkeypatch.setenv("SPIDERCORE_HOME", folder)
    table = sit(deal())
    table.play("deal"), table.close()
    subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)

    def work():
        if os.geteuid() == 0:  # Root may write anywhere.
            os.setuid(65534)
        table = Table(installed())
        table.play("deal")
        return table.game.log != ["deal", "deal"] or "not saved" not in str(*table.notices)

    status = os.waitpid(in_child(work), 0)[1]
    os.chmod(folder, 0o700), shutil.rmtree(folder)
    assert status == 0


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_process_killed_200_times_never_loses_a_confirmed_move():
    chance, confirmed_in_all = random.Random(1), 0
    for number in range(1, 201):
        reading, writing = os.pipe()

        def work(number=number, writing=writing):
            table = Table(installed(), deal(number))
            while True:
                moves = table.game.legal_moves()
                table.play(move := random.choice(moves)) if moves else table.undo()
                os.write(writing, f"{move if moves else 'undo'} ".encode())

        child = in_child(work)
        os.close(writing)
        with open(reading, "rb", buffering=0) as pipe:
            # Most kills wait for play to begin; the others may land while the database is opening.
            first = pipe.read(1) if number % 4 else b""
            time.sleep(chance.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL), os.waitpid(child, 0)
            confirmed = (first + pipe.readall()).decode().split()
        with closing(Database(pytest.fail)) as database:
            assert (
                database.run(lambda connection: connection.execute("PRAGMA quick_check").fetchone()[0])
                == "ok"
            )
            if confirmed:
                game = Store(database).load(Store(database).games(1)[0].id, installed()).game
                assert (game.deal, game.log[: len(confirmed)]) == (number, confirmed)
        confirmed_in_all += len(confirmed)
    assert confirmed_in_all > 200


def test_programs_that_start_together_lose_nothing(sit):
    script = "deal\nundo\n" * 60
    command = [sys.executable, "-m", "spidercore_cli", "--frontend", "plain", "--deal"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    players = [subprocess.Popen([*command, str(number)], **pipes) for number in (1, 2, 3)]
    for player in players:
        player.stdin.write(script), player.stdin.flush()
    assert [player.communicate()[1] for player in players] == ["", "", ""]
    table = sit()
    assert [len(table.store.load(game.id, installed()).game.log) for game in table.store.games()] == [120] * 3
