"""Every hook that a plugin can implement. These docstrings are the reference.

A rules hook takes the first answer from the top of the stack; `None` means no opinion. It must be a
pure function of its arguments. An implementation names only the arguments it needs; `rules` is the
whole stack, for a rule that builds on the others.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from pathlib import Path

    from spidercore.cards import Card
    from spidercore.catalogue import Frontend, HouseRule, Reader, Solver, Variant
    from spidercore.game import Tally
    from spidercore.layout import Layout
    from spidercore.moves import Move
    from spidercore.position import Position
    from spidercore.rules import Rules

hookimpl = pluggy.HookimplMarker("spidercore")
_hookspec = pluggy.HookspecMarker("spidercore")
_rules_hook = _hookspec(firstresult=True)


# Deal layout


@_rules_hook
def spider_layout() -> Layout | None:
    """The pack, and where each opening card goes. Every stack needs one."""


@_rules_hook
def spider_deal_targets(position: Position, rules: Rules) -> Sequence[int] | None:
    """The indexes of the columns that the next deal reaches, in order. Default: all of them.

    The deal stops early if the stock runs out.
    """


# Move legality


@_rules_hook
def spider_can_stack(card: Card, onto: Card | None, rules: Rules) -> bool | None:
    """May a group headed by `card` land on `onto` (`None`: an empty column)? Default: no.

    Asked once for each pair, and remembered.
    """


@_rules_hook
def spider_moves_together(card: Card, onto: Card, rules: Rules) -> bool | None:
    """Is `card`, lying on `onto`, lifted along with it? Default: no.

    Asked once for each pair of face-up cards, and remembered.
    """


@_rules_hook
def spider_can_deal(position: Position, rules: Rules) -> bool | str | None:
    """`True` if the player may deal, or the reason why not. Default: yes.

    Asked only while the stock has cards.
    """


@_rules_hook
def spider_veto(position: Position, move: Move, rules: Rules) -> str | None:
    """A reason to forbid a move, or a deal, that is otherwise legal."""


# Completion


@_rules_hook
def spider_completed(cards: tuple[Card, ...], rules: Rules) -> int | None:
    """How many cards leave, as one run, from the free end of a column. Default: 0.

    `cards` are the face-up cards at that end, the free one last. There is at least one.
    """


@_rules_hook
def spider_is_won(position: Position, rules: Rules) -> bool | None:
    """Is the game won? Default: when no card is left."""


@_rules_hook
def spider_dead_end(position: Position, rules: Rules) -> str | None:
    """Why the game can no longer be won, where the rules alone make that certain."""


# Scoring


@_rules_hook
def spider_score(position: Position, tally: Tally, rules: Rules) -> int | None:
    """The score. Default: 0."""


@_rules_hook
def spider_low_score_wins() -> bool | None:
    """Is a lower score the better one? Default: no."""


@_rules_hook
def spider_can_undo(tally: Tally, rules: Rules) -> bool | str | None:
    """`True` if the player may undo, or the reason why not. Default: yes."""


# Combination


@_rules_hook
def spider_conflict(rules: Rules) -> str | None:
    """Why this stack cannot work. Asked once, before any game starts."""


# Discovery: every installed plugin is asked, and the answers are joined.


@_hookspec
def spider_variants() -> Iterable[Variant]:
    """The variants that this plugin adds."""


@_hookspec
def spider_house_rules() -> Iterable[HouseRule]:
    """The house rules that this plugin adds."""


@_hookspec
def spider_frontends() -> Iterable[Frontend]:
    """The frontends that this plugin adds."""


@_hookspec
def spider_readers() -> Iterable[Reader]:
    """The file formats that this plugin reads."""


@_hookspec
def spider_solvers() -> Iterable[Solver]:
    """The solvers that this plugin adds."""


@_hookspec
def spider_translations() -> Iterable[Path]:
    """Folders that hold gettext catalogues, as `LANGUAGE/LC_MESSAGES/spidercore.mo`."""
