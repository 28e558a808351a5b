import asyncio
from contextlib import closing

import pytest

import spidercore
from helpers import NEARLY_WON, series, table
from spidercore.host.registry import installed
from spidercore_table.language import Translator
from spidercore_table.table import Table
from spidercore_terminal import board
from spidercore_terminal.app import SpiderApp


@pytest.fixture(autouse=True)
def no_par(monkeypatch):
    monkeypatch.setattr("spidercore_table.scout.Scout.poll", lambda self: None)


def drive(game, script):
    async def run():
        with closing(Table(installed(), game)) as sitting, closing((app := SpiderApp(sitting)).coach):
            async with app.run_test(size=(80, 24)) as pilot:
                await pilot.pause()
                await script(app, pilot)

    asyncio.run(run())


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


@pytest.mark.parametrize(
    "keys", ["2 1", "é ampersand", "right right space left space", "right right enter", "2 2"]
)
def test_each_way_by_keyboard_wins(keys):
    async def script(app, pilot):
        await pilot.press(*keys.split())
        assert "You won! Moves: 1. Score: 1299." in screen(app)

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


def test_the_mouse_clicks_drags_and_presses_buttons():
    async def script(app, pilot):
        pitch = app.columns.pitch
        await pilot.mouse_down(app.columns, (2, 11))
        await pilot.mouse_up(app.columns, (4 * pitch + 2, 9))
        await pilot.click("#undo")
        await pilot.click(app.columns, (pitch + 2, 1))
        assert app.table.game.log == ["1-5x2", "undo", "2-1x1"]

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


@pytest.mark.parametrize("variant", ["spider", "spider-8deck"])
def test_every_free_card_shows_in_80_by_24_after_the_last_deal(variant):
    game = spidercore.new_game(variant, deal=1)
    game.replay(["deal"] * (len(game.position.stock) // len(game.position.columns)))

    async def script(app, pilot):
        lines, pitch = screen(app).splitlines(), app.columns.pitch
        for index, column in enumerate(game.position.columns):
            cells = "".join(line[index * pitch : (index + 1) * pitch] for line in lines[2:-2]).split()
            assert cells[-1] == str(column[-1])[0].replace("T", "10") + board.SIGNS[column[-1].suit]

    drive(game, script)


def test_a_long_column_folds_only_what_can_be_inferred():
    game = table(f"<2C> <3C> 9D {series('S', 13, 2)} 7H")
    cells = board.cells(game.rules, game.position, 0, 8, Translator(installed()))
    assert [cell.text for cell in cells] == ["#2", "9♦", "K♠", ":", "2♠", "7♥"]


def test_no_game_key_leaks_through_a_dialog_and_a_refusal_says_why():
    async def script(app, pilot):
        for key in ("f1", "f3", "f4", "f5", "f6", "f7", "f10", "ctrl+s", "ctrl+o", "ctrl+g"):
            await pilot.press(key)
            assert len(app.screen_stack) == 2
            await pilot.press("d", "h", "1", "2", "f2", "ctrl+z", "escape")
        await pilot.press("ctrl+z")
        assert (app.table.game.deal, app.table.game.log, app.message) == (1, [], "There is no move to undo.")

    drive(spidercore.new_game("spider", deal=1), script)


def test_the_first_start_asks_then_the_chooser_and_french_work():
    async def script(app, pilot):
        await pilot.press("enter")
        assert app.table.game.rules.name == "spider-1suit"
        await pilot.press("f3", "up", "tab", "down", "down", "enter", "shift+tab", "enter")
        assert app.table.game.rules.name == "spider-2suit + open"
        await pilot.press("f5", "end", "enter", "enter", "escape", "d", "f4")
        assert "Parties jouées" in screen(app)

    drive(None, script)


def test_a_refused_line_stays_in_its_prompt_to_be_mended():
    async def script(app, pilot):
        await pilot.press("ctrl+g", "7", "x", "enter")
        assert (len(app.screen_stack), "is not a deal number" in screen(app)) == (2, True)
        await pilot.press("backspace", "enter")
        assert (len(app.screen_stack), app.table.game.deal) == (1, 7)

    drive(spidercore.new_game("spider", deal=1), script)


def test_a_hint_is_shown_and_then_played():
    async def script(app, pilot):
        await pilot.press("h")
        while app.coach.thinking:
            await pilot.pause(0.05)
        assert "One move: wins the game." in screen(app)
        await pilot.press("h")
        assert app.table.game.status == "won"

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


def test_under_no_color_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def script(app, pilot):
        await pilot.press("2", "right")
        assert (app.no_color, screen(app).count("*"), screen(app).count(">")) == (True, 1, 1)

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)
