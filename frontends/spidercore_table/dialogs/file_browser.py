"""The dialog that chooses a file, by its name or from the folders."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from spidercore import Message, SpiderError
from spidercore_table.dialogs.forms import Form, Row, Section, close_button, paragraphs
from spidercore_table.dialogs.open_dialog import Dialogs
from spidercore_table.words.texts import cause_of

_MOST_FILES = 2000


class FileBrowser:
    """It opens in the folder where it was last. `warned_of` is the file that the next save may replace."""

    def __init__(self, dialogs: Dialogs) -> None:
        self._dialogs = dialogs
        self.warned_of: str | None = None
        self._folder, self._selected = Path(os.path.expanduser("~")), ".."
        self._names: dict[str, bool] = {}

    def open(self, name: str, title: str, suggestion: str, use: Callable[[str], object]) -> None:
        """`use` is given the path that is chosen."""

        def take(file: str) -> None:
            path = self._folder / os.path.expanduser(file)
            if os.path.isdir(path):
                self._enter(path)
            else:
                use(str(path))

        def form() -> Form:
            rows = [self._row(file, partial(take, file)) for file in list(self._names)[: 1 + _MOST_FILES]]
            cut = Message("Only the first {count} are listed: type the name of another.", count=_MOST_FILES)
            sections = [
                Section("entry", [Row("", suggestion)]),
                paragraphs(self._folder, len(rows) < len(self._names) and cut, kind="note"),
                Section("list", rows),
            ]
            accept = Row(
                title,
                choose=lambda: take(self._dialogs.typed.strip() or suggestion or self._selected),
                selected=True,
                stays=True,
            )
            return Form(name, title, sections, [close_button(Message("Cancel")), accept])

        self._enter(self._folder if os.access(self._folder, os.R_OK) else Path(self._folder.anchor))
        self._dialogs.open(form)

    def _row(self, file: str, choose: Callable[[], None]) -> Row:
        def select() -> None:
            self._selected = file

        kind = Message("Folder") if self._names[file] else ""
        return Row(file, kind, choose=choose, select=select, selected=file == self._selected, stays=True)

    def _enter(self, folder: Path) -> None:
        self._names, self._selected, self._folder = {"..": True} | _contents(folder), "..", folder.resolve()


def _contents(folder: Path) -> dict[str, bool]:
    """The names in a folder, each with whether it is a folder. Folders come first."""
    try:
        with os.scandir(folder) as entries:
            found = {each.name: os.path.isdir(each) for each in entries if each.name[0] != "."}
    except OSError as error:
        raise SpiderError(Message("Cannot read {path}: {why}.", path=folder, why=cause_of(error))) from error
    return dict(sorted(found.items(), key=lambda each: (not each[1], each[0].lower())))
