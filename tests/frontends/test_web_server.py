"""`spider --frontend web`, as any client meets it."""

import asyncio
import base64
import json
import re
import signal
import socket
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import spidercore
from browser import served
from helpers import VARIANTS, part, spider, wander
from screens import stored
from spidercore import SpiderError, limits
from spidercore.host.registry import installed
from spidercore_table.play.clock import Clock
from spidercore_web.served_table import ServedTable
from spidercore_web.session import Session, table_for_pages


@pytest.fixture
def server():
    with served("spider --deal 1") as server:
        yield server


@pytest.fixture
def session():
    game = spidercore.new_game("spider", deal=1)
    with table_for_pages(installed(), game, store=":memory:", background=False) as table:
        yield Session(table)


def message(number, command, **arguments):
    return json.dumps({"number": number, "command": command, "arguments": arguments})


def get(address, path=None, **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET", path or parts.path, headers=headers)
    with connection.getresponse() as reply:
        return reply.status, reply.read().decode()


def line(address, page="one", **options):
    return connect(f"{address.replace('http', 'ws', 1)}socket?page={page}", proxy=None, **options)


def report(line, done):
    while (found := json.loads(line.recv(60))).get("done", done) < done:
        pass
    return found


def test_it_listens_on_loopback_and_needs_its_secret_its_host_and_its_origin(server):
    address, parts = server.address, urlsplit(server.address)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
    assert get(address)[0] == get(address, Host=f"localhost:{parts.port}")[0] == 200
    assert get(address, Origin=f"http://{parts.netloc}")[0] == 200
    for path in ("/", "/main.js", "/socket", parts.path[:-2] + "/", "/%C3%A9/"):
        assert get(address, path)[0] == 403
    for host in (f"other.example:{parts.port}", f"other.example@{parts.netloc}", "10.1.2.3", "", "["):
        assert get(address, Host=host)[0] == 403
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert get(address, Origin=origin)[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            line(address, origin=origin)
    with pytest.raises(InvalidStatus, match="403"):
        line(f"http://{parts.netloc}/")
    for name in ("../server.py", "..%2Fserver.py", "standalone/site.js"):
        assert get(address, parts.path + name)[0] == 404


def test_a_save_is_a_download_and_no_script_can_fetch_it(server):
    address = f"{server.address}save/mine.json"
    assert spidercore.loads(get(address, Sec_Fetch_Mode="navigate")[1]).deal == 1
    assert get(address, Sec_Fetch_Mode="cors")[0] == 403


def test_a_command_sent_again_after_a_lost_connection_is_obeyed_once(server):
    with line(server.address) as first:
        first.send(message(1, "deal"))
        report(first, 1)
    with line(server.address) as again, line(server.address, "two") as other:
        again.send(message(1, "deal"))
        again.send(message(2, "deal"))
        assert report(again, 2)["view"]["stock"] == 30
        other.send(message(1, "undo"))
        assert report(other, 1)["view"]["stock"] == 40
    assert stored().log == ["deal", "deal", "undo"]


def test_a_bad_message_gets_its_cause_and_the_game_goes_on(server):
    causes = {
        "{": "not valid JSON",
        "[]": "A message is",
        " " * (limits.FILE_BYTES + 1): "limit is 4,000,000",
        "é" * (limits.FILE_BYTES // 2 + 1): "limit is 4,000,000",
    }
    with line(server.address) as page:
        for text, cause in causes.items():
            page.send(text)
            assert cause in report(page, 1)["error"]
        page.send(message(1, "dael"))
        assert "Did you mean 'deal'" in report(page, 1)["view"]["message"]
        page.send(message(2, "quit"))
        assert server.wait(30) == 0
    assert "Traceback" not in server.stderr.read()


class SlowSocket:
    """A page that quits at once, and to which each report takes `seconds`."""

    def __init__(self, seconds):
        self.query_params, self.seconds, self.events, self.inbox = {}, seconds, [], asyncio.Queue()
        self.inbox.put_nowait({"type": "websocket.receive", "text": message(1, "quit")})
        self.receive = self.inbox.get

    async def accept(self):
        pass

    async def send_text(self, text):
        await asyncio.sleep(self.seconds)
        self.events += [event["kind"] for event in json.loads(text)["view"]["events"]]

    async def close(self, code):
        self.inbox.put_nowait({"type": "websocket.disconnect"})


@pytest.mark.parametrize(("seconds", "is_told"), [(0.01, True), (3600, False)])
def test_a_quit_stops_the_server_once_the_page_is_told_or_has_had_its_time(session, seconds, is_told):
    async def events_sent_before_the_end():
        ended, page = asyncio.Event(), SlowSocket(seconds)
        hosting = asyncio.create_task(ServedTable(session, end=ended.set).host(page))
        await asyncio.wait_for(ended.wait(), 60)
        hosting.cancel()
        return page.events

    assert ("quit" in asyncio.run(events_sent_before_the_end())) == is_told


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_opening_to_the_network_says_what_it_exposes_and_ctrl_c_ends_it_quietly():
    with served("--host 0.0.0.0") as server:
        parts = urlsplit(server.address)
        assert parts.hostname != "0.0.0.0"
        here = f"http://127.0.0.1:{parts.port}{parts.path}"
        assert get(here, Host=parts.netloc)[0] == 200
        assert get(here, Host=f"other.example:{parts.port}")[0] == 403
        server.send_signal(signal.SIGINT)
        said = server.stderr.read()
    assert "nothing on the way is encrypted" in said and "Traceback" not in said


def test_a_port_in_use_and_a_flag_for_another_frontend_are_each_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = spider("--frontend", "web", "--no-browser", "--port", taken.getsockname()[1])
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1) and "Cannot listen" in ran.stderr
    assert "go with --frontend web" in spider("--frontend", "plain", "--port", 1).stderr


def test_a_page_can_name_no_file_and_send_no_code(session, tmp_path):
    (tmp_path / "rule.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "game.json").write_text(spidercore.dumps(spidercore.new_game("spider", deal=2)))
    attempts = [
        ("open", {"path": str(tmp_path / "game.json")}),
        ("save", {"path": str(tmp_path / "new.json"), "replace": True}),
        ("new", {"rules": [str(tmp_path / "rule.py")]}),
        ("new", {"variant": str(tmp_path / "rule.py")}),
    ]
    for number, (command, arguments) in enumerate(attempts, 1):
        session.obey("page", message(number, command, **arguments))
        assert session.table.view().tone == "refusal"
    for key, event in (("ctrl+o", "open"), ("ctrl+s", "save")):
        session.table.do("key", key=key)
        view = session.table.view()
        assert (view.dialog, [each.kind for each in view.events]) == (None, [event])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "rule.py"]
    session.table.do("open", content=base64.b64encode((tmp_path / "game.json").read_bytes()).decode())
    assert session.table.game.deal == 2
    with pytest.raises(SpiderError, match="base 64"):
        session.table.do("open", content="é")


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_hidden_card_reaches_the_page(variant, session):
    table = session.table
    table.do("new", variant=variant, deal=1)
    wander(table.game, 25)
    table.do("copy")
    view = table.view()
    sent = json.dumps(json.loads(session.report("page", view))["view"])
    assert set(re.findall("<..>", sent)) <= {"<??>"}
    assert view.events[-1].text == str(table.game.position.masked())


def test_the_look_is_sent_when_it_is_new_to_a_page(session):
    def looks():
        return "look" in json.loads(session.report("page", session.table.view()))

    assert [looks(), looks()] == [True, False]
    session.table.do("set", option="language", value="fr")
    assert [looks(), looks()] == [True, False]
    session.greet("page")
    assert looks()


def test_the_browsers_own_keys_are_offered_by_no_command(session):
    keys = {key for offer in session.table.view().commands for key in offer.keys}
    assert "f2" in keys and not keys & {"f5", "ctrl+r", "ctrl+n"}


def test_the_clock_runs_while_any_page_is_in_front(session):
    session.table.do("deal")
    running = []
    for number, (page, paused) in enumerate(
        [("desk", False), ("phone", False), ("phone", True), ("desk", True)], 1
    ):
        session.obey(page, message(number, "pause", paused=paused))
        running.append(part(session.table, Clock).runs)
    assert running == [True, True, True, False]
