"""The part of `docs/hooks.md` that repeats the hook specifications. Run this file to write it again."""

import inspect
from pathlib import Path

from spidercore.host.hooks import RULES_HOOKS

PAGE = Path(__file__).parent.parent / "docs" / "hooks.md"
START, END = "<!-- From spidercore/hookspecs.py, by tests/hook_contracts.py -->\n", "<!-- End -->\n"
PLAIN_TYPES = {
    "ColumnIndexes": "Sequence[int]",
    "RunLength": "int",
    "Outcome": "Literal[True] | str",
    "FollowUp": "Sequence[Transfer]",
    "Sentences": "Mapping[str, str]",
    "Counters": "Iterable[tuple[str, str, object]]",
    "Marks": "Mapping[Place | tuple[Place, int], str]",
}


def contract(hook):
    signature = str(inspect.signature(hook.specification)).replace("'", "")
    for alias, plain in PLAIN_TYPES.items():
        signature = signature.replace(alias, plain)
    return f"### `{hook.name}`\n\n`{hook.name}{signature}`\n\n{inspect.getdoc(hook.specification)}\n"


def page():
    before, _, rest = PAGE.read_text("utf-8").partition(START)
    return "\n".join([before + START, *map(contract, RULES_HOOKS.values()), END + rest.partition(END)[2]])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
