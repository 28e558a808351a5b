"""GAME on the command line: the options that name one, and the game that they name."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any

import attrs
import click

from spidercore import Game, Registry, Rules, SpiderError
from spidercore.host.registry import installed
from spidercore_cli.output import complain, only_results, show_traceback
from spidercore_table.variants.choices import with_local_rules

_Command = Callable[..., Any]

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
variant_argument = click.argument("variant", required=False)
rule_option = click.option("--rule", "rules", multiple=True, metavar="NAME", help="Add a house rule.")
deal_option = click.option(
    "--deal", metavar="N", help="A deal number, or one of Microsoft's, such as ms146692."
)
from_option = click.option(
    "--from", "source", metavar="FILE", help="A save or a position; - for standard input."
)
format_option = click.option(
    "--format", "form", default="", metavar="WORDS", help="How to read --from, such as rows,stock-from-end."
)
solver_option = click.option("--solver", metavar="NAME", help="A solver from a plugin.")
jobs_option = click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]")
seconds_option = click.option(
    "--seconds",
    type=click.FloatRange(0, 1e7, min_open=True),
    default=10.0,
    show_default=True,
    help="Time for a deal.",
)


def with_registry(command: _Command) -> _Command:
    """Add `--plugin`, and pass the command a `registry`, which also takes in any `--solver`."""

    @click.option(
        "--plugin",
        "plugins",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False),
        metavar="FILE.py",
        help="Load a plugin from a file.",
    )
    @wraps(command)
    @only_results()
    def wrapper(plugins: Sequence[str], solver: str | None = None, **options: Any) -> Any:
        plain = not plugins and solver is None
        registry = installed() if plain else Registry(dict.fromkeys(plugins), solver=solver)
        for problem in registry.problems:
            if click.get_current_context().obj:
                show_traceback(problem)
            complain(f"spider: skipped a plugin. {problem}")
        return command(registry=registry, **options)

    return wrapper


def rules_named(registry: Registry, variant: str | None, house_rules: Sequence[str]) -> Rules:
    """Whoever loads a file that defines a variant, and names none, means that one."""
    if variant is None:
        variant = next((name for name in registry.variants if name not in installed().variants), None)
    return registry.rules(variant, with_local_rules(registry, house_rules))


@attrs.frozen
class Choice:
    """What the command line says about the game."""

    registry: Registry
    variant: str | None
    deal: str | None
    source: str | None
    stored: int | None
    rule_names: Sequence[str]
    plugins: bool
    form: str = ""

    @property
    def in_progress(self) -> bool:
        return not (self.plugins or self.rule_names) and self.variant is None and self._no_cards

    @property
    def is_random(self) -> bool:
        return not self.in_progress and self._no_cards

    @property
    def _no_cards(self) -> bool:
        return self.deal is None and self.source is None and self.stored is None

    def rules(self) -> Rules:
        return rules_named(self.registry, self.variant, self.rule_names)

    def game(self, resume: bool = False) -> Game:
        """With `resume`, a stored game becomes the game in progress."""
        if self.stored and (self.variant or self.rule_names or self.deal or self.source):
            raise SpiderError("--game names a stored game, with its own variant, rules and deal.")
        if self.form and self.source is None:
            raise SpiderError("--format says how to read --from FILE.")
        if self.stored or self.in_progress:
            return self._stored_game(resume)
        if self.source is None:
            return (
                self._level_to_play() if self.deal is None and self.rules().variant.levels else self._dealt()
            )
        if self.deal is not None:
            raise SpiderError("Give --deal or --from, not both.")
        from spidercore_table import files

        game = self._game_in(data := files.read_bytes(self.source))
        if files.has_a_solution(data, self.registry, game):
            complain(
                "The file also has a solution, which is not used here. `spider replay` steps through it."
            )
        return game

    def _dealt(self) -> Game:
        game = Game(self.rules(), self.deal)
        if self.deal and (other := game.rules.variant.microsoft_deal(game.deal)):
            complain(
                f"Deal {game.deal} is PySolFC's. Microsoft's has other cards: for those, give --deal {other}."
            )
        return game

    def _game_in(self, data: bytes) -> Game:
        from spidercore_table import files

        rules = with_local_rules(self.registry, self.rule_names)
        game, note = files.open_game(data, self.registry, self.variant, rules, form=self.form)
        if note:
            complain(f"{note} Name a variant, or a --format, to read it otherwise.")
        return game

    def with_file(self, file: str) -> Game:
        """The game in a file, or with a deal or a position named, the one that the file's moves make of that."""
        from spidercore_table import files

        if file == self.source == "-":
            raise SpiderError("Standard input can hold the moves or the position, not both.")
        data = files.read_bytes(file)
        if self._no_cards:
            game = self._game_in(data)
            game.replay(files.solution_in(data, self.registry, game))
            return game
        if files.is_a_save(data):
            raise SpiderError(f"{file} is a saved game, with its own cards: leave out --deal and --from.")
        return files.with_moves(data, self.registry, self.game())

    def announced_game(self) -> Game:
        """The game, with a word on which deal it is if that was left to chance."""
        game = self.game()
        if self.is_random and game.deal:
            complain(f"Deal {game.deal} of {game.rules.name}.")
        return game

    def mark_cards_seen(self) -> None:
        """A command is about to use the hidden cards. If they are a stored game's, that is help, as at the table."""
        from spidercore_table.player.records import players_own

        if self.stored or self.in_progress:
            with players_own(self.registry, _already_told) as data:
                opened = data.open(self.stored)
                if not opened.stored.figures.won:
                    if opened.has_records_at_stake:
                        complain("This uses the hidden cards, so from now on a win of this deal is assisted.")
                    opened.mark_cards_seen()

    def stored_par(self) -> int | None:
        """The par that the table has shown for the stored game."""
        from spidercore_table.player.records import players_own

        with players_own(self.registry, _already_told) as data:
            return data.open(self.stored).stored.par

    def store_new_moves(self, game: Game) -> None:
        """A frontend that uses no table still has its moves on a stored game kept."""
        from spidercore_table.player.records import players_own

        if self.stored:
            with players_own(self.registry, _already_told) as data, suppress(SpiderError):
                data.add_moves(self.stored, game)

    def _level_to_play(self) -> Game:
        from spidercore_table.player.records import players_own

        with players_own(self.registry, complain) as data:
            return data.level_to_play(self.rules())

    def _stored_game(self, resume: bool) -> Game:
        from spidercore_table.player.records import players_own

        with players_own(self.registry, complain) as data:
            opened = data.open(self.stored)
            if resume:
                opened.keep()
            return opened.game


def _already_told(_warning: str) -> None:
    """Whatever is wrong with the database was said when the game was read from it."""


def with_game(command: _Command) -> _Command:
    """Add the options of GAME, and pass the command a `choice`."""

    @variant_argument
    @deal_option
    @from_option
    @format_option
    @click.option("--game", "stored", type=click.IntRange(1), metavar="N", help="A game from `spider games`.")
    @rule_option
    @with_registry
    @wraps(command)
    def wrapper(
        registry: Registry,
        variant: str | None,
        deal: str | None,
        source: str | None,
        stored: int | None,
        rules: Sequence[str],
        form: str,
        **options: Any,
    ) -> Any:
        plugins = bool(click.get_current_context().params["plugins"])
        return command(
            choice=Choice(registry, variant, deal, source, stored, rules, plugins, form), **options
        )

    return wrapper


def with_cards_for_moves(command: _Command) -> _Command:
    """Add the options that say what a list of moves is played on, and pass the command a `choice`."""

    @click.option("--variant", metavar="NAME", help="For a list of moves: its variant.")
    @deal_option
    @from_option
    @format_option
    @rule_option
    @with_registry
    @wraps(command)
    def wrapper(
        registry: Registry,
        variant: str | None,
        deal: str | None,
        source: str | None,
        form: str,
        rules: Sequence[str],
        **options: Any,
    ) -> Any:
        return command(choice=Choice(registry, variant, deal, source, None, rules, False, form), **options)

    return wrapper
