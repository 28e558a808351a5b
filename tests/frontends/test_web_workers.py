"""A service with several worker processes on one store, behind a real proxy."""

import json
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from websockets.sync.client import connect

import spidercore
from browser import as_drawn, chromium, service
from helpers import AtOnce
from screens import until
from spidercore.host.registry import installed
from spidercore_table import Table
from spidercore_web import asgi_app

WORKER = """
import socket, sys, uvicorn
from spidercore import Registry
from spidercore_table import Table
from spidercore_web import asgi_app

registry, listener = Registry(), socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
app = asgi_app(lambda connection: Table(registry, store=sys.argv[1]))
uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
"""
NGINX = """
daemon off; pid {folder}/pid; error_log stderr; events {{}}
http {{
    access_log off; client_body_temp_path {folder}; proxy_temp_path {folder};
    fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port};
        location /games/ {{
            proxy_pass {behind};
            proxy_http_version 1.1;
            proxy_set_header Host $host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            add_header Content-Security-Policy "default-src 'self'";
        }}
    }}
}}
"""


@contextmanager
def worker(store):
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, store], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            port = process.stdout.readline().strip()
            process.join = lambda page: connect(f"ws://127.0.0.1:{port}/socket?page={page}", proxy=None)
            yield process
        finally:
            process.kill()


def do(line, number, command, **arguments):
    """A page that comes back is greeted with its last number, so one more message marks the end of this one."""
    line.send(json.dumps({"number": number, "command": command, "arguments": arguments}))
    line.send("{}")
    while "error" not in (report := json.loads(line.recv(60))):
        view = report["view"]
    return view


@pytest.mark.slow
def test_two_workers_obey_a_command_once_share_one_daily_and_outlive_a_kill(tmp_path):
    with ExitStack() as stack:
        one, other = (stack.enter_context(worker(store := tmp_path / "ann.db")) for _ in range(2))
        first_tab, second_tab = stack.enter_context(one.join("a")), stack.enter_context(other.join("b"))
        for tab in (first_tab, second_tab):
            do(tab, 1, "daily", variant="spider-1suit")
        assert do(first_tab, 2, "deal")["stock"] == 40
        assert do(stack.enter_context(other.join("a")), 2, "deal")["stock"] == 40
        assert do(second_tab, 2, "deal")["stock"] == 30
        assert do(first_tab, 3, "deal")["stock"] == 20
        one.kill(), other.kill()
        again = stack.enter_context(stack.enter_context(worker(store)).join("a"))
        assert (do(again, 3, "deal")["stock"], do(again, 4, "deal")["stock"]) == (20, 10)
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("SELECT length FROM games WHERE day IS NOT NULL").fetchall() == [(4,)]


@pytest.fixture
def two_tables(tmp_path):
    with Table(installed(), store=tmp_path / "ann.db", background=False) as one:
        one.once("a", 1, lambda: (one.do("new", variant="spider", deal=1), one.do("deal")))
        with Table(installed(), store=tmp_path / "ann.db", background=False) as other:
            yield one, other


def test_a_table_that_has_fallen_behind_takes_up_the_others_game_and_settings(two_tables):
    one, other = two_tables
    other.once(
        "b", 1, lambda: (other.do("new", variant="golf", deal=2), other.do("set", option="dim", value=True))
    )
    assert one.once("b", 1, pytest.fail) == 1
    assert (one.game.rules.name, one.view().settings.dim) == ("golf", True)


def test_closing_a_table_that_has_fallen_behind_does_not_bring_its_game_back(two_tables):
    one, other = two_tables
    other.once("b", 1, lambda: (other.do("new", variant="golf", deal=2), other.do("deal")))
    one.close()
    with Table(installed(), store=other.store, background=False) as next_visit:
        assert next_visit.game.rules.name == "golf"


def test_a_move_and_its_number_are_stored_together_or_not_at_all(two_tables):
    def stored():
        with closing(sqlite3.connect(one.store)) as database:
            turn = database.execute("SELECT value FROM settings WHERE key = 'last turn'").fetchone()[0]
            return database.execute("SELECT count(*) FROM log").fetchone()[0], json.loads(turn)[2]

    one, meanwhile = two_tables[0], []
    one.once("a", 2, lambda: (one.do("deal"), meanwhile.append(stored())))
    assert [*meanwhile, stored()] == [(1, {"a": 1}), (2, {"a": 2})]


@pytest.mark.slow
def test_a_game_is_played_through_nginx_at_a_sub_path_under_a_strict_policy(tmp_path):
    if not (nginx := shutil.which("nginx")):
        pytest.skip("needs nginx")
    (tmp_path / "host.html").write_text(
        '<!doctype html><script type="module" src="any/path/spider-table.js"></script>'
        '<spider-table server="any/path" variant="spider" deal="1"></spider-table>'
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = asgi_app(lambda _: Table(installed(), store=tmp_path / "ann.db"), jobs=AtOnce())
    with service(app, tmp_path) as behind, chromium() as page, ExitStack() as stack:
        (tmp_path / "nginx.conf").write_text(NGINX.format(folder=tmp_path, port=port, behind=behind))
        proxy = stack.enter_context(subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]))
        stack.callback(proxy.terminate)
        until((tmp_path / "pid").exists)
        game = spidercore.new_game("spider", deal=1)
        page.open(f"http://127.0.0.1:{port}/games/host.html").play(game, "2-3x1")
        assert page.reload().drawn() == as_drawn(game)
        each_picture_loads = """
        const addresses = findAll("#cards .card").map((card) => getComputedStyle(card).backgroundImage.slice(5, -2));
        Promise.all(addresses.map((src) => Object.assign(new Image(), {src}).decode()))
          .then(() => arguments[0](addresses.length), (error) => arguments[0](String(error)));
        """
        assert page.run_until_done(each_picture_loads) == 54
