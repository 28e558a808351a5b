"""The pygame widget, in a host's own loop."""

import pygame
import pytest
from pygame.event import Event

import spidercore
from desk import grip
from spidercore_desktop import Widget
from spidercore_desktop.board import Board
from spidercore_desktop.geometry import Geometry

PINK = (255, 0, 255, 255)


@pytest.fixture
def pair(sit):
    pygame.display.init()
    tables = [sit(spidercore.new_game("spider", deal=1)) for _ in range(2)]
    for table in tables:
        table.do("set", option="motion", value=False)
    return tables, [Widget(table, (20 + 500 * index, 30, 480, 320)) for index, table in enumerate(tables)]


def send(widgets, kind, **fields):
    return [widget.handle(Event(kind, fields)) for widget in widgets]


def press(widgets, key, mod=0):
    used = send(widgets, pygame.KEYDOWN, key=key, mod=mod)
    send(widgets, pygame.KEYUP, key=key, mod=mod)
    return used


def click(widgets, point):
    used = send(widgets, pygame.MOUSEBUTTONDOWN, pos=point, button=1)
    send(widgets, pygame.MOUSEBUTTONUP, pos=point, button=1)
    return used


def picture(widgets, depth=32):
    surface = pygame.Surface((1040, 700), depth=depth)
    surface.fill(PINK)
    for widget in widgets:
        widget.draw(surface)
    return surface


def at(widget, column):
    point = grip(Geometry.of(widget.view, widget.rect.size), Board.of(widget.view), column, 1)
    return point[0] + widget.rect.left, point[1] + widget.rect.top


def test_keys_go_to_the_one_with_the_focus_and_others_stay_the_hosts(pair):
    tables, widgets = pair
    assert press(widgets, pygame.K_d) == [False, False]
    assert click(widgets, (700, 250)) == [False, True]
    assert press(widgets, pygame.K_d) == [False, True]
    assert [table.game.log for table in tables] == [[], ["deal"]]
    for key, mod in ((pygame.K_F11, 0), (pygame.K_q, pygame.KMOD_CTRL), (pygame.K_c, pygame.KMOD_CTRL)):
        assert press(widgets, key, mod) == [False, False]
    assert (
        send(widgets, pygame.QUIT) == click(widgets, (5, 5)) == press(widgets, pygame.K_d) == [False, False]
    )


def test_a_drag_that_strays_over_the_other_stays_with_the_first(pair):
    tables, widgets = pair
    send(widgets, pygame.MOUSEBUTTONDOWN, pos=at(widgets[0], 1), button=1)
    assert send(widgets, pygame.MOUSEMOTION, pos=(700, 100), buttons=(1, 0, 0)) == [True, False]
    send(widgets, pygame.MOUSEBUTTONUP, pos=at(widgets[0], 2), button=1)
    assert [table.game.log for table in tables] == [["2-3x1"], []]


@pytest.mark.parametrize("depth", [16, 32])
def test_it_draws_all_of_its_rectangle_and_nothing_else_wherever_that_goes(pair, depth):
    [table, _], [widget, _] = pair
    for rect, command in (
        ((20, 30, 480, 320), "help"),
        ((-40, 300, 900, 500), "variants"),
        ((9, 9, 0, 0), "menu"),
    ):
        widget.rect = pygame.Rect(rect)
        table.do(command)
        surface = picture([widget], depth)
        untouched = pygame.mask.from_threshold(surface.convert(32), PINK, (9, 9, 9, 255))
        inside = widget.rect.clip(surface.get_rect())
        assert untouched.count() == 1040 * 700 - inside.width * inside.height
        assert widget.view.dialog.name == command


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_dialog_fits_the_smallest_size(pair, language):
    [table, _], [widget, _] = pair
    table.do("set", option="language", value=language), table.do("deal")
    for command in (
        "menu",
        "help",
        "variants",
        "coach",
        "statistics",
        "options",
        "calendar",
        "games",
        "replay",
    ):
        table.do(command), picture([widget])
        assert pygame.Rect(0, 0, 480, 320).contains(widget._app.panel.rect), command


def test_what_the_host_does_to_the_table_or_the_game_is_drawn(pair):
    [table, _], [widget, _] = pair
    seen = set()
    for deed in (lambda: None, lambda: table.game.play("2-3x1"), lambda: table.do("new", deal=7)):
        deed()
        seen.add(pygame.image.tobytes(picture([widget]).subsurface(20, 70, 480, 200), "RGB"))
        assert widget.view.moves == table.game.tally.moves
    assert len(seen) == 3


def test_the_mixer_the_queue_and_the_key_repeat_stay_the_hosts(pair):
    tables, widgets = pair
    pygame.mixer.quit(), pygame.event.clear(), pygame.event.post(Event(pygame.USEREVENT))
    pygame.key.set_repeat(200, 20)
    try:
        widgets[0].focused = True
        for _ in range(4):  # The host's repeat sends a held key again and again.
            send(widgets, pygame.KEYDOWN, key=pygame.K_d, mod=0)
        picture(widgets)
        assert (tables[0].game.log, pygame.key.get_repeat()) == (["deal"], (200, 20))
    finally:
        pygame.key.set_repeat()
    assert pygame.mixer.get_init() is None and len(pygame.event.get(pygame.USEREVENT)) == 1


def test_it_uses_a_clipboard_that_is_lent_and_offers_quit_if_asked_to(sit):
    class Clipboard:
        def put_text(self, text):
            heard.append(text)

    heard, table = [], sit(spidercore.new_game("spider", deal=1))
    widget = Widget(
        table, (0, 0, 480, 320), focused=True, clipboard=Clipboard(), on_quit=lambda: heard.append("quit")
    )
    press([widget], pygame.K_c, pygame.KMOD_CTRL), press([widget], pygame.K_q, pygame.KMOD_CTRL)
    assert heard == [str(table.game.position), "quit"]
