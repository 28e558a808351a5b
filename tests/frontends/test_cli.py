import csv
import io
import json
import os
import signal
import subprocess
import sys
import time

import pytest

import spidercore
from helpers import NEARLY_WON, ROOT, recorded_win, spider, spider_apart, texts
from spidercore_cli.output import say_csv
from spidercore_cli.survey import wilson

WILD_ACES = ROOT / "examples" / "wild_aces.py"


def printed(*arguments, **options):
    result = (spider_apart if "cwd" in options else spider)(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout) if "--json" in arguments else result.stdout


@pytest.mark.parametrize(
    ("command", "name"), [("variants", "spider-8deck"), ("rules", "kings-only"), ("plugins", "solver")]
)
def test_listings_come_as_text_and_as_json(command, name):
    assert name in [each["name"] for each in printed(command, "--json")]
    assert name in printed(command)


def test_plugins_shows_who_answers_each_hook():
    hooks = {
        each["name"]: each["plugins"]
        for each in printed("plugins", "scorpion", "--plugin", WILD_ACES, "--json")
    }
    assert hooks["spider_can_stack"] == ["wild_aces", "KingsOnly", "Wasp", "BuildDown"]


def test_help_is_a_command_too():
    assert (printed("help"), printed("help", "solve")) == (printed("--help"), printed("solve", "--help"))


@pytest.mark.slow
def test_a_file_that_defines_a_variant_means_that_variant_to_every_command():
    pairs = "--plugin", ROOT / "examples" / "spider-pairs" / "spider_pairs.py"
    assert printed("check", *pairs, "--steps", 1).startswith("pairs passes")
    assert printed("survey", *pairs, "--deals", 1, "--player", "fair", "--json")["variant"] == "pairs"


def test_any_frontend_is_handed_the_stored_game_that_is_named():
    pairs = "--plugin", ROOT / "examples" / "spider-pairs" / "spider_pairs.py"
    printed("--from", "-", stdin=NEARLY_WON), printed(stdin="2 1")
    assert printed("--game", 1, *pairs, "--frontend", "narrator") == "Score: 1299\n"


def test_show_prints_position_text_that_reads_back():
    text = printed("show", "spider", "--deal", 1, "--rule", "suits=2")
    assert (
        text
        == str(spidercore.new_game("spider-2suit", deal=1).position)
        == printed("show", "--from", "-", stdin=text)
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("spidre", "Did you mean 'spider'"),
        ("varaints", "Did you mean 'variants'"),
        ("show --deal 0", "not a deal number"),
        ("show", "No game is in progress"),
        ("--frontend plane", "Did you mean 'plain'"),
        ("--frontend desktop", "no display"),
        ("show --from nowhere.txt", "Cannot read nowhere.txt"),
        ("show --deal 1 --from -", "not both"),
        ("show --colour", "No such option"),
        ("show --plugin nowhere.py", "does not exist"),
        ("survey --deals 9-1", "runs upwards"),
        ("--game 5", "no game 5"),
        ("replay .", "Cannot read"),
        ("new-plugin ../x", "cannot name"),
        ("solve --deal 1 --seconds nan", "needs some time"),
    ],
)
def test_a_mistake_gives_one_clear_line(arguments, cause):
    result = spider(*arguments.split())
    assert (result.returncode != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert cause in result.stderr


def test_debug_adds_the_traceback(tmp_path):
    (tmp_path / "bad.py").write_text("1 / 0")
    plain, debug = (
        spider("show", "--plugin", tmp_path / "bad.py", *more).stderr for more in ([], ["--debug"])
    )
    assert "'bad.py' failed to import: ZeroDivisionError" in plain
    assert ("Traceback" in plain, 'bad.py", line 1' in debug) == (False, True)


@pytest.mark.slow
@pytest.mark.parametrize("display", [{}, {"DISPLAY": ":4321"}])
def test_with_no_display_a_game_is_played_from_a_pipe_and_resumed(display):
    moves = texts(recorded_win())
    first = spider_apart(
        "spider-1suit", "--deal", 1, stdin="nonsense\nundo\n" + "\n".join(moves[:30]), env=display
    )
    assert first.stderr.splitlines()[0].startswith("'nonsense' is not a move")
    assert first.stderr.splitlines()[1:] == ["There is no move to undo."]
    assert first.returncode == 1
    assert f"You won! Moves: {len(moves) - 5}." in printed(stdin=" ".join(moves[30:]))
    [row] = csv.DictReader(io.StringIO(printed("stats", "--csv")))
    assert (row["name"], row["played"], row["won"]) == ("spider-1suit", "1", "1")
    assert printed("stats", "--json")[0]["fewest_moves"] == len(moves) - 5


def test_an_earlier_game_stays_within_reach():
    printed("--deal", 1, stdin="deal"), printed("--deal", 2, stdin="deal")
    assert "Deal 1" in printed("--game", printed("games", "--json")[1]["id"], stdin="deal")
    assert [(game["deal"], game["moves"]) for game in printed("games", "--json")] == [("1", 0), ("2", 0)]
    assert len(printed("show").splitlines()[0].split()) == 31


@pytest.mark.slow
def test_a_game_with_a_plugin_file_is_saved_by_name_and_replayed(tmp_path):
    (tmp_path / "end.txt").write_text(NEARLY_WON)
    printed("--from", "end.txt", "--plugin", WILD_ACES, stdin="2 3\n3\nsave my game.json", cwd=tmp_path)
    save = tmp_path / "my game.json"
    assert "examples" not in save.read_text()
    assert "'wild_aces', which is missing" in spider("replay", save).stderr
    assert "kept, but cannot be opened" in spider().stderr
    result = printed("replay", save, "--plugin", WILD_ACES, "--json")
    assert (result["status"], result["score"]) == ("won", 1298)
    assert "Step 2 of 2: 3-1x1" in printed("replay", save, "--plugin", WILD_ACES)


def test_a_partly_known_position_is_shown_and_hinted_but_not_solved():
    text = str(spidercore.new_game("spider", deal=1).position.masked())
    assert printed("show", "--from", "-", stdin=text) == text
    assert printed("hint", "--from", "-", "--json", stdin=text) == printed("hint", "--deal", 1, "--json")
    assert "needs the 94 cards" in spider("solve", "--from", "-", stdin=text).stderr


def test_solve_gives_moves_that_win_with_its_score():
    result = printed("solve", "--deal", 1, "--first", "--seconds", 99, "--json")
    game = spidercore.new_game("spider", deal=1)
    game.replay(result["moves"])
    assert (result["verdict"], result["score"], result["method"]) == (game.status, game.score, "tuned")


@pytest.mark.slow
def test_check_passes_good_rules_and_fails_bad_ones(tmp_path):
    assert "passes" in printed("check", "wasp", "--plugin", WILD_ACES, "--steps", 20)
    (tmp_path / "dice.py").write_text(
        "import random, spidercore\n@spidercore.hookimpl\ndef spider_score(): return random.getrandbits(60)"
    )
    result = spider("check", "--plugin", tmp_path / "dice.py")
    assert (result.returncode, "spider_score in dice" in result.stderr, "deal 1" in result.stderr) == (
        1,
        True,
        True,
    )


def test_text_from_a_plugin_stays_plain(tmp_path, capsys):
    source = "from spidercore import *\n@hookimpl\ndef spider_variants(): yield Variant('x', [], title='[red]\\x1b[2J')"
    (tmp_path / "loud.py").write_text(source)
    assert "[red]?[2J" in printed("variants", "--plugin", tmp_path / "loud.py")
    say_csv(["name", "score"], [["=1+1\x1b", -5]])
    assert capsys.readouterr().out == "name,score\n'=1+1?,-5\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["hint --from -", "solve --from - --first", "survey baby-spiderette --deals 1 --player fair"]
)
def test_what_a_plugin_prints_is_kept_out_of_the_json(tmp_path, command):
    plugin = tmp_path / "chatty.py"
    plugin.write_text(
        "from spidercore import hookimpl\nprint('loading')\n@hookimpl\ndef spider_can_stack(): print('asked')\n"
    )
    done = spider_apart(*command.split(), "--plugin", plugin, "--json", stdin=NEARLY_WON)
    assert json.loads(done.stdout)
    assert {"loading", "asked"} <= set(done.stderr.split())


def test_the_confidence_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.slow
def test_a_survey_resumes_from_its_journal_even_if_cut_in_mid_line(tmp_path):
    survey = [
        "survey",
        "spider-1suit",
        "--out",
        tmp_path / "out",
        "--jobs",
        1,
        "--seconds",
        99,
        "--json",
        "--deals",
    ]
    printed(*survey, "1-2")
    (tmp_path / "out").write_text((tmp_path / "out").read_text() + '{"deal": 3, "ver')
    summary = printed(*survey, "1-4")
    assert (summary["games"], summary["won"], sum(row["games"] for row in summary["histogram"])) == (4, 4, 4)
    assert [json.loads(line)["deal"] for line in (tmp_path / "out").read_text().splitlines()[1:]] in (
        [1, 2, 3, 4],
        [2, 1, 3, 4],
        [1, 2, 4, 3],
        [2, 1, 4, 3],
    )
    assert "something other than this survey" in spider(*survey, "1-4", "--player", "fair").stderr


@pytest.mark.slow
def test_a_fair_survey_follows_the_hints_with_a_plugin_file():
    assert "of 2 won" in printed(
        "survey", "spiderette", "--player", "fair", "--deals", "1-2", "--plugin", WILD_ACES, "--jobs", 1
    )


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_survey_on_a_dask_cluster_survives_a_killed_worker(tmp_path):
    from distributed import Client, LocalCluster

    out = tmp_path / "out"
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())
        command = [
            "survey",
            "spider-1suit",
            "--deals",
            "1-24",
            "--shortest",
            "--seconds",
            "0.5",
            "--json",
            "--out",
            out,
        ]
        survey = subprocess.Popen(
            [sys.executable, "-m", "spidercore_cli", *command, "--scheduler", cluster.scheduler_address],
            stdout=subprocess.PIPE,
        )
        while survey.poll() is None and not (out.exists() and out.read_text().count("\n") > 3):
            time.sleep(0.05)
        os.kill(victim, signal.SIGKILL)
        done_at_the_kill = out.read_text().count("\n") - 1
        summary = json.loads(survey.communicate(timeout=300)[0])
    assert done_at_the_kill < summary["games"] == 24
    assert sorted(json.loads(line)["deal"] for line in out.read_text().splitlines()[1:]) == list(range(1, 25))


def test_moves_that_a_frontend_with_no_table_plays_on_a_stored_game_are_kept():
    pairs = "--plugin", ROOT / "examples" / "spider-pairs" / "spider_pairs.py"
    printed("--deal", 1, stdin="deal"), printed("--game", 1, *pairs, "--frontend", "narrator")
    assert [game["moves"] > 0 for game in printed("games", "--json")] == [True]


def test_statistics_are_reset_only_if_the_question_is_answered_yes():
    printed("--deal", 1, stdin="deal")
    assert (spider("stats", "--reset", stdin="n").returncode, len(printed("stats", "--json"))) == (1, 1)
    assert printed("stats", "--reset", "--json", stdin="y") == []
