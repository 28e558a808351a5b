"""A table inside someone else's Python program."""

import subprocess
import sys
import threading

import pygame
import pytest
from pygame.event import Event

import spidercore_desktop
from spidercore import SpiderError, new_game
from spidercore_solver.speed import choice
from spidercore_table.jobs.processes import Processes


def test_a_worker_finds_a_module_of_the_hosts_own(tmp_path, monkeypatch):
    (tmp_path / "hosts_own_rules.py").write_text("def answer():\n    return 42\n")
    monkeypatch.syspath_prepend(tmp_path)
    processes = Processes()
    try:
        assert processes.submit(__import__("hosts_own_rules").answer).result(60) == 42
    finally:
        processes.shutdown()


def test_a_frozen_program_starts_no_copy_of_itself(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert Processes().submit(threading.get_ident).result(60) != threading.get_ident()


def test_a_frozen_program_without_numba_does_not_tell_its_player_to_install_it(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(choice, "compiled_speed", lambda: None)
    assert choice.limitation().startswith("This program was built without numba")


@pytest.mark.slow
def test_a_table_waits_for_a_hint_from_dask(sit):
    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        table = sit(new_game("golf", 1), jobs=client)
        table.do("hint"), table.wait(120)
        assert table.view().hint


def test_the_other_pygame_is_named_with_its_cure(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(SpiderError, match="pip uninstall pygame"):
        _ = spidercore_desktop.Widget


def test_a_widget_on_a_subsurface_takes_clicks_where_it_is_drawn_and_outlives_the_fonts(sit):
    table, window = sit(new_game("spider", 1)), pygame.Surface((1000, 700))
    part = window.subsurface(200, 100, 800, 600)
    widget = spidercore_desktop.Widget(table, (0, 0, 800, 600))
    widget.draw(part)
    pygame.font.quit()
    assert not widget.handle(Event(pygame.MOUSEBUTTONDOWN, pos=(20, 20), button=1))
    assert widget.handle(Event(pygame.MOUSEBUTTONDOWN, pos=(220, 120), button=1))
    table.do("help")
    before = pygame.image.tobytes(window, "RGB")
    widget.draw(part)
    assert widget.view.dialog.name == "help" and pygame.image.tobytes(window, "RGB") != before
