"""The page's own words. It fills in what is in braces, so here each name stands for itself."""

import re

from spidercore import Message
from spidercore_table import Table

_WORDS = {
    "table": Message("The table"),
    "commands": Message("Commands"),
    "column": Message("Column {number}", number="{number}"),
    "place": Message("{place}: {cards}.", place="{place}", cards="{cards}"),
    "empty": Message("empty"),
    "faceDown": Message("{count} face down", count="{count}"),
    "stock": Message("Deal. Cards in the stock: {count}.", count="{count}"),
    "theStock": Message("The stock"),
    "runs": Message("Runs finished: {count}.", count="{count}"),
    "series": Message("{card} and {count} more", card="{card}", count="{count}"),
    "pointing": Message("Pointing at {cards}.", cards="{cards}"),
    "holding": Message("Holding {cards}. Places for it: {places}.", cards="{cards}", places="{places}"),
    "none": Message("none"),
    "moved": Message("{place} takes {cards}.", place="{place}", cards="{cards}"),
    "dealt": Message("Dealt: {cards}.", cards="{cards}"),
    "turned": Message("Turned up: {cards}.", cards="{cards}"),
    "finished": Message("A run is finished."),
    "undone": Message("Taken back."),
    "next": Message("Next move: {cards}, to {place}.", cards="{cards}", place="{place}"),
    "lost": Message("The connection is lost. Trying again; your game is safe."),
    "refused": Message("The game has been started again. Open the address that it printed."),
    "closed": Message("Your game is kept. You can close this tab."),
    "taken": Message("The game is now open in another tab."),
    "playHere": Message("Play here"),
    "notStored": Message("This browser stores nothing for this page. To keep a game, choose Save."),
    "tooLarge": Message("That is too large to read: the limit is {count} MB.", count="{count}"),
    "copyByHand": Message("Copy this text"),
    "pasteByHand": Message("Paste a position or a list of moves here"),
    "open": Message("Open"),
    "close": Message("Close"),
}


def words(table: Table) -> dict[str, str]:
    return {name: table.translate(message) for name, message in _WORDS.items()}


def language(table: Table) -> str:
    """The code of the language that the table speaks, for a screen reader's voice."""
    code = table.translate(Message("en"))
    return code if re.fullmatch("[a-z]{2,3}", code) else "en"
