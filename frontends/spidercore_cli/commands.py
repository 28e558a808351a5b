"""The command group, and the commands that play and show games."""

from contextlib import redirect_stdout
from functools import partial

import click

from spidercore import Frontend, Registry, SpiderError
from spidercore.errors import suggest
from spidercore.limits import quote
from spidercore_cli import advising, authoring, installing, listings, records, studying
from spidercore_cli.options import Choice, solver_option, with_game, with_registry
from spidercore_cli.output import results


class _PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        if not args or args[0] not in (*self.commands, "--help", "-h", "--version"):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_PlayByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spidercore")
def spider() -> None:
    """Spider solitaire. With no command, play; with no options, go on with the game in progress.

    Add --debug to any command to see the traceback of an error.
    """


@spider.command()
@with_game
@solver_option
@click.option("--frontend", metavar="NAME", help="desktop, terminal, plain, web, or one from a plugin.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="For web: the port.  [default: a free one]"
)
@click.option("--host", metavar="ADDRESS", help="For web: 0.0.0.0 lets a phone on your network in.")
@click.option("--no-browser", is_flag=True, help="For web: only print the address.")
def play(
    choice: Choice,
    frontend: str | None,
    port: int | None = None,
    host: str | None = None,
    no_browser: bool = False,
) -> int | None:
    """Play a game."""
    import difflib

    registry, word = choice.registry, choice.variant
    if (
        word
        and word not in registry.variants
        and (near := difflib.get_close_matches(word, spider.commands, 1, 0.75))
    ):
        raise SpiderError(f"There is no command or variant {quote(word)}. Did you mean {near[0]!r}?")
    start = _frontend(registry, frontend).play
    if port is not None or host is not None or no_browser:
        if frontend != "web":
            raise SpiderError("--port, --host and --no-browser go with --frontend web.")
        start = partial(start, port=port or 0, host=host, browser=not no_browser)  # type: ignore[call-arg]
    game = None if choice.in_progress else choice.game(resume=True)
    try:
        with redirect_stdout(results()):
            return start(game, registry)
    finally:
        if game:
            choice.store_new_moves(game)


def _frontend(registry: Registry, name: str | None) -> Frontend:
    if name is None:
        ranked = [each for each in registry.frontends.values() if each.priority is not None]
        for frontend in sorted(ranked, key=lambda each: -(each.priority or 0)):
            if frontend.unavailable() is None:
                return frontend
        raise SpiderError("No installed frontend can run here.")
    if name not in registry.frontends:
        cure = suggest(name, registry.frontends) or f" Choose from {', '.join(registry.frontends)}."
        raise SpiderError(f"There is no frontend {quote(name)}.{cure}")
    if reason := registry.frontends[name].unavailable():
        raise SpiderError(reason)
    return registry.frontends[name]


@spider.command()
@with_game
def show(choice: Choice) -> None:
    """Print a game's position text, hidden cards and all."""
    print(choice.announced_game().position, end="", file=results())


@spider.command()
@with_registry
@solver_option
def engine(registry: Registry) -> None:
    """Answer JSON-RPC 2.0 on standard input and output."""
    from spidercore_engine.protocol import serve

    serve(registry, results())


for _command in (
    *listings.COMMANDS,
    *advising.COMMANDS,
    *records.COMMANDS,
    *studying.COMMANDS,
    *installing.COMMANDS,
    *authoring.COMMANDS,
):
    spider.add_command(_command)
