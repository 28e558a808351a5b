"""The commands that a plugin or a frontend adds to a table."""

import inspect
import traceback
from pathlib import Path

from spidercore import Command, PluginError, SpiderError
from spidercore.limits import quote
from spidercore_table.commands.dispatcher import Declared, Menu
from spidercore_table.commands.parts import Parts

# In the menu they come after ours, but before Quit.
_PLACE = Menu.OTHER, 70


def declared(command: Command, table: object) -> Declared[Parts]:
    """The command in the same form as ours. It is given the public `table`, and never the parts."""
    if not isinstance(command, Command):
        raise SpiderError(f"{quote(command)} is not a spidercore.Command.")

    def run(parts: Parts, /, **arguments: object) -> None:
        try:
            news = command.run(table, **arguments)
        except SpiderError:
            raise
        except Exception as error:
            raise PluginError(
                f"The command {command.name!r} raised {error!r}; it should raise SpiderError. {_where(error)}"
            ) from error
        if news:
            parts.notices.clear()
            parts.notices.say(news)

    parameters = tuple(inspect.signature(command.run).parameters.values())[1:]
    place = _PLACE if command.label else None
    return Declared(run, command.name, command.label, command.keys, place, quiet=True, parameters=parameters)


def _where(error: Exception) -> str:
    """The last line of the command's own file that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"See {Path(own[-1].filename).name}, line {own[-1].lineno}." if own else ""
