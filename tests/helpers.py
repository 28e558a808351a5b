"""What many tests share."""

import os
import random
import re
import subprocess
import sys
import types
from concurrent.futures import Future
from pathlib import Path
from unittest import mock

import attrs
import pytest
from click.testing import CliRunner

import spidercore
import spidercore_cli
from play_throughs import recorded
from spidercore import Layout, Position
from spidercore.host.registry import installed
from spidercore_table.player.records import PlayerData
from spidercore_table.variants.graded_deals import catalogue, listed

ROOT = Path(__file__).parent.parent
VARIANTS = list(installed().variants)
DEALT = [name for name, variant in installed().variants.items() if not variant.levels]
CLASSIC = ["spider", "spider-2suit", "spider-1suit", "spider-8deck"]
# The games that are not of Spider's family, and those that are.
PATIENCES = [
    "klondike",
    "klondike-3",
    "freecell",
    "yukon",
    "forty-thieves",
    "golf",
    "pyramid",
    "tripeaks",
    "canfield",
]
POPULAR = ["spider-1suit", "klondike", "freecell", "pyramid", "tripeaks"]
SPIDERS = [name for name in DEALT if name not in PATIENCES]
# One game for each way to build, lift, deal and win, for the tests that are too slow to run on all.
UNLIKE = [
    "spider",
    "arachnida",
    "autumn-leaves",
    "chelicera",
    "cicely",
    "daddy-longlegs",
    "fechters-game",
    "grounds-for-divorce",
    "jolly-roger",
    "long-tail",
    "rachel",
    "scorpion-towers",
    "spidike",
    "trapdoor-spider",
    "wasp",
]


def reference(name):
    """A file recorded from another program, which lives beside the checkout."""
    path = ROOT.parent / "shared" / "reference" / name
    if not path.exists():
        pytest.skip(f"the reference data {name} is not beside this checkout")
    return path


def plugin(source, name="mine"):
    """A module made from source text, in which the names of `spidercore` need no import."""
    module = types.ModuleType(name)
    exec(f"from spidercore import *\n{source}", vars(module))
    return module


def recipe_file(name, folder):
    """A plugin of the cookbook, written to a file."""
    cookbook = (ROOT / "docs" / "cookbook.md").read_text("utf-8")
    (folder / f"{name}.py").write_text(re.search(f"# {name}.py\n(.*?)```", cookbook, re.DOTALL)[1], "utf-8")
    return folder / f"{name}.py"


def series(suit, high=13, low=1):
    return " ".join("A23456789TJQK"[rank - 1] + suit for rank in range(high, low - 1, -1))


def table(*columns, stock="", variant="spider", rules=()):
    """A game of just these cards, under a variant's rules."""
    position = Position.parse("\n".join([f"Stock: {stock}", *(f": {column}" for column in columns)]))
    layout = Layout([card.turned() for card in position.cards()], ["." * len(columns)])
    return spidercore.new_game(variant, position=position, rules=[layout, *rules])


def ending(*columns, stock=""):
    """Position text for ten columns, of which those not given are empty."""
    return "\n".join([f"Stock: {stock}", *(f": {c}" for c in [*columns, *[""] * (10 - len(columns))])]) + "\n"


def wander(game, steps, seed=0):
    """Play at random, with some undos and redos."""
    chance = random.Random(seed)
    for _ in range(steps):
        roll = chance.random()
        if roll < 0.15 and game.can_undo:
            game.undo()
        elif roll < 0.3 and game.can_redo:
            game.redo()
        elif moves := game.legal_moves():
            game.play(chance.choice(moves))
    return game


def along_a_win(name, share):
    """A recorded game, that share of the way to its win. Random play alone hardly ever finishes a run."""
    _, game, moves = recorded(name)
    game.replay(moves[: round(share * len(moves))])
    return game


def spread(items, most):
    """At most so many of the items, evenly spaced from the first. It keeps a sweep through a long game cheap."""
    items = list(items)
    return items[:: -(-len(items) // most) or 1]


def texts(moves):
    return [str(move) for move in moves]


_NO_DISPLAY = dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"])
if (
    sys.platform != "linux"
):  # There a display is taken for granted, so SDL is asked for one that does not exist.
    _NO_DISPLAY["SDL_VIDEODRIVER"] = "none-such"


def spider(*arguments, stdin=""):
    """Run the command in this process, with no display."""
    words = ["spider", *map(str, arguments)]
    if _NO_DISPLAY["SDL_VIDEODRIVER"] and "pygame" in sys.modules:
        sys.modules["pygame"].display.quit()  # Or the command would find the one that an earlier test opened.
    with (
        mock.patch.object(sys, "argv", words),
        CliRunner().isolation(stdin, _NO_DISPLAY) as (out, err, _),
        pytest.raises(SystemExit) as end,
    ):
        try:
            spidercore_cli.main()
        finally:
            sys.stdout.flush(), sys.stderr.flush()
            printed = [each.getvalue().decode().replace("\r\n", "\n") for each in (out, err)]
    return subprocess.CompletedProcess(words, end.value.code, *printed)


def spider_apart(*arguments, stdin="", env=(), **options):
    """Run it as a process of its own, for a test of what only a process has. That takes half a second more."""
    wanted = {**os.environ, **_NO_DISPLAY, "PYTHONIOENCODING": "utf-8", **dict(env)}
    environment = {key: value for key, value in wanted.items() if value is not None}
    command = [sys.executable, "-m", "spidercore_cli", *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=environment, timeout=300, **options
    )


def recorded_win():
    """A whole game of one-suit Spider, deal 1, as moves."""
    return spidercore.loads((ROOT / "tests" / "data" / "save-v1-won.json").read_text()).history


NEARLY_WON = ending(series("S", 13, 2), "AS")


def small_game(chance):
    """One suit, shuffled over three columns, some of it face down or in the stock."""
    cards = series("S").split()
    for _ in range(chance.randint(2, 9)):
        one, other = chance.sample(range(13), 2)
        cards[one], cards[other] = cards[other], cards[one]
    stock, cards = (cards[-3:], cards[:-3]) if chance.random() < 0.4 else ([], cards)
    cuts = sorted(chance.sample(range(1, len(cards)), 2))
    columns = [cards[start:end] for start, end in zip([0, *cuts], [*cuts, 13], strict=True)]
    for column in columns:
        hidden = chance.randrange(len(column)) // 2
        column[:hidden] = [f"<{card}>" for card in column[:hidden]]
    return table(*map(" ".join, columns), stock=" ".join(stock))


def reachable(game):
    """Every position that legal moves can reach, by the plainest search."""
    seen, queue = {game.position}, [game.position]
    for position in queue:
        yield position
        children = {game.rules.play(position, move) for move in game.rules.legal_moves(position)}
        queue += children - seen
        seen |= children


def winnable(game):
    return any(map(game.rules.is_won, reachable(game)))


class AtOnce:
    """A job runner with no process and no wait, so that a test is the same each time."""

    def submit(self, function, *arguments):
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def part(table, kind):
    """The part of a table that is of this class."""
    return next(each for each in attrs.astuple(table._parts, recurse=False) if isinstance(each, kind))


def data_of(table):
    return part(table, PlayerData)


def statistics(table):
    return data_of(table).statistics()


def catalogued(index=0, variant="spider-1suit", rules=()):
    """A game whose winning line is known."""
    deal = catalogue(installed(), installed().rules(variant))[index].number
    return spidercore.new_game(variant, deal, rules=rules)


def pars_line(game):
    return listed(installed(), spidercore.new_game(game.rules.variant.name, game.deal)).line.split()


def win(table, detours=0):
    """Play what is left of par's line, after some moves that are taken back."""
    for _ in range(detours):
        table.do("play", move=table.view().legal_moves[0]), table.do("undo")
    for move in pars_line(table.game)[len(table.game.history) :]:
        table.do("play", move=move)


def counters(table):
    return {each.name: each.value for each in table.view().counters}


def press(table, label):
    """Choose the line or the button of the open dialog that has this label."""
    dialog = table.view().dialog
    items = [*(item for section in dialog.sections for item in section.items), *dialog.buttons]
    table.do(
        "choose", item=next(item.number for item in reversed(items) if item.label == label and item.number)
    )


def words_of(dialog):
    return " ".join(f"{item.label} {item.value}" for section in dialog.sections for item in section.items)


def calls_made(function):
    """The work that a call takes, counted so that the machine's speed does not matter."""
    count = 0

    def note(_frame, event, _argument):
        nonlocal count
        count += event == "call"

    sys.setprofile(note)
    try:
        function()
    finally:
        sys.setprofile(None)
    return count
