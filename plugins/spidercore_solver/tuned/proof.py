"""Turning a search of the nearest game, which has run out of positions, into a proof about the real rules.

A veto or a refused deal only takes moves away, so a game with no win without them has none with them. Whatever else the
tables only guess at is put to the rules, for each position that the search has met.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import product

from spidercore import Card, Place, Position, Rules, SpiderError
from spidercore_solver.nearest.game import nearest_game
from spidercore_solver.nearest.samples import made_up
from spidercore_solver.proofs.cases import NOT_MODELLED, StandIn, Unfathomable, with_stand_ins
from spidercore_solver.tuned.exhaustive import Exhaustive
from spidercore_solver.tuned.records import SpiderRules
from spidercore_solver.tuned.tables import cards_of, move_of, position_of
from spidercore_solver.tuned.watching import every_answer

# With no more cards than this, no column can outgrow a row, nor a list of moves its room.
_MOST_CARDS = 156


def is_possible(rules: Rules, position: Position, tables: SpiderRules) -> bool:
    game = nearest_game(rules)
    deals_freely = game.deals_a_row and not tables.strict and not tables.skip
    dealing_hooks = ("spider_deal", "spider_deal_targets") if position.stock else ()
    return (
        not any(map(rules.plugins_for, (*NOT_MODELLED, *dealing_hooks)))
        and not (game.lifts_no_mixture or tables.banned.any())
        and all(pile.gives for pile in game.piles)
        and (deals_freely or not position.stock)
        and game.cards <= _MOST_CARDS
    )


def looks_at_places(rules: Rules) -> bool:
    """Might the rules tell apart two places that the tables take to be alike?"""
    return bool(rules.plugins_for("spider_is_won")) or _accepting_depends_on_the_position(rules)


def _accepting_depends_on_the_position(rules: Rules) -> bool:
    return rules.accepts(rules.layout.pack[0], None, 0) is None


def checks(rules: Rules, start: Position, search: Exhaustive) -> Iterator[bool]:
    """Whether the rules agree with the tables, one question at a time."""
    try:
        yield from _about_runs(rules, start, search)
        for question in _questions_about_positions(rules):
            yield from (not answer for answer in every_answer(question, start, search.rows_met()))
    except (Unfathomable, SpiderError):
        yield False


def _about_runs(rules: Rules, start: Position, search: Exhaustive) -> Iterator[bool]:
    for before, code, after in search.finishing_moves():
        position, move = position_of(before, start), move_of(code, start)
        yield bool(rules.refusal(position, move)) or str(rules.play(position, move)) == str(
            position_of(after, start)
        )
    for ends in search.ends():
        yield not any(rules.completed(cards_of(end)) for end in ends)
        if "cards" not in rules.arguments_for("spider_completed"):
            return


@lru_cache(maxsize=16)
def _questions_about_positions(rules: Rules) -> list[Callable[[Position], bool]]:
    """The tables take the answer to each to be no."""
    questions: list[Callable[[Position], bool]] = [rules.is_won] if rules.plugins_for("spider_is_won") else []
    if not rules.plugins_for("spider_accepts"):
        return questions
    game, layout, arguments = nearest_game(rules), rules.layout, rules.arguments_for("spider_accepts")
    if "move" in arguments:
        raise Unfathomable
    in_the_tables = [*layout.columns * [game.fits], *(pile.takes for pile in game.piles)]
    for (target, pairs), onto in product(
        zip([*range(layout.columns), *layout.piles], in_the_tables, strict=True), [None, *game.faces]
    ):
        refused = [card for card in game.faces if (card, onto) not in pairs]
        for card in refused if "card" in arguments else refused[:1]:
            if _may_accept(rules, card, onto, target):
                questions.append(partial(_accepts, rules, card, onto, target))
    return questions


def _may_accept(rules: Rules, card: Card, onto: Card | None, target: Place) -> bool:
    """Is there a doubt that the rules refuse this in every position?"""
    closed = StandIn()
    position = with_stand_ins(made_up(rules), columns=closed, piles=closed, stock=closed, runs=closed)
    try:
        return rules.ask("spider_accepts", position, card=card, onto=onto, target=target) is True
    except Unfathomable:
        return True


def _accepts(rules: Rules, card: Card, onto: Card | None, target: Place, position: Position) -> bool:
    cards = position.at(target)
    arises = not cards if onto is None else bool(cards) and cards[-1] == onto
    return arises and rules.ask("spider_accepts", position, card=card, onto=onto, target=target) is True
