"""From the parts of the table to the view that a frontend draws."""

from functools import lru_cache

import attrs

from spidercore import (
    STOCK,
    Action,
    Message,
    Place,
    SpiderError,
)
from spidercore_table import views
from spidercore_table.commands.parts import Commands, Parts
from spidercore_table.display.piles import card_texts, cards_to_name, marks_of, pile_of
from spidercore_table.display.status import counters_of, message_of, subtitle_of
from spidercore_table.display.timing import seconds_to_count_on, what_is_coming
from spidercore_table.features.cards import controls
from spidercore_table.games.stock import SMALL_DEAL, cards_in_a_deal, deals_left
from spidercore_table.play import gestures
from spidercore_table.play.aim import groups_of
from spidercore_table.play.hand import Hand
from spidercore_table.variants.spots import spots_of
from spidercore_table.words import texts
from spidercore_table.words.language import Translator
from spidercore_table.words.texts import place_name

_A_DRAFT = Message("From a position")
_AIMING_DOT = "•"
# Nearly every offer is the same from one view to the next.
_offer = lru_cache(maxsize=1000)(views.Offer)


def view_of(parts: Parts, events: tuple[views.Event, ...], is_woken: bool) -> views.View:
    """While a dialog replays a game, that game is on show in place of the player's.

    `is_woken` says whether the frontend is told when a job finishes, or has to keep looking.
    """
    form = parts.dialogs.form
    game = form.game if form and form.game else parts.current.game
    position, is_live = (form and form.seen) or game.position.masked(), game is parts.current.game
    pointing, (message, tone) = form and form.pointing, message_of(parts)
    # Cards that are still being entered are no game yet, and `game` only lends them its rules.
    is_a_draft = bool(pointing) and not is_live
    choices = gestures.Choices([], [], "playing") if is_a_draft else gestures.choices(game)
    asked = {*game.asked} if is_live else cards_to_name(position, pointing.at) if pointing else set()
    in_a_deal = cards_in_a_deal(game.rules, game.start)
    marks, spots = marks_of(game.rules, position), spots_of(game.rules, in_a_deal)
    marks |= dict.fromkeys(parts.aim.spots(position) if is_live else (), _AIMING_DOT)
    is_busy, due = what_is_coming(parts, is_woken=is_woken)

    def pile(place: Place) -> views.Pile:
        shown = pile_of(game, position, place, marks, spots.get(place), parts.translate)
        if asked:
            cards = ["??" if (place, index) in asked else card for index, card in enumerate(shown.cards)]
            shown = attrs.evolve(shown, cards=tuple(cards))
        return attrs.evolve(shown, liftable=len(shown.cards)) if pointing else shown

    cursor = (
        views.Cards(place_name(parts.hand.place), parts.hand.count) if parts.hand.shown and is_live else None
    )
    if pointing:
        place, index = pointing.at
        cursor = views.Cards(place_name(place), len(position.at(place)) - index)
    return views.View(
        showing=parts.current.changes + parts.dialogs.changes_of_game,
        title=texts.title_of(game.rules.name, parts.registry, parts.translate),
        subtitle=parts.translate(
            subtitle_of(parts) if is_live else _A_DRAFT if is_a_draft else texts.deal_label(game)
        ),
        columns=tuple(map(pile, range(len(position.columns)))),
        piles=tuple(map(pile, position.piles)),
        stock=len(position.stock),
        deals_left=deals_left(len(position.stock), in_a_deal),
        stock_spot=spots.get(STOCK),
        deals_quickly=bool(position.stock) and in_a_deal <= SMALL_DEAL < len(position.columns),
        runs=tuple(map(card_texts, position.runs)),
        has_runs=bool(position.runs) or "cards" in game.rules.arguments_for("spider_completed"),
        has_stock=bool(position.stock or game.start.stock or game.rules.layout.stock_size),
        status=choices.status,
        moves=game.tally.moves,
        score=texts.score_of(game),
        counters=counters_of(parts, game=game, is_live=is_live),
        message=message,
        tone=tone,
        marked=tuple(map(place_name, parts.notices.marked)),
        legal_moves=tuple(map(str, choices.moves)),
        actions=_actions(choices.actions, parts.translate),
        commands=_offers(parts.commands, parts.translate),
        repeating_keys=controls.repeating_keys(parts.commands),
        cursor=cursor,
        held=parts.hand.held and views.Cards(place_name(parts.hand.held[0]), parts.hand.held[1]),
        targets=_targets(parts.hand, parts.translate),
        hint=None if form else _hint(parts),
        dialog=form and form.shown(parts.translate, controls.dialog_keys(parts.commands)),
        events=events,
        settings=parts.settings.shown(),
        ranks=parts.translate.ranks,
        busy=is_busy,
        due=due,
        counts_as=parts.current.opened.counts_as.name.lower(),
        seconds=seconds_to_count_on(parts),
    )


def _actions(legal: list[Action], say: Translator) -> tuple[views.Action, ...]:
    groups = {action.name: group.label for group in groups_of(legal) for action in group.actions}

    def shown(action: Action) -> views.Action:
        place, index = action.at if isinstance(action.at, tuple) else (action.at, None)
        label, at = say(action.title or action.name), None if place is None else place_name(place)
        return views.Action(action.name, label, say(groups[action.name]), at, index)

    return tuple(map(shown, legal))


def _offers(commands: Commands, say: Translator) -> tuple[views.Offer, ...]:
    return tuple(
        _offer(name, say(label), each.keys, each.arguments, commands.is_enabled(each))
        for name, each in commands.named.items()
        if (label := commands.label_of(each)) is not None
    )


def _targets(hand: Hand, say: Translator) -> tuple[views.Target, ...]:
    try:
        costs = hand.costs()
    except SpiderError:
        return ()
    return tuple(
        views.Target(
            place_name(place),
            cost,
            say(Message("One move") if cost == 1 else Message("{count} moves", count=cost)),
        )
        for place, cost in costs.items()
    )


def _hint(parts: Parts) -> views.Hint | None:
    following, moves = parts.coach.following, parts.coach.moves
    if not (following and moves):
        return None
    game, move = parts.current.game, moves[0]
    action = game.rules.actions(game.position)[move.action] if move.action else None
    transfers = action.transfers if action and action.at != STOCK else ()
    start, end, count = transfers[0] if transfers else (move.source, move.target, move.count)
    source, target = (each[0] if isinstance(each, tuple) else each for each in (start, end))
    if isinstance(start, tuple) and not isinstance(source, str):
        # A card from within a place is pointed out with those that lie on it.
        count = len(game.position.at(source)) - start[1]
    cards = views.Cards(place_name(source), count) if count and not isinstance(source, str) else None
    return views.Hint(
        moves=tuple(map(str, moves)),
        reason=parts.translate(following.words()),
        cards=cards,
        target=place_name(target) if cards and not isinstance(target, str) else None,
        steps=tuple(parts.translate(each.reason) for each in following.steps),
        step=following.step_of(following.played or 0),
        chance=following.plan.chance,
    )
