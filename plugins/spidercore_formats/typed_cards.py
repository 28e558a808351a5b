"""One line of cards, as a person types it."""

import re
import unicodedata

from spidercore import Card, SpiderError
from spidercore.limits import quote

_SIGNS = dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True))
_RANKS = {"A": 1, "1": 1, "T": 10, "0": 10, "J": 11, "V": 11, "Q": 12, "D": 12, "K": 13, "R": 13}
_RANK, _SIGN = "10|[0-9ATJQKVDR]", f"[{''.join(_SIGNS)}]"
_CARD = re.compile(rf"({_RANK})({_SIGN}|[SHDC])|({_SIGN})({_RANK})")
_FRENCH_LETTERS = re.compile(rf"(?:{_RANK})(?:P|K|T|CA|CO|TR|PI)|[VDR][SHDC]")
_FACE_DOWN = re.compile(r"<(.*)>|\((.*)\)|\[(.*)\]|[-–—−](.+)")
_GROUP = re.compile(r"<([^<>]*)>|\(([^()]*)\)|\[([^\[\]]*)\]")
_SEPARATORS = re.compile(r"[\s,;|\"']+")
_UNKNOWN = {"??", "?", "##", "XX"}

FRENCH = (
    "French suit letters cannot be read safely, since 8C is clubs in English and hearts in French. "
    "Write the suits as signs (♠ ♥ ♦ ♣), or the whole position in English (ranks A J Q K, suits S H D C)."
)


def tidy(text: str) -> str:
    """Fold wide letters and odd spaces, and drop what does not print, such as emoji selectors."""
    text = unicodedata.normalize("NFKC", text)
    return "".join(
        each for each in text if unicodedata.category(each) != "Cf" and each not in "\ufe0e\ufe0f\x1a"
    )


def words(text: str) -> list[str]:
    """Split a line into cards. Brackets around several cards turn them all face down."""
    spread = _GROUP.sub(
        lambda group: "".join(
            f" <{word}> " for word in _SEPARATORS.split(group[group.lastindex or 0]) if word
        ),
        text,
    )
    return [word for word in _SEPARATORS.split(spread) if word]


def card_of(word: str) -> Card | None:
    hidden = _FACE_DOWN.fullmatch(word)
    face = (hidden[hidden.lastindex or 0] if hidden else word).upper()
    if face in _UNKNOWN:
        return Card(0, "?", not hidden)
    if not (match := _CARD.fullmatch(face)) or _FRENCH_LETTERS.fullmatch(face):
        return None
    rank, suit = match[1] or match[4], match[2] or match[3]
    return Card(_RANKS.get(rank) or int(rank), _SIGNS.get(suit, suit), not hidden)


def is_french(word: str) -> bool:
    return bool(_FRENCH_LETTERS.fullmatch(word.strip("<>-").upper()))


def cards_of(text: str, line: int) -> list[Card]:
    cards = []
    for word in words(text):
        if (card := card_of(word)) is None:
            cure = FRENCH if is_french(word) else "Write a rank and a suit, such as 7S, 10♥, <QD> or ??."
            raise SpiderError(f"Line {line}: {quote(word)} is not a card. {cure}")
        cards.append(card)
    return cards
