"""The page in real Chromium, driven as a person would, and the two ways to serve it."""

import math
import os
import shlex
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from helpers import ROOT
from screens import COMMAND, keys_for, until
from spidercore import STOCK, Move
from spidercore_table.play.gestures import makes_a_pair

PHONE, SIDEWAYS, DESK = (360, 640), (844, 390), (1440, 900)
QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --mute-audio"
)
KEYS = {
    "Down": ("ArrowDown", 40),
    "Up": ("ArrowUp", 38),
    "Left": ("ArrowLeft", 37),
    "Right": ("ArrowRight", 39),
}
KEYS |= {"Enter": ("Enter", 13), "Escape": ("Escape", 27), "Tab": ("Tab", 9), "Space": (" ", 32)}
KEYS |= {f"F{number}": (f"F{number}", 111 + number) for number in range(1, 11)}

# Every script can look in the page and in the table that is being driven, as if they were one.
FINDING = """
const table = document.querySelectorAll("spider-table")[window.driven ?? 0], root = table?.shadowRoot ?? document;
const findAll = (selector) => [...root.querySelectorAll(selector), ...(table ? document.querySelectorAll(selector) : [])];
const find = (selector) => findAll(selector)[0];
"""
# A point on the part of a card that shows; or for no card, on the place itself.
POINT = """
const [place, count] = arguments;
const card = find(`#cards [data-place="${place}"][data-count="${count}"]`);
const element = card ?? find(`.place[data-place="${place}"]`);
const box = element.getBoundingClientRect();
return [box.left + box.width / 2, box.top + Math.min(7, parseFloat(element.style.getPropertyValue("--showing")) / 2 || 7)];
"""
IS_A_SLIVER = 'return Boolean(find(`.sliver[data-place="${arguments[0]}"][data-count="${arguments[1]}"]`))'
DRAWN = """
const places = {};
for (const card of [...findAll("#cards [data-place]")].sort((a, b) => b.dataset.count - a.dataset.count))
  (places[card.dataset.place] ??= []).push(card.dataset.card);
return places;
"""
SETTLED = """
const done = arguments[0], game = find("#game");
const look = () => "waiting" in game.dataset || root.getAnimations().some((each) => each instanceof CSSTransition)
  ? setTimeout(look, 2) : done();
look();
"""


def npm_package(name):
    if not (folder := ROOT / "node_modules" / name).exists():
        pytest.skip(f"needs the npm package {name}: run `npm ci`")
    return folder


def name_of(place):
    return str(place + 1 if isinstance(place, int) else place)


def as_drawn(game):
    position = game.position.masked()
    places = [place for place in position.places() if position.at(place)]
    return {name_of(place): [str(card) for card in position.at(place)] for place in places}


@contextmanager
def served(arguments=""):
    """Runs `spider --frontend web`, and gives its process with the `address` that it printed."""
    command = [*shlex.split(COMMAND), *shlex.split(arguments), "--frontend", "web", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            server.address = server.stdout.readline().strip()
            assert server.address, server.stderr.read()
            yield server
        finally:
            server.terminate()


def write_site(folder, *arguments):
    command = [*shlex.split(COMMAND), "site", folder, "--pyodide", npm_package("pyodide"), *arguments]
    subprocess.run(command, check=True, capture_output=True)
    return folder


@contextmanager
def hosted(folder):
    """A plain static host. Gives the server, with its `address` and the paths that it was `asked` for.

    A test can give it `redirects` by path, wrong `types` by the ends of names, and the name of a file to `cut` short.
    """
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

        def do_GET(self):
            del self.headers["If-Modified-Since"]  # It tells the time only to the second.
            if self.path not in host.redirects:
                return super().do_GET()
            self.send_response(308)
            self.send_header("Location", host.redirects[self.path])
            return self.end_headers()

        def guess_type(self, path):
            return next(
                (kind for end, kind in host.types.items() if path.endswith(end)), super().guess_type(path)
            )

        def copyfile(self, source, output):
            output.write(source.read(100_000 if host.cut and self.path.endswith(host.cut) else -1))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as host:
        host.address, host.asked = f"http://127.0.0.1:{host.server_port}/", asked
        host.redirects, host.types, host.cut = {}, {}, None
        host.handle_error = lambda *_: None  # A browser may hang up.
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def service(app, folder=None):
    """A host's service, with an app mounted at `any/path`, and the files of a folder. Gives its address."""
    import uvicorn
    from starlette.applications import Starlette
    from starlette.routing import Mount
    from starlette.staticfiles import StaticFiles

    routes = [Mount("/any/path", app), *([Mount("/", StaticFiles(directory=folder))] if folder else [])]
    server = uvicorn.Server(
        uvicorn.Config(Starlette(routes=routes), log_level="error", timeout_graceful_shutdown=1)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join(30)


@contextmanager
def chromium(size=DESK, motion=False, profile=None, language="en"):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs Chromium and its driver")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = [*QUIET.split(), f"--accept-lang={language}"]
    flags += ["--no-sandbox"] if sys.platform == "linux" and os.geteuid() == 0 else []
    flags += [f"--user-data-dir={profile}"] if profile else []
    flags += [] if motion else ["--force-prefers-reduced-motion"]
    for flag in flags:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        page = Page(driver)
        page.resize(size)
        yield page


class Page:
    def __init__(self, driver):
        self.driver = driver
        self._lifted = 0, (0, 0)  # When and where the pointer last came up.
        self._tapped_last, self._commanded_at = False, {}

    def run(self, script, *arguments):
        return self.driver.execute_script(FINDING + script, *arguments)

    def run_until_done(self, script, *arguments):
        """The script's last argument is a function to call with the result."""
        return self.driver.execute_async_script(FINDING + script, *arguments)

    def tell(self, command, **details):
        return self.driver.execute_cdp_cmd(command, details)

    def resize(self, size):
        self.touch, (width, height) = max(size) < 1000, size
        self.tell(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=self.touch,
        )
        self.tell("Emulation.setTouchEmulationEnabled", enabled=self.touch)

    def open(self, address):
        self.driver.get(address)
        return self.ready()

    def reload(self):
        self.driver.refresh()
        return self.ready()

    def ready(self):
        until(lambda: self.shows("#game") or self.shows("#curtain"), 120)
        assert not self.shows("#curtain"), self.text("#curtain")
        return self.settle()

    def settle(self):
        self.run_until_done(SETTLED)
        return self

    # Looking

    def shows(self, selector):
        return self.run("return find(arguments[0])?.checkVisibility() ?? false", selector)

    def text(self, selector):
        return self.run("return find(arguments[0])?.textContent ?? ''", selector)

    def drawn(self):
        return self.run(DRAWN)

    def dialog(self):
        return self.run("return find('#dialog[open]')?.dataset.name")

    def errors(self):
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]

    def faults(self):
        """What axe-core finds that is serious or worse."""
        self.run((npm_package("axe-core") / "axe.min.js").read_text("utf-8"))
        found = self.driver.execute_async_script("axe.run({preload: false}).then(arguments[0])")["violations"]
        return [
            (fault["id"], [node["html"][:120] for node in fault["nodes"][:3]])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    # Doing

    def keys(self, *names):
        for name in names:
            *held, name = name.split("+")
            key, number = KEYS.get(name) or (name, ord(name.upper()))
            code = f"Digit{name}" if name.isdigit() else f"Key{name.upper()}" if len(name) == 1 else name
            modifiers = sum({"ctrl": 2, "shift": 8}[each] for each in held)
            text = "" if held else "\r" if key == "Enter" else key if len(key) == 1 else ""
            event = {"key": key, "code": code, "windowsVirtualKeyCode": number, "modifiers": modifiers}
            self.tell("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.tell("Input.dispatchKeyEvent", type="keyUp", **event)
            self.settle()

    def pointer(self, kind, point, **event):
        """Go "down", "move" or come "up", with a finger on a phone and otherwise with the mouse."""
        x, y = point
        if self.touch:
            name = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[kind]
            self.tell(
                "Input.dispatchTouchEvent",
                type=name,
                touchPoints=[] if kind == "up" else [{"x": x, "y": y}],
                **event,
            )
        else:
            name = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[kind]
            self.tell(
                "Input.dispatchMouseEvent",
                type=name,
                x=x,
                y=y,
                button="left",
                clickCount=int(kind != "move"),
                **event,
            )

    def stroke(self, *points, **event):
        """A `timestamp` says when it happened, however late a busy machine delivers it."""
        self.pointer("down", points[0], **event)
        for point in points[1:]:
            self.pointer("move", point, **event)
        self.pointer("up", points[-1], **event)
        self._lifted = time.monotonic(), points[-1]

    def _not_as_a_double_tap(self, point, seconds):
        when, where = self._lifted
        if math.dist(point, where) < 40:
            time.sleep(max(0, when + seconds - time.monotonic()))

    def point(self, place, count=1):
        return self.run(POINT, name_of(place), count)

    def click(self, selector, label=None):
        """The last element that matches, and begins with the label if there is one."""
        script = """
        const element = [...findAll(arguments[0])]
          .findLast((each) => !arguments[1] || (each.ariaLabel ?? each.textContent).startsWith(arguments[1]));
        element.scrollIntoView({block: "nearest"});
        element.addEventListener("click", () => (window.clicked = true), {once: true});
        window.clicked = false;
        const box = element.getBoundingClientRect();
        return [box.left + box.width / 2, box.top + box.height / 2];
        """
        self.stroke(self.run(script, selector, label))
        until(lambda: self.run("return window.clicked !== false"))

    def press(self, label):
        if self.touch:  # The browser takes two taps for a double one even if they are some way apart.
            self._not_as_a_double_tap(self._lifted[1], 0.55)
        self.click("#dialog button", label)
        self.settle()

    def command(self, name):
        self.start_command(name)
        self.settle()

    def start_command(self, name):
        """This does not wait for the answer. It does wait where the page would ignore a second click so soon."""
        if name in ("deal", "actions") and not self.shows("#stock.quick"):
            time.sleep(max(0, self._commanded_at.get(name, 0) + 0.55 - time.monotonic()))
        self.click(f"[data-command={name}]")
        self._commanded_at[name] = self._lifted[0]

    def choose_file(self, path):
        self.run("return find('#file')").send_keys(str(path))

    def play(self, game, move, how="drags", then=()):
        """Play a move by "keys", "drags" or "taps", and on `game` too. The table `then` plays these."""
        move = Move.parse(str(move))
        if how == "keys":
            self.keys(*keys_for(game, move))
        elif not move.count:
            is_on_the_stock = move.is_deal or game.rules.actions(game.position)[move.action].at == STOCK
            self.command("deal" if is_on_the_stock else "actions")
        else:
            self.carry(move, how)
            if how == "taps" and makes_a_pair(game, move):
                self.settle(), self.stroke(self.point(move.target))
        game.replay([move, *then])
        until(lambda: self.drawn() == as_drawn(game))
        self.settle()

    def carry(self, move, how="drags"):
        if self.touch and self.run(IS_A_SLIVER, name_of(move.source), move.count):
            self._not_as_a_double_tap(point := self.point(move.source, 2), 0.55)
            self.stroke(point)  # This opens the column out.
            until(lambda: self.shows("#opened"))
            self._tapped_last = True
        ends = [
            self.point(move.source, move.count),
            *([] if how == "taps" else [self.point(move.target)]),
        ]
        if self._tapped_last:
            self._not_as_a_double_tap(ends[0], 0.55)
        self.stroke(*ends)
        self._tapped_last = how == "taps"
