"""A frame during a drag, the first frame, and an idle window. Run it under a 1920x1080 X display."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import psutil
import pygame

import spidercore
from spidercore_desktop import Widget
from spidercore_desktop.app import App
from spidercore_desktop.controls import Controls
from spidercore_desktop.frame import Frame
from spidercore_table import Table

STARTS = 5

# The real command, which reports its first frame.
ANNOUNCING = """
import spidercore_cli, spidercore_desktop.frame as frame
draw = frame.Frame.draw
def announce(self, surface):
    draw(self, surface); frame.Frame.draw = draw; print("drawn", flush=True)
frame.Frame.draw = announce
spidercore_cli.main()
"""


def drag() -> None:
    game = spidercore.new_game("spider-8deck", 1)
    game.replay(["deal"] * 10)
    window = pygame.Window(size=(1920, 1080))
    with Table(spidercore.Registry(), game, background=False) as table:
        app = App(table, window.size)
        controls, view, times = Controls(app), Frame(app), []
        app.now = 9
        controls.handle(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=app.geometry.group(app.board, 0, 1).center, button=1)
        )
        for frame in range(300):
            began = time.perf_counter()
            controls.handle(pygame.Event(pygame.MOUSEMOTION, pos=(200 + 5 * frame, 600)))
            app.now = 10 + frame / 60
            view.draw(window.get_surface())
            times.append(time.perf_counter() - began)
        assert app.pointer.carried
        controls.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1))
        app.now, whole = 99, []
        for _ in range(300):
            began = time.perf_counter()
            view.draw(window.get_surface())
            whole.append(time.perf_counter() - began)
    window.destroy()
    print(
        f"a 1080p frame with all 416 cards drawn afresh: a median of {statistics.median(whole) * 1000:.1f} ms"
    )
    print(f"a 1080p frame in a drag, 416 cards: a median of {statistics.median(times) * 1000:.1f} ms")


def idle_widget() -> None:
    for size in ((480, 320), (800, 600), (1280, 720)):
        screen = pygame.display.set_mode(size)
        with Table(game=spidercore.new_game("spider", 1), store=":memory:", background=False) as table:
            table.do("set", option="motion", value=False)
            table.do("deal")  # This starts the clock.
            widget, times = Widget(table, screen.get_rect()), []
            for _ in range(310):
                began = time.perf_counter()
                widget.draw(screen)
                times.append(time.perf_counter() - began)
                time.sleep(1 / 60)
        print(
            f"an idle widget of {size[0]} by {size[1]}: a mean of {statistics.mean(times[10:]) * 1000:.2f} ms a frame"
        )
    pygame.display.quit()


def whole_program() -> None:
    starts = []
    for start in range(1, STARTS + 1):
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-c", ANNOUNCING], stdout=subprocess.PIPE) as process:
            next(line for line in process.stdout if line.strip() == b"drawn")
            starts.append(time.perf_counter() - began)
            if start == STARTS:
                report_idling(psutil.Process(process.pid))
            process.terminate()
    print(f"first frame: a median of {statistics.median(starts):.2f} s in {STARTS} starts")


def report_idling(window: psutil.Process) -> None:
    time.sleep(4)
    load = window.cpu_percent(15)
    print(f"idle, with the clock running: {load:.1f}% of a core, {window.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["SPIDERCORE_HOME"]:
        pygame.display.init()
        drag()
        idle_widget()
        whole_program()
