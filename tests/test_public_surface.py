"""Everything public is a promise. Each line of `data/public-surface.txt` must stay true for ever.

After adding to the surface, record it with `python tests/test_public_surface.py`.
"""

import inspect
from pathlib import Path

import attrs
import click

import spidercore
import spidercore_classic
from spidercore import hookspecs, testing
from spidercore.registry import installed
from spidercore_cli.commands import spider
from spidercore_engine.methods import Methods
from spidercore_gym.environment import SpiderEnv

RECORD = Path(__file__).with_name("data") / "public-surface.txt"


def callable_lines(name, function):
    """A line for each parameter, so that adding an optional one breaks none, and a required one does."""
    parameters = [
        each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")
    ]
    yield f"{name} requires ({', '.join(each.name for each in parameters if each.default is each.empty)})"
    for place, each in enumerate(parameters):
        where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
        shown = each.default is None or type(each.default) in (bool, int, float, str, tuple)
        yield f"{name} takes {each.name} {where}" + f", default {each.default!r}" * shown


def object_lines(name, value):
    if inspect.isfunction(value):
        yield from callable_lines(name, value)
    elif inspect.isclass(value):
        yield from (
            f"{name} is a {base.__name__}"
            for base in value.__mro__[1:]
            if base.__module__ == "spidercore.errors"
        )
        # `Rules` comes from a registry; its constructor is not public.
        for maker in ("__new__", "__init__") if value is not spidercore.Rules else ():
            if inspect.isfunction(getattr(value, maker)) and maker in vars(value):
                yield from callable_lines(name, getattr(value, maker))
        for member in {*vars(value), *(attrs.fields_dict(value) if attrs.has(value) else ())}:
            if not member.startswith("_"):
                yield from object_lines(f"{name}.{member}", getattr(value, member, None))
    yield name


def surface():
    for module in (spidercore, spidercore.events, spidercore.limits, testing, spidercore_classic):
        for name in module.__all__:
            yield from object_lines(f"{module.__name__}.{name}", getattr(module, name))
    for name, hook in vars(hookspecs).items():
        if name.startswith("spider_"):
            yield from (
                f"hook {name} {argument}".strip() for argument in ["", *inspect.signature(hook).parameters]
            )
    for name, command in spider.commands.items():
        for each in command.params:
            choices = each.type.choices if isinstance(each.type, click.Choice) else [""]
            yield from (
                f"spider {name} {flag} {choice}".strip()
                for flag in each.opts + each.secondary_opts
                for choice in choices
            )
    yield from object_lines("engine", Methods)
    yield from object_lines("gym", SpiderEnv)
    for kind in ("variants", "house_rules", "frontends", "readers"):
        yield from (f"{kind} {name}" for name in getattr(installed(), kind))


def test_nothing_public_is_removed_or_changed():
    assert set(RECORD.read_text().splitlines()) - set(surface()) == set()


def test_everything_public_is_recorded():
    assert set(surface()) - set(RECORD.read_text().splitlines()) == set()


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted({*surface(), *RECORD.read_text().splitlines()})) + "\n")
