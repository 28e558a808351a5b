"""The page in Chromium, by both ways of reaching a table."""

import asyncio
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest

import spidercore
from browser import DESK, PHONE, as_drawn, chromium, hosted, served, write_site
from helpers import NEARLY_WON, recipe_file
from play_throughs import recorded
from screens import stored, until, virtual_display
from spidercore_table import testing
from spidercore_table.play import gestures
from spidercore_web import server
from spidercore_web.access import PrivateSocket

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    write_site(host / "games" / "spider")
    return host


@pytest.fixture(params=["served", "static"])
def address(request):
    if request.param == "served":
        with served() as process:
            yield process.address
    else:
        with hosted(request.getfixturevalue("site")) as host:
            yield f"{host.address}games/spider/"


def link_to(address, game):
    rules = "".join(f"&rule={rule}" for rule in game.rules.house_rules)
    return f"{address}?variant={game.rules.variant.name}&deal={game.deal}{rules}"


@pytest.mark.slow
@pytest.mark.parametrize("by", ["pointer", "touch", "keyboard"])
def test_a_game_is_won_and_on_the_phone_with_a_reload_in_the_middle(address, by):
    _, game, moves = recorded("spider-1suit")
    with chromium(PHONE if by == "touch" else DESK) as page:
        page.open(link_to(address, game))
        for played, move in enumerate(map(spidercore.Move.parse, map(str, moves))):
            tap = played % 5 == 0 and move.count and gestures.best_move(game, move.source, move.count) == move
            page.play(game, move, "keys" if by == "keyboard" else "taps" if tap else "drags")
            if played == 30 and by == "touch":
                assert page.reload().drawn() == as_drawn(game)
        assert (game.status, page.dialog()) == ("won", "win")
        assert page.text("[data-counter=moves] dd") == str(game.tally.moves)
        page.keys("Enter")
        assert len(page.drawn()) == 10 and page.errors() == []


@pytest.mark.slow
def test_cells_speech_links_files_and_french(address, tmp_path):
    game = spidercore.new_game("spider", deal=1, rules=["cells=2"])
    with chromium(motion=True) as page:
        page.open(link_to(address, game))
        page.play(game, "2-c1x1")
        assert page.text("#speech") == "Cell 1 takes the Jack of clubs. Turned up: the 9 of clubs."
        page.play(game, "c1-3x1", "keys")
        place = "return find(`.place[data-place='${arguments[0]}']`)"
        assert (
            page.run(f"{place}.ariaLabel", 3)
            == "Column 3: 5 face down, the Queen of spades, the Jack of clubs."
        )
        for name in ("1", "c2"):  # A screen reader presses buttons with no pointer.
            page.run(f"{place}.click()", name)
            page.settle()
        game.play("1-c2x1")
        assert page.drawn() == as_drawn(game)

        page.command("hint")
        until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
        assert page.shows(".card.hinted") or page.shows("#stock.hinted")

        page.tell("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
        page.keys("ctrl+s")
        until((tmp_path / "spider-1.json").exists)
        until(lambda: (tmp_path / "spider-1.json").stat().st_size)
        assert spidercore.loads((tmp_path / "spider-1.json").read_text()).log == game.log
        other = spidercore.new_game("scorpion", deal=5)
        (tmp_path / "other.json").write_text(spidercore.dumps(other), "utf-16")
        page.choose_file(tmp_path / "other.json")
        until(lambda: page.drawn() == as_drawn(other))
        for content, cause in (
            (f'{{"format": "spidercore-game" {MARKUP}', "not valid JSON"),
            ("x" * 3_100_000, "3 MB"),
        ):
            (tmp_path / "bad.json").write_text(content)
            page.choose_file(tmp_path / "bad.json")
            until(lambda cause=cause: cause in page.text("#message"))

        page.open(f"{address}?variant={MARKUP}")
        assert f"There is no variant '{MARKUP}'" in page.text("#message")
        assert page.drawn() == as_drawn(other) and not page.shows("#game img")

        page.keys("F10")
        page.press("Options")
        page.press("Language")
        page.press("Language")
        page.keys("Escape")
        assert page.run("return [document.documentElement.lang, find('#board').ariaLabel]") == [
            "fr",
            "Le tapis",
        ]
        assert page.errors() == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, DESK], ids=["phone", "desk"])
def test_axe_finds_no_serious_fault_in_any_dialog_or_on_any_table(size, tmp_path):
    seen = {}
    with served() as process, chromium(size) as page:

        def check():
            seen[page.dialog(), len(seen)] = page.faults()

        page.open(process.address)
        check()
        page.press("Spider, one suit")
        page.keys("d")
        check()
        for keys in ("F1", "F3", "F4", "F6", "F7", "F9", "ctrl+g", "F10"):
            page.keys(keys)
            check()
            page.keys("Escape")
        page.keys("F3")
        page.press("House rules")
        check()
        page.keys("Escape", "F10")
        page.press("Replay this game")
        check()
        page.keys("Escape", "F10")
        page.press("Options")
        check()
        page.press("Cards and table")
        for table in ("Blue", "Wine", "Dark", "Light"):
            page.press(table)
            check()
        page.keys("Escape", "F6")
        page.press("Can this still be won?")
        check()
        (tmp_path / "end.txt").write_text(NEARLY_WON)
        page.choose_file(tmp_path / "end.txt")
        until(lambda: len(page.drawn()) == 2)
        check()
        page.stroke(page.point(1))
        until(lambda: page.dialog() == "win")
        check()
        assert page.errors() == []
    assert len({name for name, _ in seen}) == 16
    assert {where: faults for where, faults in seen.items() if faults} == {}


@pytest.mark.slow
def test_input_is_forgiving_and_no_key_leaks_or_repeats():
    game = spidercore.new_game("spider", deal=1)
    with served("spider --deal 1") as process, chromium() as page:
        page.open(process.address)
        assert page.run("return getComputedStyle(find('#cards .card')).transitionDuration") == "0s"
        x, y = page.point(1)
        now = time.time()
        page.stroke((x, y), (x + 4, y + 3), timestamp=now)  # A click with some jitter,
        page.stroke((x, y), timestamp=now + 0.1)  # and the second half of a double click.
        game.play(gestures.best_move(game, 1, 1))
        assert page.settle().drawn() == as_drawn(game)
        page.stroke(page.point(0), page.point(3))
        assert "cannot" in page.settle().text("#message") and page.drawn() == as_drawn(game)
        assert not page.shows(".carried")
        page.tell("Input.dispatchKeyEvent", type="keyDown", key="d", code="KeyD", autoRepeat=True)
        page.keys("F3", "d", "1", "2", "ctrl+z", "Escape")
        assert stored().log == game.log
        page.keys("F3", *"scorp", "Down", "Enter")
        assert "scorpion" in stored().rules.name
        page.keys("ctrl+g", "7", "Enter")
        assert stored().deal == 7


@contextmanager
def relay(address):
    """A connection to the server that the test can break. While it is `deaf`, replies are lost."""
    ends, parts = [], urlsplit(address)

    class Relay:
        deaf = down = False

        def cut(self):
            for end in ends:
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)

    def pump(source, target, is_reply):
        with suppress(OSError), source:
            while data := source.recv(65536):
                if not (is_reply and wire.deaf):
                    target.sendall(data)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                if wire.down:
                    near.close()
                    continue
                ends.extend([near, far := socket.create_connection((parts.hostname, parts.port))])
                for direction in ((near, far, False), (far, near, True)):
                    threading.Thread(target=pump, args=direction, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        wire = Relay()
        wire.address = f"http://127.0.0.1:{listener.getsockname()[1]}{parts.path}"
        threading.Thread(target=accept, daemon=True).start()
        yield wire
        wire.cut()


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["the reply", "the command"])
def test_a_lost_connection_is_said_and_no_move_is_lost_or_doubled(lost):
    with served("spider --deal 1") as process, relay(process.address) as wire, chromium() as page:
        page.open(wire.address)
        wire.down = wire.deaf = True
        if lost == "the reply":
            page.click("#stock")
            until(lambda: stored().log)
        wire.cut()
        until(lambda: "connection is lost" in page.text("#curtain[open]"))
        if lost == "the command":
            page.run("find('#stock').click()")
        wire.down = wire.deaf = False
        until(lambda: not page.shows("#curtain"))
        assert page.settle().drawn() == as_drawn(stored()) and stored().log == ["deal"]


@pytest.mark.slow
def test_a_game_begun_in_the_window_goes_on_in_the_page_and_back():
    _, game, moves = recorded("spider-1suit")
    with virtual_display() as window, chromium() as page:
        window.open(f"spider-1suit --deal {game.deal}")
        window.play(moves[0], "keys")
        window.quit()
        game.play(moves[0])
        with served() as process:
            assert page.open(process.address).drawn() == as_drawn(game)
            page.play(game, moves[1])
            page.keys("ctrl+q")
            assert process.wait(30) == 0 and "Your game is kept" in page.text("#curtain[open]")
        window.open()
        assert window.game.log == game.log
        window.play(moves[2], "drags")
        window.quit()


@pytest.mark.slow
def test_the_page_keeps_the_contract():
    def play(address, script):
        page.open(address)
        try:
            for entry in script:
                move = None if entry in ("undo", "redo", "deal") else spidercore.Move.parse(entry)
                if move and move.count:
                    page.stroke(page.point(move.source, move.count), page.point(move.target))
                else:
                    page.command("actions" if move else entry)
                if page.settle().dialog() == "actions":
                    page.press(f"Take from column {entry[-1]}")
            cards = {
                place: [card for card in cards if card != "<??>"] for place, cards in page.drawn().items()
            }
            return cards, page.text("#message") + page.text("#dialog-message")
        finally:
            page.keys("ctrl+q")

    def drive(table, script):
        private = PrivateSocket(None, 0)
        with private.socket, ThreadPoolExecutor() as thread:
            shown = thread.submit(play, private.address, script)
            asyncio.run(server.run(table, private, browser=False))
            return shown.result()

    with chromium() as page:
        testing.check(drive)


@pytest.mark.slow
def test_on_a_phone_marks_show_and_a_power_up_takes_the_card_that_is_tapped(tmp_path):
    files = " ".join(f"--plugin {recipe_file(name, tmp_path).as_posix()}" for name in ("frozen", "bury"))
    marks = "return [...findAll('#cards .card')].map((card) => card.dataset.mark).filter(Boolean)"
    with served(f"{files} --deal 1") as process, chromium(PHONE) as page:
        assert sorted(page.open(process.address).run(marks)) == ["*3", "*6", "*9"]
        page.command("actions")
        until(lambda: len(page.run(marks)) == 10)
        page.stroke(page.point("1"))
        until(lambda: sorted(page.run(marks)) == ["*6", "*9"])
        assert page.errors() == []
