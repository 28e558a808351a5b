"""The table of games in docs/variants.md, in the games' own words. Run this file to write it there."""

import re
from itertools import takewhile
from pathlib import Path

import spidercore
from spidercore_table.words.rule_book import rules_of

PAGE = Path(__file__).parent.parent / "docs" / "variants.md"
TABLE = re.compile(r"\| Name \| Cards \| Columns \| Stock \| Rules \|\n(\|.*\n)+")


def page():
    registry = spidercore.Registry()
    usual_score = registry.rules("spider").describe()["score"][0]
    rows = ["| Name | Cards | Columns | Stock | Rules |", "|---|---|---|---|---|"]
    for name in registry.variants:
        rules = registry.rules(name)
        opening = spidercore.Game(rules, None if rules.variant.levels else 1).position
        lines = takewhile(lambda line: line != "The other rules:", rules_of(rules, registry))
        words = " ".join(line.removeprefix("• ") for line in lines if usual_score not in line)
        cards = "Varies" if rules.variant.levels else len(rules.layout.pack)
        sizes = f"{cards} | {len(opening.columns)} | {len(opening.stock)}"
        rows.append(f"| `{name}` | {sizes} | {words} |")
    return TABLE.sub(lambda _: "\n".join(rows) + "\n", PAGE.read_text("utf-8"))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
