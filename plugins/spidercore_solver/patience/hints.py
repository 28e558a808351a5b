"""Hints for a game of patience.

Each plan ends in progress, and a plain deal is advised only while the stock has a card that is not known. So
however often the stock comes round, following hints never comes back to a position.
"""

from itertools import groupby

import attrs

from spidercore import DEAL, Hint, Message, Move, Pile, Position, Rules
from spidercore.events import Event
from spidercore_solver.general.searches import player_for
from spidercore_solver.hinting.reasons import card_over_the_turned
from spidercore_solver.hinting.shortest import shortest_turn, turns_a_card
from spidercore_solver.hinting.taste import LONG_PLAN
from spidercore_solver.patience import proof
from spidercore_solver.patience.board import DISTINCT
from spidercore_solver.patience.learning import Patience
from spidercore_solver.patience.search import EXHAUSTED, WON, Style
from spidercore_solver.patience.searches import Search, engine
from spidercore_solver.searching import Line

# Positions judged, by the path: when some card is not known, and when the win itself can be sought.
_NODES = {"tuned": (4000, 120_000), "general": (400, 3000)}
_POSITIONS_FOR_A_TURN = 200
_STYLES = Style(move=4), Style(which=DISTINCT, shortcut=False)

_LOST = Message("Nothing useful is left: no line of play makes progress, so the game is lost.")
_SEEMS_LOST = Message("The game seems lost: I found no line of play that makes progress.")


def hint(game: Patience, position: Position, wait: bool) -> Hint:
    """The `position` holds the cards that the player knows, in the stock too."""
    rules, path = game.rules, engine(game, position, wait)
    all_known = all(card.known for card in position.cards())
    for style in _STYLES:
        search = Search(game, path, position, style, _NODES[path.method][all_known]).run()
        if moves := search.line(to_first_progress=True):
            is_certain = search.state == WON and all_known and _wins(rules, position, search.line())
            return _with_the_shortest_turn(game, position, moves, 1.0 if is_certain else None)
        if not all(card.known for card in position.stock) and not rules.refusal(position, DEAL):
            return Hint(
                (DEAL,), Message("Deal now: no move is worth making first."), steps=(Hint((DEAL,), _DEAL),)
            )
    is_sure = search.state == EXHAUSTED and not rules.plugins_for("spider_veto") and proof.is_exact(game)
    return Hint((), _LOST if is_sure or not rules.legal_moves(position) else _SEEMS_LOST)


def _wins(rules: Rules, position: Position, moves: Line) -> bool:
    for move in moves:
        position = rules.play(position, move)
    return rules.is_won(position)


def _with_the_shortest_turn(game: Patience, position: Position, moves: Line, chance: float | None) -> Hint:
    best = attrs.evolve(_told(game, position, moves), chance=chance)
    if all(card.face_up for card in position.cards()):
        return best
    player = player_for(game.rules)
    longest = len(moves) if turns_a_card(player, position, moves) else LONG_PLAN
    turn = shortest_turn(player, position, longest, _POSITIONS_FOR_A_TURN)
    return attrs.evolve(best, alternatives=(_told(game, position, turn),) if turn else ())


_DEAL = Message("Deal")


def _told(game: Patience, position: Position, moves: Line) -> Hint:
    """Each move of cards is a step, and so are all the deals before one."""
    steps = []
    for is_dealing, alike in groupby(moves, lambda move: not move.count):
        for step in [tuple(alike)] if is_dealing else [(move,) for move in alike]:
            before, events = position, list[Event]()
            for move in step:
                position = game.rules.play(position, move, events)
            if is_dealing:
                words: str = Message("Deal until {card} shows", card=position.at(game.places[-1])[-1].name)
            else:
                words = _purpose(game, before, step[0], events)
            steps.append(Hint(step, words))
    reason = Message("{step}.", step=steps[0].reason)
    if len(steps) > 1:
        reason = Message(
            "{step}. The last step is this: {last}.", step=steps[0].reason, last=steps[-1].reason
        )
    return Hint(moves, reason, steps=tuple(steps))


def _purpose(game: Patience, position: Position, move: Move, events: list[Event]) -> str:
    card, beneath = position.at(move.source)[-move.count].name, position.at(move.target)
    kind = move.target.kind if isinstance(move.target, Pile) else "column"
    if game.tables.pairs:
        if kind == "foundation":
            return Message("Take {card} away", card=card)
        return Message("Pair {card} with {onto}", card=card, onto=beneath[-1].name)
    if kind == "foundation":
        return Message("Put {card} on a foundation", card=card)
    if kind == "cell":
        return Message("Put {card} in a free cell", card=card)
    if not beneath:
        return Message("Move {card} to the empty space", card=card)
    if card_over_the_turned(events):
        return Message("Put {card} on {onto}, and turn the card under it", card=card, onto=beneath[-1].name)
    return Message("Put {card} on {onto}", card=card, onto=beneath[-1].name)
