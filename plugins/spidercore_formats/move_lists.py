"""Lists of moves, as people and other programs write them."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from spidercore import Game, Message, SpiderError
from spidercore.limits import quote
from spidercore_formats.text import decode, folded, without_remarks
from spidercore_formats.typed_cards import words_in
from spidercore_formats.written_moves import Habits, Written, played_by_each

_PLACE = r"(?:col(?:umn)? ?)?(\d{1,2}|[cfrw]\d{1,2}|w)"
_TO, _CARDS = r"(?: ?(?:->|=>|-|>|→|–) ?| to | onto )", r"(\d{1,3}) cards?"
_THEN_A_COUNT = r"(?:(?: ?[x×*(] ?| )(\d{1,3})(?: cards?)?\)?)"
# Each has a whole line, or a whole item of a list, to itself.
_SOURCE_FIRST = re.compile(rf"(?:move )?(?:from )?{_PLACE}(?:{_TO}| ){_PLACE}{_THEN_A_COUNT}?")
_COUNT_FIRST = re.compile(rf"(?:move )?{_CARDS} (?:from )?{_PLACE}{_TO}{_PLACE}")
_LETTERS = re.compile(r"([a-t])([a-t])(\d{1,3})?")
# Lettered moves in angle brackets, and then perhaps the card that turned up.
_BRACKETED = re.compile(
    r"<((?:[a-t]{2}\d{0,3}+[, ]*+)++)>[ ,;]*+((?:10|[0-9atjqk])[shdc♠-♧](?!\w))?+[ ,;]*+", re.IGNORECASE
)
_ACTION = re.compile(r"[a-z]{2,20}(?:-[a-z0-9]{1,20}){1,4}")
_SURELY_A_CARD = re.compile(r"\b(?:(?:10|[2-9])[SHDCshdc♠-♧]|[ATJQK]S)(?!\w)")
_WORDS = {"deal": "deal", "d": "deal", "draw": "deal", "stock": "deal", "undo": "undo", "redo": "redo"}
_NUMBERING = re.compile(r"(?:(?:move|step) )?\d{1,6} ?[.):] (?=\S)")
_HEADINGS = {"moves", "move", "solution", "from", "to", "source", "target", "count", "cards"}
_LONGEST_ITEM = 80
_FIRST_LOOK = 5000  # So many characters are enough to show that a file holds cards.
_HOW = Message("Write 3-7x2, or 3 7 2, to take 2 cards from column 3 to column 7; or deal.")


class _Line(NamedTuple):
    """`text` is what was `written`, made plain. It has no `moves` unless all of it is moves."""

    number: int
    written: str
    text: str
    moves: list[Written]


def read_moves(data: bytes, game: Game) -> list[str] | None:
    text = without_remarks(decode(data))
    if "\0" in text or _holds_cards(text) or not (moves := _listed(text)):
        return None
    # A column 0 is the first of all, or else the tenth, after its key.
    firsts = (0, 1) if any(0 in move.ends for move in moves) else (1,)
    log, *others = played_by_each(moves, game, [Habits(first_column=first) for first in firsts])
    if others:
        raise SpiderError(
            Message("These moves are legal whether column 0 is the first or the tenth: number them from 1.")
        )
    return log


def _holds_cards(text: str) -> bool:
    """Some pairs of letters are also cards, so it takes the other cards to tell a position from a list of moves."""
    lines = [line for line in text.lstrip()[:_FIRST_LOOK].splitlines() if _BRACKETED.sub("", line).strip()]
    with_cards = [line for line in lines if _SURELY_A_CARD.search(line)]
    # One bad line among many moves is a mistake in a list.
    return len(_SURELY_A_CARD.findall(" ".join(with_cards))) > 2 and (len(with_cards) > 1 or len(lines) < 4)


def _listed(text: str) -> list[Written] | None:
    """`None` unless most of the lines are moves. Titles may stand before and after those, but not among them."""
    lines = list(dropwhile(lambda line: not line.moves and _is_title(line.text), _lines(text)))
    while lines and not lines[-1].moves and _is_title(lines[-1].text):
        lines.pop()
    if not lines or (
        2 * sum(bool(line.moves) for line in lines) < len(lines) and not _mostly_moves(lines[0].text)
    ):
        return None
    for line in lines:
        if not line.moves:
            raise SpiderError(
                Message(
                    "Line {line}: {text} is not a move. {how}",
                    line=line.number,
                    text=quote(_culprit(line.text, line.written)),
                    how=_HOW,
                )
            )
    return [move for line in lines for move in line.moves]


def _lines(text: str) -> Iterator[_Line]:
    for number, written in enumerate(text.splitlines(), 1):
        line = folded(written)[0]
        if line := re.sub(r"[\s\"']+", " ", line).strip(" ,;.").lower():
            yield _Line(number, written.strip(), line, _moves_in(number, line, written))


def _is_title(line: str) -> bool:
    """A mistyped move must not pass for one."""
    words = re.findall(r"[^\W\d]{2,}", line)
    if words and set(words) <= _HEADINGS and not re.search(r"\d", line):
        return True
    if re.match("(?:move|put) ", line) and not line.endswith(":"):
        return False
    is_prose = (
        len(set(words) - _HEADINGS) > 1
        or line.endswith(":")
        or bool(re.fullmatch(r"[^\W\d]{3,}:? ?\d+", line))
    )
    return is_prose and not re.search(rf"\d(?:{_TO}| )\d", line) and not _mostly_moves(line)


def _mostly_moves(line: str) -> bool:
    items = re.split("[,; ]+", line)
    return len(items) > 3 and 2 * sum(_move(0, item, item) is not None for item in items) > len(items)


def _culprit(line: str, written: str) -> str:
    """The one item of a long line that is not a move, as it was written; or else the whole line."""
    items = re.split(r"[,;\s]+", written.strip(" ,;.")) if _mostly_moves(line) else []
    return next((item for item in items if not _move(0, item.lower(), item)), written)


def _moves_in(number: int, line: str, written: str) -> list[Written]:
    """A line is one move, or several with commas or spaces between them. It gives none unless all of it is moves."""
    line = line[numbering.end() :] if (numbering := _NUMBERING.match(line)) else line
    if line.startswith("<"):
        return [] if _BRACKETED.sub("", line) else list(_bracketed_moves(number, line, written.strip()))
    if move := _move(number, re.sub(" ?[,;] ?", " ", line), written.strip()):
        return [move]
    moves: list[Written | None] = []
    for item in filter(None, (each.strip(" .") for each in re.split("[,;]", line))):
        move = _move(number, item, item)
        moves += [move] if move else [_move(number, word, word) for word in item.split()]
    return [move for move in moves if move] if all(moves) else []


def _bracketed_moves(number: int, line: str, written: str) -> Iterator[Written]:
    for items, card in _BRACKETED.findall(line):
        moves = [move for item in _LETTERS.finditer(items) if (move := _move(number, item[0], written))]
        yield from moves[:-1]
        yield moves[-1]._replace(turns_up=words_in(card)[0].card(ranks_only=False) if card else None)


def _move(line: int, item: str, written: str) -> Written | None:
    if len(item) > _LONGEST_ITEM:
        return None
    if item in _WORDS or _ACTION.fullmatch(item):
        return Written(line, written, _WORDS.get(item, item))
    if match := _LETTERS.fullmatch(item):
        numbers = tuple(ord(letter) - ord("a") + 1 for letter in match.group(1, 2))
        return Written(line, written, ends=numbers, cards=int(match[3]) if match[3] else None)
    if match := _SOURCE_FIRST.fullmatch(item):
        *ends, count = match.groups()
    elif match := _COUNT_FIRST.fullmatch(item):
        count, *ends = match.groups()
    else:
        return None
    places = tuple(int(end) if end.isdigit() else end for end in ends)
    return Written(line, written, ends=places, cards=int(count) if count else None)
