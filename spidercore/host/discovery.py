"""The hooks by which a plugin lists what it brings. Every installed plugin is asked."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from spidercore.hookspecs import all_answers
from spidercore.host.catalogue import CardSet, Command, Frontend, HouseRule, Reader, Solver
from spidercore.variant import Variant


@all_answers
def spider_variants() -> Iterable[Variant]:
    """The variants that this plugin adds."""


@all_answers
def spider_house_rules() -> Iterable[HouseRule]:
    """The house rules that this plugin adds."""


@all_answers
def spider_frontends() -> Iterable[Frontend]:
    """The frontends that this plugin adds."""


@all_answers
def spider_commands() -> Iterable[Command]:
    """The commands that this plugin adds to the table."""


@all_answers
def spider_readers() -> Iterable[Reader]:
    """The file formats that this plugin reads."""


@all_answers
def spider_solvers() -> Iterable[Solver]:
    """The solvers that this plugin adds."""


@all_answers
def spider_card_sets() -> Iterable[CardSet]:
    """The sets of card pictures that this plugin adds."""


@all_answers
def spider_translations() -> Iterable[Path]:
    """Folders that hold gettext catalogues, as `LANGUAGE/LC_MESSAGES/spidercore.mo`."""
