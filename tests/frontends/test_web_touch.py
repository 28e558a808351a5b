"""The page under a finger, on a phone."""

import time

import pytest

import spidercore
from browser import PHONE, SIDEWAYS, as_drawn, chromium, served
from helpers import ending, series
from play_throughs import recorded
from screens import stored, until

pytestmark = pytest.mark.slow
UPRIGHT = 390, 720
ALL_IN_SIGHT = """
const felt = find("#board").getBoundingClientRect();
return findAll("#cards .card").map((card) => card.getBoundingClientRect()).every((card) =>
  card.left >= felt.left && card.right <= felt.right && card.top >= felt.top && card.bottom <= felt.bottom + 1);
"""
STRIPS = (
    "return findAll('#cards .covered').map((card) => parseFloat(card.style.getPropertyValue('--showing')))"
)
WIDTH = "return find('#cards .card').offsetWidth"


@pytest.fixture(scope="module")
def phone():
    with chromium(UPRIGHT) as page:
        yield page


@pytest.fixture
def start(phone):
    with served() as process:

        def start(variant, deal, size=UPRIGHT):
            phone.resize(size)
            phone.open(f"{process.address}?variant={variant}&deal={deal}")
            return spidercore.new_game(variant, deal)

        yield start
        assert phone.errors() == []
        phone.driver.get("about:blank")
    phone.errors()


def load(phone, game, folder):
    (folder / "game.json").write_text(spidercore.dumps(game))
    phone.choose_file(folder / "game.json")
    until(lambda: phone.drawn() == as_drawn(game))
    phone.settle()


def test_every_card_is_in_sight_and_large_enough_and_large_print_is_larger(phone, start):
    for variant in ("spider", "spider-8deck", "mrs-mop", "cicely"):
        for size in (PHONE, SIDEWAYS):
            start(variant, 1, size)
            assert phone.run(ALL_IN_SIGHT) and phone.run(WIDTH) >= 30
    start("spider", 1)
    plain = phone.run(WIDTH)
    phone.run("table.do('set', {option: 'large_print', value: true})")
    until(lambda: phone.run(WIDTH) > 1.3 * plain)
    assert phone.settle().run(ALL_IN_SIGHT)


def test_a_drag_to_the_outermost_column_plays_the_move_that_was_meant(phone, start):
    game = start("spider-8deck", 5)
    assert [str(game.position.columns[each][-1]) for each in (18, 9)] == ["QD", "KD"]
    phone.pointer("down", phone.point(18))
    phone.pointer("move", edge := (UPRIGHT[0] - 3, phone.point(9)[1]))
    time.sleep(0.3)  # A finger rests there for a moment.
    phone.pointer("up", edge)
    assert phone.settle() and stored().log == ["19-10x1"]


def test_a_tap_under_a_card_and_then_on_a_lit_target_plays_that_move(phone, start):
    start("spider", 1)
    x, y = phone.point(1)
    phone.stroke((x, y + 90))
    until(lambda: phone.shows(".place.target"))
    phone.stroke(phone.point(2))
    assert until(lambda: stored().log) == ["2-3x1"]


def test_a_double_tap_deals_once_and_a_stroke_from_a_buried_card_is_no_error(phone, start):
    start("spider", 1)
    stock, now = phone.run("return find('#stock').getBoundingClientRect()"), time.time()
    for step, kind in enumerate(["touchStart", "touchEnd"] * 2):
        points = [{"x": stock["x"] + 30, "y": stock["y"] + 20}] * (kind == "touchStart")
        phone.tell("Input.dispatchTouchEvent", type=kind, touchPoints=points, timestamp=now + 0.06 * step)
    until(lambda: stored().log)
    for count in (2, 5):
        x, y = phone.point(0, count)
        phone.stroke((x, y), (x, y + 30), (x, y + 120))
        assert phone.settle().text("#message") == ""
    assert stored().log == ["deal"]


def test_a_tall_column_opens_out_and_its_cards_can_then_be_taken(phone, start, tmp_path):
    start("spider", 1, SIDEWAYS)
    game = spidercore.new_game(
        "spider", position=ending(f"{series('S', 13, 2)} {series('H', 13, 2)}", "AS", "AH")
    )
    load(phone, game, tmp_path)
    until(lambda: phone.shows(".opener"))
    phone.stroke(phone.point(0, 3))
    until(lambda: phone.shows("#opened"))
    assert min(phone.settle().run(STRIPS)) >= 24 and phone.run(ALL_IN_SIGHT)
    phone.stroke(phone.point(8))
    until(lambda: not phone.shows("#opened"))
    assert phone.settle() and stored().log == []
    phone.play(game, "1-9x7")


def test_the_whole_menu_and_the_chart_are_in_sight_and_a_fold_is_marked(phone, start):
    start("spider", 1, PHONE)
    phone.command("deal"), phone.command("menu")
    assert not phone.shows(".has-more")
    phone.press("Statistics")
    assert phone.run("return find('.chart').getBoundingClientRect().bottom") < 400
    phone.keys("Escape", "F1")
    assert phone.shows(".has-more")


def test_no_label_of_the_toolbar_is_cut_off(phone, start):
    start("spider", 1, (1024, 768))
    phone.run("table.do('set', {option: 'language', value: 'fr'}); table.do('hint')")
    until(lambda: phone.shows("[data-command=follow] .label"), 120)
    assert phone.run(
        "return findAll('#commands, #commands *').every((each) => each.scrollWidth <= each.clientWidth + 1)"
    )


@pytest.mark.parametrize("share", [0.5, 1])
def test_an_eight_deck_game_is_played_by_touch_with_no_move_but_those_meant(phone, start, share, tmp_path):
    """It plays 40 moves from the opening, from the middle, and up to the win."""
    _, game, moves = recorded("spider-8deck")
    first = round(share * (len(moves) - 40))
    start("spider-8deck", game.deal)
    if first:
        game.replay(moves[:first])
        load(phone, game, tmp_path)
    for move in moves[first : first + 40]:
        phone.play(game, move)
    assert stored().log == moves[: first + 40]
    assert (phone.dialog() == "win") == (share == 1)
