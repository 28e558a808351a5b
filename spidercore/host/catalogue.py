"""What the discovery hooks list."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import Any, Literal, Protocol

import attrs

from spidercore.arguments import of_kind, tuple_of
from spidercore.errors import SpiderError
from spidercore.game import Game
from spidercore.limits import quote
from spidercore.messages import Message
from spidercore.moves import Move
from spidercore.position import Position
from spidercore.rules import Rules
from spidercore.variant import plain_name

_TEXT = of_kind(str)


def _texts(choices: Iterable[object]) -> tuple[str, ...]:
    return tuple(map(str, tuple_of(choices, object)))


@attrs.frozen(eq=False)
class HouseRule:
    """One more plugin, for the top of any stack.

    A rule with `choices` takes an argument, as in `name=2`. Its `plugin` is then a function from
    that text to the plugin, and raises `ValueError` with the reason for a bad one. The choices are
    what a frontend offers; the function may accept others.

    `applies(rules)` is given a game without this rule. It returns `True` if the rule belongs in that game, `False` if it
    would change nothing there, or a sentence that says why it makes no sense there. A chooser offers the rule only for
    `True`, and a sentence also refuses the game.
    """

    name: str = attrs.field(validator=plain_name)
    plugin: Any
    description: str = attrs.field(default="", kw_only=True, validator=_TEXT)
    applies: Callable[[Rules], bool | str] | None = attrs.field(
        default=None, kw_only=True, validator=of_kind(Callable | None)
    )
    choices: tuple[str, ...] = attrs.field(default=(), converter=_texts, kw_only=True)
    title: str = attrs.field(
        default=attrs.Factory(lambda self: self.name, takes_self=True), kw_only=True, validator=_TEXT
    )


@attrs.frozen(eq=False)
class Frontend:
    """A way to play. `play(game, registry)` gets `None` when the player named no game.

    `unavailable()` says why it cannot run here. With no `--frontend`, the available one of highest
    `priority` runs; a frontend with none runs only by name.
    """

    name: str = attrs.field(validator=plain_name)
    play: Callable[[Game | None, Any], int | None]
    description: str = attrs.field(default="", kw_only=True, validator=_TEXT)
    unavailable: Callable[[], str | None] = attrs.field(default=lambda: None, kw_only=True)
    priority: int | None = attrs.field(default=None, kw_only=True)


def _keys(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple_of(keys.lower().split() if isinstance(keys, str) else keys, str)


@attrs.frozen(eq=False)
class Command:
    """One more command for every frontend. `run(table, **arguments)` may return something to tell the player.

    With a `label` it is in the menu. A key is written as in "ctrl+shift+z".
    """

    name: str = attrs.field(validator=plain_name)
    run: Callable[..., str | None] = attrs.field(validator=of_kind(Callable))
    label: str = attrs.field(default="", kw_only=True, validator=_TEXT)
    keys: tuple[str, ...] = attrs.field(default=(), converter=_keys, kw_only=True)


@attrs.frozen(eq=False)
class CardSet:
    """A `folder` of pictures to use in place of ours. A player who has chosen no set gets the one that is the `default`."""

    name: str = attrs.field(validator=plain_name)
    folder: str | PathLike[str] = attrs.field(validator=of_kind(str | PathLike))
    title: str = attrs.field(
        default=attrs.Factory(lambda self: self.name, takes_self=True), kw_only=True, validator=_TEXT
    )
    default: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Reading:
    """A position from a file, with its variant and house rules where the file settles them.

    `docs/hooks.md` explains the other fields, under "File readers".
    """

    position: Position = attrs.field(validator=of_kind(Position))
    variant: str | None = None
    rules: tuple[str, ...] = ()
    form: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    remarks: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    doubt: int = attrs.field(default=0, kw_only=True)
    alternatives: tuple[Reading, ...] = attrs.field(default=(), kw_only=True)
    refusal: str | SpiderError | None = attrs.field(default=None, kw_only=True)
    pack_size: int | None = attrs.field(default=None, kw_only=True)
    undealt: bool = attrs.field(default=False, kw_only=True)
    rows: tuple[int, ...] = attrs.field(default=(), kw_only=True)


class UnknownForm(SpiderError):
    """A file is in no form that can be read, as opposed to being a faulty file of a known one."""

    @classmethod
    def at_line(cls, number: int, text: str) -> UnknownForm:
        return cls(
            Message(
                "I cannot read this file as a game. The first line that I do not understand is line {line}: {text}.",
                line=number,
                text=quote(text),
            )
        )


@attrs.frozen(eq=False)
class Reader:
    """A file format. `read(data)` returns `None` for bytes of another format, and raises
    `SpiderError` for a faulty file of its own. A `fallback` reader is asked after the others.

    `read_moves(data, game)` does the same for a list of moves, and gives entries for the game's log.
    """

    name: str = attrs.field(validator=plain_name)
    read: Callable[[bytes], Reading | None]
    fallback: bool = attrs.field(default=False, kw_only=True)
    read_moves: Callable[[bytes, Game], Iterable[str] | None] | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Solution:
    """What a search found. `method` says how it searched, and `stopped_by` which limit left it `unknown`."""

    verdict: Literal["won", "unwinnable", "unknown"]
    moves: tuple[Move, ...] = ()
    method: str = ""
    stopped_by: Literal["seconds", "megabytes"] | None = attrs.field(default=None, kw_only=True)

    @property
    def length(self) -> int:
        """The number of moves that count: deals and actions are free."""
        return sum(move.count > 0 for move in self.moves)


@attrs.frozen
class Hint:
    """A short plan and its reason. With no moves, the reason says why there is none.

    Its `steps` share out its moves, each with a purpose. A step's own `steps`, if it has any, name its moves one by one.
    `goal` says what the plan is for, in words that follow "to", such as "empty column 3". `alternatives` are the next
    best plans, and `chance` is that of winning by following hints from there, if the solver can tell. None of these
    counts in equality.
    """

    moves: tuple[Move, ...]
    reason: str
    steps: tuple[Hint, ...] = attrs.field(default=(), kw_only=True, eq=False)
    goal: str | None = attrs.field(default=None, kw_only=True, eq=False)
    alternatives: tuple[Hint, ...] = attrs.field(default=(), kw_only=True, eq=False)
    chance: float | None = attrs.field(default=None, kw_only=True, eq=False)


@attrs.frozen
class GradedDeal:
    """A deal that the moves of `line`, as text with spaces between, win. `par` is how many of them count."""

    number: int
    grade: Literal["easy", "medium", "hard", "expert"]
    par: int
    line: str


@attrs.frozen
class Difficulty:
    """Shares of a game's deals: those won by following hints, and those that a search of every card won, or proved lost.

    The search left the rest undecided. The shares are `rough` if they come from too few deals to be shown as figures.
    """

    by_hints: float
    won: float
    lost: float
    rough: bool = attrs.field(default=False, kw_only=True)


class Solve(Protocol):
    def __call__(
        self,
        rules: Rules,
        position: Position,
        *,
        seconds: float = ...,
        first: bool = ...,
        jobs: int | None = ...,
        megabytes: int = ...,
        progress: Callable[[str], None] | None = ...,
    ) -> Solution:
        """Search for the shortest win, or with `first` for any win, seeing every card."""


@attrs.frozen(eq=False)
class Solver:
    """A source of advice. `hint(rules, position)` is given masked positions.

    `limitation()` says what to install when the solver is not at full strength.
    A solver that must get ready before its first hint can offer a `quick_hint`, which frontends ask instead.
    `chance(rules, position, moves)` is a `Hint`'s chance for the player's own moves, and `deals(rules)` are those
    that the solver knows to be winnable. `difficulty(rules)` says how often the game is won.
    `hint_from_memory(rules, position)` is asked in place of a hint where the player knows some
    cards that are out of sight, such as those seen going through the stock. Only those are known in its position.

    `get_ready(rules, position, say)` does any slow work that the first hint needs, and calls `say` to tell of the wait.
    For `spider check`, `describe(rules)` gives sentences on how it will search a game, and `find_fault(rules, position)`
    says where the plugins have told it something about that position that is not true.
    """

    name: str = attrs.field(validator=plain_name)
    solve: Solve
    hint: Callable[[Rules, Position], Hint]
    limitation: Callable[[], str | None] = attrs.field(default=lambda: None, kw_only=True)
    quick_hint: Callable[[Rules, Position], Hint] | None = attrs.field(default=None, kw_only=True)
    chance: Callable[[Rules, Position, Sequence[Move]], float | None] = attrs.field(
        default=lambda rules, position, moves: None, kw_only=True
    )
    deals: Callable[[Rules], Sequence[GradedDeal]] = attrs.field(default=lambda rules: (), kw_only=True)
    hint_from_memory: Callable[[Rules, Position], Hint] | None = attrs.field(default=None, kw_only=True)
    difficulty: Callable[[Rules], Difficulty | None] = attrs.field(default=lambda rules: None, kw_only=True)
    get_ready: Callable[[Rules, Position, Callable[[str], None]], None] = attrs.field(
        default=lambda rules, position, say: None, kw_only=True
    )
    describe: Callable[[Rules], Sequence[str]] = attrs.field(default=lambda rules: (), kw_only=True)
    find_fault: Callable[[Rules, Position], str | None] = attrs.field(
        default=lambda rules, position: None, kw_only=True
    )
