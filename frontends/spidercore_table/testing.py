"""The contract that every frontend keeps, as a test that its author can run."""

import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from spidercore import (
    RUNS,
    Action,
    Card,
    Game,
    Layout,
    Pile,
    Place,
    Position,
    Registry,
    Rules,
    SpiderError,
    Variant,
    hookimpl,
)
from spidercore_table.table import Table

__all__ = ["ContractError", "check"]

Shown = tuple[Mapping[str, Sequence[str]], str]

_START = Position.parse("Stock: 2D AD AH\nCell 1:\n: <3H> 2S AS\n: 3S\n: 3D 2H")
_OPENING = "1-2x2 undo 1-c1x1 1-2x1 c1-2x1"
_MIDDLE = "take-2 3-1x1 deal undo redo 3-c1x1"
_SCRIPTS = {
    "the opening position": "",
    "a refused move": "2-3x1",
    "moves of a series, of a part of one and through a side pile": _OPENING,
    "an action, a deal, an undo and a redo": f"{_OPENING} {_MIDDLE}",
    "a choice of actions, and the win": f"{_OPENING} {_MIDDLE} 1-3x1 2-3x1 c1-1x1 take-3 take-1",
}


class ContractError(SpiderError, AssertionError):
    """A frontend did not play or show what it should have."""


def check(drive: Callable[[Table, Sequence[str]], Shown]) -> None:
    """Play a small game through a frontend several times, and raise `ContractError` at the first fault.

    `drive(table, script)` opens the frontend on the table, and gives it each entry of the script by its own
    kind of input: a move's text, "undo" or "redo". It returns what the frontend then shows: the face-up cards
    of each place, as card text from the covered end, and the message. It may leave out a message that is only news.
    """
    registry = Registry([_Plugin()])
    rules = registry.rules("contract")
    for subject, text in _SCRIPTS.items():
        with tempfile.TemporaryDirectory() as folder:
            store, script = Path(folder, "contract.db"), text.split()
            with Table(registry, Game(rules, position=_START), store=store, background=False) as table:
                cards, message = drive(table, script)
                found = table.game.log, {place: tuple(each) for place, each in cards.items() if each}, message
        expected, is_news = _expected(registry, script)
        for what, got, wanted in zip(("played", "showed the cards", "said"), found, expected, strict=True):
            if got != wanted and not (what == "said" and is_news and not got):
                raise ContractError(
                    f"With {subject} ({text or 'no input'}), the frontend {what} {got!r}, not {wanted!r}."
                )


def _expected(registry: Registry, script: Sequence[str]) -> tuple[tuple[object, ...], bool]:
    game = Game(registry.rules("contract"), position=_START)
    with Table(registry, game, store=":memory:", background=False) as table:
        for entry in script:
            with suppress(SpiderError):
                table.do(entry) if entry in ("undo", "redo") else table.do("play", move=entry)
        view = table.view()
    faces = {
        pile.place: tuple(card for card in pile.cards if card[0] != "<") for pile in view.columns + view.piles
    }
    return (
        game.log,
        {place: cards for place, cards in faces.items() if cards},
        view.message,
    ), view.tone == "news"


class _Plugin:
    @hookimpl
    def spider_variants(self) -> list[Variant]:
        layout = Layout([card.turned() for card in _START.cards()], "...", piles=_START.piles)
        return [Variant("contract", [layout, _SmallGame()])]


class _SmallGame:
    """Rules that no frontend can know by name: nine cards, a side pile, and runs that an action takes."""

    @hookimpl
    def spider_can_stack(self, card: Card, onto: Card | None) -> bool:
        return onto is None or onto.rank == card.rank + 1

    @hookimpl
    def spider_moves_together(self, card: Card, onto: Card) -> bool:
        return onto.rank == card.rank + 1 and onto.suit == card.suit

    @hookimpl
    def spider_accepts(self, onto: Card | None, target: Place) -> bool | None:
        return onto is None if isinstance(target, Pile) else None

    @hookimpl
    def spider_actions(self, position: Position, rules: Rules) -> Iterator[Action]:
        for index, column in enumerate(position.columns):
            if len(rules.liftable(column)) == 3:
                yield Action(f"take-{index + 1}", [(index, RUNS, 3)], title=f"Take from column {index + 1}")
