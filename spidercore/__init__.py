"""Spider solitaire as a plugin framework. This package is the core, and knows no variant."""

from spidercore import events, limits
from spidercore.cards import ACE, JACK, KING, QUEEN, Card, packs
from spidercore.catalogue import Frontend, Hint, HouseRule, Reader, Reading, Solution, Solver, Variant
from spidercore.errors import IllegalMove, PluginError, SpiderError
from spidercore.game import Game, Tally
from spidercore.hookspecs import hookimpl
from spidercore.layout import Layout
from spidercore.messages import Message
from spidercore.moves import DEAL, Move
from spidercore.position import Position
from spidercore.registry import Registry, new_game
from spidercore.rules import Rules
from spidercore.saves import dumps, loads

__all__ = [
    "ACE",
    "DEAL",
    "JACK",
    "KING",
    "QUEEN",
    "Card",
    "Frontend",
    "Game",
    "Hint",
    "HouseRule",
    "IllegalMove",
    "Layout",
    "Message",
    "Move",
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
    "Variant",
    "dumps",
    "events",
    "hookimpl",
    "limits",
    "loads",
    "new_game",
    "packs",
]
