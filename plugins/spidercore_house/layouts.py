"""House rules that change the table."""

from collections.abc import Generator

import attrs

from spidercore import Layout, Message, Rules, hookimpl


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

    @hookimpl(wrapper=True)
    def spider_layout(self) -> Generator[None, Layout, Layout]:
        layout = yield
        if self.count == layout.columns:
            return layout
        to_piles = [row for row in layout.rows if row in map(str, layout.piles)]
        faces = "".join(row for row in layout.rows if row not in to_piles).replace(".", "")
        if faces.count("U") <= layout.columns < len(faces):
            # Only the free cards showed, and so it stays.
            faces = ("U" * self.count).rjust(len(faces), "d")[-len(faces) :]
        rows = [
            faces[start : start + self.count].ljust(self.count, ".")
            for start in range(0, len(faces), self.count)
        ]
        return attrs.evolve(layout, rows=[*rows, *to_piles], order=(), spots={})

    @hookimpl
    def spider_conflict(self, rules: Rules) -> str | None:
        if "." in rules.layout.rows[0] and sum(row[0] in "dU." for row in rules.layout.rows) == 1:
            return Message("The opening has too few cards for {count} columns.", count=self.count)
        return None
