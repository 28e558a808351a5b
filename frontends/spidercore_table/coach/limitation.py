"""What keeps the solver from its full strength."""

from spidercore_table.words.texts import joined


class Limitation:
    """`text` is known once a job has said, since only the process that runs the solver can tell."""

    def __init__(self) -> None:
        self.text: str | None = None
        self._is_told = False

    def untold(self) -> str | None:
        """The text, the first time that it is asked for."""
        was_told, self._is_told = self._is_told, bool(self.text)
        return None if was_told else self.text

    def added_to(self, message: str) -> str:
        untold = self.untold()
        return joined([message, untold]) if untold else message
