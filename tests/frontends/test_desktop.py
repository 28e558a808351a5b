import datetime
import random
from itertools import pairwise

import pygame
import pytest

import spidercore
from desk import Desk, stock_point
from helpers import NEARLY_WON, VARIANTS, along_a_win, ending, plugin, series, statistics, table
from spidercore import Card, Move
from spidercore_art.colours import WARNING
from spidercore_art.sounds import NOTES
from spidercore_desktop import sound, toolbar
from spidercore_desktop.board import Board
from spidercore_desktop.deck import Deck, Look
from spidercore_desktop.frame import Frame
from spidercore_desktop.geometry import Geometry

SIZES = [(800, 600), (1366, 768), (3840, 2160)]
DIALOGS = ["f1", "f3", "f4", "f5", "f6", "f7", "f9", "ctrl+b", "f10", "ctrl+s", "ctrl+o", "ctrl+g"]


@pytest.fixture
def desk(tmp_path, monkeypatch, sit):
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda game=None, size=(1366, 768), **options: Desk(sit(game, **options), size)


def results(d):
    return statistics(d.table)


def deal(variant="spider"):
    return spidercore.new_game(variant, deal=1)


def test_a_refused_deal_says_why_and_marks_the_empty_column(desk):
    d = desk(table("8S 7S", "", stock="2S 3S"))
    before = d.draw()
    d.click(d.stock)
    assert d.said == "Every column needs a card before you can deal. Column 2 is empty."
    edge = d.app.geometry.rect(1).midleft
    assert d.draw().get_at(edge) != before.get_at(edge)


def test_a_dead_end_is_announced(desk):
    d = desk(ending(series("S", 13, 2), "AS", "KH QH JH", stock=series("H", 10)))
    d.click(d.at(1))
    assert "never be dealt" in d.said


@pytest.mark.parametrize("way", ["drag", "click", "digits", "arrows", "redo", "deal"])
def test_each_way_to_finish_gives_exactly_one_win(desk, way):
    d = desk(table(series("S", 13, 2), stock="AS") if way == "deal" else NEARLY_WON)
    if way in ("drag", "click"):
        d.drag(d.at(1), d.at(way == "click"))
    else:
        d.keys(
            {
                "digits": "2 1",
                "arrows": "right right space left space",
                "redo": "2 1 escape ctrl+z ctrl+y",
                "deal": "d",
            }[way]
        )
    assert (d.dialog, d.app.celebrating) == ("win", True)
    assert [(each.played, each.won) for each in results(d)] == [(1, 1)]


def test_double_clicks_skip_no_rule(desk):
    d = desk(table(f"KH {series('S', 12)}", "5D"))
    e = desk(NEARLY_WON)
    for each, point in [
        (d, d.at(0, 13)),
        (e, e.at(5)),
        (e, e.app.geometry.runs(e.app.board.runs)["H"].center),
    ]:
        each.click(point), each.click(point, pause=0.1)
    assert (d.game.log, e.game.log) == ([], [])
    assert "cannot lift" in d.said


def test_a_double_click_moves_one_card(desk):
    d = desk(table("5H 7S", "8S", "6H"))
    point = d.app.geometry.group(d.app.board, 0, 1).center
    d.click(point), d.click(point, pause=0.1)
    assert d.game.log == ["1-2x1"]


@pytest.mark.parametrize("offset", [-0.5, 0.5])
def test_a_drop_with_half_the_card_over_its_target_lands(desk, offset):
    d = desk(table("7S", "KD", "KC", "8H", "KH"))
    x, y = d.at(3)
    d.drag(d.at(0), (round(x + offset * d.app.geometry.card[0]), y + 300))
    assert d.game.log == ["1-4x1"]


def test_a_click_may_jitter(desk):
    d = desk(table("7S", "8H"), size=(800, 600))
    d.drag(d.at(0), (d.at(0)[0] + 5, d.at(0)[1] + 5))
    assert d.game.log == ["1-2x1"]


def test_a_drag_marks_its_targets_and_carries_a_mixed_series(desk):
    d = desk(table("8S 7H", "9D", "KC", "8C"))
    d.send(pygame.MOUSEBUTTONDOWN, pos=d.at(0, 2), button=1), d.send(pygame.MOUSEMOTION, pos=(600, 400))
    assert [(each.place, each.cost) for each in d.app.view.targets] == [("2", 3)]
    d.play(Move(0, 2, 2))
    assert "8 of spades on the King" in d.said
    d.play(Move(0, 1, 2))
    assert (d.game.log, d.game.score) == (["1-4x1", "1-2x1", "4-2x1"], 497)


def test_digits_go_by_key_position_and_shift_reaches_further(desk):
    d = desk(table("7S", *["KD"] * 18, "8H"))
    d.send(pygame.KEYDOWN, key=pygame.K_AMPERSAND, mod=0, scancode=pygame.KSCAN_1)
    d.keys("shift+0")
    assert d.game.log == ["1-20x1"]


def test_latin_letters_go_by_name_and_others_by_key_position(desk):
    d = desk(deal())
    d.send(pygame.KEYDOWN, key=ord("в"), mod=0, scancode=pygame.KSCAN_D)
    d.send(pygame.KEYDOWN, key=ord("я"), mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_Z)
    d.keys("d")
    # On an AZERTY keyboard, Z is where QWERTY has W.
    d.send(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL, scancode=pygame.KSCAN_W)
    assert d.game.log == ["deal", "undo", "deal", "undo"]


@pytest.mark.parametrize("dialog", DIALOGS)
def test_no_game_key_or_click_leaks_through_a_dialog(desk, dialog):
    d = desk(deal())
    d.keys(f"d {dialog}")
    opened = d.dialog
    game_keys = "d h 1 2 3 3 ctrl+z ctrl+y ctrl+r f2 f3 up down"
    listed = {"f6": "h", "f10": "ctrl+r f2 f3"}.get(dialog, "").split()
    (
        d.keys(" ".join(key for key in game_keys.split() if key not in listed)),
        d.click((5, 5)),
        d.click(d.stock),
    )
    assert (d.dialog, d.game.deal, d.game.log, d.table.view().hint) == (opened, 1, ["deal"], None)
    d.keys("escape")
    assert d.dialog is None is not opened


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_dialog_fits_the_window(desk, size, language):
    d = desk(
        spidercore.new_game(
            "spider-2suit", deal=1, rules=["open", "wrap", "timed", "cells=8", "manual-runs", "final-deals"]
        ),
        size=size,
    )
    d.app.do("set", option="language", value=language), d.keys("d")
    for dialog in DIALOGS:
        d.keys(dialog)
        assert pygame.Rect((0, 0), size).contains(d.app.panel.rect), dialog
        assert all(d.app.panel.rect.contains(widget.rect) for widget in d.app.panel.widgets), dialog
        d.keys("escape")
    buttons, counters = toolbar.arrange(d.app.view, d.app.geometry, d.app.style)
    assert max(rect.right for _, rect in buttons) <= counters[-1][1].left


def test_the_first_start_asks_and_later_starts_resume(desk):
    d = desk()
    d.keys("down return d"), d.table.close()
    again = desk()
    assert (again.dialog, again.game.rules.name, again.game.position) == (
        None,
        "spider-2suit",
        d.game.position,
    )


def test_the_chooser_offers_house_rules_and_explains_a_conflict(desk):
    d = desk(deal())
    d.keys("f3 up"), d.click(d.app.panel.buttons[2].rect.center)
    d.keys("home" + 7 * " down" + " right down right return")
    assert "one way to score" in d.said
    d.keys("right home right return")
    assert d.game.rules.name == "spider-2suit + suits=1 + moves"


def test_typing_in_the_chooser_searches_and_the_arrows_pass_over_headings(desk):
    d = desk(deal())
    d.keys("f3"), d.send(pygame.TEXTINPUT, text="waspx"), d.keys("backspace down return")
    assert d.game.rules.name == "wasp-2"
    d.keys("f3 down home down down down down return")
    assert d.game.rules.variant.name == "klondike"


def test_cards_and_table_are_chosen_from_previews(desk):
    d = desk(deal())
    before = pygame.image.tobytes(d.draw(), "RGB")
    d.keys("f5"), d.click(d.app.panel.buttons[0].rect.center), d.keys("left down right")
    d.click(d.app.panel.widgets[2].cell(2).center), d.keys("escape")
    settings = d.app.view.settings
    assert (settings.large_print, settings.four_colours, settings.back, settings.table) == (
        True,
        True,
        "lattice",
        "wine",
    )
    assert pygame.image.tobytes(d.draw(), "RGB") != before


def test_a_replays_slider_follows_the_pointer(desk):
    d = desk(along_a_win("spider", 0.5))
    d.app.do("replay")
    slider = d.app.panel.widgets[1].rect
    d.drag(slider.move(20, 0).midleft, (slider.right, 0))
    d.send(pygame.MOUSEMOTION, pos=slider.midleft)
    assert d.app.view.moves == d.game.tally.moves


def test_the_calendar_is_played_by_keys(desk, monkeypatch):
    monkeypatch.setattr("spidercore_table.results.daily.today", lambda: datetime.date(2027, 3, 10))
    d = desk(deal())
    d.keys("f9 up left"), d.draw(), d.keys("return")
    assert d.app.view.subtitle == "Challenge of 2027-03-02"


@pytest.mark.parametrize("size", [(640, 480), (1024, 600), (3840, 2160)])
def test_the_stock_and_the_finished_runs_lie_whole_in_the_tray(size):
    geometry = Geometry(size, 20)
    rects = [*geometry.stock(63), *geometry.runs(spidercore.packs(8)[12::13]).values()]
    assert all(geometry.tray.contains(rect) for rect in rects) and len(rects) == 10 + 4


def test_a_squeezed_back_keeps_its_colour():
    strip = Deck(46, Look(large=True)).image(spidercore.Card(0, "?", False), 3).subsurface(4, 0, 38, 3)
    red, _, blue, _ = pygame.transform.average_color(strip)
    assert blue > red + 60


def test_a_deal_is_played_by_number_and_restarts_with_the_same_cards(desk):
    d = desk(deal())
    d.keys("ctrl+g"), d.send(pygame.TEXTINPUT, text="12x"), d.keys("return")
    assert "not a deal number" in d.said
    d.keys("backspace return d ctrl+r")
    assert d.game.position == spidercore.new_game("spider", deal=12).position


def test_a_game_is_saved_opened_and_dropped(desk, tmp_path):
    d = desk(deal())
    d.keys("d ctrl+s return d ctrl+s return")
    assert "exists" in d.said
    d.keys("escape f2 ctrl+o tab end return")
    assert d.game.log == ["deal"]
    (tmp_path / "end.txt").write_text(NEARLY_WON)
    d.send(pygame.DROPFILE, file=str(tmp_path / "end.txt"))
    assert d.game.tally.runs == 7


def test_a_position_is_copied_and_pasted(desk):
    d = desk(deal("wasp"))
    d.keys("ctrl+c f2 ctrl+v")
    assert (d.game.rules.name, d.game.position) == ("wasp", deal("wasp").position)


def test_a_past_game_is_stepped_through_without_touching_the_present_one(desk):
    d = desk(deal("wasp"))
    d.keys("d"), d.app.do("new", variant="spider", deal=1)
    d.keys("f7 down tab tab tab return")
    assert d.drawn() == deal("wasp").position.masked().columns
    d.keys("right")
    assert len(d.drawn()[0]) == 8
    d.keys("escape")
    assert d.drawn() == deal().position.masked().columns


def test_the_coach_draws_a_hint_and_plays_a_win_out(desk):
    d = desk(ending(series("S", 13, 3), "AS", "2S"))
    for keys in ("h", "f6 tab end return"):
        plain = pygame.image.tobytes(d.draw().subsurface(0, 100, 400, 400), "RGB")
        d.keys(keys)
        d.wait()
        assert pygame.image.tobytes(d.draw().subsurface(0, 100, 400, 400), "RGB") != plain
    d.table.wait()
    assert (d.game.status, results(d)[0].assisted) == ("won", 1)


@pytest.mark.slow
def test_every_variant_is_drawn_as_it_lies_one_after_another(desk):
    d = desk(deal())
    for variant in VARIANTS:
        d.app.do("new", variant=variant, deal=1), d.keys("d")
        assert d.drawn()[: len(d.game.position.columns)] == d.game.position.masked().columns


def test_motion_can_be_switched_off(desk):
    d = desk(deal())
    d.keys("d")
    assert d.app.animating
    d.app.do("set", option="motion", value=False), d.keys("d")
    assert not d.app.animating


def test_cards_and_text_scale_with_the_window():
    small, middling, large = (Geometry(size, 10) for size in SIZES)
    assert small.card[0] < middling.card[0] < large.card[0] / 2.5
    assert small.unit < middling.unit < large.unit / 2


@pytest.mark.parametrize("columns", [10, 20])
def test_a_thirty_card_column_fits_and_every_covered_card_reads(columns):
    geometry, faces = Geometry((1366, 768), columns), spidercore.packs(1)
    tops = geometry.tops(faces[:30])
    showing = min(geometry.card[1] // 5, *(below - above for above, below in pairwise(tops)))
    assert (showing >= 16, tops[-1] + geometry.strip <= geometry.tray.top, geometry.lefts[0] >= 0) == (
        True,
        True,
        True,
    )
    deck = Deck(geometry.card[0], Look())
    strips = {
        pygame.image.tobytes(deck.image(card, showing).subsurface(0, 0, geometry.card[0], showing), "RGB")
        for card in faces
    }
    assert len(strips) == 52


def test_a_squeezed_column_opens_out_around_the_card_under_the_pointer():
    geometry, column = Geometry((1366, 768), 10), (Card.parse("<2C>"),) * 5 + spidercore.packs(1)[:40]
    tops, board = geometry.tops(column), Board((column,) + ((),) * 9, (), (), 0)
    for y in range(tops[5], tops[-1]):
        _, index = geometry.card_at(board, (geometry.lefts[0] + 5, y))
        opened = geometry.opened(column, index)
        assert opened == sorted(opened)
        assert opened[index] <= y < opened[index + 1]
        assert opened[index + 1] - opened[index] > tops[index + 1] - tops[index]


def test_sounds_are_quiet_and_a_missing_device_is_no_failure(monkeypatch, capfd):
    assert 500 < max(max(map(abs, sound.samples(name))) for name in NOTES) < 8000
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound.start_the_mixer(), sound.Sounds().play("win")
    assert (pygame.mixer.get_init(), capfd.readouterr().err) == (None, "")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [7, 8])
def test_a_storm_of_events_crashes_nothing_and_the_screen_agrees_with_the_game(desk, monkeypatch, seed):
    chance = random.Random(seed)
    d = desk(spidercore.new_game("spider-1suit", deal=1, rules=["cells=2", "manual-runs"]), size=(800, 600))
    monkeypatch.setattr("spidercore.game.random_deal", lambda: chance.randrange(1, 10**6))
    # No search for a win, whose time would change the storm; and no file is touched.
    monkeypatch.setattr("spidercore_table.coach.advice.win", lambda *_, **__: spidercore.Solution("unknown"))
    monkeypatch.setattr("spidercore_solver.engines.spider.advising.BUDGET", {True: 12_000, False: 50})
    monkeypatch.setattr("spidercore_table.files.save", lambda game, path: None)
    monkeypatch.setattr(
        "spidercore_table.files.read_file", lambda path: chance.choice([b"rubbish", NEARLY_WON.encode()])
    )
    monkeypatch.setattr("spidercore_table.dialogs.file_browser._contents", lambda folder: {})
    common = [*"1234567890ca", "shift+1", "left", "right", "up", "down", "space", "return", "tab"]
    common += ["escape", "escape", "ctrl+z", "ctrl+y"]
    rare = [*DIALOGS, "d", "d", "d", "h", "f2", "f11", "ctrl+r", "ctrl+c", "ctrl+v", "end", "backspace"]
    moves, dialogs = 0, set()
    for count in range(10_000):
        if count >= 5000 and moves > 75:
            break
        roll, length = chance.random(), len(d.game.log)
        point = chance.randrange(-20, d.app.size[0] + 20), int(chance.random() ** 2 * d.app.size[1])
        if roll < 0.45:
            d.keys(chance.choice(rare if roll < 0.03 else common))
        elif roll < 0.97:
            d.send(
                chance.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION]),
                pos=point,
                button=chance.choice([1, 1, 1, 3]),
            )
        elif roll < 0.998:
            kind = chance.choice(
                [
                    pygame.TEXTINPUT,
                    pygame.MOUSEWHEEL,
                    pygame.WINDOWFOCUSLOST,
                    pygame.WINDOWFOCUSGAINED,
                    pygame.DROPFILE,
                ]
            )
            d.send(kind, text=chance.choice("7x/\0é😀"), y=chance.choice([-1, 1]), file="dropped")
        else:
            d.app.size = chance.randrange(320, 1100), chance.randrange(240, 700)
        d.wait(chance.choice([0.005, 0.02, 0.1]))
        moves += len(d.game.log) > length
        dialogs.add(d.dialog)
        if count % 8 == 0:
            d.draw()
        if count % 200 == 0:
            assert [list(map(str, cards)) for cards in d.drawn()[: len(d.app.view.columns)]] == [
                list(column.cards) for column in d.app.view.columns
            ]
    assert (moves > 75, len(dialogs) > 10) == (True, True)


@pytest.mark.parametrize("key", ["d", "h", "f2", "escape", "f10", "return", "space", "1"])
def test_a_held_key_acts_once(desk, key):
    d, commands = desk(deal()), []
    d.table.do = lambda command, **arguments: commands.append(command)
    d.hold_key(key)
    for _ in range(30):
        d.wait(0.05)
    assert commands == ["key"]


def test_the_arrows_repeat_until_the_key_is_up(desk):
    d = desk(deal())
    d.hold_key("right")
    d.wait(0.5), d.wait(0.1), d.wait(0.1), d.send(pygame.KEYUP, key=0), d.wait(), d.wait()
    assert d.app.view.cursor.place == "4"


def test_sixteen_side_piles_and_fourteen_columns_read_in_a_small_window(desk):
    piles = [
        spidercore.Pile(kind, number)
        for kind in ("cell", "foundation", "reserve", "waste")
        for number in (1, 2, 3, 4)
    ]
    layout = spidercore.Layout(spidercore.packs(4), [*12 * ["U" * 14], *map(str, piles)], piles=piles)
    d = desk(spidercore.new_game("spider", deal=1, rules=[layout]), size=(1024, 600))
    geometry, board = d.app.geometry, d.app.board
    rects = [geometry.group(board, index, 99) for index in geometry.places]
    felt = pygame.Rect(0, geometry.bar.bottom, 1024, geometry.tray.top - geometry.bar.bottom)
    assert [(felt.contains(rect), len(rect.collidelistall(rects))) for rect in rects] == 30 * [(True, 1)]
    tops = geometry.tops(board.cards[0])
    assert (geometry.card[0] >= 55, tops[1] - tops[0] >= geometry.strip, d.drawn()) == (
        True,
        True,
        board.cards,
    )


def test_the_cost_of_a_drag_is_drawn(desk):
    d = desk(table("8S 7H", "9D", "KC", "8C"))
    d.send(pygame.MOUSEBUTTONDOWN, pos=d.at(0, 2), button=1), d.send(pygame.MOUSEMOTION, pos=d.at(1))
    x, y = d.app.geometry.group(d.app.board, 1, 1).center
    assert d.draw().get_at((x, y - 2)) == pygame.Color(WARNING)


def test_a_drag_straight_after_another_from_the_same_spot_is_no_double_click(desk):
    d = desk(table("<5H> 7S", "8S", "6H"))
    d.drag(d.at(0), d.at(1)), d.drag(d.at(0), d.at(2), pause=0.1)
    assert d.game.log == ["1-2x1", "1-3x1"]


def test_a_frame_in_mid_drag_is_the_same_whether_or_not_its_backdrop_was_kept(desk):
    d = desk(table("<2C> 8S 7S", "9D", "KC"))
    d.send(pygame.MOUSEBUTTONDOWN, pos=d.at(0, 2), button=1)
    for point in [(300, 300), (500, 420), (700, 200)]:
        d.send(pygame.MOUSEMOTION, pos=point)
        kept = pygame.image.tobytes(d.draw(), "RGB")
    d.frame = Frame(d.app)
    assert pygame.image.tobytes(d.draw(), "RGB") == kept


def test_a_power_up_marks_its_cards_and_takes_the_one_that_is_clicked(desk):
    rule = plugin(
        "@hookimpl\ndef spider_actions():\n"
        "    return [Action(f'bury-{n}', [(n, STOCK, 1)], at=(n, -1)) for n in (0, 1)]"
    )
    d = desk(spidercore.new_game("spider", 1, rules=[rule]))

    def pixels_of(place):
        d.wait()
        return pygame.image.tobytes(d.draw().subsurface((d.at(place)[0] - 60, 60, 120, 300)), "RGB")

    before = pixels_of(1), pixels_of(5)
    d.press("actions")
    assert pixels_of(1) != before[0] and pixels_of(5) == before[1]
    d.click(d.at(1))
    assert d.game.log == ["bury-1"]


def test_a_double_click_on_the_stock_deals_once(sit):
    desk = Desk(sit(spidercore.new_game("spider", deal=1)))
    desk.table.do("set", option="motion", value=False)
    for pause in (1, 0.1):
        desk.click(stock_point(desk.app.geometry, desk.app.board._replace(deals_left=3)), pause)
    assert desk.game.log == ["deal"]


def test_a_sound_plays_at_its_own_length_on_a_mixer_of_another_form(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit(), pygame.mixer.init(48_000, -16, 2)
    sound.Sounds().play("win")
    length = pygame.mixer.Channel(0).get_sound().get_length()
    pygame.mixer.quit()
    assert length == pytest.approx(len(sound.samples("win")) / 22_050, abs=0.01)
