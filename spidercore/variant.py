"""A variant: a named stack of plugins."""

import re
from collections.abc import Iterable

import attrs

from spidercore.arguments import of_kind, tuple_of
from spidercore.errors import PluginError
from spidercore.limits import quote
from spidercore.shuffle import microsoft_twin, plain_deal_number


def plain_name(instance: object, _attribute: object, name: str) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        kind = type(instance).__name__
        raise PluginError(f"{quote(name)} cannot name a {kind}: use small letters, digits and hyphens.")


def several(plugins: object) -> tuple[object, ...]:
    """Plugins as a tuple, even if one was given bare, or `None` for none."""
    if isinstance(plugins, Iterable) and not isinstance(plugins, str):
        return tuple(plugins)
    return () if plugins is None else (plugins,)


def _steps(steps: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    return tuple_of(steps, tuple)


def _levels(levels: Iterable[int | str]) -> tuple[int | str, ...]:
    found = tuple_of([levels] if isinstance(levels, str) else levels, object)
    return tuple(each if isinstance(each, str) and ":" in each else plain_deal_number(each) for each in found)


@attrs.frozen(eq=False)
class Lesson:
    """A short game that teaches the rules: position text, and for each step its moves and what to tell the player."""

    position: str = attrs.field(validator=of_kind(str))
    steps: tuple[tuple[str, str], ...] = attrs.field(converter=_steps)


@attrs.frozen(eq=False)
class Variant:
    """A named stack of plugins, the bottom one first, on top of the variant named `base`, if any.

    A chooser lists it under its `family`. Featured variants are listed first, then the popular ones, and both are
    offered to a new player.
    Where a position fits several variants equally well, it is read as a featured one, or else as the only
    one of them that is `usual`. `levels` are the games of a series, each a deal number or position text.
    `microsoft_deals` says that players know this game by Microsoft's deal numbers, so they are offered those too.
    """

    name: str = attrs.field(validator=plain_name)
    plugins: tuple[object, ...] = attrs.field(converter=several)
    base: str | None = attrs.field(default=None, kw_only=True, validator=of_kind(str | None))
    title: str = attrs.field(
        default=attrs.Factory(lambda self: self.name, takes_self=True), kw_only=True, validator=of_kind(str)
    )
    description: str = attrs.field(default="", kw_only=True, validator=of_kind(str))
    featured: bool = attrs.field(default=False, kw_only=True)
    popular: bool = attrs.field(default=False, kw_only=True)
    usual: bool = attrs.field(default=False, kw_only=True)
    lesson: Lesson | None = attrs.field(default=None, kw_only=True, validator=of_kind(Lesson | None))
    family: str = attrs.field(default="", kw_only=True, validator=of_kind(str))
    levels: tuple[int | str, ...] = attrs.field(default=(), converter=_levels, kw_only=True)
    microsoft_deals: bool = attrs.field(default=False, kw_only=True)

    def microsoft_deal(self, deal: int | str | None) -> str | None:
        """What a player who typed this plain number may have meant instead, such as "ms146692" for 146692."""
        return microsoft_twin(deal) if self.microsoft_deals else None
