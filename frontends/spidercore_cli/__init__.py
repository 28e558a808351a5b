"""The `spider` command."""

import os
import sys

import click

from spidercore import SpiderError
from spidercore_cli.commands import spider
from spidercore_cli.output import complain


def main() -> None:
    """Run the command line. A user's mistake gives one message, and with `--debug` its traceback."""
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    debug = len(arguments) < len(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        status = spider.main(arguments, "spider", standalone_mode=False, obj=debug)
        sys.stdout.flush()
    except SpiderError as error:
        if debug:
            import traceback

            traceback.print_exception(error)
        complain(f"spider: {error}")
        status = 1
    except click.ClickException as error:
        complain(f"spider: {error.format_message()}")
        status = error.exit_code
    except click.Abort:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status if isinstance(status, int) else 0)
