"""The other games of patience, won by real input: Canfield from its opening, and the rest from near their end."""

import pytest

import spidercore
from browser import as_drawn, chromium, served
from helpers import PATIENCES, POPULAR
from play_throughs import recorded
from screens import set_options, stored, until, virtual_display

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("variant", [name for name in PATIENCES if name not in POPULAR]),
]


@pytest.fixture
def ending(variant, tmp_path):
    """A game, its save, and the moves that win it."""
    _, game, moves = recorded(variant)
    set_options(autoplay=False)
    first = 0 if variant == "canfield" else len(moves) - 15
    game.replay(moves[:first])
    (saved := tmp_path / "game.json").write_text(spidercore.dumps(game))
    return game, saved, moves[first:]


def test_in_the_window(ending):
    _, saved, moves = ending
    with virtual_display() as window:
        window.open(f"--from {saved}")
        for move in moves:
            window.play(move, "drags")
        window.leave_the_win_screen()


def test_on_a_phone(ending):
    game, saved, moves = ending
    with served(f"--from {saved}") as server, chromium((360, 640)) as phone:
        phone.open(server.address)
        until(lambda: phone.drawn() == as_drawn(game))
        for move in moves:
            phone.play(game, move)
        assert (phone.dialog(), stored().status, phone.errors()) == ("win", "won", [])
