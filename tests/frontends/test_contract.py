"""Every frontend keeps the published contract, and one game is won through each by real input."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys

import gymnasium
import pytest

import spidercore
from desk import Desk
from helpers import NEARLY_WON, ROOT, spider, texts
from play_throughs import recorded
from screens import keys_for, stored, terminal, until, view_of, virtual_display
from spidercore import Move, Registry
from spidercore_table import testing
from spidercore_terminal.app import SpiderApp
from spidercore_terminal.plain import Plain

SUITS = {"♠": "S", "♥": "H", "♦": "D", "♣": "C"}


def drive_the_desktop(table, script):
    desk = Desk(table)
    for entry in script:
        desk.play(entry)
    cards = [[str(card) for card in each if card.face_up] for each in desk.drawn()]
    return dict(zip(desk.app.board.places, cards, strict=True)), desk.said


def drive_the_terminal(table, script):
    app = SpiderApp(table)

    def spot(place, count):
        spots = app.felt.board.spots.items()
        return next(at for at, cards in spots if cards.place == place and count in (cards.count, None))

    async def run():
        async with app.run_test() as pilot:
            for entry in script:
                if route := re.fullmatch(r"(\w+)-(\w+)x(\d+)", entry):
                    await pilot.mouse_down(app.felt, spot(route[1], int(route[3])))
                    await pilot.mouse_up(app.felt, spot(route[2], None))
                    continue
                await pilot.click(f"#{entry if entry in ('deal', 'undo', 'redo') else 'actions'}")
                if app.shown.dialog and app.shown.dialog.name == "actions":
                    below = [item.value for item in app.shown.dialog.sections[0].items].index(entry)
                    await pilot.press(*["down"] * below, "enter")
                await pilot.pause()
            return str(app.screen_stack[0].query_one("#message").content)

    message, cards = asyncio.run(run()), {}
    for y, line in enumerate(app.felt.board.text.plain.splitlines()):
        for card in re.finditer("(\\w+)([♠♥♦♣])", line):
            cards.setdefault(app.felt.board.spots[card.start(), y].place, []).append(card[1] + SUITS[card[2]])
    return cards, message


@pytest.mark.slow
@pytest.mark.parametrize("drive", [drive_the_desktop, drive_the_terminal])
def test_a_frontend_keeps_the_contract(drive):
    assert testing.check(drive) is None


def test_plain_text_keeps_the_contract(monkeypatch, capsys, tmp_path):
    def drive(table, script):
        (tmp_path / "typed").write_text("\n".join(script))
        with (tmp_path / "typed").open() as typed:
            monkeypatch.setattr(sys, "stdin", typed)
            Plain(table, person=False).run()
        out, err = capsys.readouterr()
        board = out.rpartition("\n\n")[2]
        cards = {
            place: re.findall(r"\b\w[SHDC]\b", rest)
            for place, rest in re.findall(r"(?m)^ *(c?\d):(.*)", board)
        }
        return cards, err.strip() or "".join(re.findall("You won.*", board))

    assert testing.check(drive) is None


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda table, script: drive_the_desktop(table, script[:-1]), "said ''"),
        (
            lambda table, script: drive_the_desktop(table, [each for each in script if "c" not in each]),
            "played",
        ),
        (
            lambda table, script: (drive_the_desktop(table, script)[0] | {"c1": []}, table.view().message),
            "showed the cards",
        ),
    ],
)
def test_the_contract_fails_a_frontend_that_breaks_it(spoil, fault):
    with pytest.raises(testing.ContractError, match=fault):
        testing.check(spoil)


# One game with side piles and actions.

ARGUMENTS = "spider-1suit --deal 1 --rule cells=2 --rule manual-runs"


@pytest.fixture
def script():
    """The game at its opening, its moves, and the game where every frontend pauses to be compared."""
    _, game, moves = recorded("spider-1suit+cells=2+manual-runs")
    halfway = game.copy()
    halfway.replay(moves[: 1 + max(index for index, move in enumerate(moves) if "-c" in move)])
    assert halfway.runs and any(halfway.position.piles.values())
    return game, list(map(Move.parse, moves)), halfway


def assert_won_and_counted(moves):
    assert (stored().status, stored().log) == ("won", texts(moves))
    [found] = json.loads(spider("stats", "--json").stdout)
    assert (found["played"], found["won"], found["fewest_moves"]) == (
        1,
        1,
        sum(move.count > 0 for move in moves),
    )


@pytest.mark.slow
@pytest.mark.parametrize("how", ["drags", "keys"])
def test_the_window_wins_it(script, how):
    with virtual_display() as window:
        window.open(ARGUMENTS)
        for move in script[1]:
            window.play(move, how)
        window.quit()
    assert_won_and_counted(script[1])


def test_the_window_draws_the_view(script, sit):
    game, moves, halfway = script
    desk = Desk(sit(game))
    for move in moves[: len(halfway.log)]:
        desk.play(move)
    assert [texts(cards) for cards in desk.drawn()] == [
        list(p.cards) for p in view_of(halfway).columns + view_of(halfway).piles
    ]


@pytest.mark.slow
def test_the_terminal_wins_it(script, tmp_path):
    game, moves, halfway = script
    with terminal(tmp_path, ARGUMENTS) as tmux:
        for move in moves:
            tmux("send-keys", *keys_for(game, move))
            game.play(move)
            until(lambda: stored().log == game.log)
            if game.log == halfway.log:
                view = view_of(halfway)
                wanted = sorted(
                    card for pile in view.columns + view.piles for card in pile.cards if card[0] != "<"
                )
                found = lambda: re.findall("(\\w+)♠", tmux("capture-pane", "-p"))  # noqa: E731
                until(
                    lambda wanted=wanted, found=found: (
                        sorted(f"{rank}S".replace("10", "T") for rank in found()) == wanted
                    )
                )
        until(lambda: "You won!" in tmux("capture-pane", "-p"))
    assert_won_and_counted(moves)


def test_plain_text_wins_it(script):
    _, moves, halfway = script
    boards = spider(*ARGUMENTS.split(), "--frontend", "plain", stdin="\n".join(texts(moves))).stdout.split(
        "\n\n"
    )
    view = view_of(halfway)
    shown = [re.findall(r"\b\wS\b", line) for line in boards[len(halfway.log) + 1].splitlines()[:12]]
    assert shown == [[card for card in pile.cards if card[0] != "<"] for pile in view.piles + view.columns]
    assert_won_and_counted(moves)


def test_the_engine_wins_it(script):
    _, moves, halfway = script
    opening = {"variant": "spider-1suit", "deal": 1, "rules": ["cells=2", "manual-runs"], "background": False}
    calls = [("open_table", opening), *(("do", ["play", {"move": str(move)}]) for move in moves)]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        for method, params in calls
    ]
    views = [
        json.loads(line)["result"] for line in spider("engine", stdin="\n".join(lines)).stdout.splitlines()
    ]
    wanted = json.loads(json.dumps(view_of(halfway).as_dict()))
    for key in ("columns", "piles", "runs", "stock", "score", "legal_moves", "actions", "commands"):
        assert views[len(halfway.log)][key] == wanted[key]
    assert_won_and_counted(moves)


def test_gymnasium_wins_it(script):
    _, moves, halfway = script
    env = gymnasium.make("spidercore_gym:Spider-v0", variant="spider-1suit", rules=["cells=2", "manual-runs"])
    info, view = env.reset(options={"deal": 1})[1], view_of(halfway)
    score = info["score"]
    for move in moves:
        action = env.unwrapped.action_of(move)
        assert info["action_mask"][action]
        observation, reward, ended, _, info = env.step(action)
        score += reward
        if env.unwrapped.game.log == halfway.log:
            rows = [
                [code for code in row if code] for row in [*observation["columns"], *observation["piles"]]
            ]
            codes = [
                [53 if card[0] == "<" else spidercore.Card.parse(card).rank for card in pile.cards]
                for pile in view.columns + view.piles
            ]
            assert rows == codes
    assert (ended, info["won"], score) == (True, True, 1300 - sum(move.count > 0 for move in moves))


def test_a_variant_from_a_file_reaches_the_same_end_in_the_window_and_in_plain_text(sit):
    path = ROOT / "examples" / "spider-pairs" / "spider_pairs.py"
    registry = Registry([path])
    game = spidercore.new_game("pairs", 1, registry=registry)
    desk = Desk(sit(game.copy(), registry=registry, store=":memory:"))
    for step in range(25):
        game.play(game.legal_moves()[step % len(game.legal_moves())])
        desk.play(game.history[-1])
    spider("pairs", "--deal", 1, "--plugin", path, "--frontend", "plain", stdin="\n".join(game.log))
    assert game.tally.runs > 0
    assert (
        spider("show", "--game", 1, "--plugin", path).stdout == str(desk.game.position) == str(game.position)
    )


# A stranger's frontend.


@pytest.fixture
def tk_window(tmp_path):
    """A display, where the example is installed as a package of its own."""
    pytest.importorskip("tkinter")
    site, example = tmp_path / "site", ROOT / "examples" / "spider-tk"
    (site / "spider_tk-1.dist-info").mkdir(parents=True)
    (site / "spider_tk-1.dist-info" / "METADATA").write_text("Name: spider-tk\nVersion: 1\n")
    (site / "spider_tk-1.dist-info" / "entry_points.txt").write_text("[spidercore]\ntk = spider_tk\n")
    shutil.copy(example / "spider_tk.py", site)
    with virtual_display() as window:
        if "SPIDER_COMMAND" not in os.environ:  # CI has installed it with pip.
            window.environment["PYTHONPATH"] = str(site)
        yield window


@pytest.mark.slow
def test_the_example_frontend_keeps_the_contract(tk_window):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        ROOT / "examples" / "spider-tk",
    ]
    result = subprocess.run(command, env=tk_window.environment, capture_output=True, text=True, timeout=200)
    assert "1 passed" in result.stdout, result.stdout


@pytest.mark.slow
def test_the_example_frontend_resumes_stores_and_counts(script, tk_window):
    moves = script[1]
    tk_window.open(ARGUMENTS)
    for move in moves[:10]:
        tk_window.play(move, "drags")
    tk_window.quit(), tk_window.open("--frontend tk")
    for number, move in enumerate(moves[10:]):
        if number == 30:
            tk_window.kill(), tk_window.open("--frontend tk")
        tk_window.play(move, "keys")
    tk_window.quit()
    assert_won_and_counted(moves)


@pytest.mark.slow
def test_the_example_frontend_gives_hints(tk_window, tmp_path):
    (tmp_path / "ending.txt").write_text(NEARLY_WON)
    tk_window.open(f"spider --from {tmp_path / 'ending.txt'} --frontend tk")
    # H asks for a hint, and P plays it once it has come. It does not ask first, since this game can set no record.
    tk_window.do("key", "h")
    until(lambda: tk_window.do("key", "p") or stored().log, 240)
    assert json.loads(spider("games", "--json").stdout)[0]["assisted"] is True
