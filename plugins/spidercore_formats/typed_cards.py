"""The cards in one line, as a person types them."""

import re
from typing import NamedTuple

from spidercore import Card, Message, SpiderError
from spidercore.limits import quote
from spidercore_formats.text import UNREADABLE

_SIGNS = dict(zip("♠♤♥♡❤♦♢♣♧", "SSHHHDDCC", strict=True))
_RANKS = {"A": 1, "1": 1, "T": 10, "0": 10, "J": 11, "V": 11, "Q": 12, "D": 12, "K": 13, "R": 13}
_RANK, _SIGN = "10|[0-9ATJQKVDR]", f"[{''.join(_SIGNS)}]"
_CARD = re.compile(rf"({_RANK})({_SIGN}|[SHDC])|({_SIGN})({_RANK})")
_RANK_ALONE = re.compile("1[0-3]|[0-9ATJQKVDR]")
_FRENCH_LETTERS = re.compile(rf"(?:{_RANK})(?:P|K|T|CA|CO|TR|PI)|[VDR][SHDC]")
_UNKNOWN = {"??", "?"}
_BACKS = {"*", "**", "#", "##", "X", "XX"}
_DASHES = "-–—−"
# These stand for no card: an empty column, or an empty cell of a row.
_BLANKS = {*_DASHES, "--", ".", "..", "_", "__"}

_WORD = r"""[^\s,;|"'<>()\[\]]+"""
_WORD_OR_GROUP = re.compile(rf"""<([^<>]*)>|\(([^()]*)\)|\[([^\[\]]*)\]|{_WORD}|[<>()\[\]][^\s,;|]*""")

HIDDEN = Card(0, "?", False)
FRENCH = Message(
    "French suit letters cannot be read safely, since 8C is clubs in English and hearts in French. "
    "Write the suits as signs, as in 8♥, or the whole position in English (ranks A J Q K, suits S H D C)."
)


class Word(NamedTuple):
    """What may be a card, without its marks. `start` and `end` take in the marks too."""

    text: str
    face_down: bool
    start: int
    end: int

    @property
    def is_blank(self) -> bool:
        return self.text in _BLANKS and not self.face_down

    @property
    def has_a_suit(self) -> bool:
        return bool(_CARD.fullmatch(self.text)) or self.is_french

    @property
    def is_a_rank(self) -> bool:
        return bool(_RANK_ALONE.fullmatch(self.text))

    @property
    def is_french(self) -> bool:
        return bool(_FRENCH_LETTERS.fullmatch(self.text))

    def card(self, ranks_only: bool) -> Card | None:
        """Where no card has a suit, they are all spades."""
        if self.text in _UNKNOWN:
            return Card(0, "?", not self.face_down)
        if self.text in _BACKS or (self.face_down and self.text in ("", *_BLANKS)):
            return HIDDEN
        if ranks_only and self.is_a_rank:
            return Card(_RANKS.get(self.text) or int(self.text), "S", not self.face_down)
        if ranks_only or self.is_french or not (match := _CARD.fullmatch(self.text)):
            return None
        rank, suit = match[1] or match[4], match[2] or match[3]
        return Card(_RANKS.get(rank) or int(rank), _SIGNS.get(suit, suit), not self.face_down)

    def refusal(self, line: int, written: str) -> SpiderError:
        cure = FRENCH if self.is_french else Message("Write a rank and a suit, such as 7S, 10♥, <QD> or ??.")
        if UNREADABLE in self.text:
            cure = Message("The file is not in UTF-8. Save it again as UTF-8.")
        return SpiderError(
            Message(
                "Line {line}: {written} is not a card. {cure}", line=line, written=quote(written), cure=cure
            )
        )


def words_in(text: str, start: int = 0) -> list[Word]:
    """Brackets turn all the cards in them face down."""
    words: list[Word] = []
    for match in _WORD_OR_GROUP.finditer(text, start):
        if not match.lastindex:
            words += _unbracketed(match[0].upper(), match.start())
            continue
        inside = [
            word._replace(face_down=True)
            for each in re.compile(_WORD).finditer(text, *match.span(match.lastindex))
            for word in _unbracketed(each[0].upper(), each.start())
        ]
        words += inside if len(inside) > 1 else [Word(inside[0].text if inside else "", True, *match.span())]
    return words


def _unbracketed(text: str, start: int) -> list[Word]:
    """A dash before a card turns it face down, and one between cards joins them. Colons round it only frame it."""
    end = start + len(text)
    if text in _BLANKS:
        return [Word(text, False, start, end)]
    if text[0] in _DASHES:
        return [Word(text[1:], True, start, end)]
    if len(text) > 2 and text[0] == text[-1] == ":":
        return [Word(text[1:-1], False, start, end)]
    if len(text) > 2 and set(text) == {"*"}:
        return [Word("*", False, at, at + 1) for at in range(start, end)]
    parts = [
        Word(part[0], False, start + part.start(), start + part.end())
        for part in re.finditer(f"[^{_DASHES}]+", text)
    ]
    return (
        parts
        if all(part.card(False) or part.card(True) for part in parts)
        else [Word(text, False, start, end)]
    )
