"""Sentences for the player, which a frontend can translate."""

from collections.abc import Sequence
from typing import Any, Self

from spidercore.errors import SpiderError, described


class Message(str):
    """English text that remembers its template, so that a frontend can look it up with gettext.

    >>> Message("Column {column} is empty.", column=3)
    'Column 3 is empty.'
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        try:
            self = super().__new__(cls, str.format(template, **values))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise SpiderError(f"The message {template!r} cannot be filled in: {described(error)}") from error
        self.template = template
        self.values = values
        return self

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values

    @staticmethod
    def listed(items: Sequence[str]) -> str:
        """Some words with commas between them, each of which can still be translated."""
        if len(items) < 2:
            return items[0] if items else ""
        half = len(items) // 2
        return Message("{text}, {more}", text=Message.listed(items[:half]), more=Message.listed(items[half:]))
