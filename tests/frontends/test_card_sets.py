"""A plugin's own pictures, in place of ours."""

import io
import shutil
import zipfile
from urllib.request import urlopen

import pygame
import pytest

import spidercore
from browser import chromium, hosted, npm_package, service, write_site
from helpers import ROOT, AtOnce, press, spider
from screens import until
from spidercore import CardSet, Registry, SpiderError, hookimpl
from spidercore_desktop import Widget
from spidercore_table import Table
from spidercore_web import asgi_app, look

EXAMPLE = ROOT / "examples" / "night_cards.py"
RED, BLUE, GREEN = (250, 0, 0), (0, 0, 250), (0, 250, 0)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140">{}<path d="M0 0H100V140H0Z" fill="rgb{}"/></svg>'
GAME = spidercore.new_game("spider", 1)
FACE = str(GAME.position.columns[0][-1])


def png(colour):
    (surface := pygame.Surface((50, 70))).fill(colour)
    pygame.image.save(surface, data := io.BytesIO(), "picture.png")
    return data.getvalue()


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / f"{FACE.lower()}.PNG").write_bytes(png(RED))
    (folder / "back.svg").write_text(SVG.format("<script>parent.document.title = 'ran'</script>", BLUE))
    (folder / "table.png").write_bytes(png(GREEN))
    (folder / "licence.txt").touch()
    return folder


def registry_with(folder, default=True):
    class Mine:
        @hookimpl
        def spider_card_sets(self):
            return [CardSet("mine", folder, title="My cards", default=default)]

    return Registry([Mine()])


def table_with(folder, default=True, **options):
    return Table(registry_with(folder, default), GAME.copy(), store=":memory:", background=False, **options)


def colours_in(widget):
    widget.draw(surface := pygame.Surface((800, 600)))
    return {
        colour
        for colour in (RED, BLUE, GREEN)
        if pygame.mask.from_threshold(surface, colour, (3, 3, 3)).count() > 2000
    }


def test_a_set_is_listed_in_the_options_and_drawn_by_the_widget(folder):
    with table_with(folder, default=False) as table:
        table.do("set", option="motion", value=False)
        widget = Widget(table, (0, 0, 800, 600))
        assert colours_in(widget) == set()
        table.do("options"), press(table, "Card set"), table.do("cancel")
        assert colours_in(widget) == {RED, BLUE, GREEN}
        table.do("set", option="large_print", value=True)
        assert colours_in(widget) == {BLUE, GREEN}


def test_the_options_name_a_sets_own_backs_and_have_no_row_without_a_set(sit):
    plain = sit(GAME.copy())
    plain.do("options")
    assert "Card set" not in [item.label for item in plain.view().dialog.sections[0].items]
    with Table(Registry([EXAMPLE]), GAME.copy(), store=":memory:", background=False) as table:
        table.do("options"), press(table, "Cards and table")
        assert [item.label for item in table.view().dialog.sections[1].items] == ["Dawn", "Moon"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("AS.png", png(RED)[:-20], "'AS.png' is damaged"),
        ("10H.svg", b"<svg><path", "'10H.svg' is damaged"),
        ("KD.svg", b"<html/>", "'KD.svg' is damaged"),
        ("ace.png", png(RED), "'ace.png' is not named for a card"),
        ("QC.png", None, "Cannot read 'QC.png'"),
    ],
    ids=range(5),
)
def test_a_broken_picture_is_named_and_our_own_cards_are_used(folder, name, content, cause):
    (folder / name).write_bytes(content) if content else (folder / name).mkdir()
    with table_with(folder) as table:
        assert name in (message := table.view().message) and str(folder) not in message
        assert colours_in(Widget(table, (0, 0, 800, 600))) == set()
        with pytest.raises(SpiderError, match=cause):
            table.do("set", option="cards", value="mine")


def test_a_missing_folder_is_named(tmp_path):
    with table_with(tmp_path / "nowhere") as table:
        assert "'nowhere' is missing" in table.view().message


def test_a_widget_with_no_bars_has_no_buttons_to_press(sit):
    def dialogs_opened(bars):
        widget, opened = Widget(table := sit(GAME.copy()), (0, 0, 800, 600), bars=bars), set()
        widget.draw(pygame.Surface((800, 600)))
        for x in range(10, 400, 20):
            widget.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, 12), button=1))
            widget.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=(x, 12), button=1))
            if dialog := widget.view.dialog:
                opened.add(dialog.name), table.do("cancel")
        return opened

    assert dialogs_opened(True) and not dialogs_opened(False)


def test_a_picture_with_a_script_is_never_markup_and_is_served_in_a_sandbox(folder):
    with table_with(folder) as table, service(asgi_app(lambda _: None, jobs=AtOnce())) as address:
        assert look.look_of(table, table.view())["backs"]["web"].startswith("data:image/svg+xml;base64,")
        with urlopen(
            look.look_of(table, table.view(), f"{address}any/path/picture")["backs"]["web"]
        ) as answer:
            assert b"<script>" in answer.read() and answer.headers["Content-Security-Policy"].startswith(
                "sandbox;"
            )


def test_a_site_is_not_written_with_a_broken_picture(tmp_path):
    shutil.copy(EXAMPLE, tmp_path), shutil.copytree(EXAMPLE.with_name("night"), tmp_path / "night")
    options = "--pyodide", npm_package("pyodide"), "--plugin", tmp_path / EXAMPLE.name
    (tmp_path / "night" / "2C.png").write_text("not a picture")
    assert "'2C.png' is damaged" in spider("site", tmp_path / "site", *options).stderr


@pytest.mark.slow
def test_a_static_site_shows_the_set_and_runs_no_script_in_it(folder, tmp_path):
    (tmp_path / "mine.py").write_text(EXAMPLE.read_text().replace("night", "mine"))
    site = write_site(tmp_path / "site", "--plugin", tmp_path / "mine.py")
    with zipfile.ZipFile(site / "python.zip") as archive:
        assert not any("licence" in name for name in archive.namelist())
    with hosted(site) as host, chromium() as page:
        page.open(f"{host.address}?variant=spider&deal=1")
        until(lambda: page.text("#subtitle").endswith("Deal 1"))

        def shown():
            shot = pygame.image.load(io.BytesIO(page.driver.get_screenshot_as_png()))
            return all(
                pygame.mask.from_threshold(shot, each, (9, 9, 9)).count() > 2000
                for each in (RED, BLUE, GREEN)
            )

        assert until(shown) and page.driver.title != "ran"
