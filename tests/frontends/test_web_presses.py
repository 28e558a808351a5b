"""On the page, a press does what the player meant."""

import time

import pytest

from browser import DESK, SIDEWAYS, chromium, served
from helpers import catalogued, pars_line
from screens import set_options, stored, until

pytestmark = pytest.mark.slow
SMALL_PHONE = 360, 640
BOXES = """
const shown = findAll(arguments[0]).filter((each) => each.checkVisibility({visibilityProperty: true}));
return Object.fromEntries(shown.map((each) => {
  const {left, top, width, height} = each.getBoundingClientRect();
  return [each.dataset.command ?? each.dataset.counter ?? "", [left, top, width, height].map(Math.round)];
}));
"""


def middle(page, selector):
    left, top, width, height = next(iter(page.run(BOXES, selector).values()))
    return left + width / 2, top + height / 2


@pytest.mark.parametrize("size", [DESK, SMALL_PHONE, SIDEWAYS])
def test_no_button_or_counter_moves_in_a_whole_game(size):
    game, seen = catalogued(), {}
    set_options(language="fr")
    with served(f"spider-1suit --deal {game.deal}") as server, chromium(size) as page:

        def look():
            for name, box in page.run(BOXES, "[data-command], [data-counter]").items():
                assert seen.setdefault(name, box) == box, name

        page.open(server.address), look()
        for number, move in enumerate(pars_line(game)[:-1]):
            page.run_until_done(
                "find(':host, #box').getRootNode().host.do('play', {move: arguments[0]}).then(() => arguments[1]())",
                move,
            )
            if number == 1:
                page.command("undo"), look(), page.command("redo"), page.command("hint")
                until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
            look()
    assert {"line", "follow", "finish", "undo", "deal"} <= seen.keys() and "restart" not in seen


def test_quick_taps_on_the_stock_all_deal_while_cards_are_in_flight():
    with served("klondike --deal 3") as server, chromium(SMALL_PHONE, motion=True) as phone:
        phone.open(server.address)
        left, top = middle(phone, "#stock")
        for _ in range(20):
            phone.stroke((left + 12, top)), time.sleep(0.05)
        until(lambda: len(stored().log) == 20)
        assert stored().log == ["deal"] * 20


def test_a_tap_on_the_arrow_of_a_folded_column_opens_it_and_plays_nothing():
    with served("spider-8deck --deal 7") as server, chromium(SMALL_PHONE) as phone:
        phone.open(server.address)
        while not phone.shows(".opener"):
            phone.command("deal")
        log = stored().log
        for _ in range(3):
            phone.stroke(middle(phone, ".opener"))
            until(lambda: phone.shows("#opened"))
            time.sleep(0.55), phone.keys("Escape")
        assert stored().log == log


def test_a_slow_double_click_plays_one_card_and_a_right_click_sends_cards_up():
    set_options(autoplay=False)
    with served("freecell --deal 2") as server, chromium() as page:
        page.open(server.address)
        x, y = page.point(0)
        now = time.time()
        (
            page.stroke((x, y), timestamp=now),
            page.settle(),
            page.stroke((x, y), timestamp=now + 0.45),
            page.settle(),
        )
        assert len(stored().log) == 1
        page.open(f"{server.address}?variant=klondike&deal=1")
        for kind in ("mousePressed", "mouseReleased"):
            page.tell("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="right", clickCount=1)
        until(lambda: sorted(stored().log) == ["6-f3x1", "7-f2x1"])


def test_the_calendar_opens_at_its_first_line():
    set_options(large_print=True, language="fr")
    with served("spider --deal 1") as server, chromium(SMALL_PHONE) as phone:
        phone.open(server.address), phone.keys("F9")
        assert phone.dialog() == "calendar"
        assert phone.run("return findAll('#panes, .pane').map((each) => each.scrollTop)") == [0, 0, 0]
