"""The `spider` command."""

import os
import sys
from contextlib import suppress

import click

from spidercore import SpiderError
from spidercore_cli.commands import spider
from spidercore_cli.output import complain, show_traceback


def main() -> None:
    """Run the command line. A user's mistake gives one message, and with `--debug` its traceback."""
    arguments = [argument for argument in sys.argv[1:] if argument != "--debug"]
    debug = len(arguments) < len(sys.argv[1:])
    # A stream may have been closed before we began, as it is for a program started from a menu.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        status = spider.main(arguments, "spider", standalone_mode=False, obj=debug)
        sys.stdout.flush()
    except SpiderError as error:
        if debug:
            show_traceback(error)
        complain(" ".join([f"spider: {error}", *getattr(error, "__notes__", ())]))
        status = 1
    except click.ClickException as error:
        complain(f"spider: {error.format_message()}")
        status = error.exit_code
    except click.Abort:
        status = 130
    except Exception as error:
        _report(error, debug)
        status = 1
    sys.exit(status if isinstance(status, int) else 0)


def _report(error: Exception, debug: bool) -> None:
    """An error of the system is one line. A reader that has had enough, as `head` soon has, is not even that."""
    try:
        sys.stdout.flush()
    except OSError:
        # Or Python would try again to write what is left as it ends, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with suppress(OSError):
        if debug or not isinstance(error, OSError):
            show_traceback(error)
        if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
            doing = f"Cannot use {error.filename}" if error.filename else "Cannot write the output"
            complain(f"spider: {doing}: {error.strerror or error}.")
