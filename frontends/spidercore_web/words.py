"""The page's own words. It fills in what is in braces, so here each name stands for itself."""

import re
from functools import cache

from spidercore import Game, Message, Registry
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
    "loading": Message("Loading"),
    "tryAgain": Message("Try again"),
    "noAnswer": Message("The game does not answer. Trying again."),
    "notLetIn": Message("The server has not let you in. You may need to log in."),
    "idle": Message("The game was closed because nobody was playing. It is saved."),
    "full": Message("Too many people are playing just now."),
    "broken": Message("This table has stopped unexpectedly."),
    "failed": Message("The game could not run. {why}", why="{why}"),
    "missing": Message("The site lacks the file {file}.", file="{file}"),
    "cut": Message("The file {file} did not arrive whole.", file="{file}"),
    "script": Message("The script {file} is missing, or was not sent as JavaScript.", file="{file}"),
    "policy": Message(
        "This page's Content-Security-Policy blocks it. The policy must allow data: in img-src, and "
        "'wasm-unsafe-eval' in script-src."
    ),
    "safari": Message(
        "Safari deletes a site's games after a week away, unless the site is on your Home Screen. "
        "To keep one for sure, choose Save."
    ),
    "playground": Message("Playground"),
    "code": Message("The rule, in Python"),
    "cookbook": Message("From the cookbook"),
    "earlier": Message("Your earlier code"),
    "play": Message("Play"),
    "stop": Message("Stop"),
    "share": Message("Copy a link"),
    "leave": Message("Leave"),
    "line": Message("Line {number}: {error}", number="{number}", error="{error}"),
    "invitation": Message("Change a line, and press Play (Ctrl+Enter)."),
    "putAside": Message("What you had written is in the list, under Your earlier code."),
    "starting": Message("Starting the rule…"),
    "loadingPython": Message("Python is loading, and then the rule will start…"),
    "playing": Message("You are playing this rule. Games here are not stored."),
    "slow": Message("The rule is taking a long time. If it loops for ever, press Stop."),
    "stopped": Message("Stopped."),
    "again": Message("Press Play to start again."),
    "fromALink": Message(
        "This code came from a link, and has not been run. Press Play to try it. It cannot read or change "
        "your saved games."
    ),
    "linkCopied": Message("The link is copied. It holds the code."),
    "linkInAddress": Message("The address of this page now holds the code: copy it from the address bar."),
}


def words(table: Table) -> dict[str, str]:
    return {name: table.translate(message) for name, message in _WORDS.items()}


@cache
def words_in_each_language() -> dict[str, dict[str, str]]:
    registry, found = Registry(), {}
    codes = {"en", *(path.name for folder in registry.translations for path in folder.glob("*/"))}
    with Table(registry, Game(registry.rules()), store=":memory:", background=False) as table:
        for code in sorted(codes):
            table.do("set", option="system_language", value=code)
            found[code] = words(table)
    return found


def language(table: Table) -> str:
    """The code of the language that the table speaks, for a screen reader's voice."""
    code = table.translate(Message("en"))
    return code if re.fullmatch("[a-z]{2,3}", code) else "en"
