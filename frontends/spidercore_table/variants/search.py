"""Finding a variant by what the player types."""

import re
import unicodedata
from collections.abc import Sequence

from spidercore import Message, Variant
from spidercore_table.words.language import Translator

_NUMBERS = Message("one two three four five six seven eight nine ten")


def matching(variants: Sequence[Variant], query: str, say: Translator) -> list[Variant]:
    """Those with each word in their name or title. If there are none, families and then rules are searched too."""
    words, searched = _spellings(query, say), dict.fromkeys(variants, "")
    for part in ("name", "title", "family", "description"):
        searched = {each: f"{text} {_folded(say(getattr(each, part)))}" for each, text in searched.items()}
        found = [
            each
            for each, text in searched.items()
            if all(any(spelling in text for spelling in word) for word in words)
        ]
        if found and part != "name":
            return found
    return []


def nearest(found: Sequence[Variant], query: str, say: Translator) -> Variant:
    """The best match: by its whole name, then by whole words of its title, then by how its title starts."""
    typed = " ".join(_folded(query).split())

    def distance(variant: Variant) -> tuple[bool, bool, bool, int]:
        title = _folded(say(variant.title))
        has_the_words = set(re.findall(r"\w+", typed)) <= set(re.findall(r"\w+", title))
        starts_with_it = title.startswith(typed)
        length = len(title) if has_the_words or starts_with_it else 0
        return variant.name != typed, not has_the_words, not starts_with_it, length

    return min(found, key=distance)


def _spellings(query: str, say: Translator) -> list[set[str]]:
    """A figure also stands for its number in words, and a plural for its singular."""
    numbers = {str(figure): word for figure, word in enumerate(_folded(say(_NUMBERS)).split(), 1)}
    return [
        {word, numbers.get(word, word), word.removesuffix("s") if len(word) > 4 else word}
        for word in _folded(query).split()
    ]


def _folded(text: str) -> str:
    """Text as it is searched: with no capitals and no accents."""
    return "".join(
        each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each)
    )
