"""`data/public-surface.txt` lists all that is public. Remove a line only with an upgrade step in the changelog.

After adding to the surface, record it with `python tests/test_public_surface.py`.
"""

import inspect
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import click
from click.testing import CliRunner

import spidercore
import spidercore_classic
import spidercore_desktop
import spidercore_notebook
import spidercore_table
import spidercore_table.testing
import spidercore_table.views
import spidercore_web
from spidercore import testing
from spidercore.host import catalogue
from spidercore.host.hooks import HOOKS
from spidercore.host.registry import installed
from spidercore_cli.commands import spider
from spidercore_engine import protocol
from spidercore_engine.methods import Methods
from spidercore_gym.environment import SpiderEnv
from spidercore_table.features.built_in import BUILT_IN

DATA = Path(__file__).with_name("data")
RECORD = DATA / "public-surface.txt"


def callable_lines(name, function):
    """A line for each parameter, so that adding an optional one breaks none, and a required one does."""
    parameters = [
        each for each in inspect.signature(function).parameters.values() if each.name not in ("self", "cls")
    ]
    needed = [
        each.name for each in parameters if each.default is each.empty and each.kind != each.VAR_KEYWORD
    ]
    yield f"{name} requires ({', '.join(needed)})"
    for place, each in enumerate(parameters):
        where = "by name" if each.kind >= each.KEYWORD_ONLY else f"at {place}"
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
        # Only we make rules, an engine or a view, so their constructors are not public.
        made_by_us = value in (spidercore.Rules, Methods) or value.__module__ == "spidercore_table.views"
        for maker in () if made_by_us else ("__new__", "__init__"):
            if inspect.isfunction(getattr(value, maker)) and maker in vars(value):
                yield from callable_lines(name, getattr(value, maker))
        for member in {*vars(value), *inspect.get_annotations(value)}:
            if not member.startswith(("_", "spider_", "metadata")):
                yield from object_lines(f"{name}.{member}", getattr(value, member, None))
    yield name


def json_lines():
    """The keys that the commands, the engine and Gymnasium really give."""
    save, runner = str(DATA / "save-v1-won.json"), CliRunner()
    commands = {
        "variants": [],
        "rules": [],
        "plugins": [],
        "plugins VARIANT": ["spider"],
        "hint": ["--from", save],
        "solve": ["--from", save],
        "survey": ["autumn-leaves", "--deals", "1", "--seconds", "0.01"],
        "replay": [save],
        "games": [],
        "stats": [],
    }
    with tempfile.TemporaryDirectory() as folder:
        home = {"SPIDERCORE_HOME": folder}
        runner.invoke(spider, ["--frontend", "plain"], "deal", home, catch_exceptions=False)
        for name, arguments in commands.items():
            output = json.loads(
                runner.invoke(spider, [name.split()[0], *arguments, "--json"], env=home).stdout
            )
            yield from (
                f"spider {name} gives {key}" for key in (output[0] if type(output) is list else output)
            )
    engine = Methods(installed())
    yield from (f"engine state gives {key}" for key in engine.new_game(reveal=True))
    yield from (f"engine save gives {key}" for key in engine.save())
    yield from (f"engine error {code}" for code in (protocol.REFUSED, protocol.ILLEGAL_MOVE))
    yield from (f"gym gives {key}" for part in SpiderEnv().reset() for key in part)


@cache
def surface():
    return {*names(), *json_lines()}


def names():
    core = spidercore, spidercore.events, spidercore.limits, testing, spidercore_classic
    pieces = spidercore_desktop, spidercore_web, spidercore_notebook
    for module in (*core, *pieces, spidercore_table, spidercore_table.views, spidercore_table.testing):
        for name in module.__all__:
            yield from object_lines(f"{module.__name__}.{name}", getattr(module, name))
    for name, hook in HOOKS.items():
        yield from (f"hook {name} {argument}".strip() for argument in ["", *hook.arguments])
    for name, command in spider.commands.items():
        for each in command.params:
            choices = each.type.choices if isinstance(each.type, click.Choice) else [""]
            yield from (
                f"spider {name} {flag} {choice}".strip()
                for flag in each.opts + each.secondary_opts
                for choice in choices
            )
    for name, declared in BUILT_IN.items():
        yield from (f"table command {name} {argument}".strip() for argument in ["", *declared.arguments])
    yield from object_lines("engine", Methods)
    yield from object_lines("gym", SpiderEnv)
    yield from (f"gym.{name}" for name in ("game", "render_mode") if hasattr(SpiderEnv(), name))
    yield from callable_lines("spidercore.Solver.solve", catalogue.Solve.__call__)
    for kind in ("variants", "house_rules", "frontends", "readers"):
        yield from (f"{kind} {name}" for name in getattr(installed(), kind))


def test_nothing_public_is_removed_or_changed():
    assert set(RECORD.read_text().splitlines()) - surface() == set()


def test_everything_public_is_recorded():
    assert surface() - set(RECORD.read_text().splitlines()) == set()


def test_nothing_is_public_that_the_docs_do_not_name():
    text = "".join(page.read_text("utf-8") for page in DATA.parents[1].glob("docs/*.md"))
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    named = set(re.findall(r"[-\w]+", code))
    # The last word of a line is a name, a flag or a key; or else the line is about a parameter.
    words = {
        re.split(r"[ .]", line)[-1] for line in surface() if not re.search(" (takes|requires|error) ", line)
    }
    assert words - named <= {"file", "folder", "gym", "engine", "kpatience", "solvitaire", "typed"}


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted({*surface(), *RECORD.read_text().splitlines()})) + "\n")
