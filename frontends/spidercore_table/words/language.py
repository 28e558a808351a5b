"""Translation through gettext, from the catalogues that plugins bring."""

import gettext
import locale
import os
import re
import struct
import sys
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from spidercore import Message, Registry

_MAC_PREFERENCES = "~/Library/Preferences/.GlobalPreferences.plist"
_RANKS = {1: Message("A"), 11: Message("J"), 12: Message("Q"), 13: Message("K")}


def system_languages() -> list[str]:
    """The languages that the player reads, the best first."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "darwin":  # The Finder sets none of those.
        import plistlib

        with suppress(OSError, ValueError, LookupError, RuntimeError):
            return list(plistlib.loads(Path(_MAC_PREFERENCES).expanduser().read_bytes())["AppleLanguages"])
    with suppress(ValueError):
        return [locale.getlocale()[0] or "en"]
    return ["en"]


def _for_gettext(languages: list[str]) -> list[str]:
    """English has no catalogue, so the list must end there, or gettext would go on to the next language."""
    names = []
    for language in filter(None, languages):
        # Windows gives a name such as "French_Canada", of which the alias table knows only the first word.
        code = locale.normalize(re.split("[_.@ -]", language)[0].lower())
        if code.partition("_")[0] in ("en", "C"):
            break
        names += [language, code.partition("_")[0]]
    return [*names, "C"]


def plain(text: object) -> str:
    """Text from a file or a plugin, with nothing left in it that a terminal would obey."""
    if (words := str(text)).isprintable():
        return words
    return "".join(
        "?" if unicodedata.category(each) in ("Cc", "Cf", "Cs") and each != "\n" else each
        for each in str(text)
    )


class Translator:
    """Call it with a message, an error or any text, to get plain text in the player's language."""

    def __init__(self, registry: Registry, language: str = "") -> None:
        self._folders = registry.translations
        # What the player reads, where that is not what this computer's system says.
        self.elsewhere: list[str] = []
        self.use(language)

    def use(self, language: str) -> None:
        """Change to a language; or with none, to the system's."""
        catalogue = gettext.NullTranslations()
        languages = _for_gettext([language] if language else self.elsewhere or system_languages())
        for folder in self._folders:
            # A damaged catalogue leaves its plugin in English.
            with suppress(OSError, ValueError, LookupError, struct.error):
                catalogue.add_fallback(gettext.translation("spidercore", folder, languages))
        self._look_up = lru_cache(maxsize=2000)(catalogue.gettext)
        self._fixed_messages: dict[str, str] = {}
        # What is printed on the cards, from the Ace to the King.
        self.ranks = tuple(self(_RANKS.get(rank, rank)) for rank in range(1, 14))

    def __call__(self, text: object) -> str:
        if not isinstance(text, Message) or text.values:
            return plain(self._translate(text))
        # Every view has dozens of labels, so a message with no values in it is translated only once.
        if text not in self._fixed_messages:
            self._fixed_messages[text] = plain(self._translate(text))
        return self._fixed_messages[text]

    def _translate(self, text: object) -> str:
        if isinstance(text, BaseException) and len(text.args) == 1:
            text = text.args[0]
        if not isinstance(text, Message):
            return self._look_up(text) if isinstance(text, str) and text else str(text)
        values = {
            key: self._translate(value) if isinstance(value, str | BaseException) else value
            for key, value in text.values.items()
        }
        try:
            return self._look_up(text.template).format(**values)
        except (LookupError, ValueError, AttributeError):
            return str(text)
