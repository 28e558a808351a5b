"""Where a search may skip moves or positions and still miss no win. Each function tests whether one reason holds.

A place is an index of the model's places.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from spidercore import Position
from spidercore_solver.codes import CODES, FLOOR, UNKNOWN, code_of, codes_in, set_of
from spidercore_solver.model.model import ANY_NUMBER, Model

Takes = Sequence[Sequence[int]]

# In place of the cards that must be home first. It never is, since no card has this code.
NEVER_SAFE = 1 << UNKNOWN + 1


def safe_after(model: Model, takes: Takes, before: dict[int, int]) -> list[int]:
    """By card: it can go to its foundation at no risk once these cards are home.

    Take the cards that go on it or before it, those that go on or before them, and so on. Once they are all home, a win
    that moves any of them is still a win with those moves left out. That needs one of each card, and it fails if
    emptying a column sooner would refill it sooner.
    """
    safe = [NEVER_SAFE] * CODES
    if model.refill:
        return safe
    if model.pairs_leave_for is not None:
        for card in _cards_with_no_partner(model, takes):
            safe[card] = 0
        return safe
    homes = [place for place in range(len(model.places)) if model.is_done_with(place)]
    if not len(before) == len(model.faces) == len(model.pack) or not _each_card_has_one_home(
        model, takes, homes
    ):
        return safe
    needs = dict(before)
    for place, card in product(range(len(model.places)), before):
        needs[card] |= 0 if place in homes else takes[place][card]
    for card in before:
        found, waiting = 0, needs[card]
        while waiting:
            found |= waiting
            for other in codes_in(waiting):
                waiting |= needs[other]
            waiting &= ~found
        safe[card] = NEVER_SAFE if found >> card & 1 else found
    return safe


def _cards_with_no_partner(model: Model, takes: Takes) -> list[int]:
    """Such as the Kings in Pyramid."""
    alone = set_of(model.faces)
    for place in range(len(model.places)):
        if place != model.pairs_leave_for:
            for onto in map(code_of, model.faces):
                alone &= ~(takes[place][onto] | (1 << onto if takes[place][onto] else 0))
    has_one_home = [place for place in range(len(model.places)) if model.kind(place) == "foundation"]
    return codes_in(alone) if has_one_home == [model.pairs_leave_for] else []


def _each_card_has_one_home(model: Model, takes: Takes, homes: list[int]) -> bool:
    """Foundations that are alike count as one."""
    return all(model.kind(home) == "foundation" for home in homes) and all(
        model.like[one] == model.like[other] or not takes[one][FLOOR] & takes[other][FLOOR]
        for one, other in product(homes, repeat=2)
    )


def nearly_home_is_enough(model: Model) -> bool:
    """May a card that a foundation would take now count as home?

    It may if, whenever it could be moved, it could go home instead, with each of the cards that move with it.
    """
    places = range(len(model.places))
    homes = list(filter(model.is_done_with, places))
    can_always_go_home = all(
        model.most_cards[place][home] for place in places if place not in homes for home in homes
    )
    lifts_only_what_fits = all(
        model.takes[column][onto] >> card & 1
        for column in range(model.columns)
        for card in map(code_of, model.faces)
        for onto in codes_in(model.lifts[card])
    )
    return can_always_go_home and lifts_only_what_fits


def arrangement_never_matters(model: Model) -> bool:
    """As in Klondike: a red 7 on either black 8 is as good as on the other, since it can move across at any time.

    A position is then known by its face-down cards and the first face-up card of each column. A card that could be
    uncovered by moving a series across counts as uncovered.
    """
    if len(model.faces) != len(model.pack) or any(model.like[: model.columns]):
        return False
    if (
        model.lift_limit
        or model.refill
        or model.covered_by
        or model.spaces_only_from
        or model.pairs_leave_for is not None
    ):
        return False
    if model.columns < 2 or model.most_cards[0][1] != ANY_NUMBER or model.open_stock is not None:
        return False
    piles = range(model.columns, len(model.places))
    if any(any(model.takes[pile]) and model.kind(pile) != "foundation" for pile in piles):
        return False
    if any(model.kind(pile) == "foundation" and not model.is_done_with(pile) for pile in piles):
        return False
    pairs = list(product(model.faces, repeat=2))
    goes_on = {model.takes[0][code_of(onto)] for onto in model.faces}
    return (
        all(
            model.fits(card, onto) == bool(model.lifts[code_of(card)] >> code_of(onto) & 1)
            for card, onto in pairs
        )
        # Two cards take either the same cards or none in common, and a series never comes round to a rank again.
        and all(one == other or not one & other for one, other in product(goes_on, repeat=2))
        and all(card.rank == onto.rank - 1 for card, onto in pairs if model.fits(card, onto))
    )


def is_in_order(model: Model, position: Position) -> bool:
    """Is each column some face-down cards and then one series? Play keeps it so, where arrangement never matters."""
    return all(
        not onto.face_up or (card.face_up and model.fits(card, onto))
        for column in position.columns
        for onto, card in pairwise(column)
    )


def talon_can_wait(model: Model, draw: int) -> bool:
    """If any card of the talon can be had at any time, it need not come to a column until something is to go on it.

    So where arrangement never matters, the move after that must build on it.
    """
    return draw == 1 and model.passes is None
