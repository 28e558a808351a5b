"""Lists of moves, as people and other programs write them."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from spidercore import Card, Game, IllegalMove, Message, Move, Pile, Place, SpiderError, limits
from spidercore.limits import quote
from spidercore_formats.text import decode, folded
from spidercore_formats.typed_cards import words_in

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
_REMARK = re.compile("(?:#|//)[^\n\r]*")
_WORDS = {"deal": "deal", "d": "deal", "draw": "deal", "stock": "deal", "undo": "undo", "redo": "redo"}
_NUMBERING = re.compile(r"(?:(?:move|step) )?\d{1,6} ?[.):] (?=\S)")
_HEADINGS = {"moves", "move", "solution", "from", "to", "source", "target", "count", "cards"}
_LONGEST_ITEM = 80
_FIRST_LOOK = 5000  # A file with no move in this many characters is not read to its end.
A_FOUNDATION = "f"  # As the end of a move: whichever takes the card.
_HOW = Message("Write 3-7x2, or 3 7 2, to take 2 cards from column 3 to column 7; or deal.")


class Written(NamedTuple):
    """A move before the position is known. It is a `word`, or has two `ends`: numbers, or side piles' text.

    `turns_up` is the card that the list says it uncovers.
    """

    line: int
    text: str
    word: str = ""
    ends: tuple[int | str, ...] = ()
    cards: int | None = None
    in_letters: bool = False
    turns_up: Card | None = None


class _Line(NamedTuple):
    """`text` is what was `written`, made plain. It has no `moves` unless all of it is moves."""

    number: int
    written: str
    text: str
    moves: list[Written]


def read_moves(data: bytes, game: Game) -> list[str] | None:
    text = decode(data)
    if text is None or _holds_cards(text) or not (moves := _listed(text)):
        return None
    if not any(0 in move.ends for move in moves):
        return played(moves, game)
    # A column 0 is the first of all, or else the tenth, after its key.
    lines, refusals = [], []
    for first in (0, 1):
        try:
            lines.append(played(moves, game, first))
        except _Refused as refusal:
            refusals.append(refusal)
    if len(lines) == 2:
        raise SpiderError(
            Message("These moves are legal whether column 0 is the first or the tenth: number them from 1.")
        )
    if not lines:
        raise max(refusals, key=lambda refusal: refusal.moves_played)
    return lines[0]


def _holds_cards(text: str) -> bool:
    """Some pairs of letters are also cards, so it takes the other cards to tell a position from a list of moves."""
    lines = [
        line for line in _REMARK.sub("", text[:_FIRST_LOOK]).splitlines() if _BRACKETED.sub("", line).strip()
    ]
    with_cards = [line for line in lines if _SURELY_A_CARD.search(line)]
    # One bad line among many moves is a mistake in a list.
    return len(_SURELY_A_CARD.findall(" ".join(with_cards))) > 2 and (len(with_cards) > 1 or len(lines) < 4)


class _Refused(IllegalMove):
    moves_played = 0


def _listed(text: str) -> list[Written] | None:
    """`None` unless most of the lines are moves. Titles may stand before and after those, but not among them."""
    if not any(line.moves or _mostly_moves(line.text) for line in _lines(text[:_FIRST_LOOK])):
        return None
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
        line = _REMARK.sub("", folded(written)[0])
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
        return Written(
            line, written, ends=numbers, cards=int(match[3]) if match[3] else None, in_letters=True
        )
    if match := _SOURCE_FIRST.fullmatch(item):
        *ends, count = match.groups()
    elif match := _COUNT_FIRST.fullmatch(item):
        count, *ends = match.groups()
    else:
        return None
    places = tuple(int(end) if end.isdigit() else end for end in ends)
    return Written(line, written, ends=places, cards=int(count) if count else None)


def played(moves: list[Written], game: Game, first: int = 1) -> list[str]:
    """The moves as entries of a log. `first` is the number of the first column."""
    limits.require(Message("moves in a list"), len(moves), limits.LOG_ENTRIES)
    game, entries = game.copy(), []
    for written in moves:
        try:
            if written.word:
                game.replay([written.word])
                entries.append(written.word)
            else:
                before, move = game.position, _resolved(written, game, 1 if written.in_letters else first)
                game.play(move)
                entries.append(str(move))
                _check_what_turns_up(written, before.at(move.source)[: -move.count])
        except IllegalMove as error:
            refusal = _Refused(
                Message(
                    "Line {line}: {text} cannot be played. {error}",
                    line=written.line,
                    text=quote(written.text),
                    error=error,
                )
            )
            refusal.moves_played = len(entries)
            raise refusal from error
    return entries


def _check_what_turns_up(written: Written, left_behind: tuple[Card, ...]) -> None:
    for card in left_behind[-1:] if written.turns_up else ():
        if card.known and not card.face_up and card.turned() is not written.turns_up:
            raise IllegalMove(
                Message("It turns up {card} here, so the list is for other cards.", card=card.name)
            )


def _resolved(written: Written, game: Game, first: int) -> Move:
    """With no count, a move takes as many cards as fit; onto an empty column, the most that can go."""
    if written.ends[1] == A_FOUNDATION:
        source, piles = _place(written.ends[0], first), game.position.piles
        home = [Move(source, pile, 1) for pile in piles if pile.kind == "foundation"]
        if legal := [move for move in home if not game.rules.refusal(game.position, move)]:
            return legal[0]
        raise IllegalMove(Message("No foundation takes that card."))
    source, target = (_place(end, first) for end in written.ends)
    if written.cards is not None:
        return Move(source, target, written.cards)
    between = [move for move in game.legal_moves() if (move.source, move.target) == (source, target)]
    return max(between, key=lambda move: move.count, default=Move(source, target, 1))


def _place(end: int | str, first: int) -> Place:
    if isinstance(end, int):
        return (end or 10) - 1 if first else end
    try:
        return Pile.parse(end)
    except SpiderError as error:
        raise IllegalMove(*error.args) from error
