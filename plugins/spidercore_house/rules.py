"""The house rules that no built-in variant uses as a block."""

from collections.abc import Generator

import attrs

from spidercore import Layout, Message, Rules, Tally, hookimpl


def _whole_number(text: int | str, least: int, most: int) -> int:
    if not (
        str(text).isascii() and str(text).isdigit() and len(str(text)) < 10 and least <= int(text) <= most
    ):
        raise ValueError(f"choose a whole number from {least} to {most:,}.")
    return int(text)


class Open:
    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        """Every card of the opening is dealt face up."""
        layout = yield
        return attrs.evolve(layout, rows=[row.replace("d", "U") for row in layout.rows])


@attrs.frozen
class Columns:
    """The same number of opening cards, dealt evenly over another number of columns."""

    count: int

    @staticmethod
    def parse(text: str) -> "Columns":
        return Columns(_whole_number(text, 3, 40))

    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        if self.count == layout.columns:
            return layout
        faces = "".join(layout.rows).replace(".", "")
        if faces.count("U") <= layout.columns < len(faces):
            # Only the free cards showed, and so it stays.
            faces = ("U" * self.count).rjust(len(faces), "d")[-len(faces) :]
        rows = [
            faces[start : start + self.count].ljust(self.count, ".")
            for start in range(0, len(faces), self.count)
        ]
        return Layout(layout.pack, rows)

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if "." in rules.layout.rows[0] and len(rules.layout.rows) == 1:
            return Message("The opening has too few cards for {count} columns.", count=self.count)
        return None


@attrs.frozen
class Undos:
    """Only so many undos in a game."""

    limit: int

    @staticmethod
    def parse(text: str) -> "Undos":
        return Undos(_whole_number(text, 0, 1_000_000))

    @hookimpl
    def spider_can_undo(self, tally: Tally) -> str | None:
        if tally.undos < self.limit:
            return None
        return (
            Message("You have no undo left.") if self.limit else Message("This game is played without undo.")
        )


class MoveCount:
    """The score is the number of moves, and lower is better."""

    @hookimpl
    def spider_score(self, tally: Tally) -> int:
        return tally.moves

    @hookimpl
    def spider_low_score_wins(self) -> bool:
        return True


class Timed:
    """The usual score, less a point for every ten seconds played."""

    @hookimpl(wrapper=True)
    def spider_score(self, tally: Tally) -> Generator[None, int | None, int]:
        score = yield
        return (score or 0) - int(tally.seconds // 10)

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if rules.low_score_wins:
            return Message("Time cannot be taken off a score where lower is better: choose one way to score.")
        return None
