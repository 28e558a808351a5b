"""A house rule for empty columns."""

from spidercore import hookimpl
from spidercore_classic import Spaces


class AnyCard(Spaces):
    """Any card fills an empty column, wherever it comes from."""

    def __init__(self) -> None:
        super().__init__("any")

    @hookimpl
    def spider_change(self, plugin: object) -> Spaces | None:
        return Spaces("any") if isinstance(plugin, Spaces) and plugin.only_from else None
