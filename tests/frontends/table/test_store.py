"""The player's data: nothing is lost, and statistics do not lie."""

import datetime
import os
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import spidercore
from helpers import NEARLY_WON, ROOT, counters, data_of, statistics
from spidercore.host.registry import installed
from spidercore_table import Table, files
from spidercore_table.player.records import players_own
from spidercore_table.storage import disk, schema


def play(table, log):
    for entry in log.split():
        table.do(entry) if entry in ("undo", "redo") else table.do("play", move=entry)


def stored_logs(table):
    data = data_of(table)
    return [data.open(game.id).game.log for game in data.games(200)]


def deal(number=1, variant="spider", **options):
    return spidercore.new_game(variant, deal=number, **options)


def results(table):
    return {each.name: (each.played, each.won) for each in statistics(table)}


def test_a_game_resumes_with_its_undos_and_its_time(sit):
    now = [0.0]
    table = sit(deal(rules=["suits=2"]), clock=lambda: now[0])
    now[0] = 1000
    play(table, "deal")
    now[0] += 7
    play(table, "deal"), play(table, "undo")
    resumed = sit(clock=lambda: 0).game
    assert (resumed.position, resumed.log, resumed.can_redo) == (
        table.game.position,
        ["deal", "deal", "undo"],
        True,
    )
    assert resumed.tally.seconds == 7


def test_starting_another_game_keeps_the_unfinished_one(sit):
    table = sit(deal(1))
    play(table, "deal")
    table.do("new", deal=2), table.do("new", deal=3)
    assert [game.deal for game in data_of(table).games(9)] == ["3", "1"]
    table.do("resume", game=data_of(table).games(9)[1].id)
    assert (sit().game.deal, sit().game.log) == (1, ["deal"])


def test_two_windows_on_one_game_keep_both_lines_and_count_once(sit):
    one = sit(deal())
    play(one, "deal")
    other = sit()
    play(one, "deal"), play(other, "undo"), play(one, "deal"), play(other, "redo")
    assert sorted(stored_logs(one)) == [["deal", "deal", "deal"], ["deal", "undo", "redo"]]
    assert results(one) == {"spider": (1, 0)}


def test_a_window_whose_fresh_deal_was_cleared_away_still_stores_it(sit):
    one, _ = sit(deal(1)), sit(deal(2))
    play(one, "deal")
    assert (sit().game.deal, sit().game.log) == (1, ["deal"])


def test_the_game_in_progress_is_not_stored_twice(sit):
    table = sit(deal())
    play(table, "deal")
    again = sit(table.game.copy())
    play(again, "deal")
    assert [game.id for game in data_of(again).games(9)] == [1]
    assert sit().game.log == ["deal", "deal"]


def test_a_file_is_replaced_only_at_the_second_time_of_asking(sit, tmp_path):
    table, path = sit(deal()), tmp_path / "notes.txt"
    path.write_text("mine")
    with pytest.raises(spidercore.SpiderError, match="Save again"):
        table.do("save", path=path)
    assert path.read_text() == "mine"
    table.do("save", path=path)
    assert spidercore.loads(path.read_text()).deal == 1


def test_a_plugin_that_fails_after_a_move_does_not_lose_it(sit, home):
    class Fragile:
        @spidercore.hookimpl
        def spider_can_deal(self, position):
            return len(position.stock) == 50 or 1 / 0

    table = sit(deal(rules=[Fragile()]))
    play(table, "deal")
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        assert connection.execute("SELECT entry FROM log").fetchall() == [("deal",)]


def test_an_upgrade_while_playing_leaves_the_newer_data_untouched(sit, home):
    table = sit(deal())
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.executescript("DROP TABLE log; PRAGMA user_version = 99")
    play(table, "deal")
    assert ("newer" in table.view().message, list(home.glob("*damaged*"))) == (True, [])


def test_settings_persist(sit):
    sit().do("set", option="language", value="fr")
    assert sit().translate(spidercore.Message("Undo")) == "Annuler"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_database_of_each_schema_version_opens(sit, home, version):
    home.mkdir()
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.executescript((ROOT / "tests" / "data" / f"database-v{version}.sql").read_text())
    table = sit()
    assert (table.view().message, table.game.deal, table.game.log) == ("", 1, ["deal", "undo"])
    assert (results(table), table.view().settings.table) == ({"spider": (2, 1)}, "dark")
    # Its one win began from a position, so it is no record.
    [found] = statistics(table)
    assert (found.best_score, found.partial, list(map(len, stored_logs(table)))) == (None, 1, [2, 1])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_migration_keeps_every_value_of_every_game_result_and_setting(version):
    with closing(disk.connect(":memory:")) as connection:
        connection.executescript((ROOT / "tests" / "data" / f"database-v{version}.sql").read_text())

        def rows_of(name):
            return [dict(row) for row in connection.execute(f"SELECT * FROM {name} ORDER BY 1, 2")]

        before = {name: rows_of(name) for name in ("games", "log", "results", "settings")}
        schema.migrate(connection)
        for name, old_rows in before.items():
            assert old_rows and len(old_rows) == len(rows_of(name))
            for old, new in zip(old_rows, rows_of(name), strict=True):
                kept = [column for column in old if column in new and old[column] is not None]
                assert [new[column] for column in kept] == [old[column] for column in kept]


def test_medals_and_help_from_schema_3_still_count(sit, home, today):
    home.mkdir()
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        connection.executescript((ROOT / "tests" / "data" / "database-v3.sql").read_text())
        connection.executescript(
            "INSERT INTO deals (name, deal, best, seen) VALUES ('spider + moves', '7', 120, 1)"
        )
    today[0] = datetime.date(2027, 1, 31)
    table = sit(deal(7, rules=["moves"]))
    assert (table.view().counts_as, counters(table)["best"]) == ("assisted", "120")
    assert sit(deal(7)).view().counts_as == "assisted"
    table.do("share", variant="spider-1suit")
    assert re.search("Gold, in 90 moves .* Streak: 1", table.view().message)


@pytest.mark.parametrize("damage", ["header", "pages"])
def test_a_damaged_database_is_set_aside_and_the_player_told(sit, home, damage):
    (home / "spider.damaged-1.db").parent.mkdir()
    (home / "spider.damaged-1.db").write_text("earlier")
    sit(deal()).close()
    good = (home / "spider.db").read_bytes()
    bad = b"rubbish" * 999 if damage == "header" else good[:4096] + b"\xff" * (len(good) - 4096)
    (home / "spider.db").write_bytes(bad)
    table = sit(deal(2))
    assert "damaged" in table.view().message
    play(table, "deal")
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
    assert "newer" in table.view().message
    play(table, "deal"), table.close()
    assert ((home / "spider.db").read_bytes(), os.listdir(home)) == (before, ["spider.db"])


def test_with_nowhere_to_write_there_is_one_warning_and_play_goes_on(sit, home):
    home.write_text("a file, where the folder should be")
    table = sit(deal())
    assert table.view().message.count("not saved") == 1
    play(table, "deal deal")
    assert table.view().message == ""
    assert results(table) == {"spider": (1, 0)}


def test_a_full_disk_gives_one_warning_and_is_caught_up_when_there_is_room(sit, monkeypatch):
    def full(*arguments):
        connection = open_file(*arguments)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    sit(deal()).close()
    open_file, said = disk.open_file, []
    with monkeypatch.context() as patch:
        patch.setattr(disk, "open_file", full)
        table = sit(deal())
        for entry in 200 * ["deal", "undo"]:
            play(table, entry)
            said += filter(None, [table.view().message])
    assert ["disk is full" in message for message in said] == [True]
    with players_own(installed(), pytest.fail) as data:
        assert 0 < len(data.open().game.log) < 400
    play(table, "deal")
    assert len(sit().game.log) == 401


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
    play(table, "deal"), table.close()
    subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)

    def work():
        if os.geteuid() == 0:  # Root may write anywhere.
            os.setuid(65534)
        table = Table(installed(), background=False)
        said = table.view().message
        play(table, "deal")
        return table.game.log != ["deal", "deal"] or "not saved" not in said + table.view().message

    status = os.waitpid(in_child(work), 0)[1]
    os.chmod(folder, 0o700), shutil.rmtree(folder)
    assert status == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_process_killed_again_and_again_never_loses_a_confirmed_move():
    chance, confirmed_in_all, kills = random.Random(1), 0, 200
    for number in range(1, kills + 1):
        reading, writing = os.pipe()

        def work(number=number, writing=writing):
            table = Table(installed(), deal(number), background=False)
            while True:
                moves = table.game.legal_moves()
                play(table, entry := str(random.choice(moves)) if moves else "undo")
                os.write(writing, f"{entry} ".encode())

        child = in_child(work)
        os.close(writing)
        with open(reading, "rb", buffering=0) as pipe:
            # Most kills wait for play to begin; the others may land while the database is opening.
            first = pipe.read(1) if number % 4 else b""
            time.sleep(chance.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL), os.waitpid(child, 0)
            confirmed = (first + pipe.readall()).decode().split()
        with players_own(installed(), pytest.fail) as data:  # Opening it checks it whole.
            assert len(data.games(1000)) <= number
            if confirmed:
                game = data.open().game
                assert (game.deal, game.log[: len(confirmed)]) == (number, confirmed)
        confirmed_in_all += len(confirmed)
    assert confirmed_in_all > kills


@pytest.mark.slow
def test_programs_that_start_together_lose_nothing(sit):
    script = "deal\nundo\n" * 60
    command = [sys.executable, "-m", "spidercore_cli", "--frontend", "plain", "--deal"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    players = [subprocess.Popen([*command, str(number)], **pipes) for number in (1, 2, 3)]
    for player in players:
        player.stdin.write(script), player.stdin.flush()
    assert [player.communicate()[1] for player in players] == ["", "", ""]
    table = sit()
    assert list(map(len, stored_logs(table))) == [120] * 3


@pytest.mark.parametrize("second", [None, deal()], ids=["resumed", "named"])
def test_two_windows_on_one_game_before_its_first_move_count_it_once(sit, second):
    one, other = sit(deal()), sit(second and second.copy())
    play(one, "deal"), play(other, "2-3x1")
    assert (sorted(stored_logs(one)), results(one)) == ([["2-3x1"], ["deal"]], {"spider": (1, 0)})


def test_a_kill_loses_no_more_than_a_second_of_the_clock(sit):
    now = [0.0]
    table = sit(deal(), clock=lambda: now[0])
    play(table, "deal")
    while now[0] < 100:
        now[0] += table.view().due
    assert 99 <= sit(clock=lambda: 0).game.tally.seconds <= 100


def test_a_move_played_on_the_game_itself_is_stored_too(sit):
    table = sit(deal())
    table.game.replay("deal undo 2-3x1")
    assert (sit().game.log, table.view().moves) == (["deal", "undo", "2-3x1"], 1)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("new", {}),
        ("restart", {}),
        ("daily", {}),
        ("number", {"deal": 7}),
        ("new", {"variant": "wasp"}),
        ("paste", {"text": NEARLY_WON}),
    ],
)
def test_leaving_a_game_says_where_it_went(sit, command, arguments):
    table = sit(deal())
    table.do(command, **arguments)
    assert "kept" not in table.view().message
    table.do("new", variant="spider", deal=1), play(table, "deal")
    table.do(command, **arguments)
    number = table.view().message.partition("kept under Past games, as game ")[2].rstrip(".")
    table.do("resume", game=int(number))
    assert (table.game.deal, table.game.log) == (1, ["deal"])


def test_the_deal_of_the_day_goes_on_if_it_is_under_way(sit):
    table = sit(deal())
    table.do("daily"), play(table, "deal"), table.do("daily")
    assert table.game.log == ["deal"]
    table.do("new"), table.do("daily")
    assert (table.game.log, "goes on" in table.view().message, results(table)) == (
        ["deal"],
        True,
        {"spider": (1, 0)},
    )


def test_a_table_stores_where_it_is_told_to(sit, home, tmp_path):
    play(sit(deal(), store=tmp_path / "mine.db"), "deal"), play(sit(deal(2), store=":memory:"), "deal")
    assert (sit(store=tmp_path / "mine.db").game.deal, home.exists()) == (1, False)
