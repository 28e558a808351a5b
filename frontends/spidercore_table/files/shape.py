"""Laying a file's cards out as one game has them. All that is known of the game comes from its layout and its opening."""

from collections import Counter
from functools import lru_cache
from itertools import groupby

import attrs

from spidercore import Card, Game, Message, Pile, Position, Reading, Rules, SpiderError

_WASTE = Pile("waste")


def is_exact(reading: Reading) -> bool:
    """Our own position text has neither a form nor a pack size. It is taken just as it is."""
    return not (reading.form or reading.pack_size)


def has_its_columns(rules: Rules, reading: Reading) -> bool:
    if reading.rows:
        return reading.rows == _rows_of(rules)[: len(reading.rows)]
    return rules.layout.columns == len(reading.position.columns)


def laid_out(rules: Rules, reading: Reading) -> Position:
    if reading.pack_size not in (None, len(rules.layout.pack)):
        raise SpiderError(
            Message(
                "The file is of a game with {count} cards, but {name} has {wanted}.",
                count=reading.pack_size,
                name=rules.name,
                wanted=len(rules.layout.pack),
            )
        )
    position = _in_its_rows(rules, reading) if reading.rows else reading.position
    if not is_exact(reading):
        position = _with_its_reserves(rules, _with_its_foundations(rules, position))
    if reading.form:
        position = _with_its_faces(rules, position)
        _require_hidden_cards_beneath(rules, position)
    return position


@lru_cache(maxsize=256)
def opening_of(rules: Rules) -> Position:
    return Game(rules, 1).position


def is_an_opening(rules: Rules, position: Position) -> bool:
    """Are the places as high as when the game is dealt, with the same cards face down?"""
    if levels := [each for each in rules.variant.levels if isinstance(each, str)]:
        return any(position == Position.parse(text) for text in levels)
    opening = _opening_like(rules, position)
    return opening is not None and all(
        _faces(position.at(place)) == _faces(opening.at(place)) for place in range(len(opening.columns))
    )


def could_come_from_play(rules: Rules, position: Position) -> bool:
    """Play seldom turns a card face down or adds to the stock. So more of either speaks against a game."""

    def face_down(position: Position) -> int:
        return sum(not card.face_up for card in position.cards())

    opening = opening_of(rules)
    return face_down(position) <= face_down(opening) and len(position.stock) <= len(opening.stock)


def _faces(cards: tuple[Card, ...]) -> list[bool]:
    return [card.face_up for card in cards]


def _opening_like(rules: Rules, position: Position) -> Position | None:
    """The game's opening, if its places are as high as this position's.

    Programs differ in where they put the long columns of a featured game, so those are put in the position's order.
    """

    def sizes(position: Position) -> object:
        in_piles = Counter(pile.kind for pile, cards in position.piles.items() for _ in cards)
        return sorted(map(len, position.columns)), len(position.stock), in_piles

    opening = opening_of(rules)
    if sizes(position) != sizes(opening):
        return None
    heights, usual = list(map(len, position.columns)), list(map(len, opening.columns))
    if heights == usual:
        return opening
    columns = [opening.columns[usual.index(height)] for height in heights]
    return attrs.evolve(opening, columns=columns) if rules.variant.featured else None


def _rows_of(rules: Rules) -> tuple[int, ...]:
    """How many columns the layout draws in each row, from the top. A pyramid has one, two, three and so on."""
    spots = rules.layout.spots
    heights = [spots[column][1] if column in spots else None for column in range(rules.layout.columns)]
    return tuple(len(list(row)) for _, row in groupby(heights))


def _in_its_rows(rules: Rules, reading: Reading) -> Position:
    """A picture need not show the rows at the bottom that have been cleared."""
    if not has_its_columns(rules, reading):
        raise SpiderError(Message("The cards of {name} do not lie in rows like these.", name=rules.name))
    columns = reading.position.columns
    return attrs.evolve(reading.position, columns=[*columns, *[()] * (rules.layout.columns - len(columns))])


def _with_its_foundations(rules: Rules, position: Position) -> Position:
    """Other programs number the foundations in their own way, and often show only the top card of each.

    Where a game has no foundations, they also use that word for its waste, or for the runs that have left.
    """
    piles = {pile: cards for pile, cards in position.piles.items() if pile.kind != "foundation"}
    given = {pile: cards for pile, cards in position.piles.items() if pile.kind == "foundation" and cards}
    free = [pile for pile in rules.layout.piles if pile.kind == "foundation"]
    if not free and _WASTE in rules.layout.piles and len(given) == 1 and not piles.get(_WASTE):
        piles[_WASTE] = next(iter(given.values()))
    absent = Counter(rules.layout.pack) - Counter(card.turned() for card in position.cards())
    for written, cards in given.items() if free else ():
        whole = {pile: _built_up_to(rules, pile, cards, absent) for pile in free}
        taking = [pile for pile in free if rules.accepts(whole[pile][0], None, pile) is not False]
        pile = written if written in taking or not taking else taking[0]
        piles[pile] = whole.get(pile, cards)
        absent -= Counter(piles[pile][: -len(cards)])
        free = [each for each in free if each != pile]
    return attrs.evolve(position, piles=piles)


def _built_up_to(
    rules: Rules, pile: Pile, cards: tuple[Card, ...], absent: Counter[Card]
) -> tuple[Card, ...]:
    """A lone card on a foundation stands for all that must lie beneath it."""
    built = cards
    while len(cards) == 1 and built[0].known and len(built) < len(rules.layout.pack):
        beneath = [card for card in absent if card not in built and rules.accepts(built[0], card, pile)]
        if len(beneath) != 1:
            break
        built = (*beneath, *built)
    return built


def _with_its_reserves(rules: Rules, position: Position) -> Position:
    """One list of cards may stand for a row of reserves, each with one card."""
    given = [pile for pile in position.piles if pile.kind == "reserve"]
    reserves = [pile for pile in rules.layout.piles if pile.kind == "reserve"]
    if given != [Pile("reserve")] or not 1 < len(position.at(given[0])) <= len(reserves):
        return position
    spread = {pile: [card] for pile, card in zip(reserves, position.at(given[0]), strict=False)}
    return attrs.evolve(position, piles={**position.piles, **spread})


def _with_its_faces(rules: Rules, position: Position) -> Position:
    """If an opening marks no card face down, its shape says which are. Otherwise a hint would see them."""
    if not all(card.face_up for card in position.cards()) or not (opening := _opening_like(rules, position)):
        return position

    def turned(cards: tuple[Card, ...], model: tuple[Card, ...]) -> list[Card]:
        faces = _faces(model) if len(model) == len(cards) else _faces(cards)
        return [card.turned(face_up) for card, face_up in zip(cards, faces, strict=True)]

    return attrs.evolve(
        position,
        columns=list(map(turned, position.columns, opening.columns)),
        piles={pile: turned(cards, opening.piles.get(pile, ())) for pile, cards in position.piles.items()},
    )


def _require_hidden_cards_beneath(rules: Rules, position: Position) -> None:
    """Rows that are taken for columns can hold the right cards, but have face-down ones where play never puts them."""

    def odd_columns(position: Position) -> list[int]:
        faces = map(_faces, position.columns)
        return [number for number, column in enumerate(faces, 1) if column != sorted(column)]

    if len(odd := odd_columns(position)) > 1 and not odd_columns(opening_of(rules)):
        raise SpiderError(
            Message(
                "In columns {first} and {second} a face-down card lies on a face-up one, as it never does in {name}. "
                "If these lines are rows, line their cards up under one another.",
                first=odd[0],
                second=odd[1],
                name=rules.name,
            )
        )
