"""The commands that look back: replays, stored games and statistics."""

import sys

import attrs
import click

from spidercore import SpiderError
from spidercore.host.registry import installed
from spidercore_cli import options
from spidercore_cli.output import complain, results, say, say_csv, say_json, say_table


@click.command()
@click.argument("file")
@options.with_cards_for_moves
@options.as_json
def replay(file: str, choice: options.Choice, as_json: bool) -> None:
    """Step through a saved game, or a list of moves on a deal or a position. In a terminal, Enter shows each step."""
    saved = choice.with_file(file)
    if as_json:
        say_json(
            {"variant": saved.rules.variant.name, "score": saved.score, "status": saved.status}
            | attrs.asdict(saved.tally)
            | {"position": str(saved.position)}
        )
        return
    game, log = saved.restarted(), saved.log
    say(game.position)
    for number, entry in enumerate(log, 1):
        if sys.stdin.isatty() and results().isatty():
            click.prompt("Enter for the next step", default="", show_default=False, err=True)
        game.replay([entry], seconds=saved.tally.seconds)
        say(f"Step {number} of {len(log)}: {entry}\n{game.position}")
    say(f"Status: {saved.status}. Moves: {saved.tally.moves}. Score: {saved.score}.")


@click.command()
@click.option(
    "--last", type=click.IntRange(1, 10**9), default=20, show_default=True, help="How many to list."
)
@options.as_json
def games(last: int, as_json: bool) -> None:
    """List your games, the latest first. `spider --game N` goes back to one."""
    from spidercore_table.player.records import players_own

    with players_own(installed(), complain) as data:
        found = data.games(last)
    if as_json:
        say_json([attrs.asdict(game) for game in found])
        return
    rows = [
        (
            game.id,
            game.when,
            game.name,
            game.deal or "-",
            game.moves,
            "-" if game.par is None else game.par,
            "-" if game.score is None else game.score,
            "won" if game.won else "lost" if game.lost else "unfinished",
        )
        for game in found
    ]
    say_table([("game", "last played", "variant", "deal", "moves", "par", "score", "state"), *rows])


@click.command()
@options.as_json
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--reset", is_flag=True, help="Forget every result and medal, after a question.")
def stats(as_json: bool, as_csv: bool, reset: bool) -> None:
    """Show your results for each variant with its house rules."""
    from spidercore_table.player import records

    if as_json and as_csv:
        raise SpiderError("Give --json or --csv, not both.")
    with records.players_own(installed(), complain) as data:
        if reset:
            if not click.confirm(records.RESET_QUESTION, err=True):
                raise SpiderError("The statistics are kept.")
            data.reset()
        found = data.statistics()
    if as_json:
        say_json([attrs.asdict(each) for each in found])
    elif as_csv:
        say_csv(list(attrs.fields_dict(records.Statistics)), map(attrs.astuple, found))
    else:
        for each in found:
            say(each.name)
            say_table(("", label, value) for label, value in each.rows())
        say(records.HOW_WINS_COUNT if found else "No game has been played yet.")


COMMANDS = [replay, games, stats]
