"""The command that makes the game at home on a computer."""

import click

from spidercore_cli.output import say


@click.command()
@click.option("--remove", is_flag=True, help="Take it out again.")
def shortcut(remove: bool) -> None:
    """Add the game, with its icon, to the desktop's menu."""
    from spidercore_desktop import shortcut as menu

    say(f"Removed {menu.remove()}." if remove else f"Spider is in the menu, as {menu.add()}.")


COMMANDS = [shortcut]
