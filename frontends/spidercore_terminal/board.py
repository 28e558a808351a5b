"""The cards of a view as lines of text. It needs no terminal."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from spidercore import Card
from spidercore_table.views import Cards, Pile, View

SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_INKS = {"S": "#1c2028", "C": "#1c2028", "H": "#c01830", "D": "#c01830"}
_FOUR_INKS = _INKS | {"C": "#11702f", "D": "#1455c0"}
_SIDEWAYS = "left", "right"
_MARK = "bold #ffd75f"


class Cell(NamedTuple):
    """One line of a column. It stands for the cards from index `first` to the next cell's."""

    text: str
    first: int
    suit: str | None


def cells(column: Sequence[str], height: int, ranks: Sequence[str], marks: Sequence[str] = ()) -> list[Cell]:
    """A column. Face-down cards share a line; if that is too tall, so do the middles of its unmarked series."""
    cards, result = list(map(Card.parse, column)), []
    for face_up, places in groupby(range(len(cards)), lambda place: cards[place].face_up):
        group = list(places)
        if face_up:
            result += [Cell(_face(cards[at], ranks), at, cards[at].suit) for at in group]
        else:
            result.append(Cell(f"#{len(group)}", group[0], None))
    start = 0
    while len(result) > height and start < len(result):
        end = start
        while end + 1 < len(result) and _follows(cards[result[end + 1].first], cards[result[end].first]):
            end += 1
            if marks and marks[result[end].first]:
                break
        if end - start > 2:
            result[start + 1 : end] = [Cell(":", result[start + 1].first, result[start + 1].suit)]
            end = start + 2
        start = end + 1
    return result


def fitted(column: list[Cell], height: int) -> tuple[list[Cell], list[Cell]]:
    """A column that is still too tall keeps its first line and its free end. Returns it, and the cells left out."""
    if len(column) <= max(height, 3):
        return column, []
    cut = len(column) - max(height, 3) + 2
    left_out = column[1:cut]
    return [
        column[0],
        Cell(f"+{column[cut].first - column[1].first}", column[1].first, None),
        *column[cut:],
    ], left_out


def _face(card: Card, ranks: Sequence[str]) -> str:
    return ranks[card.rank - 1] + SIGNS[card.suit] if card.known else "??"


def _follows(card: Card, onto: Card) -> bool:
    """Only cards that their neighbours give away may be left out."""
    return card.suit == onto.suit and card.rank + 1 == onto.rank


class Board:
    """Side piles on top, and columns beneath. `spots` says what lies at each column and line of the screen.

    A spot's count is how many cards lie from there to the free end, and 0 where there is no card.
    """

    def __init__(self, view: View, width: int, height: int) -> None:
        self._view, self._inks = (
            view,
            (_FOUR_INKS if view.settings.four_colours else _INKS) | {"?": "#1668b8"},
        )
        self._marks = _marks(view)
        self.pitch = max(4, min(9, width // len(view.columns)))
        # With one space between columns, a mark there would touch both, so it goes under its column.
        self._crowded = self.pitch < 5
        self.width = self.pitch * len(view.columns)
        self.text, self.spots = Text(no_wrap=True), dict[tuple[int, int], Cards]()
        self.free_cards: dict[str, tuple[int, int]] = {}
        self._x = self._y = 0
        if view.columns[0].spot:
            self._write_at_their_spots(width, height)
        else:
            self._write_side_piles(width)
            self._write_row(
                [(index * self.pitch, each) for index, each in enumerate(view.columns)], height - self._y - 1
            )

    def _write_at_their_spots(self, width: int, height: int) -> None:
        """Text cannot overlap, so each height has its own lines, and the nearest neighbours are one place apart."""
        rows: dict[float, list[tuple[float, Pile]]] = {}
        for pile in self._view.piles + self._view.columns:
            assert pile.spot
            rows.setdefault(pile.spot.y, []).append((pile.spot.x, pile))
        if any(pile.spot and pile.spot.direction in _SIDEWAYS for row in rows.values() for _, pile in row):
            self._write_sideways_fans(
                [sorted(rows[y], key=lambda each: each[0]) for y in sorted(rows)], width
            )
            return
        gaps = [other - one for row in rows.values() for one, other in pairwise(sorted(x for x, _ in row))]
        step = max(0.5, min(gaps, default=1))
        across = 1 + max(x for row in rows.values() for x, _ in row) / step
        self.pitch = max(4, min(9, int(width / across)))
        self._crowded = self.pitch < 5
        for y in sorted(rows):
            row = [
                (round(x / step * self.pitch), pile) for x, pile in sorted(rows[y], key=lambda each: each[0])
            ]
            self._write_row(row, height - self._y - 1 if y == max(rows) else None)
            self.width = max(self.width, self._x)
            if y != max(rows):
                self._next_line()

    def _write_sideways_fans(self, rows: list[list[tuple[float, Pile]]], width: int) -> None:
        """Each row of places is one line of cards. A fan that is too long for its room begins with a count."""
        extents = {pile.place: _extent(pile) for row in rows for _, pile in row}
        scale = min(12.0, width / (0.1 + max(end for _, end in extents.values())))
        self._crowded = False
        for row in rows:
            for _, pile in row:
                start, end = (int(scale * each) for each in extents[pile.place])
                room = max(1, (end - start - 3) // 4)
                shown: list[Cell | None] = [*cells(pile.cards, 99, self._view.ranks)] or [None]
                if pile.spot and pile.spot.direction not in _SIDEWAYS:
                    shown = shown[-1:]
                elif len(shown) > room and (last := shown[1 - room or -1 :])[0]:
                    shown = [Cell(f"+{last[0].first}", 0, None), *last]
                self._write_a_fan(pile, shown, start, end)
            self.width = max(self.width, self._x)
            self._next_line()
            self._next_line()

    def _write_a_fan(self, pile: Pile, shown: Sequence[Cell | None], start: int, end: int) -> None:
        """Its name is at its covered end."""
        ends = [*(cell.first for cell in shown[1:] if cell), len(pile.cards)]
        cards, is_leftwards = list(zip(shown, ends, strict=True)), pile.spot and pile.spot.direction == "left"
        self._write(" " * ((end - 3 - 4 * len(shown) if is_leftwards else start) - self._x), "", None)
        if not is_leftwards:
            self._write(pile.place.rjust(3), "bold", Cards(pile.place, 0))
        for cell, last in reversed(cards) if is_leftwards else cards:
            self._write_card(pile, cell, last, 4)
        if is_leftwards:
            self._write(f" {pile.place:<2}", "bold", Cards(pile.place, 0))

    def _write_side_piles(self, screen_width: int) -> None:
        """Each shows its name and its free card; one that holds more also shows how many."""
        piles = self._view.piles
        self.width = max(self.width, min(screen_width, 12 * len(piles)))
        for pile in piles:
            if self._x + 12 > self.width and self._x:
                self._next_line()
            self._write(pile.place.rjust(3), "bold", Cards(pile.place, min(1, len(pile.cards))))
            self._write_card(pile, next(iter(self._cells_of(pile, 1)), None), len(pile.cards), 5)
            self._write((f"×{len(pile.cards)}" if pile.cards[1:] else "").ljust(4), "", None)
        if piles:
            self._next_line()

    def _write_row(self, places: list[tuple[int, Pile]], height: int | None) -> None:
        """Each place hangs at its distance from the left. With no `height`, the row takes only what it needs."""
        costs = {each.place: each.cost for each in self._view.targets}
        lines = [self._cells_of(pile, height or 99) for _, pile in places]
        left_out: dict[Pile, list[Cell]] = {}
        if height and max(map(len, lines)) > height:
            height -= 1  # The last line lists the cards that are left out.
            lines = [self._cells_of(pile, height) for _, pile in places]
            for index, (_, pile) in enumerate(places):
                lines[index], left_out[pile] = fitted(lines[index], height)
        for left, pile in places:
            name = pile.label if pile.kind == "column" else pile.place
            self._write(" " * (left - self._x), "", None)
            self._write(" " + name.center(self.pitch - 1), "bold", Cards(pile.place, 0))
        for row in range(max(height or 1, *map(len, lines))):
            self._next_line()
            for (left, column), shown in zip(places, lines, strict=True):
                self._write(" " * (left - self._x), "", None)
                if row < len(shown):
                    self._write_the_cards_under(column)
                    end = shown[row + 1].first if row + 1 < len(shown) else len(column.cards)
                    self._write_card(column, shown[row], end, self.pitch)
                elif row == 0:
                    self._write_card(column, None, 0, self.pitch)
                else:
                    cost = costs.get(column.place, 1) if row == max(1, len(shown)) else 1
                    words = f" ×{cost}" if cost > 1 else ""
                    if self._crowded and row == max(1, len(shown)) and column.place in self._marks:
                        words = words or f"  {self._marks[column.place][1]} "
                    self._write(words.center(self.pitch)[: self.pitch], _MARK, Cards(column.place, 0))

        if too_tall := [pile for pile, cells in left_out.items() if cells]:
            pointed = self._view.cursor and self._view.cursor.place
            pile = next((each for each in too_tall if each.place == pointed), too_tall[0])
            self._write_left_out(pile, left_out[pile])

    def _write_the_cards_under(self, pile: Pile) -> None:
        """A waste that is dealt by threes shows all three, side by side, if there is room for that."""
        beside = min(pile.spot.fan - 1, self.pitch // 4, len(pile.cards) - 1) if pile.spot else 0
        for index in range(len(pile.cards) - 1 - beside, len(pile.cards) - 1):
            [cell] = cells(pile.cards[index : index + 1], 1, self._view.ranks)
            self._write_card(pile, cell._replace(first=index), index + 1, 4)

    def _write_left_out(self, pile: Pile, left_out: list[Cell]) -> None:
        self._next_line()
        self._write(f"{pile.label:>3} +", "bold", None)
        for cell in left_out[-((self.width - 5) // 4) :]:
            self._write_card(pile, cell, cell.first + 1, 4)

    def _cells_of(self, pile: Pile, height: int) -> list[Cell]:
        """A place whose cards are not spread shows only its free card."""
        if pile.spot.direction == "down" if pile.spot else pile.kind == "column":
            return cells(pile.cards, height, self._view.ranks, pile.marks)
        return [
            each._replace(first=len(pile.cards) - 1) for each in cells(pile.cards[-1:], 1, self._view.ranks)
        ]

    def _write_card(self, pile: Pile, cell: Cell | None, end: int, width: int) -> None:
        """`end` is the index after the last card that the cell stands for. No cell is an empty place."""
        count, mark = self._marks.get(pile.place, (0, " "))
        marked = cell is None or end > len(pile.cards) - count
        spot = Cards(pile.place, len(pile.cards) - cell.first if cell else 0)
        self._write(mark if marked and not (self._crowded and pile.kind == "column") else " ", _MARK, spot)
        if end == len(pile.cards):
            self.free_cards[pile.place] = self._x, self._y
        if cell is None:
            self._write(set_cell_size((pile.space or "·").center(width - 1), width - 1), "", spot)
        elif rules_mark := next(filter(None, pile.marks[cell.first : end]), ""):
            # Where there is no room for the mark's text, its colour and the italics still show it.
            words = f"{cell.text} {rules_mark}" if width - 2 > len(cell.text) + 1 else cell.text + rules_mark
            ink = self._inks[cell.suit or "S"]
            self._write(
                set_cell_size(words.center(width - 1), width - 1), f"bold italic {ink} on #bfe3ff", spot
            )
        elif cell.suit:
            paper = "#ffe9a0" if marked else "#fafaf2"
            self._write(
                cell.text.center(width - 1),
                f"bold {'underline ' if marked and self._crowded else ''}{self._inks[cell.suit]} on {paper}",
                spot,
            )
        else:
            self._write(cell.text.center(width - 1), "#c8d6ee on #24456e", spot)

    def _write(self, words: str, style: str, spot: Cards | None) -> None:
        self.text.append(words, style)
        if spot:
            self.spots |= {(self._x + offset, self._y): spot for offset in range(cell_len(words))}
        self._x += cell_len(words)

    def _next_line(self) -> None:
        self.text.append("\n")
        self._x, self._y = 0, self._y + 1


def _extent(pile: Pile) -> tuple[float, float]:
    """From where to where a place's cards can lie, in card widths."""
    assert pile.spot
    x, reach = pile.spot.x, pile.spot.reach or 0
    return x - reach * (pile.spot.direction == "left"), x + 1 + reach * (pile.spot.direction == "right")


def _marks(view: View) -> dict[str, tuple[int, str]]:
    """How many cards of a place are marked, and with what. Characters show under NO_COLOR too."""
    marks = dict.fromkeys(view.marked, (1, "!"))
    if view.hint and view.hint.target:
        marks[view.hint.target] = 1, "!"
    if view.hint and view.hint.cards:
        marks[view.hint.cards.place] = view.hint.cards.count, "?"
    if view.cursor:
        marks[view.cursor.place] = 1 if view.held else view.cursor.count, ">"
    if view.held:
        marks[view.held.place] = view.held.count, "*"
    return marks
