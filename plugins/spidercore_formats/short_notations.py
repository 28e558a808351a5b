"""The short ways in which FreeCell players and Klondike solvers write moves.

FreeCell: `8a 25 ah`, with or without the spaces. A digit is a column, a to g are cells, and h is a foundation.
Klondike: `DR2 W5 35-2 F3 6S NEW`. That is two deals, the waste to column 5, two cards from column 3 to column 5, a
card turning up in column 3, column 6 to the spades, and turning the waste over.
"""

import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from spidercore import Game, Message, SpiderError
from spidercore.limits import quote
from spidercore_formats.fc_solve import FLAGS
from spidercore_formats.text import decode, folded, without_remarks
from spidercore_formats.written_moves import (
    A_CELL,
    A_FOUNDATION,
    FOUNDATIONS_BY_SUIT,
    Habits,
    Written,
    played,
    played_by_each,
)

_CELLS = "abcdefg"
# fc-solve may add a count after a v, in base 16.
_FREECELL = re.compile(r"([1-9a-g])([1-9a-hr])(?:v([1-9a-f]))?")
_RUN_TOGETHER = re.compile(r"(?:[1-9a-g][1-9a-hr]){2,}+")
_DEAL_NUMBER = re.compile(r"(\d{1,20}):(?=\s*+[1-9][1-9a-hr])")
_LOOKS_LIKE_A_CARD = re.compile(r"[1-9a][cdh]")
_KLONDIKE = re.compile(r"dr(\d{1,2})|(new)|f[1-9]|([1-9wshdc])([1-9shdc])(?:-(\d{1,2}))?")
_ONLY_IN_KLONDIKE = re.compile(r"dr\d+|new|w[1-9shdc]")


class _Word(NamedTuple):
    line: int
    text: str


def read_freecell(data: bytes, game: Game) -> list[str] | None:
    text = without_remarks(decode(data)).lower()
    deal = _DEAL_NUMBER.search(text)
    words = _words(_DEAL_NUMBER.sub("", text, count=1), _FREECELL, _apart)
    # Many of these moves are also cards, and some are also moves between lettered columns.
    telling = [each for each in words if _FREECELL.fullmatch(each.text) and not each.text.isalpha()]
    if 2 * len(telling) <= len(words) or all(_LOOKS_LIKE_A_CARD.fullmatch(each.text) for each in telling):
        return None
    if deal and game.deal and deal[1].lstrip("0") != str(game.deal).removeprefix("ms"):
        raise SpiderError(
            Message(
                "These moves are for deal {theirs}, but this is deal {ours}.", theirs=deal[1], ours=game.deal
            )
        )
    how = FLAGS if "-=-=-" in text else Message("Write two characters, such as 37, 3a or ah.")
    moves = [_freecell_move(word, _matched(word, _FREECELL, how)) for word in words]
    # Programs differ in which moves they leave out, and in how many cards go to an empty column.
    has_counts = any(move.cards for move in moves)
    habits = [Habits(1, one, safe) for safe, one in product((True, False), (has_counts, not has_counts))]
    # Where the list itself has every move, a win needs none added.
    logs = played_by_each(moves, game, habits)
    return max(logs, key=lambda log: (_wins(game, log), -len(log)))


def _wins(game: Game, log: list[str]) -> bool:
    (after := game.copy()).replay(log)
    return after.status == "won"


def _apart(word: str) -> list[str]:
    return re.findall("..", word) if _RUN_TOGETHER.fullmatch(word) and not word.isdigit() else [word]


def _freecell_move(word: _Word, match: re.Match[str]) -> Written:
    piles = {letter: f"c{number}" for number, letter in enumerate(_CELLS, 1)} | {
        "h": A_FOUNDATION,
        "r": A_CELL,
    }
    ends = tuple(piles.get(end) or int(end) for end in match.group(1, 2))
    return Written(word.line, word.text, ends=ends, cards=int(match[3], 16) if match[3] else None)


def read_klondike(data: bytes, game: Game) -> list[str] | None:
    words = _words(without_remarks(decode(data)).lower(), _KLONDIKE, lambda word: [word])
    if not any(_ONLY_IN_KLONDIKE.fullmatch(word.text) for word in words):
        return None
    how = Message("Write a move such as DR2, NEW, W5, 35-2 or 6S.")
    moves = [move for word in words for move in _klondike_moves(word, _matched(word, _KLONDIKE, how))]
    return played(moves, game)


def _klondike_moves(word: _Word, match: re.Match[str]) -> list[Written]:
    deals, turns_over, source, target, count = match.groups()
    line, text = word.line, word.text.upper()
    if deals or turns_over:
        return [Written(line, text, "deal" if deals else "turn-over")] * int(deals or 1)
    if not source:
        return []  # A card turns up by itself here.
    start = int(source) if source.isdigit() else FOUNDATIONS_BY_SUIT.get(source.upper(), "w")
    end = int(target) if target.isdigit() else A_FOUNDATION
    return [Written(line, text, ends=(start, end), cards=int(count or 1))]


def _words(text: str, move: re.Pattern[str], apart: Callable[[str], list[str]]) -> list[_Word]:
    """Those from the first line that is mostly moves to the last. The lines before and after are titles.

    There are none unless most of them are moves.
    """
    lines = [
        [_Word(number, part) for word in re.findall(r"[^\s,;]+", folded(line)[0]) for part in apart(word)]
        for number, line in enumerate(text.splitlines(), 1)
    ]

    def are_mostly_moves(words: list[_Word]) -> bool:
        return 2 * sum(bool(move.fullmatch(word.text)) for word in words) > len(words)

    def is_a_title(words: list[_Word]) -> bool:
        """A mistyped move must not pass for one."""
        text = " ".join(word.text for word in words)
        return not are_mostly_moves(words) and bool(re.search(r"\b[^\W\d]{3,}\b|^\W*$", text))

    listed = [index for index, words in enumerate(lines) if words and not is_a_title(words)]
    words = [word for line in lines[listed[0] : listed[-1] + 1] for word in line] if listed else []
    return words if are_mostly_moves(words) else []


def _matched(word: _Word, move: re.Pattern[str], how: str) -> re.Match[str]:
    if match := move.fullmatch(word.text):
        return match
    raise SpiderError(
        Message("Line {line}: {text} is not a move. {how}", line=word.line, text=quote(word.text), how=how)
    )
