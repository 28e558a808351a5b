"""The coach, and the processes that it thinks in."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import spidercore
from helpers import NEARLY_WON, counters, ending, part, press, series
from screens import until
from spidercore_table.jobs.processes import Processes
from spidercore_table.play.dealer import Dealer

TWO_MOVES = ending(series("S", 13, 3), "AS", "2S")


@pytest.mark.slow
def test_par_and_the_next_winnable_deal_are_found_unasked(sit):
    table = sit(
        spidercore.new_game("spider", position=NEARLY_WON, rules=["relaxed"]), jobs=None, background=True
    )
    dealer, rules = part(table, Dealer), table.game.rules
    ready = until(lambda: table.view() and dealer.deal_kept_ready(rules), 240)
    assert counters(table)["par"] == "1"
    table.do("new")
    assert (table.game.deal, dealer.deal_kept_ready(rules)) == (ready, None)
    assert counters(table)["par"].isdigit() and "winnable" not in table.view().subtitle


def test_any_executor_runs_the_jobs_and_wakes_the_frontend(sit):
    woken = []
    with ThreadPoolExecutor(1) as threads:
        table = sit(NEARLY_WON, jobs=threads, wake=lambda: woken.append(True))
        table.do("hint")
        until(lambda: woken, 240)
    hint = table.view().hint
    assert (hint.moves, hint.cards.place, hint.target) == (("2-1x1",), "2", "1")


def test_an_answer_about_another_position_is_dropped(sit):
    table = sit(NEARLY_WON)
    table.do("play", move="2-3x1"), table.do("hint"), table.do("undo"), table.wait()
    assert table.view().hint is None


def test_a_hint_says_which_step_is_due_while_it_is_followed(sit):
    table = sit(TWO_MOVES)
    table.do("hint")
    first = table.view().hint
    assert (first.step, first.steps[1], table.view().message) == (
        0,
        "Win the game",
        "2 moves, to win the game. Put the Ace of spades on the 2 of spades.",
    )
    table.do("play", move=first.moves[0]), table.do("help"), table.do("cancel")
    assert (table.view().hint.moves, table.view().hint.step) == (first.moves[1:], 1)
    assert table.view().message == "Put the 2 of spades on the 3 of spades."


def test_asking_again_gives_the_next_best_plan_and_never_plays(sit):
    table, seen = sit(spidercore.new_game("spider", deal=1)), []
    while (table.do("key", key="h"), hint := table.view().hint)[1].moves not in [each.moves for each in seen]:
        seen.append(hint)
    assert len(seen) > 1 and table.game.log == []
    assert seen[1].reason.startswith(f"Hint 2 of {len(seen)}: ")
    table.do("key", key="p"), press(table, "Use this help")
    assert table.game.log == [seen[0].moves[0]]


def test_a_preview_shows_the_plan_and_no_hidden_card(sit):
    table = sit(spidercore.new_game("spider", deal=1))
    table.do("hint")
    before = table.view()
    table.do("preview"), table.do("seek", to=99)
    after = table.view()
    assert after.columns != before.columns and table.game.log == []
    face_up = [
        sorted(c for pile in view.columns for c in pile.cards if c != "<??>") for view in (before, after)
    ]
    assert face_up[0] == face_up[1]
    table.do("cancel")
    assert table.view().hint == before.hint


@pytest.mark.parametrize("command", ["winnable", "take-back", "play-out", "cancel", "restart", "new", "undo"])
def test_a_hint_does_not_outlive_its_question(sit, command):
    table = sit(TWO_MOVES, clock=lambda: -1)
    table.do("play", move="2-4x1"), table.do("hint")
    reason = table.view().hint.reason
    table.do(command)
    assert (table.view().hint, reason in table.view().message) == (None, False)


def test_a_lost_game_is_taken_back(sit):
    table = sit(ending(series("S", 13, 2), "AS", "KH", "QH", "JH", stock=series("H", 10)))
    table.do("play", move="2-1x1"), table.do("winnable")
    assert "can no longer be won" in table.view().message
    table.do("take-back"), table.wait()
    assert table.game.log == ["2-1x1", "undo"]
    assert table.view().message.startswith(
        "Took back one move. After move 1 (the Ace of spades onto the 2 of spades)"
    )


def test_a_win_is_played_out_as_a_replay_that_can_be_paused_and_taken_over(sit):
    now = [0.0]
    table = sit(ending(series("S", 13, 4), "AS", "2S", "3S"), clock=lambda: now[0], wake=lambda: None)
    table.do("play-out")
    assert (table.view().moves, table.view().moves, table.view().busy) == (1, 1, True)
    now[0] += table.view().due
    assert table.view().moves == 2
    table.do("key", key="space")
    now[0] += 10
    assert (table.view().moves, table.view().busy, table.game.log) == (2, False, [])
    table.do("key", key="p")
    assert (table.view().dialog, len(table.game.log)) == (None, 2)
    table.do("play-out"), table.wait()
    assert (table.game.status, table.view().dialog.name) == ("won", "win")


def test_a_worker_killed_in_mid_search_harms_nothing(sit):
    table = sit(NEARLY_WON, jobs=None)
    table.do("winnable")
    table._own_processes._workers[0].process.kill()
    table.wait()
    assert "Your game is safe" in table.view().message
    table.do("hint"), table.wait()
    assert table.view().hint.moves == ("2-1x1",)


def test_cancelling_a_job_ends_its_process_and_a_worker_leaves_standard_input_free():
    processes = Processes()
    processes.submit(time.sleep, 1000).cancel()
    assert processes._workers[0].process.poll() is not None
    assert processes.submit(os.read, 0, 1).result(60) == b""
    processes.shutdown()


def test_rules_that_cannot_reach_a_process_give_a_message(sit):
    class Locked:
        lock = threading.Lock()

        @spidercore.hookimpl
        def spider_score(self):
            return 1

    table = sit(spidercore.new_game("spider", rules=[Locked()]), jobs=None)
    table.do("hint"), table.wait()
    assert "could not start" in table.view().message
