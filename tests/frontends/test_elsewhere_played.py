"""A game from somewhere else, entered and played by real input."""

import json

import pytest

import spidercore
from browser import chromium, served
from desk import Desk
from elsewhere import hidden_game, keys_for_a_card, turned_up
from helpers import spider
from screens import keys_for, stored, terminal, until, virtual_display
from spidercore_table.coach import reports

_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANKS = [*"A23456789", "10", *"JQK"]


def hinted_moves(real, most=12):
    """The first hints for what is in sight. The caller plays each."""
    while real.status == "playing" and len(real.log) < most:
        yield from reports.find_hint(spidercore.Registry(), real).moves


@pytest.mark.slow
def test_by_keys_in_a_window_off_the_screen(sit):
    real, known = hidden_game()
    desk = Desk(sit(known))
    while real.status == "playing":
        if not desk.app.view.hint:
            desk.keys("h")
        move = spidercore.Move.parse(desk.app.view.hint.moves[0])
        desk.keys(" ".join(keys_for(real, move)).lower())
        real.play(move)
        while known.asked:
            desk.keys(" ".join(keys_for_a_card(turned_up(real, known)[0], known)))
        assert known.position.masked() == real.position.masked()
    assert desk.dialog == "win"


def test_by_the_mouse_in_a_window_off_the_screen(sit):
    desk = Desk(sit(spidercore.new_game("spider", 1)), (800, 600))
    desk.app.do("enter"), desk.keys("return")
    ranks, suits = desk.app.panel.widgets[1:3]
    desk.click(ranks.cell(6).center), desk.click(suits.cell(1).center, pause=0.1)
    desk.click(desk.at(4)), desk.click(ranks.cell(12).center), desk.click(suits.cell(0).center), desk.draw()
    assert [column.cards[-1] for column in desk.app.view.columns[:6]] == ["7H", "??", "??", "??", "KS", "??"]
    assert desk.app.geometry.bottom <= desk.app.panel.rect.top


@pytest.mark.slow
def test_by_keys_in_the_window(tmp_path):
    real, known = hidden_game()
    (tmp_path / "seen.txt").write_text(str(known.position))
    with virtual_display() as window:
        window.open(f"--from {tmp_path / 'seen.txt'}")
        for move in hinted_moves(real):
            window.play(move, "keys"), real.play(move)
            while (known := stored()).asked:
                window.do("key", *keys_for_a_card(turned_up(real, known)[0], known))
                until(lambda: stored().start != known.start)
            window.game = known
        assert stored().position.masked() == real.position.masked()


def tap_a_card(phone, card):
    phone.click(".keypad.long button", _RANKS[card.rank - 1]), phone.settle()
    if phone.shows(".keypad [aria-current]"):
        phone.click(".keypad button", _SUITS[card.suit]), phone.settle()


@pytest.mark.slow
def test_by_touch_on_a_phone():
    real = spidercore.new_game("spider-2suit", 1)
    with served() as server, chromium((360, 640)) as phone:
        phone.open(server.address)
        phone.press("Help with a game")
        while "two suits" not in phone.text("#dialog .menu button"):
            phone.press("Game")
        phone.press("Enter the cards")
        for column in real.position.columns:
            tap_a_card(phone, column[-1])
        assert not phone.faults()
        phone.press("Play")
        for move in hinted_moves(real):
            if move.is_deal:
                phone.command("deal")
            else:
                phone.carry(move)
            until(lambda: len(stored().log) > len(real.log))
            phone.settle(), real.play(move)
            while (known := stored()).asked:
                tap_a_card(phone, turned_up(real, known)[0])
            assert known.position.masked() == real.position.masked()
        assert phone.dialog() is None and not phone.errors()


@pytest.mark.slow
def test_in_the_terminal(tmp_path):
    real, known = hidden_game("spider")
    (tmp_path / "seen.txt").write_text(str(known.position))
    real.play("deal")
    with terminal(tmp_path, "--from seen.txt") as tmux:
        tmux("send-keys", "d")
        until(lambda: "which card has turned up" in tmux("capture-pane", "-p"))
        assert tmux("capture-pane", "-p").count("??") == 10
        for card in real.start.stock[:10]:
            tmux("send-keys", *keys_for_a_card(card, known := stored()))
            until(lambda: stored().start != known.start)
        assert stored().position.masked() == real.position.masked()


@pytest.mark.slow
def test_in_plain_text(tmp_path):
    real, known = hidden_game("spider")
    (tmp_path / "seen.txt").write_text(str(known.position))
    dealt = " ".join(map(str, real.start.stock[:10])).lower().replace("t", "10")
    done = spider("--from", tmp_path / "seen.txt", "--frontend", "plain", stdin=f"deal\n{dealt}\nhint\n")
    real.play("deal")
    assert done.returncode == 0 and "which card has turned up" in done.stdout
    assert stored().position.masked() == real.position.masked()
    opening = " ".join(str(column[-1]) for column in real.start.columns)
    done = spider("--frontend", "plain", stdin=f"enter\nchoose\n{opening}\nchoose\n")
    assert done.returncode == 0 and stored().position == known.position


def test_in_the_engine():
    real, known = hidden_game("spider")
    cards = [str(card) for card in real.start.stock[:10]]
    calls = [
        ("new_game", {"position": str(known.position)}),
        ("play", {"move": "deal"}),
        ("events", {}),
        ("play", {"move": "deal"}),
        ("reveal", {"cards": cards}),
        ("hint", {}),
        ("events", {}),
    ]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": name, "params": params}) for name, params in calls
    ]
    replies = [json.loads(line) for line in spider("engine", stdin="\n".join(lines)).stdout.splitlines()]
    _, dealt, _, refused, told, hint, events = replies
    real.play("deal")
    assert (
        dealt["result"]["asked"][0] == {"place": "1", "index": 6}
        and "First say" in refused["error"]["message"]
    )
    assert told["result"]["position"] == str(real.position.masked()) and "asked" not in told["result"]
    assert hint["result"]["moves"] and events["result"] == []
