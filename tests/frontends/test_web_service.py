"""`asgi_app`, mounted in a host's service."""

import json
import re
import threading
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from contextvars import ContextVar

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import spidercore
from browser import service
from helpers import AtOnce
from screens import until
from spidercore import Command, SpiderError
from spidercore.host.registry import installed
from spidercore_table import JobPool, Table
from spidercore_web import asgi_app
from spidercore_web.origins import refusal_of


class Host:
    """It knows each visitor by the name in the address, and keeps a table for each."""

    def __init__(self, stack, **table_options):
        self.tables, self._stack, self._options = {}, stack, table_options

    def table_for(self, connection):
        if name := connection.query_params.get("name"):
            if name not in self.tables or self.tables[name].closed:
                self.tables[name] = Table(
                    installed(), spidercore.new_game("spider", deal=1), store=":memory:", **self._options
                )
            return self.tables[name]
        return None

    def serve(self, table_for=None, **options):
        self.address = self._stack.enter_context(
            service(asgi_app(table_for or self.table_for, **{"jobs": AtOnce()} | options))
        )
        return self

    def join(self, name, page=None, **options):
        address = f"{self.address.replace('http', 'ws', 1)}any/path/socket?name={name}&page={page or name}"
        return self._stack.enter_context(connect(address, proxy=None, **options))


@pytest.fixture
def host():
    with ExitStack() as stack:
        yield lambda **table_options: Host(stack, **table_options)


def do(line, number, command, **arguments):
    line.send(json.dumps({"number": number, "command": command, "arguments": arguments}))
    while (report := json.loads(line.recv(60)))["done"] < number:
        pass
    return report["view"]


def farewell(line):
    with pytest.raises(ConnectionClosed) as end:
        while True:
            line.recv(60)
    return end.value.rcvd.code


def test_each_player_has_a_game_of_their_own_and_a_refused_visitor_gets_nothing(host):
    served = host().serve()
    ann, bob = served.join("ann"), served.join("bob", page="ann-too")
    assert (do(ann, 1, "deal")["stock"], do(bob, 1, "pause")["stock"]) == (40, 50)
    with pytest.raises(InvalidStatus, match="403"):
        served.join("")


def test_only_its_own_page_connects_even_behind_a_proxy(host):
    served = host().serve(origins=["https://friend.example"])
    for origin in (served.address.rstrip("/"), "https://friend.example"):
        assert do(served.join("ann", origin, origin=origin), 1, "pause")
    behind = {"additional_headers": {"X-Forwarded-Host": "games.example"}}
    assert do(served.join("bob", origin="https://games.example", **behind), 1, "pause")
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            served.join("eve", origin=origin, **behind)
    assert "eve" not in served.tables


def test_a_plain_table_is_made_safe_and_sends_no_hidden_card(host, tmp_path):
    (tmp_path / "game.json").write_text(spidercore.dumps(spidercore.new_game("spider", deal=2)))
    served = host().serve()
    line = served.join("ann")
    refused = [
        ("open", {"path": str(tmp_path / "game.json")}),
        ("save", {"path": str(tmp_path / "new")}),
        ("save", {}),
        ("quit", {}),
    ]
    for number, (command, arguments) in enumerate(refused, 1):
        assert do(line, number, command, **arguments)["tone"] == "refusal"
    assert set(re.findall("<..>", json.dumps(do(line, 9, "copy")))) == {"<??>"}
    assert served.tables["ann"].game.deal == 1 and not (tmp_path / "new").exists()


def test_a_slow_command_holds_up_nobody_else(host):
    has_begun, may_end = threading.Event(), threading.Event()
    served = host(
        commands=[Command("slow", lambda table: has_begun.set() or (may_end.wait(60) and None))]
    ).serve()
    served.join("ann").send(json.dumps({"number": 1, "command": "slow", "arguments": {}}))
    assert has_begun.wait(60) and do(served.join("bob"), 1, "deal")["stock"] == 40
    may_end.set()


def test_a_move_is_played_once_even_if_the_host_makes_a_new_table_for_each_connection(host, tmp_path):
    async def table_for(connection):
        return Table(installed(), store=tmp_path / "ann.db")

    served = host().serve(table_for)
    with served.join("ann") as first:
        do(first, 1, "deal")
    again = served.join("ann")
    do(again, 1, "deal")
    assert do(again, 2, "pause")["stock"] == 40


@pytest.mark.slow
def test_reloads_and_tabs_share_one_table_which_is_closed_soon_after_they_go(host, tmp_path, monkeypatch):
    def table_for(connection):
        made.append(Table(installed(), store=tmp_path / "." / "ann.db"))
        return made[-1]

    made = []
    monkeypatch.setattr("spidercore_web.service._SECONDS_TO_COME_BACK", 0.5)
    served = host().serve(table_for)
    with served.join("ann") as first:
        for reload in range(20):
            with served.join("ann", page=f"tab-{reload}") as other:
                do(other, 1, "pause")
        until(lambda: [table.closed for table in made] == [False] + [True] * 20)
        with served.join("ann", page="second") as second:
            do(second, 1, "deal")
        assert do(first, 1, "deal")["stock"] == 30
    until(lambda: all(table.closed for table in made))
    again = served.join("ann")
    do(again, 1, "deal")
    assert do(again, 2, "pause")["stock"] == 30


def test_a_page_that_comes_back_while_its_deal_is_on_its_way_is_shown_that_deal(host, tmp_path):
    def slow_deal(table):
        has_begun.set(), may_end.wait(60), table.do("deal")

    def table_for(connection):
        table = Table(installed(), store=tmp_path / "ann.db", commands=[Command("slow", slow_deal)])
        if has_begun.is_set():
            may_end.set()
        return table

    has_begun, may_end = threading.Event(), threading.Event()
    served = host().serve(table_for)
    served.join("ann").send(json.dumps({"number": 1, "command": "slow", "arguments": {}}))
    assert has_begun.wait(60) and do(served.join("ann"), 1, "slow")["stock"] == 40


def test_two_visitors_whose_pages_have_one_name_are_counted_apart(host):
    served = host().serve()
    do(served.join("ann", page="same"), 5, "pause")
    assert do(served.join("bob", page="same"), 1, "deal")["stock"] == 40


def test_a_table_with_no_store_and_a_table_for_that_raises_are_refused_and_logged(host, caplog):
    def table_for(connection):
        return Table(installed()) if connection.query_params["name"] == "ann" else 1 / 0

    served = host().serve(table_for)
    assert (farewell(served.join("ann")), farewell(served.join("bob"))) == (4002, 4002)
    assert "a table with no store" in caplog.text and "ZeroDivisionError" in caplog.text


def test_table_for_sees_the_hosts_context_variables():
    login = ContextVar("login")
    tables = asgi_app(
        lambda _: Table(installed(), store=":memory:") if login.get(None) else None, jobs=AtOnce()
    )

    async def with_a_login(scope, receive, send):
        login.set("ann")
        await tables(scope, receive, send)

    with service(with_a_login) as address, connect(f"ws{address[4:]}any/path/socket", proxy=None) as line:
        assert do(line, 1, "deal")["stock"] == 40


@pytest.mark.parametrize(
    ("origin", "headers", "is_ours"),
    [
        ("https://games.example:8443", {"host": "games.example"}, True),
        ("https://games.example", {"host": "app:8000", "x-forwarded-host": "games.example:443"}, True),
        (
            "https://games.example",
            {"host": "app:8000", "forwarded": 'for=a;Host="games.example";proto=https'},
            True,
        ),
        ("https://games.example:8443", {"host": "games.example:443"}, False),
        ("https://games.example.org", {"host": "games.example"}, False),
        ("null", {"host": ""}, False),
        ("https://games.example:x", {"host": "games.example"}, False),
    ],
)
def test_the_headers_that_proxies_send(origin, headers, is_ours):
    refusal = refusal_of({"origin": origin, **headers}, ())
    assert refusal is None if is_ours else "X-Forwarded-Host" in refusal


def test_a_visitor_is_shown_no_path_of_the_server(host, tmp_path, caplog):
    (tmp_path / "a file").touch()
    served = host().serve(lambda _: Table(installed(), store=tmp_path / "a file" / "ann.db"))
    message = json.loads(served.join("ann").recv(60))["view"]["message"]
    assert "problem with your saved games" in message and "ann.db" not in message and "ann.db" in caplog.text


def test_tables_are_bounded_and_one_that_is_left_makes_way(host):
    served = host().serve(most_tables=2)
    ann, bob = served.join("ann"), served.join("bob")
    do(ann, 1, "deal"), do(bob, 1, "deal")
    assert farewell(served.join("cy")) == 4001
    ann.close()

    def gets_in():
        with suppress(ConnectionClosed):
            return do(served.join("cy"), 1, "deal")

    assert until(gets_in) and served.tables["ann"].closed and not served.tables["bob"].closed


def test_an_idle_table_is_closed_and_its_page_is_told(host):
    served = host().serve(idle_seconds=0.3)
    assert farewell(served.join("ann")) == 4000 and until(lambda: served.tables["ann"].closed)


def test_hints_come_from_the_shared_runner_and_nothing_is_sought_unasked(host):
    class Counting(AtOnce):
        def submit(self, function, *arguments):
            asked.append(arguments[0].__name__)
            return super().submit(lambda: (function(*arguments)[0], "Install numba in /srv/python."))

    asked = []
    view = do(host().serve(jobs=Counting()).join("ann"), 1, "hint")
    assert view["hint"] and asked == ["hint"] and "numba" not in view["message"]


class ByHand:
    def __init__(self):
        self.running = {}

    def submit(self, function, name):
        return self.running.setdefault(name, Future())


def test_a_pool_runs_one_job_for_each_table_and_refuses_when_its_queue_is_full():
    pool = JobPool(runner := ByHand(), workers=2, most_waiting=2)
    ann, bob, cy = (pool.for_one_table() for _ in range(3))
    first, _, _, waiting = (
        each.submit(print, name) for each, name in zip((ann, ann, bob, cy), "abcd", strict=True)
    )
    with pytest.raises(SpiderError, match="busy"):
        cy.submit(print, "e").result(0)
    assert list(runner.running) == ["a", "c"]
    waiting.cancel()
    runner.running["a"].set_result(7), runner.running["c"].set_result(8)
    assert (first.result(0), list(runner.running)) == (7, ["a", "c", "b"])
