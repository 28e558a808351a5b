"""From the parts of the table to the view that a frontend draws."""

from contextlib import suppress
from functools import lru_cache

import attrs

from spidercore import (
    STOCK,
    Action,
    Card,
    Game,
    Message,
    Pile,
    Place,
    Position,
    Registry,
    Rules,
    SpiderError,
)
from spidercore_table import texts, views
from spidercore_table.catalogue import GRADES, catalogue
from spidercore_table.coach.par import Par
from spidercore_table.coach.questions import Coach
from spidercore_table.coach.review import Review
from spidercore_table.jobs.slot import FileJob
from spidercore_table.language import Translator
from spidercore_table.lines import cards_in_a_deal, line_length
from spidercore_table.notices import Notices
from spidercore_table.play import gestures
from spidercore_table.play.aim import Aim, groups_of
from spidercore_table.play.clock import Clock
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.hand import Hand
from spidercore_table.results.counting import CountsAs
from spidercore_table.settings import Settings
from spidercore_table.spots import spots_of
from spidercore_table.texts import place_name
from spidercore_table.ui import controls, moving
from spidercore_table.ui.commands import Commands
from spidercore_table.ui.dialogs import Dialogs
from spidercore_table.ui.parts import Parts
from spidercore_table.ui.playback import Playback

# A frontend that passed no `wake` still learns soon of an answer.
_SECONDS_BETWEEN_LOOKS = 0.1
# A service shows many games by turns, and would empty a small cache between one view of a game and the next.
_MOST_GAMES = 2048
# A stock that is turned in so few cards at a time is tapped through quickly.
_SMALL_DEAL = 3
_A_DRAFT = Message("From a position")
_AIMING_DOT = "•"
_Marks = dict[Place | tuple[Place, int], str]


def view_of(
    current: CurrentGame,
    hand: Hand,
    aim: Aim,
    notices: Notices,
    settings: Settings,
    registry: Registry,
    say: Translator,
    commands: Commands,
    dialogs: Dialogs,
    parts: Parts,
    /,
    is_woken: bool,
) -> views.View:
    """While a dialog replays a game, that game is on show in place of the player's."""
    form = dialogs.form
    game = form.game if form and form.game else current.game
    position, is_live = (form and form.seen) or game.position.masked(), game is current.game
    pointing, (message, tone) = form and form.pointing, parts.call(_message)
    # Cards that are still being entered are no game yet, and `game` only lends them its rules.
    is_a_draft = bool(pointing) and not is_live
    choices = gestures.Choices([], [], "playing") if is_a_draft else gestures.choices(game)
    asked = {*game.asked} if is_live else _gaps(position, pointing.at) if pointing else set()
    in_a_deal = cards_in_a_deal(game.rules, game.start)
    marks, spots = _marks(game.rules, position), spots_of(game.rules, in_a_deal)
    marks |= dict.fromkeys(aim.spots(position) if is_live else (), _AIMING_DOT)
    is_busy, due = parts.call(_what_is_coming, is_woken=is_woken)

    def pile(place: Place) -> views.Pile:
        shown = _pile(game, position, place, marks, spots.get(place), say)
        if asked:
            cards = ["??" if (place, index) in asked else card for index, card in enumerate(shown.cards)]
            shown = attrs.evolve(shown, cards=tuple(cards))
        return attrs.evolve(shown, liftable=len(shown.cards)) if pointing else shown

    cursor = views.Cards(place_name(hand.place), hand.count) if hand.shown and is_live else None
    if pointing:
        place, index = pointing.at
        cursor = views.Cards(place_name(place), len(position.at(place)) - index)
    return views.View(
        showing=current.changes + dialogs.changes_of_game,
        title=texts.title_of(game.rules.name, registry, say),
        subtitle=say(
            parts.call(_subtitle) if is_live else _A_DRAFT if is_a_draft else texts.deal_label(game)
        ),
        columns=tuple(map(pile, range(len(position.columns)))),
        piles=tuple(map(pile, position.piles)),
        stock=len(position.stock),
        deals_left=-(-len(position.stock) // in_a_deal),
        stock_spot=spots.get(STOCK),
        deals_quickly=bool(position.stock) and in_a_deal <= _SMALL_DEAL < len(position.columns),
        runs=tuple(map(_texts, position.runs)),
        has_runs=bool(position.runs) or "cards" in game.rules.arguments_for("spider_completed"),
        status=choices.status,
        moves=game.tally.moves,
        score=texts.score_of(game),
        counters=parts.call(_counters, game=game, is_live=is_live),
        message=message,
        tone=tone,
        marked=tuple(map(place_name, notices.marked)),
        legal_moves=tuple(map(str, choices.moves)),
        actions=_actions(choices.actions, say),
        commands=_offers(commands, say),
        repeating_keys=controls.repeating_keys(commands),
        cursor=cursor,
        held=hand.held and views.Cards(place_name(hand.held[0]), hand.held[1]),
        targets=_targets(hand, say),
        hint=None if form else parts.call(_hint),
        dialog=form and form.shown(say, controls.dialog_keys(commands)),
        events=notices.take_events(),
        settings=settings.shown(),
        ranks=say.ranks,
        busy=is_busy,
        due=due,
        counts_as=current.opened.counts_as.name.lower(),
        seconds=parts.call(_seconds_to_count_on),
    )


def _gaps(draft: Position, pointed_at: tuple[Place, int]) -> set[tuple[Place, int]]:
    """The cards of a draft that are still to be named."""
    in_sight = {
        (place, index)
        for place, cards in enumerate(draft.columns)
        for index, card in enumerate(cards)
        if card.face_up
    }
    ends = {(pile, len(cards) - 1) for pile, cards in draft.piles.items() if cards}
    return {
        (place, index) for place, index in {pointed_at, *in_sight, *ends} if not draft.at(place)[index].known
    }


@lru_cache(maxsize=1024)
def _texts(cards: tuple[Card, ...]) -> tuple[str, ...]:
    return tuple(str(card) if card.known else "<??>" for card in cards)


def _pile(
    game: Game, seen: Position, place: Place, marks: _Marks, spot: views.Spot | None, say: Translator
) -> views.Pile:
    try:
        liftable = min(len(gestures.liftable(game, place)), len(seen.at(place)))
        carriable = gestures.most_carried(game, place)
    except SpiderError:
        liftable = carriable = 0
    kind, label = (place.kind, say(place.name)) if isinstance(place, Pile) else ("column", str(place + 1))
    cards = _texts(seen.at(place))
    own = (
        tuple(say(marks.get((place, index), "")) for index in range(len(cards)))
        if marks
        else ("",) * len(cards)
    )
    return views.Pile(
        place_name(place),
        kind,
        label,
        cards,
        liftable,
        own,
        say(marks.get(place, "")),
        spot,
        min(carriable, len(cards)),
    )


def _marks(rules: Rules, seen: Position) -> _Marks:
    """A plugin that fails here, or in its counters, is reported by the game's standing."""
    with suppress(SpiderError):
        return rules.marks(seen)
    return {}


def _subtitle(current: CurrentGame, dealer: Dealer, coach: Coach, registry: Registry, /) -> str:
    opened, label = current.opened, texts.deal_label(current.game)
    if coach.is_teaching:
        return Message("The lesson")
    if opened.stored.day:
        label = Message("Challenge of {day}", day=opened.stored.day)
    elif dealer.is_unchecked:
        label = Message("{deal}, not known to be winnable", deal=label)
    elif grade := _grade(registry, opened.game.rules, opened.game.deal):
        label = Message("{deal} ({grade})", deal=label, grade=grade)
    return Message("Assisted · {deal}", deal=label) if opened.counts_as is CountsAs.ASSISTED else label


@lru_cache(maxsize=_MOST_GAMES)
def _grade(registry: Registry, rules: Rules, deal: int | None) -> str | None:
    return next((GRADES[each.grade] for each in catalogue(registry, rules) if each.number == deal), None)


def _counters(
    par: Par, settings: Settings, say: Translator, /, game: Game, is_live: bool
) -> tuple[views.Counter, ...]:
    """A game that is only being watched has no par and no time."""
    tally, known = game.tally, par.known
    counters: list[tuple[str, str, object]] = [("moves", Message("Moves"), tally.moves)]
    if is_live:
        if tally.undos and (length := line_length(game)) != tally.moves:
            counters.append(("line", Message("Not undone"), length))
        counters.append(("par", Message("Par"), "-" if known.par is None else known.par))
        if known.best is not None:
            counters.append(("best", Message("Best"), known.best))
    own: list[tuple[str, str, object]] = []
    with suppress(SpiderError):
        own = game.rules.counters(game.position, tally)
    counters += [each for each in own if each[0] not in ("score", "time")]
    if settings["score"]:
        score = texts.score_of(game)
        counters.append(("score", Message("Score"), "?" if score is None else score))
    if is_live and settings["clock"]:
        counters.append(("time", Message("Time"), texts.duration(tally.seconds)))
    # A rule's counter takes the place of ours of the same name.
    shown = {each[0]: each for each in counters}
    shown |= {each[0]: each for each in own if each[0] != "score" or settings["score"]}
    return tuple(views.Counter(name, say(label), say(value)) for name, label, value in shown.values())


def _message(
    notices: Notices,
    aim: Aim,
    current: CurrentGame,
    coach: Coach,
    review: Review,
    file_job: FileJob,
    dialogs: Dialogs,
    say: Translator,
    /,
) -> tuple[str, str]:
    """The message and its tone. A hint's reason is on show for as long as the hint is."""
    if notices.refusal:
        return " ".join(map(say, [notices.refusal, *notices.warnings])), "refusal"
    form = dialogs.form
    sentences: list[object] = [*notices.warnings, *notices.news]
    if aim.group and not form:
        sentences.append(aim.words())
    elif file_job.slot.busy:
        sentences.append(Message("Reading a long file… Esc stops that."))
    elif current.game.asked and not form:
        sentences.append(Message("Press the card that shows a question mark, and say which it is."))
    elif coach.slot.busy:
        sentences.append(Message("Thinking…"))
    elif coach.following and not form:
        sentences.append(coach.following.words())
    elif current.standing and current.standing not in sentences and not (form and form.game):
        sentences.append(current.standing)
    elif not (form or sentences) and current.opened.stored.log and moving.can_finish(current):
        sentences.append(
            Message("Only the cards are left to join up. Finish plays those moves, and the win still counts.")
        )
    if review.slot.busy:
        sentences.append(Message("Reviewing: {percent}%", percent=round(100 * review.done)))
    is_serious = notices.warnings or any(isinstance(each, SpiderError) for each in sentences)
    return " ".join(map(say, sentences)), "warning" if is_serious else "news"


def _actions(legal: list[Action], say: Translator) -> tuple[views.Action, ...]:
    groups = {action.name: group.label for group in groups_of(legal) for action in group.actions}

    def shown(action: Action) -> views.Action:
        place, index = action.at if isinstance(action.at, tuple) else (action.at, None)
        label, at = say(action.title or action.name), None if place is None else place_name(place)
        return views.Action(action.name, label, say(groups[action.name]), at, index)

    return tuple(map(shown, legal))


def _offers(commands: Commands, say: Translator) -> tuple[views.Offer, ...]:
    return tuple(
        views.Offer(name, say(label), each.keys, each.arguments, commands.is_enabled(each))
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


def _hint(coach: Coach, current: CurrentGame, say: Translator, /) -> views.Hint | None:
    following, moves = coach.following, coach.moves
    if not (following and moves):
        return None
    game, move = current.game, moves[0]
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
        reason=say(following.words()),
        cards=cards,
        target=place_name(target) if cards and not isinstance(target, str) else None,
        steps=tuple(say(each.reason) for each in following.steps),
        step=following.step_of(following.played or 0),
        chance=following.plan.chance,
    )


def _seconds_to_count_on(current: CurrentGame, clock: Clock, /) -> float | None:
    """The time played, if the clock is running and no rule can be watching it."""
    rules = current.game.rules
    is_watched = rules.plugins_for("spider_outcome") or rules.plugins_for("spider_counters")
    tally = current.game.tally
    with suppress(SpiderError):
        later = attrs.evolve(tally, seconds=tally.seconds + 1000)
        position = current.game.position
        if clock.runs and not is_watched and rules.score(position, tally) == rules.score(position, later):
            return tally.seconds
    return None


def _what_is_coming(
    current: CurrentGame,
    clock: Clock,
    coach: Coach,
    review: Review,
    file_job: FileJob,
    dialogs: Dialogs,
    /,
    is_woken: bool,
) -> tuple[bool, float | None]:
    """Whether the table is busy, and the seconds until the view changes by itself."""
    is_thinking = coach.slot.busy or review.slot.busy or file_job.slot.busy
    next_move = dialogs.current.due if isinstance(dialogs.current, Playback) else None
    waits = [] if next_move is None else [next_move]
    if clock.runs:
        waits.append(1 - current.game.tally.seconds % 1)
    if not is_woken:
        waits.append(_SECONDS_BETWEEN_LOOKS if is_thinking else 1)
    return is_thinking or next_move is not None, min(waits, default=None)
