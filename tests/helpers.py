"""What many tests share."""

import random
from pathlib import Path

import pytest

import spidercore
from spidercore import Layout, Position
from spidercore.registry import installed

ROOT = Path(__file__).parent.parent
VARIANTS = list(installed().variants)
CLASSIC = ["spider", "spider-2suit", "spider-1suit", "spider-8deck"]


def reference(name):
    """A file recorded from another program, which lives beside the checkout."""
    path = ROOT.parent / "shared" / "reference" / name
    if not path.exists():
        pytest.skip(f"the reference data {name} is not beside this checkout")
    return path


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


def texts(moves):
    return [str(move) for move in moves]
