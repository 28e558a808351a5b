"""A table changes only in steps: a command, a finished job, a tick of the clock, or a move on the game itself."""

import sqlite3
from concurrent.futures import Future
from contextlib import closing

import pytest

import spidercore
from helpers import NEARLY_WON
from spidercore_table.display.view import view_of


def stored_rows(home):
    with closing(sqlite3.connect(home / "spider.db")) as connection:
        return list(connection.iterdump())


@pytest.mark.parametrize("command", ["hint", "winnable", "review", "variants", "statistics", "replay", "par"])
def test_making_the_view_twice_changes_nothing_and_writes_nothing(sit, home, monkeypatch, command):
    """Plenty is waiting to happen: a job has finished, the time limit has passed, and the time is not yet stored."""
    now = [0]
    table = sit(
        spidercore.new_game("spider", position=NEARLY_WON, rules=["time-limit=1"]), clock=lambda: now[0]
    )
    table.do("play", move="2-3x1")
    table._parts.par.keep(table.game, 1, "2-1x1")
    table.do(command)
    now[0] = 1000
    parts, rows = table._parts, stored_rows(home)

    def state():
        jobs = [slot.busy for slot in table._slots]
        return jobs, parts.dialogs.current, parts.dialogs.form, parts.clock.runs, list(parts.notices.events)

    before = state()
    with monkeypatch.context() as patch:
        patch.setattr(parts.database, "_run", lambda *_: pytest.fail("The view used the database."))
        assert view_of(parts, (), is_woken=False) == view_of(parts, (), is_woken=False)
    assert (state(), stored_rows(home)) == (before, rows)


def test_a_second_look_at_a_table_shows_the_same_and_writes_nothing(sit, home):
    table = sit(NEARLY_WON, clock=lambda: 0)
    table.do("play", move="2-3x1"), table.do("hint")
    first, rows = table.view(), stored_rows(home)
    assert first.hint and first.events
    assert table.view().as_dict() == first.as_dict() | {"events": ()}
    assert stored_rows(home) == rows


def test_the_public_view_first_takes_in_a_finished_job(sit):
    class Later:
        def submit(self, function, *arguments):
            self.finish = lambda: future.set_result(function(*arguments))
            return (future := Future())

    table = sit(NEARLY_WON, jobs=(jobs := Later()))
    table.do("hint")
    assert table.view().busy
    jobs.finish()
    assert table.view().hint.moves == ("2-1x1",)


def test_a_win_on_the_game_itself_opens_its_dialog_before_anyone_looks(sit):
    table = sit(NEARLY_WON)
    table.do("menu")
    table.game.play("2-1x1")
    assert table._parts.dialogs.form.name == "win"


def test_a_card_that_a_program_names_on_the_game_itself_is_taken_in_and_stored(sit):
    whole = str(spidercore.new_game("spider", 1).position)
    hidden = spidercore.new_game("spider", 1).position.masked()
    table = sit(spidercore.new_game("spider", position=hidden))
    table.do("play", move="2-3x1")
    assert table.view().dialog.name == "reveal"
    table.game.amend(whole)
    assert table.view().dialog is None
    table.close()
    assert str(sit().game.start) == whole
