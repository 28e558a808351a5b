"""The commands that ask the solver."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from spidercore import Registry, SpiderError
from spidercore.limits import quote
from spidercore.shuffle import plain_deal_number
from spidercore_cli import options
from spidercore_cli.options import Choice
from spidercore_cli.output import complain, say, say_json
from spidercore_table.coach import reports

_MOST_DEALS = 10_000_000
_LIMITS = {
    "seconds": "in the time; allow more with --seconds",
    "megabytes": "in the memory; allow more with --megabytes",
    None: "before the search ended",
}


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """The time and the best so far: one line that is kept up to date in a terminal, and elsewhere a line for each."""
    began = time.monotonic()
    if not sys.stderr.isatty():
        yield lambda text: complain(
            text if text.endswith(".") else f"{text}, after {time.monotonic() - began:.1f} s"
        )
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    words = TextColumn("{task.description}; Ctrl-C gives the best so far", markup=False)
    with Progress(
        SpinnerColumn(), TimeElapsedColumn(), words, console=Console(stderr=True), transient=True
    ) as line:
        task = line.add_task("Searching")
        yield (
            lambda text: (
                line.console.print(text, markup=False)
                if text.endswith(".")
                else line.update(task, description=text)
            )
        )


@click.command()
@options.with_game
@options.solver_option
@options.seconds_option
@click.option("--first", is_flag=True, help="Stop at the first win.")
@options.jobs_option
@click.option(
    "--megabytes", type=click.IntRange(1), default=1000, show_default=True, help="The cap on memory."
)
@options.as_json
def solve(
    choice: Choice, seconds: float, first: bool, jobs: int | None, megabytes: int, as_json: bool
) -> None:
    """Search for the shortest win, seeing every card."""
    game, solver = choice.announced_game(), choice.registry.solver()
    if limitation := solver.limitation():
        complain(limitation)
    if note := reports.clock_note(game):
        complain(note)
    choice.mark_cards_seen()
    with _progress() as progress:
        found = solver.solve(
            game.rules.for_a_search(game.tally),
            game.position,
            seconds=seconds,
            first=first,
            jobs=jobs,
            megabytes=megabytes,
            progress=progress,
        )
    result = reports.solution(game, found)
    if as_json:
        say_json(result)
    elif found.verdict == "won":
        say(f"Won in {found.length} moves, for a score of {result['score']} ({found.method} path).")
        say(" ".join(map(str, found.moves)))
    elif found.verdict == "unwinnable":
        say(f"Unwinnable: every line of play was tried ({found.method} path).")
    else:
        say(f"Unknown: no win was found {_LIMITS[found.stopped_by]} ({found.method} path).")


@click.command()
@options.with_game
@options.solver_option
@options.as_json
def hint(choice: Choice, as_json: bool) -> None:
    """Suggest a short plan, from the face-up cards alone."""
    game = choice.announced_game()
    choice.registry.solver().get_ready(game.rules.for_a_search(game.tally), game.position, complain)
    found = reports.find_hint(choice.registry, game)
    if limitation := choice.registry.solver().limitation():
        complain(limitation)
    if as_json:
        say_json(reports.hint(found))
    else:
        say(f"{' '.join(map(str, found.moves))}\n{found.reason}".strip())
        for number, step in enumerate(found.steps if len(found.steps) > 1 else (), 1):
            say(f"{number}. {step.reason}: {' '.join(map(str, step.moves))}")
        if found.chance is not None:
            say(f"Chance of winning: {found.chance:.0%}.")


def _deals(text: str) -> range:
    if not (match := re.fullmatch(r"\s*([0-9]+)\s*(?:-\s*([0-9]+)\s*)?", text)):
        raise SpiderError(f"{quote(text)} is not a range of deals: write it as 1-100.")
    first, last = plain_deal_number(match[1]), plain_deal_number(match[2] or match[1])
    if not 0 <= last - first < _MOST_DEALS:
        raise SpiderError(f"A range of deals runs upwards, over at most {_MOST_DEALS:,} deals.")
    return range(first, last + 1)


@click.command()
@options.variant_argument
@click.option("--deals", default="1-100", show_default=True, metavar="A-B")
@options.rule_option
@options.with_registry
@options.solver_option
@click.option("--player", type=click.Choice(["solver", "fair"]), default="solver", show_default=True)
@options.seconds_option
@click.option(
    "--first/--shortest", default=True, help="Stop at a deal's first win (the default), or use all its time."
)
@options.jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Keep each deal's result in this file."
)
@options.as_json
def survey(
    registry: Registry,
    variant: str | None,
    deals: str,
    rules: Sequence[str],
    player: str,
    seconds: float,
    first: bool,
    jobs: int | None,
    scheduler: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Play many deals, and report how many are won. An interrupted survey resumes."""
    from spidercore_cli.survey import report, run
    from spidercore_cli.survey_players import Player

    stack = options.rules_named(registry, variant, rules)
    if limitation := registry.solver().limitation():
        complain(limitation)
    summary = run(Player(registry, stack, player, seconds, first), _deals(deals), jobs, scheduler, out)
    if as_json:
        say_json(summary)
    else:
        say(report(summary))


COMMANDS = [solve, hint, survey]
