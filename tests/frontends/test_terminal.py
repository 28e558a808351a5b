import asyncio
import datetime
import re
import time

import pytest

import spidercore
from helpers import NEARLY_WON, ending, plugin, series, table
from screens import stored, terminal, until
from spidercore.host.registry import installed
from spidercore_table.results import daily
from spidercore_table.words.language import Translator
from spidercore_terminal import board
from spidercore_terminal.app import SpiderApp
from spidercore_terminal.repeats import Repeats


@pytest.fixture
def drive(sit):
    async def run(app, script):
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.pause()
            await script(app, pilot)

    return lambda game, script: asyncio.run(run(SpiderApp(sit(game)), script))


async def once(pilot, condition):
    for _ in range(3000):
        if condition():
            return
        await pilot.pause(0.01)
    pytest.fail("It never happened.")


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys", ["2 1", "é ampersand", "right right space left space", "right right enter", "2 2"]
)
def test_each_way_by_keyboard_wins(drive, keys):
    async def script(app, pilot):
        await pilot.press(*keys.split())
        await once(pilot, lambda: "You won!" in screen(app))
        assert "1299" in screen(app) and screen(app).count("You won!") == 1

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


def test_the_mouse_clicks_drags_and_presses_buttons(drive):
    async def script(app, pilot):
        pitch = app.felt.board.pitch
        await pilot.mouse_down(app.felt, (2, 11))
        await pilot.mouse_up(app.felt, (4 * pitch + 2, 9))
        await pilot.click("#undo")
        await pilot.click(app.felt, (pitch + 2, 1))
        assert app.table.game.log == ["1-5x2", "undo", "2-1x1"]

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


@pytest.mark.parametrize("variant", ["spider", "spider-8deck"])
def test_every_free_card_shows_in_80_by_24_after_the_last_deal(drive, variant):
    game = spidercore.new_game(variant, deal=1)
    game.replay(["deal"] * (len(game.position.stock) // len(game.position.columns)))

    async def script(app, pilot):
        lines, pitch = screen(app).splitlines(), app.felt.board.pitch
        for index, column in enumerate(game.position.columns):
            cells = "".join(line[index * pitch : (index + 1) * pitch] for line in lines[2:-2]).split()
            assert cells[-1] == str(column[-1])[0].replace("T", "10") + board.SIGNS[column[-1].suit]

    drive(game, script)


def test_a_long_column_folds_only_what_can_be_inferred():
    cells = board.cells(f"<??> <??> 9D {series('S', 13, 2)} 7H".split(), 8, Translator(installed()).ranks)
    assert [cell.text for cell in cells] == ["#2", "9♦", "K♠", ":", "2♠", "7♥"]


@pytest.mark.slow
def test_no_game_key_leaks_through_a_dialog_and_a_refusal_says_why(drive):
    async def script(app, pilot):
        for key in ("f1", "f3", "f4", "f5", "f6", "f7", "f10", "ctrl+s", "ctrl+o", "ctrl+g"):
            await pilot.press(key)
            assert len(app.screen_stack) == 2
            await pilot.press("d", "1", "2", "ctrl+z", "escape")
        await pilot.press("ctrl+z")
        assert (app.table.game.deal, app.table.game.log, app.shown.message) == (
            1,
            [],
            "There is no move to undo.",
        )

    drive(spidercore.new_game("spider", deal=1), script)


@pytest.mark.slow
def test_the_first_start_asks_then_the_chooser_and_french_work(drive):
    async def script(app, pilot):
        await pilot.press("enter")
        assert app.table.game.rules.name == "spider-1suit"
        await pilot.press("f3", *"two suits", "tab")
        await pilot.click(app.screen._buttons[2])
        await pilot.press("down", "down", "right")
        await pilot.click(app.screen._buttons[1])
        assert app.table.game.rules.name == "spider-2suit + open"
        await pilot.press("f5", "end", "left", "escape", "d", "f4")
        assert "Parties jouées" in screen(app)

    drive(None, script)


def test_a_refused_line_stays_in_its_prompt_to_be_mended(drive):
    async def script(app, pilot):
        await pilot.press("ctrl+g")
        await once(pilot, lambda: app.focused is not None and app.focused.screen is app.screen_stack[-1])
        await pilot.press("7", "x", "enter")
        await once(pilot, lambda: "is not a deal number" in screen(app))
        assert (len(app.screen_stack), "is not a deal number" in screen(app)) == (2, True)
        await pilot.press("backspace", "enter")
        await once(pilot, lambda: len(app.screen_stack) == 1)
        assert (len(app.screen_stack), app.table.game.deal) == (1, 7)

    drive(spidercore.new_game("spider", deal=1), script)


def test_a_hint_is_shown_and_then_played(drive):
    async def script(app, pilot):
        await pilot.press("h")
        assert "One move, to win the game." in screen(app)
        await pilot.press("p")
        await once(pilot, lambda: app.table.game.log)
        assert app.table.game.status == "won"

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


def test_under_no_color_the_cursor_still_shows(drive, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def script(app, pilot):
        await pilot.press("2", "right")
        assert (app.no_color, screen(app).count("*"), screen(app).count(">")) == (True, 1, 1)

    drive(spidercore.new_game("spider", position=NEARLY_WON), script)


def test_a_game_is_replayed_and_a_win_is_played_out(drive):
    async def script(app, pilot):
        await pilot.press("f6", "tab", "end", "enter")
        app.table.wait(), app.refresh_view()
        await pilot.pause()
        assert app.table.game.status == "won"
        await pilot.press("escape", "f7", "enter")
        assert ("Replay: 0 of 2" in screen(app), "K♠" in screen(app)) == (True, True)
        await pilot.press("end")
        assert ("Replay: 2 of 2" in screen(app), "K♠" in screen(app)) == (True, False)

    drive(ending(series("S", 13, 3), "AS", "2S"), script)


def test_a_drag_shows_its_cost(drive):
    async def script(app, pilot):
        await pilot.mouse_down(app.felt, (2, 1))
        await pilot.hover(app.felt, (app.felt.board.pitch + 2, 1))
        assert "×3" in screen(app)

    drive(table("8S 7H", "9D", "8C"), script)


@pytest.mark.parametrize(
    ("times", "acts"),
    [
        ([0, *(0.5 + step / 30 for step in range(40))], 1),
        ([step / 30 for step in range(40)], 1),
        ([0, 0.3, 0.6, 0.9], 4),
        ([0, 0.01], 2),
        ([0, *(0.5 + step / 30 for step in range(10)), 1.2], 2),
    ],
    ids=["held", "held with no delay", "tapped", "pasted", "held, then tapped"],
)
def test_a_held_key_is_told_from_taps(times, acts):
    repeats = Repeats()
    acted = [press for at in times for press in repeats.arrive("d", 100 + at, at)]
    assert len(acted + repeats.overdue(200)) == acts


@pytest.mark.slow
def test_a_key_held_in_a_real_terminal_deals_once(tmp_path):
    with terminal(tmp_path, "spider --deal 1") as tmux:
        tmux("send-keys", "d"), time.sleep(0.4), tmux("send-keys", "-N", "20", "d"), time.sleep(0.5)
        tmux("send-keys", "C-z")
        until(lambda: "undo" in stored().log)
    assert stored().log == ["deal", "undo"]


def test_where_columns_are_crowded_a_hints_marks_lie_under_their_own(sit):
    table = sit(spidercore.new_game("spider-8deck", deal=1))
    table.do("hint")
    view = table.view()
    shown = board.Board(view, 80, 21)
    found = {
        sign: {shown.spots[x, y].place for x in (at - 1, at, at + 1)}
        for y, line in enumerate(shown.text.plain.splitlines())
        for at, sign in enumerate(line)
        if sign in "?!"
    }
    assert found == {"?": {view.hint.cards.place}, "!": {view.hint.target}}


def test_a_rules_marks_and_counters_are_on_the_screen(drive):
    rule = plugin("@hookimpl\ndef spider_marks(): return {(0, -1): '[b]'}")

    async def script(app, pilot):
        await once(pilot, lambda: "8♥ [b]" in screen(app))
        assert "Moves left 9" in screen(app)

    drive(spidercore.new_game("spider", 1, rules=[rule, "move-limit=9"]), script)


def test_a_tall_column_leaves_the_others_on_the_screen_and_every_card_can_be_read(drive):
    tall = " ".join(rank + "SH"[index % 2] for index, rank in enumerate("KQJT98765432A" * 2))

    async def script(app, pilot):
        await pilot.press("left")
        shown = screen(app)
        assert "7♦" in shown and " +" in shown and shown.count("♠") + shown.count("♥") == 26

    drive(table(tall, *["7D"] * 9), script)


def test_the_calendar_is_a_grid_that_the_arrows_cross(drive, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: datetime.date(2027, 3, 17))

    async def script(app, pilot):
        await pilot.press("f9")
        await once(pilot, lambda: "Mon  Tue" in screen(app))
        assert re.search(r" 8 +9 +10 +11 +12 +13 +14 ", screen(app))
        app.screen.query_one("Calendar").focus()
        await pilot.press("up", "left", "enter")
        await once(pilot, lambda: "2027-03-09" in app.shown.subtitle)

    drive(spidercore.new_game("spider", deal=1), script)


def test_it_does_not_claim_to_have_copied(drive):
    async def script(app, pilot):
        await pilot.press("ctrl+c")
        await once(pilot, lambda: "was sent to your terminal" in screen(app))
        app.refresh_view()
        assert "is copied" not in screen(app)

    drive(spidercore.new_game("spider", deal=1), script)
