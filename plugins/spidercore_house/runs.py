"""A house rule for finished runs."""

from collections.abc import Iterator

from spidercore import RUNS, Action, Message, Position, Rules, hookimpl


class ManualRuns:
    """A finished run stays until the player takes it."""

    @hookimpl
    def spider_runs_stay(self) -> bool:
        return True

    @hookimpl
    def spider_actions(self, position: Position, rules: Rules) -> Iterator[Action]:
        for index, column in enumerate(position.columns):
            number = index + 1
            if count := rules.completed(column):
                title = Message("Take the run in column {column}", column=number)
                yield Action(f"take-{number}", [(index, RUNS, count)], title=title)
            else:
                reason = Message("Column {column} does not end in a finished run.", column=number)
                yield Action(f"take-{number}", refusal=reason)

    @hookimpl
    def spider_describe(self) -> dict[str, str]:
        return {"+goal": Message("A finished run leaves only when you take it.")}
