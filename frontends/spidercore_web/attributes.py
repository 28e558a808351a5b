"""What the attributes of a `<spider-table>` ask of its table."""

from collections.abc import Mapping
from typing import Any

from spidercore_table import Table


def bring_to_the_table(table: Table, wanted: Mapping[str, Any]) -> None:
    """A game that is already what is asked for goes on, so that a reload loses nothing. The table checks each value."""
    if language := wanted.get("language"):
        table.do("set", option="system_language", value=language)
    variant, rules, deal = (wanted.get(name) for name in ("variant", "rules", "deal"))
    position, replay = wanted.get("position"), wanted.get("replay")
    if any(each is not None for each in (variant, rules, deal, position, replay)):
        _clear_the_way(table)
    if not _is_on_the_table(table, variant, rules, deal):
        table.do("new", variant=variant, rules=rules, deal=deal)
    if position is not None and str(position).split() != str(table.game.start).split():
        table.do("paste", text="\n".join(line.strip() for line in str(position).splitlines()))
    if replay is not None:
        if table.game.log:
            table.do("restart")
        table.do("replay", moves=replay)


def _is_on_the_table(table: Table, variant: object, rules: object, deal: object) -> bool:
    game = table.game
    return (
        variant in (None, game.rules.variant.name)
        and rules in (None, list(game.rules.house_rules))
        and deal in (None, str(game.deal))
    )


def _clear_the_way(table: Table) -> None:
    if (dialog := table.view().dialog) and dialog.name in ("welcome", "replay"):
        table.do("cancel")
