"""A small card set: two backs, a table and two Aces. The other cards stay as they are.

Run: spider --plugin night_cards.py
"""

from pathlib import Path

from spidercore import CardSet, hookimpl


@hookimpl
def spider_card_sets():
    return [CardSet("night", Path(__file__).with_name("night"), title="Night", default=True)]
