"""The commands for authors of plugins."""

import re
import warnings
from pathlib import Path
from string import Template

import click

from spidercore import Game, Registry, SpiderError
from spidercore.host.extras import install_command, python_command
from spidercore.limits import quote
from spidercore_cli import options
from spidercore_cli.options import Choice
from spidercore_cli.output import complain, say

_TEMPLATES = Path(__file__).with_name("templates")


@click.command("new-plugin")
@click.argument("name")
def new_plugin(name: str) -> None:
    """Start a plugin package.

    It goes into the folder NAME, with a variant of that name and its tests.
    """
    if not re.fullmatch(r"[a-z](?:[a-z0-9_-]{0,62}[a-z0-9])?", name):
        raise SpiderError(
            f"{quote(name)} cannot name a plugin: use small letters, digits and hyphens, as in my-spider."
        )
    if name in Registry().variants:
        raise SpiderError(f"The name {name!r} is already taken by a variant: choose another.")
    module = "spider_" + name.replace("-", "_")
    words = {"name": name, "module": module, "title": re.sub("[-_]", " ", name).title()}
    files = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"{module}.py": "plugin",
        f"tests/test_{module}.py": "tests",
    }
    try:
        Path(name).mkdir()
        Path(name, "tests").mkdir()
        for target, template in files.items():
            text = Template((_TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(words)
            Path(name, target).write_text(text, "utf-8")
    except OSError as error:
        raise SpiderError(f"Cannot write the folder {name!r}: {error.strerror}.") from error
    steps = install_command(f'-e "./{name}[test]"'), python_command(f"-m pytest {name}"), f"spider {name}"
    say("\n  ".join([f"Wrote {name}. Next:", *steps]))


@click.command()
@options.with_game
@click.option(
    "--steps", type=click.IntRange(1), default=200, show_default=True, help="Random moves in each deal."
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 1e7),
    default=20.0,
    show_default=True,
    help="Time to look for a win, in all.",
)
def check(choice: Choice, steps: int, seconds: float) -> None:
    """Look for faults in some rules.

    The conformance suite plays ten deals, or the game named.
    """
    from spidercore import testing

    subject = choice.rules() if choice.is_random else choice.game()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", testing.NoWinWarning)
        played = testing.check(subject, deals=range(1, 11), steps=steps, seconds=seconds)
    for warning in caught:
        complain(f"Warning: {warning.message}")
    rules = subject.rules if isinstance(subject, Game) else subject
    say(f"{rules.name} passes: {played} random moves checked.")
    for sentence in choice.registry.solver().describe(rules):
        say(sentence)


COMMANDS = [new_plugin, check]
