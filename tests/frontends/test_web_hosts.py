"""A static site on hosts and in browsers that do not behave as the plainest ones do."""

import pytest

import spidercore
from browser import as_drawn, chromium, hosted, served, write_site
from other_browsers import firefox, webkit
from screens import until

pytestmark = pytest.mark.slow
LINK = "?variant=spider&deal=1"
IS_KEPT = "return Boolean(navigator.serviceWorker.controller)"
RULE = "from spidercore import hookimpl\n\n@hookimpl\ndef spider_can_stack(card, onto):\n    return {}\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def game():
    return spidercore.new_game("spider", deal=1)


@pytest.mark.parametrize("browser", [firefox, webkit])
@pytest.mark.parametrize("way", ["served", "static"])
def test_a_game_is_started_played_and_reloaded_in_another_browser(browser, way, site, game):
    with browser() as page, served() if way == "served" else hosted(site) as host:
        page.open(host.address + LINK).play(game, "2-3x1")
        warns = browser is webkit and way == "static"
        assert ("Home Screen" in page.text("#message")) == warns
        page.play(game, "deal")
        assert page.reload().drawn() == as_drawn(game)


def test_a_host_that_redirects_and_mistypes_serves_a_second_visit_and_a_closed_database_loses_nothing(
    site, game
):
    with hosted(site) as host, chromium() as page:
        host.redirects, host.types = {"/index.html": "/"}, {".wasm": "text/plain"}
        page.open(host.address + LINK).play(game, "2-3x1")
        until(lambda: page.run(IS_KEPT), 60)
        page.reload().play(game, "deal")
        # This closes every connection by force, and deletes what was stored.
        page.tell("Storage.clearDataForOrigin", origin=host.address.rstrip("/"), storageTypes="indexeddb")
        page.play(game, "deal")
        assert page.text("#message") == "" and page.reload().drawn() == as_drawn(game)


def test_each_file_that_fails_is_named_and_trying_again_takes_the_mended_site(site):
    with hosted(site) as host, chromium(language="fr") as page:
        host.types = {".js": "text/plain"}
        page.driver.get(host.address)
        assert "JavaScript" in page.text("#fallback") and not page.shows("progress")
        host.types, host.cut = {}, "pyodide.asm.wasm"
        page.tell("Network.clearBrowserCache")
        page.driver.get(host.address)
        until(lambda: "pyodide.asm.wasm n'est pas arrivé en entier" in page.text("#curtain[open]"))
        host.types, host.cut = {"pyodide.asm.js": "text/plain"}, None
        page.click("#curtain-button")
        until(lambda: "pyodide.asm.js manque" in page.text("#curtain[open]"))
        host.types = {}
        page.click("#curtain-button")
        until(lambda: page.shows("#game"), 120)


def test_a_plugin_that_is_changed_and_published_again_reaches_the_visitor(tmp_path):
    def publish(**sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.py").write_text(source)
        return write_site(tmp_path / "site", *(f"--plugin={tmp_path / name}.py" for name in sources))

    with hosted(publish(wild=RULE.format(True))) as host, chromium() as page:
        page.open(f"{host.address}?deal=1").stroke(page.point(0), page.point(1))
        until(lambda: page.text("[data-counter=moves] dd") == "1" and page.run(IS_KEPT), 60)
        # This one fails only in a browser, and so breaks the site for a visitor who has it kept.
        publish(wild="import sys\nassert sys.platform != 'emscripten'\n" + RULE.format(True))
        page.driver.refresh()
        until(lambda: "AssertionError" in page.text("#curtain[open]"), 120)
        publish(wild=RULE.format(None), extra=RULE.format(None))
        page.click("#curtain-button")
        until(lambda: page.shows("#game"), 120)
        assert page.text("h1") == "Spider, four suits + Wild + Extra" and not page.shows("#message.serious")
