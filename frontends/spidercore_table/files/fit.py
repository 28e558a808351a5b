"""How well one reading of a file fits one game's rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

import attrs

from spidercore import Card, Game, Message, Position, Reading, Registry, Rules, SpiderError


@lru_cache(maxsize=4)
def every_variant(registry: Registry, variants: tuple[str, ...], house_rules: tuple[str, ...]) -> list[Rules]:
    """Those that can be played with these house rules."""
    found, faults = [], []
    for variant in variants:
        try:
            found.append(registry.rules(variant, house_rules))
        except SpiderError as error:
            faults.append(error)
    if not found:
        raise (faults or [SpiderError(Message("No variant is installed."))])[0]
    return found


def games_that_fit(candidates: Sequence[Rules], reading: Reading) -> Iterator[Game]:
    cards = len(list(reading.position.cards()))
    for rules in candidates:
        if rules.layout.columns != len(reading.position.columns) or cards > len(rules.layout.pack):
            continue
        # It takes long to find that cards make no runs, so typed cards are not put to every rare game.
        is_a_guess = reading.form and len(candidates) > 1 and not rules.variant.featured
        if is_a_guess and not _lacks_only_runs(rules, reading.position):
            continue
        with suppress(SpiderError):
            yield game_under(rules, reading)


def _lacks_only_runs(rules: Rules, position: Position) -> bool:
    """A quick look at the ranks alone: could the cards that are gone have left as runs?"""
    gone = len(rules.layout.pack) - len(list(position.cards()))
    absent = _ranks(rules.layout.pack) - _ranks(position.cards())
    for run in _ranks_of_runs(rules) if gone else ():
        if run <= absent:
            absent, gone = absent - run, gone - run.total()
    return gone <= 0


@lru_cache(maxsize=256)
def _ranks_of_runs(rules: Rules) -> list[Counter[int]]:
    """A cleared table shows which runs a pack makes."""
    try:
        cleared = Game(rules, position=Position([()] * rules.layout.columns, ())).position
    except SpiderError:
        return []
    return [_ranks(run) for run in cleared.runs]


def _ranks(cards: Iterable[Card]) -> Counter[int]:
    return Counter(card.rank for card in cards)


def game_under(rules: Rules, reading: Reading) -> Game:
    """Rows that are taken for columns can hold the right cards, but have face-down ones where play never puts them."""
    if reading.pack_size not in (None, len(rules.layout.pack)):
        raise SpiderError(
            Message(
                "The file is of a game with {count} cards, but {name} has {wanted}.",
                count=reading.pack_size,
                name=rules.name,
                wanted=len(rules.layout.pack),
            )
        )
    game = Game(rules, position=_with_faces(rules, reading))
    odd = _face_down_on_face_up(game.position) if reading.form else []
    if len(odd) > 1 and not _face_down_on_face_up(_opening(rules)):
        raise SpiderError(
            Message(
                "In columns {first} and {second} a face-down card lies on a face-up one, as it never does in {name}. "
                "If these lines are rows, line their cards up under one another.",
                first=odd[0],
                second=odd[1],
                name=rules.name,
            )
        )
    return game


def _face_down_on_face_up(position: Position) -> list[int]:
    faces = [[card.face_up for card in column] for column in position.columns]
    return [number for number, column in enumerate(faces, 1) if column != sorted(column)]


def _with_faces(rules: Rules, reading: Reading) -> Position:
    """If a typed opening marks no card face down, its shape says which are. Otherwise a hint would see them."""
    position = reading.position
    if not reading.form or not all(card.face_up for card in position.cards()):
        return position
    opening = _opening(rules)
    heights, usual = list(map(len, position.columns)), list(map(len, opening.columns))
    if sorted(heights) != sorted(usual) or len(position.stock) != len(opening.stock):
        return position
    # Programs differ in where they put the long columns.
    models = (
        opening.columns if heights == usual else [opening.columns[usual.index(height)] for height in heights]
    )
    columns = [
        [card.turned(like.face_up) for card, like in zip(column, model, strict=True)]
        for column, model in zip(position.columns, models, strict=True)
    ]
    return attrs.evolve(position, columns=columns)


@lru_cache(maxsize=256)
def _opening(rules: Rules) -> Position:
    return Game(rules, 1).position


@lru_cache(maxsize=256)
def _pack_of(rules: Rules) -> Counter[Card]:
    return Counter(rules.layout.pack)


def is_an_opening(rules: Rules, position: Position) -> bool:
    def shape(position: Position) -> object:
        return sorted([card.face_up for card in column] for column in position.columns), len(position.stock)

    return shape(position) == shape(_opening(rules))


def is_nearly_over(rules: Rules, position: Position) -> bool:
    return 2 * len(list(position.cards())) <= len(rules.layout.pack)


def face_down_at_first(rules: Rules) -> int:
    return "".join(rules.layout.rows).count("d")


def distance(rules: Rules, position: Position) -> tuple[int, bool, bool, int, int]:
    """Less is nearer: what does not fit; whether cards are gone; whether the game is rare; how many are gone; its size."""
    pack = _pack_of(rules)
    surplus = (Counter(card.turned() for card in position.cards() if card.known) - pack).total()
    misfit = surplus + 2 * abs(rules.layout.columns - len(position.columns))
    missing = abs(pack.total() - sum(1 for _ in position.cards()))
    # A file need not mention side piles that are empty, and in an opening they often are.
    unmentioned = (
        () if not missing and is_an_opening(rules, position) and rules.variant.usual else rules.layout.piles
    )
    misfit += len((set(unmentioned) - set(position.piles)) | (set(position.piles) - set(rules.layout.piles)))
    return misfit, missing > 0, not rules.variant.featured, missing, len(pack)


def may_be_meant(rules: Rules, position: Position) -> bool:
    """Is it fair to tell the player how these cards fall short of this game?"""
    misfit, _, _, missing, _ = distance(rules, position)
    has_its_columns = rules.layout.columns == len(position.columns)
    if rules.variant.featured:
        return has_its_columns or (misfit < 4 and not is_nearly_over(rules, position)) or missing <= 2
    return missing <= 2 and (has_its_columns or misfit < 4)
