"""Dialogs that open and save files."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spidercore import Message, SpiderError
from spidercore_desktop.dialog import Dialog
from spidercore_desktop.widgets import Button, Entry, Listing, Row, Text
from spidercore_table import files

if TYPE_CHECKING:
    from spidercore_desktop.app import App


def open_file(app: "App") -> Dialog:
    return _browser(app, Message("Open"), "", lambda path: app.table.open(files.read_bytes(path)))


def save_file(app: "App") -> Dialog:
    return _browser(app, Message("Save"), files.suggested_name(app.table.game), app.table.save)


def _browser(app: "App", title: str, name: str, accept: Callable[[Path], None]) -> Dialog:
    rows: list[Row] = []
    entry, listing = Entry(name), Listing(lambda: rows, 10)

    def enter(folder: Path) -> None:
        try:
            found = sorted((not each.is_dir(), each.name.lower(), each.name) for each in os.scandir(folder))
        except OSError as error:
            raise SpiderError(
                Message("Cannot read {path}: {why}.", path=folder, why=error.strerror)
            ) from error
        app.folder = folder.resolve()
        rows[:] = [Row("..", Message("Folder"), partial(take, ".."))]
        rows.extend(
            Row(each, "" if plain else Message("Folder"), partial(take, each))
            for plain, _, each in found
            if each[0] != "."
        )
        listing.select(0)

    def take(text: str) -> None:
        path = app.folder / os.path.expanduser(text)
        if os.path.isdir(path):
            enter(path)
        else:
            accept(path)
            app.close()

    def confirm() -> None:
        take(entry.text.strip() or str(rows[listing.selected].label))

    enter(app.folder if os.access(app.folder, os.R_OK) else Path(app.folder.anchor))
    buttons = [Button(Message("Cancel"), app.close), Button(title, confirm, primary=True)]
    return Dialog(title, [(560, [entry, Text(lambda: app.folder, 1, soft=True), listing])], buttons)
