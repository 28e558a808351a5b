"""`spider site`: what it writes, and the site in Chromium."""

import gzip
import json
import re
import zipfile
from urllib.parse import quote

import psutil
import pytest
from selenium.webdriver.support.select import Select

import spidercore
from browser import PHONE, as_drawn, chromium, hosted, npm_package, write_site
from helpers import ROOT, spider, spider_apart
from screens import until
from spidercore_web import runtime
from spidercore_web.site import recipes

VARIANT = """
from spidercore import Variant, hookimpl

@hookimpl
def spider_variants():
    return [Variant("mine", [], base="spiderette", title="<b>Mine</b>")]
"""
KEPT = (
    "caches.keys().then(async ([name]) => arguments[0](Boolean(navigator.serviceWorker.controller && name)))"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"))


def test_the_site_is_small_and_holds_nothing_of_this_computer(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) < 10_000_000
    with zipfile.ZipFile(site / "python.zip") as archive:
        assert not any(str(ROOT).encode() in archive.read(name) for name in archive.namelist())
    assert re.findall("^== (.*)", (site / "licences.txt").read_text(), re.MULTILINE) == [
        *("spidercore", "attrs", "pluggy", "Inter", "Pyodide")
    ]


def test_the_tests_use_the_pyodide_that_is_pinned():
    locked = json.loads((ROOT / "package-lock.json").read_text())["packages"]["node_modules/pyodide"]
    assert (locked["version"], locked["integrity"]) == (runtime.VERSION, f"sha512-{runtime._SHA512}")


def test_the_playground_has_every_rule_of_the_cookbook():
    cookbook = (ROOT / "docs" / "cookbook.md").read_text()
    assert [each["title"] for each in recipes()] == re.findall("^## (.*)", cookbook, re.MULTILINE)


def test_each_thing_that_stops_it_is_named_and_nothing_is_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / "broken.py").write_text("def (")
    (tmp_path / "needy.py").write_text(f"import numpy\n{VARIANT}")
    pyodide, out = npm_package("pyodide"), tmp_path / "out"
    causes = {
        "Install Node.js.*--pyodide": spider_apart("site", out, env={"PATH": ""}),
        "not the npm package pyodide": spider("site", out, "--pyodide", tmp_path),
        "already holds index.html": spider("site", tmp_path, "--pyodide", pyodide),
        "needy.py, line 1, imports numpy": spider("site", out, "--plugin", tmp_path / "needy.py"),
        "broken.py.*SyntaxError": spider(
            "site", out, "--pyodide", pyodide, "--plugin", tmp_path / "broken.py"
        ),
    }
    for cause, ran in causes.items():
        assert ran.returncode == 1 and re.fullmatch(f"spider: .*{cause}.*\n", ran.stderr)
    assert (tmp_path / "index.html").read_text() == "mine" and not out.exists()


@pytest.mark.slow
def test_it_installs_plays_offline_outlives_a_kill_and_keeps_its_games_in_a_new_version(tmp_path):
    folder, profile = write_site(tmp_path / "host" / "sub"), tmp_path / "profile"
    game = spidercore.new_game("spider", deal=1)
    with hosted(folder.parent) as host:
        address = f"{host.address}sub/"
        with chromium(PHONE, profile=profile) as page:
            page.driver.get(f"{address}?variant=spider&deal=1")
            until(lambda: page.run("return find('#progress')?.value ?? 0") > 0 and page.shows("#loading"))
            page.ready().play(game, "2-3x1")
            until(lambda: page.run_until_done(KEPT), 60)
            assert page.tell("Page.getInstallabilityErrors")["installabilityErrors"] == []
            assert all(path.startswith("/sub/") for path in host.asked) and page.errors() == []

            host.verify_request = lambda *_: False  # The host now hangs up on everyone.
            page.reload().play(game, "deal")
            page.command("hint")
            until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
            page.play(game, game.legal_moves()[0])
            for process in psutil.Process(page.driver.service.process.pid).children(recursive=True):
                process.kill()

        del host.verify_request
        (tmp_path / "mine.py").write_text(VARIANT)
        write_site(folder, "--plugin", tmp_path / "mine.py")
        version = json.loads((folder / "site.json").read_text())["spidercore"]
        with chromium(profile=profile) as page:
            page.driver.get(address)
            until(
                lambda: (
                    page.driver.execute_async_script("caches.keys().then(arguments[0])")
                    == [f"spidercore {address} {version}"]
                ),
                120,
            )
            assert page.reload().drawn() == as_drawn(game)
            assert page.open(f"{address}?variant=mine").text("h1") == "<b>Mine</b>"
            page.open(f"{address}?variant=not-yet")
            until(lambda: "no variant" in page.text("#message"))
            assert page.driver.current_url.endswith("?variant=not-yet")


@pytest.mark.slow
def test_the_tab_opened_last_has_the_game_and_the_other_can_store_nothing(site):
    game = spidercore.new_game("spider", deal=1)
    with hosted(site) as host, chromium() as page:
        # The first tab is not even told, as if it were frozen at the time.
        page.tell(
            "Page.addScriptToEvaluateOnNewDocument",
            source="BroadcastChannel = class { postMessage() {} close() {} }",
        )
        page.open(f"{host.address}?variant=spider&deal=1").play(game, "2-3x1")
        first = page.driver.current_window_handle
        page.driver.switch_to.new_window("window")
        second = page.driver.current_window_handle
        page.open(host.address).play(game, "deal")
        page.driver.switch_to.window(first)
        page.run("find('#stock').click(); find('#stock').click()")
        until(lambda: "another tab" in page.text("#curtain[open]"))
        assert page.reload().drawn() == as_drawn(game)
        page.driver.switch_to.window(second)
        until(lambda: "another tab" in page.text("#curtain[open]"))


@pytest.mark.slow
def test_a_first_visit_starts_the_plugins_game_and_says_if_nothing_can_be_stored(tmp_path):
    (tmp_path / "mine.py").write_text(VARIANT)
    folder = write_site(
        tmp_path / "site", "--plugin", tmp_path / "mine.py", "--plugin", ROOT / "examples/wild_aces.py"
    )
    script = folder / "standalone" / "storage.js"
    script.write_text(
        f"indexedDB.open = () => {{ throw new DOMException('Refused.'); }};\n{script.read_text()}"
    )
    with hosted(folder) as host, chromium(language="fr-CA") as page:
        assert page.open(host.address).text("h1") == "<b>Mine</b> + Wild aces"
        until(lambda: "ne conserve rien" in page.text("#message"))
        page.command("deal")
        assert "ne conserve rien" in page.text("#message") and page.errors() == []


@pytest.mark.slow
def test_the_playground(site):
    def play(code):
        page.run("find('#code').value = arguments[0]", code)
        page.click("#play")

    def outcome(words):
        until(lambda: words in page.text("#outcome"), 120)

    rule = "from spidercore import hookimpl\n\n@hookimpl\ndef spider_score(tally):\n    {}\n"
    with hosted(site) as host, chromium() as page:
        page.driver.get(
            f"{host.address}?playground#code={quote('print(6 * 7)' + chr(10) + rule.format('return 1'))}"
        )
        until(lambda: page.shows("#play") and not page.shows("#progress"), 120)
        assert (
            "has not been run" in page.text("#outcome")
            and not page.shows("#printed")
            and not page.shows("#game")
        )
        page.click("#play")
        assert page.ready().text("[data-counter=score] dd") == "1" and page.text("#printed") == "42\n"
        assert page.faults() == []

        reach = "import js\nprint(js.origin, [name for name in ('indexedDB', 'caches', 'Worker') if hasattr(js, name)])\n"
        play(reach + rule.format("return 1"))
        until(lambda: page.text("#printed") == "null []\n")

        play(rule.format("return tally.move"))
        outcome("Line 5: Plugin 'my_rule', hook spider_score: it raised AttributeError")
        play("x = 1\ndef (")
        outcome("Line 2: Plugin 'my_rule.py' failed to import: SyntaxError")

        play(rule.format("return 1 // (1 - tally.deals)"))
        outcome("You are playing")
        page.start_command("deal")
        outcome("Line 5: Plugin 'my_rule', hook spider_score: it raised ZeroDivisionError")
        selected = (
            "const code = find('#code'); return code.value.slice(code.selectionStart, code.selectionEnd)"
        )
        assert (page.run(selected), page.text("#numbers").split()[4]) == (
            "    return 1 // (1 - tally.deals)",
            "5",
        )

        play(rule.format("while tally.deals: print(tally)"))
        outcome("You are playing")
        deal = page.text("#subtitle")
        page.start_command("deal")
        outcome("press Stop")
        play(rule.format("return 2"))
        outcome("You are playing")
        assert page.text("#subtitle") == deal
        page.click("#stop")
        for recipe in recipes():
            play(recipe["code"])
            outcome("You are playing")
        page.ready().command("hint")
        until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
        assert page.errors() == []


@pytest.mark.slow
def test_the_playground_speaks_french_and_loses_none_of_the_authors_code(site):
    def code():
        return until(lambda: page.run("return find('#code')?.value"))

    def choose(label):
        Select(page.run("return find('#recipes')")).select_by_visible_text(label)

    with hosted(site) as host, chromium() as page:
        page.driver.get(f"{host.address}?playground&lang=fr#code=one")
        assert (code(), page.text("#play")) == ("one", "Jouer")
        for word in (" two", " three"):
            page.click("#share")
            page.run("return find('#code')").send_keys(word)
        page.driver.refresh()
        assert code() == "one two three"
        choose(recipes()[1]["title"])
        page.driver.refresh()
        assert code() == recipes()[1]["code"]
        choose("1. one two three")
        assert code() == "one two three"
        first_tab = page.driver.current_window_handle
        page.driver.switch_to.new_window("tab")
        page.driver.get(f"{host.address}?playground")
        assert code() == "one two three"
        second_tab = page.driver.current_window_handle
        page.driver.switch_to.window(first_tab)
        page.run("return find('#code')").send_keys(" four")
        page.driver.switch_to.window(second_tab)
        page.run("return find('#code')").send_keys(" five")
        choose("1. one two three four")
        assert code() == "one two three four"
