"""Sentences for the player, which a frontend can translate."""

from typing import Any, Self


class Message(str):
    """English text that remembers its template, so that a frontend can look it up with gettext.

    >>> Message("Column {column} is empty.", column=3)
    'Column 3 is empty.'
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        self = super().__new__(cls, template.format(**values))
        self.template = template
        self.values = values
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values
