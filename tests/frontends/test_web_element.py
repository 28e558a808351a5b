"""`<spider-table>` in a host's page."""

import gzip
import json
import shutil
import subprocess
from urllib.request import urlopen

import pytest

import spidercore
from browser import DESK, PHONE, as_drawn, chromium, hosted, npm_package, service, write_site
from helpers import NEARLY_WON, ROOT, AtOnce
from screens import until
from spidercore.host.registry import installed
from spidercore_table import Table
from spidercore_web import asgi_app
from spidercore_web.session import Session

pytestmark = pytest.mark.slow
HOST = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width">
<style>html {{ font-size: 40px }} * {{ color: red; letter-spacing: 9px }} .card, button {{ display: none }}</style>
<input autofocus><div class="card" id="board"></div>
<script>
  heard = [];
  for (const name of ["ready", "move", "end"])
    addEventListener(`spider-${{name}}`, (event) => heard.push([name, event.detail.moves]));
</script>
<script type="module" src="{script}"></script>
<div style="width: 600px; height: 400px">{first}</div><div style="width: 600px; height: 400px">{second}</div>
"""
VARIANT = """
from spidercore import Variant, hookimpl

@hookimpl
def spider_variants():
    return [Variant("mine", [], base="spiderette", title="Mine")]
"""
TRY = "table.do(...arguments).then((view) => view.stock, (error) => error.message).then(arguments[2])"


def table_for(connection):
    return Table(installed(), store=":memory:") if "guest" in connection.query_params else None


@pytest.fixture(scope="module")
def page():
    with chromium() as page:
        yield page


@pytest.fixture
def visit(page, tmp_path):
    with service(asgi_app(table_for, jobs=AtOnce()), tmp_path) as address:

        def visit(first, second=""):
            elements = [each and f"<spider-table {each}></spider-table>" for each in (first, second)]
            (tmp_path / "host.html").write_text(
                HOST.format(script="any/path/spider-table.js", first=elements[0], second=elements[1])
            )
            page.errors()
            page.driver.get(f"{address}host.html")
            return address

        yield visit
        page.driver.get("about:blank")


def test_two_tables_keep_their_styles_keys_dialogs_and_languages_to_themselves(page, visit):
    visit('server="any/path?guest" variant="spider" deal="1"', 'server="any/path?guest" lang="fr"')
    until(lambda: page.run("return heard.length") == 2)
    game = spidercore.new_game("spider", deal=1)
    looks = "const style = getComputedStyle(find('#subtitle')); return [style.fontSize, style.letterSpacing, style.color]"
    assert page.run(looks) == ["12.75px", "normal", "rgb(181, 208, 194)"]
    assert page.run("return getComputedStyle(document.getElementById('board')).backgroundImage") == "none"
    page.keys("d")  # The host's input still has the focus, though the second table has opened a dialog.
    assert (page.run("return document.activeElement.value"), page.drawn()) == ("d", as_drawn(game))
    page.play(game, "2-3x1"), page.play(game, "deal", "keys")
    assert page.run("return heard.slice(2)") == [["move", 1], ["move", 1]]
    page.run("window.driven = 1")
    assert (page.dialog(), page.run("return table.view.stock")) == ("welcome", 50)
    assert page.text("#dialog-title").startswith("Bienvenue") and page.errors() == []


def test_it_obeys_follows_its_attributes_and_its_box_and_survives_a_move_in_the_page(page, visit):
    visit('server="any/path?guest" variant="spider-1suit" deal="5"')
    until(lambda: page.run("return Boolean(table?.do)"))
    assert page.run_until_done(TRY, "deal", {}) == 40
    assert "already in column 1" in page.run_until_done(TRY, "play", {"move": "1-1x1"})
    page.run(
        "document.body.lastElementChild.append(table); table.parentElement.style.width = '340px'; table.lang = 'fr'"
    )
    until(
        lambda: page.run("return find('#cards .card').offsetWidth") < 34 and "Donne" in page.text("#subtitle")
    )
    assert page.run("return table.view.stock") == 40
    page.run(
        "table.setAttribute('variant', 'spider'); table.removeAttribute('deal');"
        "table.setAttribute('position', arguments[0])",
        NEARLY_WON,
    )
    until(lambda: len(page.drawn()) == 2)
    page.settle().stroke(page.point(1))
    assert until(lambda: page.run("return heard.find(([name]) => name === 'end')")) == ["end", 1]


def test_out_of_sight_it_takes_no_keys_and_in_another_document_it_keeps_its_styles(page, visit):
    visit('server="any/path?guest" variant="spider" deal="1"')
    page.ready().run("document.body.style.height = '5000px'; table.focus(); scrollTo(0, 3000)")
    page.run_until_done("new IntersectionObserver(() => setTimeout(arguments[0], 50)).observe(table)")
    page.keys("d")
    assert page.run("return table.view.stock") == 50
    moved = """
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.contentDocument.body.append(table);
    table.do("deal").then((view) => {
      const style = frame.contentWindow.getComputedStyle(table.shadowRoot.querySelector("#cards .card"));
      arguments[0]([view.stock, style.position, style.backgroundImage.slice(0, 10)]);
    });
    """
    assert page.run_until_done(moved) == [40, "absolute", 'url("data:']


def test_a_finger_on_the_felt_or_a_buried_card_scrolls_the_hosts_page(page, visit):
    page.resize(PHONE)
    visit('server="any/path?guest" variant="spider" deal="1"')
    until(lambda: page.run("return heard.length"))
    page.run("document.body.style.height = '3000px'")
    for selector, depth in ((".card.buried", 2), (".place", 150)):
        box = page.run("scrollTo(0, 0); return find(arguments[0]).getBoundingClientRect().toJSON()", selector)
        page.stroke(*((box["x"] + 20, box["y"] + depth - step) for step in range(0, 80, 10)))
        until(lambda: page.run("return scrollY > 20"), 5)
    page.resize(DESK)


def test_a_replay_with_no_bars_steps_and_cannot_be_closed(page, visit):
    visit('server="any/path?guest" variant="spider" deal="1" replay="2-3x1 deal" bars="none"')
    game = spidercore.new_game("spider", deal=1)
    page.ready().press("Next"), page.keys("Right", "Escape")
    game.replay(["2-3x1", "deal"])
    assert (page.drawn(), page.dialog(), page.shows("#commands")) == (as_drawn(game), "replay", False)


def test_a_visitor_who_is_refused_is_told(page, visit):
    visit('server="any/path"')
    until(lambda: "not let you in" in page.text("#curtain[open]"))
    assert page.run("return [table.view, heard]") == [None, []]


def test_with_a_server_it_is_small_and_loads_no_python_and_no_font(page, visit):
    address = visit('server="any/path?guest" variant="spider" deal="1"')
    fetched = page.ready().run("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(name.endswith(".js") and name.startswith(address) for name in fetched)
    scripts = sum(len(gzip.compress(urlopen(name).read())) for name in fetched)
    with Table(installed(), store=":memory:", background=False) as table:
        first_report = Session(table).report("page", table.view())
    assert scripts + len(gzip.compress(first_report.encode())) < 150_000


def test_tables_with_no_server_share_one_python_which_goes_with_the_last_and_only_one_stores(page, tmp_path):
    def workers():
        return [
            each for each in page.tell("Target.getTargets")["targetInfos"] if "table-worker" in each["url"]
        ]

    def stocks():
        page.driver.get(f"{host.address}host.html")
        until(lambda: page.run("return heard.length") == 2, 120)
        return page.run("return findAll('spider-table').map((each) => each.view.stock)")

    write_site(tmp_path / "spider")
    elements = [
        f'<spider-table variant="spider" deal="1" {each}></spider-table>' for each in ("", 'store="mine"')
    ]
    (tmp_path / "host.html").write_text(
        HOST.format(script="spider/spider-table.js", first=elements[0], second=elements[1])
    )
    with hosted(tmp_path) as host:
        assert (stocks(), len(workers())) == ([50, 50], 1)
        page.run_until_done(
            "Promise.all(findAll('spider-table').map((each) => each.do('deal'))).then(() => arguments[0]())"
        )
        assert stocks() == [50, 40]
        assert len(page.run_until_done("indexedDB.databases().then(arguments[0])")) == 1
        page.run("table.remove()")
        assert page.run_until_done(TRY, "deal", {}) == 30
        page.run("table.remove()")
        until(lambda: not workers())


def test_a_page_gets_the_python_of_its_own_scripts_two_stores_and_word_of_a_strict_policy(page, tmp_path):
    def titles():
        page.driver.get(f"{host.address}host.html")
        until(lambda: page.run("return heard.length") == 2, 120)
        return page.run("return findAll('spider-table').map((each) => each.view.title)")

    write_site(tmp_path / "spider")
    element = '<spider-table variant="mine" store></spider-table>'
    host_page = HOST.format(script="spider/spider-table.js", first=element, second=element)
    (tmp_path / "host.html").write_text(host_page)
    (tmp_path / "mine.py").write_text(VARIANT)
    with hosted(tmp_path) as host:
        # This leaves the browser with a service worker that keeps the first version.
        page.driver.get(f"{host.address}spider/?playground")
        until(lambda: page.run("return Boolean(navigator.serviceWorker.controller)"), 120)
        write_site(tmp_path / "spider", "--plugin", tmp_path / "mine.py")
        page.tell("Network.clearBrowserCache")
        assert titles() == ["Mine", "Mine"]
        both = "Promise.all(findAll('spider-table').map((each) => each.do('deal'))).then(arguments[0])"
        assert [view["moves"] for view in page.run_until_done(both)] == [0, 0] and not page.shows("#curtain")
        (tmp_path / "strict.html").write_text(
            """<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'self'">
            <script type="module" src="spider/spider-table.js"></script><spider-table></spider-table>"""
        )
        page.driver.get(f"{host.address}strict.html")
        until(lambda: "must allow data: in img-src" in page.text("#curtain[open]"))


def test_its_type_declarations_catch_a_mistake(tmp_path):
    shutil.copy(ROOT / "frontends/spidercore_web/spider-table.d.ts", tmp_path)
    (tmp_path / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": {"strict": True, "noEmit": True, "types": []}})
    )
    (tmp_path / "host.ts").write_text(
        'import "./spider-table.js";\nconst table = document.querySelector("spider-table")!;\n'
        'table.addEventListener("spider-end", ({ detail }) => table.do("new", { deal: detail.moves + 1 }));\n'
        "const wrong: string = table.view!.moves;\n"
    )
    command = ["node", npm_package("typescript") / "bin" / "tsc", "--pretty", "false"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert [line[:10] for line in said.splitlines()] == ["host.ts(4,"]
