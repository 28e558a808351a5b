"""The commands that make the game at home on a computer, or on a web site."""

from pathlib import Path

import click

from spidercore import Registry
from spidercore.host.extras import python_command
from spidercore.host.registry import plugin_files
from spidercore_cli.options import with_registry
from spidercore_cli.output import complain, say


@click.command()
@click.option("--remove", is_flag=True, help="Take it out again.")
def shortcut(remove: bool) -> None:
    """Add the game, with its icon, to the desktop's menu."""
    from spidercore_desktop import shortcut as menu

    say(f"Removed {menu.remove()}." if remove else f"Spider is in the menu, as {menu.add()}.")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--pyodide",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="The npm package pyodide, unpacked.  [default: fetched with npm]",
)
@with_registry
def site(folder: Path, pyodide: Path | None, registry: Registry) -> None:
    """Write a static site that plays in the browser, with any --plugin files built in."""
    from spidercore_web.site import write_site

    write_site(folder, registry, [file.path for file in plugin_files(registry)], pyodide, complain)
    say(f"Wrote the site in {folder}. To try it, run this and open http://localhost:8000/")
    say("  " + python_command(f'-m http.server --bind 127.0.0.1 --directory "{folder}"'))


COMMANDS = [shortcut, site]
