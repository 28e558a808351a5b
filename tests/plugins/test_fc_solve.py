"""What the real fc-solve prints. Debian's package is freecell-solver-bin."""

import json
import shutil
import subprocess

import pytest

import spidercore
from helpers import spider
from spidercore import SpiderError
from spidercore.host.registry import installed
from spidercore_table import files

pytestmark = pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")
READABLE = "-p", "-t", "-sam"


def printed(variant, deal, *flags):
    columns = spidercore.new_game(variant, deal).position.columns
    board = "".join(" ".join(map(str, cards)) + "\n" for cards in columns)
    game = ["-g", "simple_simon"] if variant == "simple-simon" else ["-l", "as"]
    return subprocess.run(
        ["fc-solve", *game, *flags], input=board, text=True, capture_output=True, check=False
    ).stdout


def replayed(tmp_path, text, *options):
    (tmp_path / "solution.txt").write_text(text)
    return spider("replay", tmp_path / "solution.txt", "--json", *options)


@pytest.mark.parametrize("variant", ["freecell", "simple-simon"])
def test_ten_solutions_each_replay_to_a_win(tmp_path, variant):
    solutions = (printed(variant, deal, *READABLE, "-mi", "20000") for deal in range(1, 30))
    solved = (text for text in solutions if "is solveable" in text)
    results = [json.loads(replayed(tmp_path, next(solved)).stdout) for _ in range(10)]
    assert [(each["variant"], each["status"]) for each in results] == [(variant, "won")] * 10


@pytest.mark.parametrize("cells", [2, 3, 6])
def test_the_number_of_cells_comes_from_the_file(tmp_path, cells):
    text = printed("freecell", 5, *READABLE, "--freecells-num", str(cells))
    assert files.open_game(text.encode(), installed())[0].rules.name == f"freecell + cells={cells}"
    for saved in (text, text.replace("\n", "\r\n"), "\n".join(map(str.strip, text.lower().splitlines()))):
        assert json.loads(replayed(tmp_path, saved).stdout)["status"] == "won"


@pytest.mark.parametrize("flags", ["-m", "-m -sn", "-m -snx", "-sam"])
def test_its_other_lists_of_moves_are_played_on_their_deal(tmp_path, flags):
    ran = replayed(tmp_path, printed("freecell", 5, *flags.split()), "--variant", "freecell", "--deal", 5)
    assert json.loads(ran.stdout)["status"] == "won"


@pytest.mark.parametrize("flags", ["", "-sam", "-p"])
def test_output_that_is_not_read_says_which_flags_to_use(tmp_path, flags):
    ran = replayed(tmp_path, printed("freecell", 5, *flags.split()))
    assert ran.returncode and "-p -t -sam" in ran.stderr


def test_a_solution_opens_at_its_start_with_its_moves_as_the_hint(sit):
    table = sit(spidercore.new_game("spider", 1))
    table.do("paste", text=printed("simple-simon", 3, *READABLE))
    assert table.game.position == spidercore.new_game("simple-simon", 3).position
    (game := table.game.copy()).replay(table.view().hint.moves)
    assert game.status == "won"


def test_a_solution_that_cannot_be_played_is_never_dropped_in_silence(sit, tmp_path):
    text = printed("freecell", 5, *READABLE, "--sequence-move", "unlimited").replace(
        "to freecell 0", "to stack 0", 1
    )
    ran = replayed(tmp_path, text)
    assert ran.returncode and "cannot be played" in ran.stderr
    assert "also has a solution" in spider("show", "--from", tmp_path / "solution.txt").stderr
    table = sit(spidercore.new_game("spider", 1))
    table.do("paste", text=text)
    assert table.game.rules.name == "freecell" and "solution is left out. Line" in table.view().message


def test_a_named_game_is_not_overruled():
    with pytest.raises(SpiderError, match=r"a game with 52 cards.*itself is a game of simple-simon"):
        files.open_game(printed("simple-simon", 3, *READABLE).encode(), installed(), "spider")
