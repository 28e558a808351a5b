"""The lines of a typed position: what each is, and the cards that it holds."""

import re
from typing import Literal, NamedTuple

from spidercore import Card, Pile, SpiderError, UnknownForm, limits
from spidercore_formats.text import folded
from spidercore_formats.typed_cards import HIDDEN, Word, words_in
from spidercore_formats.typed_piles import RowOfPiles, row_of_piles

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_STOCK_WORDS = r"(?:stock|talon|pioche|deck|draw)(?: ?pile)?"

# No pattern here tries a run of characters in more than one way, so each takes time in proportion to the line.
_STOCK = re.compile(rf"\W*+{_STOCK_WORDS}\b\s*+(?:\(\d[^)]*+\)\s*+(?=:))?[:=]?", re.IGNORECASE)
_STOCK_COUNT = re.compile(
    rf"\W*+(?:cards? (?:left )?in (?:the )?)?{_STOCK_WORDS}[\s:=(,;\"]*+(\d{{1,4}})(?![\w♠-♧])"
    r"\s*+(cards?|cartes?|deals?|donnes?)?(?: left)?(?:\. [^\n]*+|[\s),;\".]*+)$",
    re.IGNORECASE,
)
_DEAL = re.compile(r"\W*+(?:deal|donne) ?\d{1,2} ?[:.)]", re.IGNORECASE)
_COLUMN = re.compile(
    r"""\s*+["']?(?:(?:col(?:umn|onne)?|pile|stack)\.?\s*+)?"""
    r"(?:(?P<number>[0-9]{1,3})(?:(?P<mark>\s*+[:.)])|(?=[\s,;]|$))|(?P<letter>[a-t]) ?[:)]|:(?!\S{2,3}:))",
    re.IGNORECASE,
)
_SIDE_PILE = re.compile(r"\s*+(cell|foundation|reserve|waste) ?([0-9]{1,2})? ?:", re.IGNORECASE)
_COUNT, _DOWN = rf"(\d{{1,2}}|{'|'.join(_NUMBERS)})", r"(?: cards?)? ?(?:hidden|(?:face[- ]?)?down|cach.es?)"
_HIDDEN_COUNT = re.compile(
    rf"[\s,;]*+(?:[(\[<]{_COUNT}(?:{_DOWN})?[)\]>]|{_COUNT}{_DOWN})[:+]?", re.IGNORECASE
)
_REMARK = re.compile(r"(?:^|(?<=\s))(?:# (?=[^\W\d]{3})|//)")
_COUNTER = re.compile(r"(?<=\s\s)[A-Za-z][A-Za-z ]{2,30}: {0,9}\d{1,9}\s*+$")
# PySolFC puts these round its stock.
_ARROWS = re.compile("==>|<==")
_EMPTY = re.compile(r"[\s,;]*+\(?(?:empty|vide)\)?[\s,;]*+", re.IGNORECASE)

_MOST_MISTYPED_LINES = 3

Kind = Literal["stock", "deal", "column", "pile", "bare", "header", "gap"]


class Cell(NamedTuple):
    """A card, or `None` for a mark that stands for no card, and where it stands in its line."""

    card: Card | None
    start: int
    end: int


class Line(NamedTuple):
    """A "column" has a label or a colon, and a "bare" line only cards. A "header" numbers a table's columns.

    `label` is a column's number, and a "pile" line has `side_piles`. A "stock" that gives no cards may give their `amount`.
    """

    number: int
    kind: Kind
    text: str
    cells: list[Cell]
    label: int | None = None
    amount: int | None = None
    counts_deals: bool = False
    side_piles: RowOfPiles = RowOfPiles({})

    @property
    def cards(self) -> list[Card]:
        """As a column has them: two dashes before a card are a hidden one."""
        last = max((index for index, cell in enumerate(self.cells) if cell.card), default=-1)
        cells = [cell for cell in self.cells[: last + 1] if cell.card or self.is_two_dashes(cell)]
        return [cell.card or HIDDEN for cell in cells]

    def is_two_dashes(self, cell: Cell) -> bool:
        return self.text[cell.start : cell.end] == "--"


def lines_of(text: str) -> tuple[list[Line], bool]:
    """The lines, and whether their cards are ranks with no suit."""
    written = text.splitlines()
    plain = [folded(_ARROWS.sub("   ", line)) for line in written]
    words = [words_in(line) for line, _ in plain]
    suited = sum(word.has_a_suit for line in words for word in line)
    ranks_only = suited < 3 and sum(word.is_a_rank for line in words for word in line) > suited
    # With no suits, (5) is a count of hidden cards, unless brackets are also used for cards.
    counted = not ranks_only or not any(word.face_down for line in words for word in line[2:])
    lines: list[Line] = []
    begun, faults = False, list[tuple[int, SpiderError]]()
    for number, (line, places) in enumerate(plain, 1):
        line = line[: remark.start()] if (remark := _REMARK.search(line)) else line
        if (
            not _STOCK_COUNT.match(line)
            and (counter := _COUNTER.search(line))
            and line[: counter.start()].strip()
        ):
            line, beside = line[: counter.start()], _stock_count(number, counter[0])
            lines += [beside] if beside else []
        reader = _LineReader(number, line, written[number - 1], places, ranks_only, counted)
        try:
            lines.append(reader.read(begun))
        except SpiderError as fault:
            faults.append((number, fault))
        begun = begun or bool(faults) or lines[-1].kind != "gap"
    if faults:
        # A person mistypes a card or two. More bad lines than that are another program's way of writing.
        is_french = any(word.is_french for word in words[faults[0][0] - 1])
        if len(faults) > _MOST_MISTYPED_LINES and not is_french:
            raise UnknownForm.at_line(faults[0][0], written[faults[0][0] - 1].strip())
        raise faults[0][1]
    return lines, ranks_only


def _stock_count(number: int, text: str) -> Line | None:
    if not (match := _STOCK_COUNT.match(text)):
        return None
    in_deals = (match[2] or "").lower().startswith("d")
    return Line(number, "stock", text, [], amount=int(match[1]), counts_deals=in_deals)


class _LineReader(NamedTuple):
    number: int
    text: str
    written: str
    places: list[int]
    ranks_only: bool
    counted: bool

    def read(self, begun: bool) -> Line:
        """`begun` is whether any line before it was part of the position."""
        if counted := _stock_count(self.number, self.text):
            return counted
        if match := _SIDE_PILE.match(self.text):
            line = self._line("pile", match.end())
            return line._replace(
                side_piles=RowOfPiles({Pile(match[1].lower(), int(match[2] or 1)): line.cards})
            )
        if row := row_of_piles(self.number, self.text):
            cells = [Cell(card, 0, 0) for cards in row.piles.values() for card in cards]
            return Line(self.number, "pile", self.text, cells, side_piles=row)
        if (match := _STOCK.match(self.text)) and (
            ":" in match[0] or self._is_cards(match.end(), or_nothing=True)
        ):
            return self._line("stock", match.end())
        if (match := _DEAL.match(self.text)) and self._is_cards(match.end()):
            return self._line("deal", match.end())
        if self._is_header():
            cells = [Cell(None, word.start, word.end) for word in words_in(self.text)]
            return Line(self.number, "header", self.text, cells)
        match = None if _HIDDEN_COUNT.match(self.text) else _COLUMN.match(self.text)
        if match and (match["mark"] or not (match["number"] and self.ranks_only)):
            label = ord(match["letter"].lower()) - ord("a") + 1 if match["letter"] else match["number"]
            if (
                (begun and not match["letter"])
                or not label
                or self._is_cards(match.end(), or_nothing=":" in match[0])
            ):
                return self._line("column", match.end(), None if label is None else int(label))
        if _EMPTY.fullmatch(self.text) or [word.is_blank for word in words_in(self.text)] == [True]:
            return Line(self.number, "column", self.text, [])
        if self._is_cards(0) and not self.text.lstrip().startswith("# "):
            return self._line("bare", 0)
        # A blank line, a title or a remark. If it was meant as cards, the count of cards will tell.
        return Line(self.number, "gap", self.text, [])

    def _is_header(self) -> bool:
        texts = [word.text for word in words_in(self.text)]
        numbers = [str(number) for number in range(len(texts) + 1)]
        letters = list("ABCDEFGHIJKLMNOPQRST"[: len(texts)])
        return 2 < len(texts) <= limits.COLUMNS and texts in (
            numbers[:-1],
            numbers[1:],
            [each[-1] for each in numbers[1:]],
            letters,
        )

    def _is_cards(self, start: int, or_nothing: bool = False) -> bool:
        """Most of the line must be cards. Ranks are also numbers and words, so more than half must be those."""
        hidden, words = self._words(start)
        words = [word for word in words if not word.is_blank]
        cards = bool(hidden) + sum(bool(word.card(self.ranks_only)) or word.is_french for word in words)
        if not (words or hidden):
            return or_nothing
        return 2 * cards >= len(words) + bool(hidden) + self.ranks_only

    def _words(self, start: int) -> tuple[list[Cell], list[Word]]:
        """The hidden cards that the line begins by counting, and the words after them."""
        if _EMPTY.fullmatch(self.text, start):
            return [], []
        if not (self.counted and (match := _HIDDEN_COUNT.match(self.text, start))):
            return [], words_in(self.text, start)
        count = (match[1] or match[2]).lower()
        hidden = [Cell(HIDDEN, *match.span())] * (int(count) if count.isdigit() else _NUMBERS.index(count))
        return hidden, words_in(self.text, match.end())

    def _line(self, kind: Kind, start: int, label: int | None = None) -> Line:
        cells, words = self._words(start)
        for word in words:
            if not (card := word.card(self.ranks_only)) and not word.is_blank:
                end = self.places[min(word.end, len(self.places) - 1)]
                raise word.refusal(self.number, self.written[self.places[word.start] : end])
            cells.append(Cell(card, word.start, word.end))
        return Line(self.number, kind, self.text, cells, label)
