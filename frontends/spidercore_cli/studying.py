"""The commands for choosing a deal, and for looking back over a game."""

import sys

import attrs
import click

from spidercore import Registry, SpiderError
from spidercore_cli import options
from spidercore_cli.options import Choice
from spidercore_cli.output import complain, say, say_json, say_table
from spidercore_table.coach import reports

_BARS = " ▁▂▃▄▅▆▇█"


@click.command()
@click.argument("file", required=False)
@click.option("--game", "stored", type=click.IntRange(1), metavar="N", help="A game from `spider games`.")
@options.with_cards_for_moves
@options.solver_option
@options.as_json
def review(file: str | None, stored: int | None, choice: Choice, as_json: bool) -> None:
    """Find the moves that a game wasted, and where it was lost. By default it is the game in progress."""
    if file and stored:
        raise SpiderError("Give a file or --game, not both.")
    if not (file or choice.in_progress):
        raise SpiderError("Name the file of moves to review.")
    registry = choice.registry
    choice = attrs.evolve(choice, stored=stored)
    game = choice.with_file(file) if file else choice.game()
    if game.unplayable and not game.log:
        raise SpiderError(game.unplayable)
    if limitation := registry.solver().limitation():
        complain(limitation)
    registry.solver().get_ready(game.rules.for_a_search(), game.start, complain)
    if not file:
        choice.mark_cards_seen()
    with click.progressbar(length=100, label="Reviewing", file=sys.stderr) as bar:
        found = reports.look_back(registry, game, lambda done: bar.update(int(100 * done) - bar.pos))
    report = reports.findings(found, None if file else choice.stored_par())
    if as_json:
        say_json(report)
        return
    say(found.summary + ("" if report["par"] is None else f" Par is {report['par']}."))
    if found.chart:
        bars = "".join(_BARS[round(each.percent * 8 / 100)] for each in found.chart)
        say(f"{'Chance of winning' if found.charts_chances else 'Cards seen or cleared'}: |{bars}|")
    for note in found.every_note:
        say(f"\n{note.label}. {'A line that wins, seeing every card.' if note.peeks else note.reason}")
        if note.better:
            say(" ".join(map(str, note.better)))


@click.command()
@options.variant_argument
@click.option(
    "--grade", type=click.Choice(["easy", "medium", "hard", "expert"]), help="Only deals of this grade."
)
@click.option("--count", type=click.IntRange(1), help="How many to list.  [default: all]")
@options.with_registry
@options.as_json
def deals(
    variant: str | None, grade: str | None, count: int | None, registry: Registry, as_json: bool
) -> None:
    """List deals that are known to be winnable, with their grades and pars."""
    rules = options.rules_named(registry, variant, ())
    if not (listed := reports.catalogue(registry, rules)):
        others = [name for name in registry.variants if reports.catalogue(registry, registry.rules(name))]
        raise SpiderError(
            f"There is no catalogue for {rules.name}. These have one: {', '.join(others) or 'none'}."
        )
    rows = [(str(each.number), each.grade, each.par) for each in listed if grade in (None, each.grade)][
        :count
    ]
    if as_json:
        say_json([{"deal": deal, "grade": name, "par": par} for deal, name, par in rows])
    else:
        say_table([("deal", "grade", "par"), *rows])


COMMANDS = [review, deals]
