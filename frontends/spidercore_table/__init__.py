"""What interactive frontends share: the clock, autosave, statistics, settings, language and advice."""

from pathlib import Path

from spidercore import hookimpl


@hookimpl
def spider_translations() -> list[Path]:
    return [Path(__file__).with_name("locale")]
