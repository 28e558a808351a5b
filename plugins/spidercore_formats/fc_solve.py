"""What fc-solve prints when it has solved a game of FreeCell or Simple Simon. Its boards are read as typed ones are."""

import re

import attrs

from spidercore import Game, Message, Reading, SpiderError
from spidercore.limits import quote
from spidercore_formats import typed
from spidercore_formats.text import decode
from spidercore_formats.written_moves import A_FOUNDATION, Written, played

_LINE = re.IGNORECASE | re.MULTILINE
_BANNER = "-=-=-=-=-=-"
_BOARD = re.compile(r"^[ \t]*+Foundations:", _LINE)
_AFTER_A_BOARD = re.compile(r"^[ \t]*+(?:====|Move |Foundations:)", _LINE)
# Without -p it draws each board, with the foundations at the end of the first line.
_DRAWN_BOARD = re.compile(r"H-\w{1,2} ++C-\w{1,2} ++D-\w{1,2} ++S-", re.IGNORECASE)
# It ends the first of these lines with one space, and gives each cell four. If an editor has been at it, that is lost.
_UNTOUCHED_CELLS = re.compile(r"S-\w{1,2} \r?\nFreecells:([^\r\n]*+)")
_BEGINS_A_MOVE = re.compile(
    r"^[ \t]*+Move\s++(?:the\s++sequence\s++on|(?:a\s++card|\d++\s++cards?)\s++from\s++(?:stack|freecell))\s",
    _LINE,
)
_MOVE = re.compile(
    r"move (?:a card|(\d{1,3}) cards?) from (stack|freecell) (\d\d?) to (?:(stack|freecell) (\d\d?)|the foundations)"
)
_RUN_LEAVES = re.compile(r"move the sequence on top of stack \d\d? to the foundations")
_USUAL_CELLS, _CELL_WIDTH = 4, 4
FLAGS = Message("Run fc-solve with -p -t -sam, which gives output that can be read.")


def read(data: bytes) -> Reading | None:
    text = decode(data)
    if not (_BANNER in text or _BEGINS_A_MOVE.search(text)):
        return None
    if not (board := _BOARD.search(text)):
        if _DRAWN_BOARD.search(text):
            raise SpiderError(Message("fc-solve has drawn these boards as pictures. {flags}", flags=FLAGS))
        return None  # It is only a list of moves.
    end = _AFTER_A_BOARD.search(text, board.end())
    # Empty lines stand in for what comes before, so that a message gives the right line number.
    lines_before = "\n" * len(text[: board.start()].splitlines())
    typed_board = typed.read_text(lines_before + text[board.start() : end.start() if end else None])
    columns = len(typed_board.position.columns)
    found = attrs.evolve(typed_board, alternatives=(), remarks=(), doubt=0)
    if columns == 8 and found.pack_size == 52:
        cells = _cells(text)
        return attrs.evolve(
            found, variant="freecell", rules=() if cells == _USUAL_CELLS else (f"cells={cells}",)
        )
    has_cells = re.search(r"(?:to|from) freecell", text, re.IGNORECASE)
    return attrs.evolve(found, variant="simple-simon") if columns == 10 and not has_cells else found


def _cells(text: str) -> int:
    if (line := _UNTOUCHED_CELLS.search(text)) and len(line[1]) % _CELL_WIDTH == 0:
        return len(line[1]) // _CELL_WIDTH
    used = re.findall(r"freecell\s++(\d\d?)", text, re.IGNORECASE)
    return max([_USUAL_CELLS, *(int(number) + 1 for number in used)])


def read_moves(data: bytes, game: Game) -> list[str] | None:
    """Its stacks and cells count from 0. A finished run leaves by itself here."""
    text, moves = decode(data), []
    if not _BEGINS_A_MOVE.search(text):
        if _BANNER in text and _DRAWN_BOARD.search(text):
            raise SpiderError(Message("fc-solve has not named its moves in this file. {flags}", flags=FLAGS))
        return None
    for number, written in enumerate(map(str.strip, text.splitlines()), 1):
        line = " ".join(written.lower().split())
        if match := _MOVE.fullmatch(line):
            ends = _end(*match.group(2, 3)), _end(*match.group(4, 5))
            moves.append(Written(number, written, ends=ends, cards=int(match[1] or 1)))
        elif line.startswith("move ") and not _RUN_LEAVES.fullmatch(line):
            raise SpiderError(Message("Line {line}: {text} is not a move.", line=number, text=quote(written)))
    return played(moves, game)


def _end(kind: str | None, number: str | None) -> int | str:
    if not number:
        return A_FOUNDATION
    return int(number) + 1 if kind == "stack" else f"c{int(number) + 1}"
