"""The five games that most people play, each won from its opening by real input, with a new player's settings.

Set SPIDERCORE_SCREENSHOTS to a folder to keep a picture of each game on the phone, half-way and at its end.
Both languages are then played in both frontends. Otherwise the window is in English, and the phone in French.
"""

import os
from pathlib import Path

import pytest

from browser import as_drawn, chromium, served
from helpers import POPULAR
from play_throughs import recorded
from screens import set_options, stored, until, virtual_display
from spidercore import Move
from spidercore_table.play.foundations import is_a_foundation, safe_moves_after

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("variant", POPULAR),
]
BOTH = ["en", "fr"] if os.environ.get("SPIDERCORE_SCREENSHOTS") else []
CUT_OFF = """
return findAll("#counters dt, #counters dd, #message, #subtitle, #dialog button")
  .filter((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 3)
  .map((each) => each.textContent);
"""


def gestures_of(variant):
    """The opening, and each move of a recorded win with the safe cards that follow it. Those are not moved again."""
    _, recording, moves = recorded(variant)
    opening, game, gestures = recording.copy(), recording.copy(), []
    for move in map(Move.parse, moves):
        if move.count:
            head, cards = recording.position.at(move.source)[-move.count], game.position.at(move.source)
            is_home = any(
                is_a_foundation(pile) and head in held for pile, held in game.position.piles.items()
            )
            gone = len(recording.position.at(move.source)) - len(cards)
            ours = None if is_home else Move(move.source, move.target, move.count - gone)
        else:
            ours = move
        recording.play(move)
        if ours and game.status != "won":
            gestures.append((ours, safe_moves_after(game, [ours])))
            game.replay([ours, *gestures[-1][1]])
    assert game.status == "won"
    return opening, gestures


@pytest.mark.parametrize("language", BOTH or ["en"])
def test_in_the_window(variant, language):
    game, gestures = gestures_of(variant)
    set_options(language=language)
    with virtual_display() as window:
        window.open(f"{variant} --deal {game.deal}")
        for move, then in gestures:
            window.play(move, "clicks" if variant == "pyramid" else "drags", then)
        window.leave_the_win_screen()


@pytest.mark.parametrize("language", BOTH or ["fr"])
def test_on_a_small_phone_with_large_print(variant, language):
    game, gestures = gestures_of(variant)
    set_options(language=language, large_print=True)
    with served(f"{variant} --deal {game.deal}") as server, chromium((360, 640)) as phone:

        def look(moment):
            if folder := os.environ.get("SPIDERCORE_SCREENSHOTS"):
                phone.driver.save_screenshot(Path(folder) / f"{variant}-{language}-{moment}.png")
            assert phone.run(CUT_OFF) == []

        phone.open(server.address)
        until(lambda: phone.drawn() == as_drawn(game))
        for number, (move, then) in enumerate(gestures):
            phone.play(game, move, "taps" if variant == "pyramid" else "drags", then)
            if number == len(gestures) // 2:
                phone.command("undo"), phone.command("redo"), look("half-way")
        look("won")
        assert (phone.dialog(), stored().status, phone.errors()) == ("win", "won", [])
