"""Spider solitaire as a plugin framework. This package is the core, and knows no variant."""

from spidercore import events, limits
from spidercore.cards import ACE, JACK, KING, QUEEN, Card, packs
from spidercore.errors import IllegalMove, PluginError, SpiderError
from spidercore.game import Game
from spidercore.host.catalogue import (
    CardSet,
    Command,
    Difficulty,
    Frontend,
    GradedDeal,
    Hint,
    HouseRule,
    Reader,
    Reading,
    Solution,
    Solver,
    UnknownForm,
)
from spidercore.host.extras import how_to_install
from spidercore.host.registry import Registry, new_game
from spidercore.host.saves import dumps, loads
from spidercore.layout import Layout
from spidercore.marker import hookimpl
from spidercore.messages import Message
from spidercore.moves import DEAL, Action, Move
from spidercore.piles import RUNS, SHUFFLE, STOCK, TURN, Pile, Place, Transfer
from spidercore.position import Position
from spidercore.rules import Layer, Rules
from spidercore.tally import Tally
from spidercore.variant import Lesson, Variant

__all__ = [
    "ACE",
    "DEAL",
    "JACK",
    "KING",
    "QUEEN",
    "RUNS",
    "SHUFFLE",
    "STOCK",
    "TURN",
    "Action",
    "Card",
    "CardSet",
    "Command",
    "Difficulty",
    "Frontend",
    "Game",
    "GradedDeal",
    "Hint",
    "HouseRule",
    "IllegalMove",
    "Layer",
    "Layout",
    "Lesson",
    "Message",
    "Move",
    "Pile",
    "Place",
    "PluginError",
    "Position",
    "Reader",
    "Reading",
    "Registry",
    "Rules",
    "Solution",
    "Solver",
    "SpiderError",
    "Tally",
    "Transfer",
    "UnknownForm",
    "Variant",
    "dumps",
    "events",
    "hookimpl",
    "how_to_install",
    "limits",
    "loads",
    "new_game",
    "packs",
]
