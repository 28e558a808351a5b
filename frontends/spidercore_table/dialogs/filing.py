"""Dialogs that open and save files."""

import os
from functools import partial
from pathlib import Path

from spidercore import Message, SpiderError
from spidercore_table.dialogs.general import Dialog
from spidercore_table.forms import Form, Part, Row, paragraphs, way_out
from spidercore_table.state import State

_MOST_FILES = 2000


def browser(state: State, command: str, title: str, suggestion: str) -> Dialog:
    """Choose a file for `command`, by its name or from the folders."""
    names: dict[str, bool] = {}
    selected = ".."

    def enter(folder: Path) -> None:
        nonlocal names, selected
        names, selected, state.folder = {"..": True} | _contents(folder), "..", folder.resolve()

    def select(name: str) -> None:
        nonlocal selected
        selected = name

    def take(name: str) -> None:
        path = state.folder / os.path.expanduser(name)
        if os.path.isdir(path):
            enter(path)
        else:
            state.do(command, path=str(path))

    def form() -> Form:
        rows = [
            Row(
                name,
                Message("Folder") if folder else "",
                partial(take, name),
                None,
                partial(select, name),
                name == selected,
                stays=True,
            )
            for name, folder in names.items()
        ]
        parts = [
            Part("entry", [Row("", suggestion)]),
            paragraphs(state.folder, kind="note"),
            Part("list", rows),
        ]
        accept = Row(
            title,
            choose=lambda: take(state.typed.strip() or suggestion or selected),
            selected=True,
            stays=True,
        )
        return Form(command, title, parts, [way_out(Message("Cancel")), accept])

    enter(state.folder if os.access(state.folder, os.R_OK) else Path(state.folder.anchor))
    return form


def _contents(folder: Path) -> dict[str, bool]:
    """The names in a folder, each with whether it is a folder. Folders come first."""
    try:
        with os.scandir(folder) as entries:
            found = {each.name: os.path.isdir(each) for each in entries if each.name[0] != "."}
    except OSError as error:
        raise SpiderError(Message("Cannot read {path}: {why}.", path=folder, why=error.strerror)) from error
    return dict(sorted(found.items(), key=lambda each: (not each[1], each[0].lower()))[:_MOST_FILES])
