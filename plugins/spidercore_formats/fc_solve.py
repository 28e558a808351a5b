"""The boards and solutions of fc-solve, for FreeCell and Simple Simon."""

import re
from itertools import takewhile

from spidercore import KING, Card, Game, Message, Pile, Position, Reading, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats import boards, move_lists
from spidercore_formats.move_lists import Written
from spidercore_formats.text import decode
from spidercore_formats.typed_cards import Word, words_in

_HEADING = re.compile(
    r"^[ \t]*+(?:(Foundations|Founds):(?=[ \t]*+(?:[HCDS]-|\r?$))|(Freecells|FC):)", re.MULTILINE
)
_FOUNDATION = re.compile("([HCDS])-(10|[0-9ATJQK])")
_CELL_WIDTH = 4
_BEGINS_A_MOVE = re.compile(
    r"^[ \t]*+Move (?:the sequence on|(?:a card|\d++ cards?) from (?:stack|freecell)) ", re.MULTILINE
)
_MOVE = re.compile(
    r"Move (?:a card|(\d{1,3}) cards?) from (stack|freecell) (\d\d?) to (?:(stack|freecell) (\d\d?)|the foundations)"
)
_RUN_LEAVES = re.compile(r"Move the sequence on top of Stack \d\d? to the foundations")


def read(data: bytes) -> Reading | None:
    text = decode(data) or ""
    if not (first := _HEADING.search(text)):
        return None
    lines = list(enumerate(text.splitlines(), 1))[text.count("\n", 0, first.start()) :]
    headings = list(takewhile(lambda line: _HEADING.match(line[1]), lines[:2]))
    tops, cells, foundations = list[Card](), dict[Pile, list[Card]](), 4
    for number, line in headings:
        label, _, rest = line.partition(":")
        if label.strip() in ("Freecells", "FC"):
            cells = _cells(number, rest)
        else:
            tops, foundations = _tops(number, rest.split())
    columns = _columns(lines[len(headings) :])
    deals = (
        1
        if _BEGINS_A_MOVE.search(text)
        else sum(each.lastindex == first.lastindex for each in _HEADING.finditer(text))
    )
    piles, variant = cells | boards.foundations(tops, foundations), None
    if len(columns) == 10 and not cells and all(top.rank == KING for top in tops):
        piles, variant = {}, "simple-simon"
    elif len(columns) == 8:
        variant = "freecell"
    return Reading(
        Position(columns, piles=piles),
        variant if foundations == 4 else None,
        remarks=boards.the_first_of(deals),
        pack_size=13 * foundations,
    )


def _tops(number: int, words: list[str]) -> tuple[list[Card], int]:
    """The last card of each foundation that has any, and how many foundations there are."""
    limits.require(Message("side piles"), len(words), limits.PILES // 2)
    tops = []
    for word in words:
        if not (match := _FOUNDATION.fullmatch(word)):
            raise SpiderError(
                Message(
                    "Line {line}: {text} is not a foundation, such as H-0 or S-K.",
                    line=number,
                    text=quote(word),
                )
            )
        if match[2] != "0":
            tops.append(_card(number, Word(match[2] + match[1], False, 0, 0)))
    suits = [word[0] for word in words]
    return tops, 4 * max(map(suits.count, suits), default=1)


def _cells(number: int, text: str) -> dict[Pile, list[Card]]:
    """An empty cell is a dash, or else as many spaces as a card takes."""
    words = words_in(text)
    limits.require(Message("side piles"), len(text.rstrip()) // _CELL_WIDTH, limits.PILES // 2)
    is_aligned = all(word.end % _CELL_WIDTH == 0 for word in words)
    return {
        Pile("cell", word.end // _CELL_WIDTH if is_aligned else place): [_card(number, word)]
        for place, word in enumerate(words, 1)
        if not word.is_blank
    }


def _columns(lines: list[tuple[int, str]]) -> list[list[Card]]:
    """They end at a blank line, a rule or the next board."""
    columns: list[list[Card]] = []
    for number, line in lines:
        if _HEADING.match(line) or line.strip().startswith(("==", "Move ")) or (columns and not line.strip()):
            break
        limits.require(Message("characters in a position"), len(line), 20 * limits.CARDS)
        if line.strip():
            columns.append([_card(number, word) for word in words_in(line.strip().removeprefix(":"))])
        limits.require(Message("columns"), len(columns), limits.COLUMNS)
    return columns


def _card(number: int, word: Word) -> Card:
    if not (card := word.card(ranks_only=False)) or not card.known:
        raise word.refusal(number, word.text)
    return card


def read_moves(data: bytes, game: Game) -> list[str] | None:
    """Its stacks and cells count from 0. A finished run leaves by itself here."""
    text, moves = decode(data) or "", []
    if not _BEGINS_A_MOVE.search(text):
        return None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if match := _MOVE.fullmatch(line):
            ends = _end(*match.group(2, 3)), _end(*match.group(4, 5))
            moves.append(Written(number, line, ends=ends, cards=int(match[1] or 1)))
        elif line.startswith("Move ") and not _RUN_LEAVES.fullmatch(line):
            raise SpiderError(Message("Line {line}: {text} is not a move.", line=number, text=quote(line)))
    return move_lists.played(moves, game)


def _end(kind: str | None, number: str | None) -> int | str:
    if not number:
        return move_lists.A_FOUNDATION
    return int(number) + 1 if kind == "stack" else f"c{int(number) + 1}"
