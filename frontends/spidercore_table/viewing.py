"""From the table's state to the view that a frontend draws."""

from contextlib import suppress
from functools import lru_cache

from spidercore import DEAL, Card, Game, Message, Move, Pile, Place, Position, Registry, Rules, SpiderError
from spidercore_table import deals, gestures, reports, texts, views
from spidercore_table.commands import controls
from spidercore_table.replay import Replay
from spidercore_table.state import State
from spidercore_table.statistics import duration

# A frontend that passed no `wake` still learns soon of an answer.
_SECONDS_BETWEEN_LOOKS = 0.1


def view_of(state: State, woken: bool) -> views.View:
    game, hand, say = state.game, state.hand, state.translate
    position, live = (state.form and state.form.seen) or game.position.masked(), game is state.sitting.game
    legal, actions, status = _choices(game.rules, game.position)
    events, (message, tone) = tuple(state.events), _message(state)
    state.events.clear()
    return views.View(
        showing=state.showing,
        title=texts.title_of(game.rules.name, state.registry, say),
        subtitle=say(_subtitle(state) if live else texts.deal_label(game)),
        columns=tuple(_pile(state, position, index) for index in range(len(position.columns))),
        piles=tuple(_pile(state, position, pile) for pile in position.piles),
        stock=len(position.stock),
        deals_left=-(-len(position.stock) // _cards_in_a_deal(game.rules, game.start)),
        runs=tuple(map(_texts, position.runs)),
        status=status,
        moves=game.tally.moves,
        score=texts.score_of(game),
        counters=tuple(
            views.Counter(name, say(label), value) for name, label, value in _counters(state, live)
        ),
        message=message,
        tone=tone,
        marked=tuple(map(reports.place, state.marked)),
        legal_moves=tuple(map(str, legal)),
        actions=tuple(views.Action(move, say(label)) for move, label in actions.items()),
        commands=_offers(state, legal, actions),
        repeating_keys=controls.repeating_keys(state),
        cursor=views.Cards(reports.place(hand.place), hand.count) if hand.shown and live else None,
        held=hand.held and views.Cards(reports.place(hand.held[0]), hand.held[1]),
        targets=_targets(state),
        hint=None if state.form else _hint(state),
        dialog=state.form and state.form.shown(say, controls.dialog_keys(state)),
        events=events,
        settings=state.sitting.settings.shown(),
        ranks=say.ranks,
        busy=bool(state.busy_lanes()) or _replay_due(state) is not None,
        due=_due(state, status, woken),
    )


@lru_cache(maxsize=4)
def _choices(rules: Rules, position: Position) -> tuple[list[Move], dict[str, str], str]:
    """The legal moves, the actions and the status. A plugin that fails here is reported in the message."""
    try:
        if rules.is_won(position):
            return [], {}, "won"
        moves = rules.legal_moves(position)
        return moves, texts.actions_of(rules, position), "playing" if moves else "stuck"
    except SpiderError:
        return [], {}, "stuck"


@lru_cache(maxsize=1024)
def _texts(cards: tuple[Card, ...]) -> tuple[str, ...]:
    return tuple(str(card) if card.known else "<??>" for card in cards)


def _pile(state: State, position: Position, place: Place) -> views.Pile:
    try:
        liftable = min(len(gestures.liftable(state.game, place)), len(position.at(place)))
    except SpiderError:
        liftable = 0
    kind, label = (
        (place.kind, state.translate(place.name)) if isinstance(place, Pile) else ("column", str(place + 1))
    )
    return views.Pile(reports.place(place), kind, label, _texts(position.at(place)), liftable)


@lru_cache(maxsize=16)
def _cards_in_a_deal(rules: Rules, start: Position) -> int:
    with suppress(SpiderError):
        return max(1, len(start.stock) - len(rules.play(start, DEAL).stock))
    return len(start.columns)


def _subtitle(state: State) -> str:
    sitting, label = state.sitting, texts.deal_label(state.game)
    if sitting.record.day:
        return Message("Challenge of {day}", day=sitting.record.day)
    if sitting.unchecked:
        return Message("{deal}, not known to be winnable", deal=label)
    grade = _grade(state.registry, sitting.game)
    return Message("{deal} ({grade})", deal=label, grade=grade) if grade else label


@lru_cache(maxsize=1)
def _grade(registry: Registry, game: Game) -> str | None:
    listed = deals.listed(registry, game)
    return deals.GRADES[listed.grade] if listed else None


def _counters(state: State, live: bool) -> list[tuple[str, str, str]]:
    """A game that is only being watched has no par and no time."""
    game, record, settings = state.game, state.sitting.record, state.sitting.settings
    counters: list[tuple[str, str, str]] = [("moves", Message("Moves"), str(game.tally.moves))]
    if live:
        counters.append(("line", Message("Line"), str(state.line)))
        counters.append(("par", Message("Par"), "-" if record.par is None else str(record.par)))
        if record.best is not None:
            counters.append(("best", Message("Best"), str(record.best)))
    if settings["score"]:
        score = texts.score_of(game)
        counters.append(("score", Message("Score"), "?" if score is None else str(score)))
    if live and settings["clock"]:
        counters.append(("time", Message("Time"), duration(game.tally.seconds)))
    return counters


def _message(state: State) -> tuple[str, str]:
    """A hint's reason is on show for as long as the hint is."""
    sitting, coach = state.sitting, state.coach
    if state.refusal:
        return " ".join(map(state.translate, [state.refusal, *sitting.warnings])), "refusal"
    lines: list[object] = [*sitting.warnings, *sitting.news]
    if coach.lane.busy:
        lines.append(Message("Thinking…"))
    elif coach.following and not state.form:
        lines.append(coach.following.words())
    elif state.standing and state.standing not in lines and not (state.form and state.form.game):
        lines.append(state.standing)
    if state.reviewer.lane.busy:
        lines.append(Message("Reviewing: {percent}%", percent=round(100 * state.reviewer.done)))
    serious = sitting.warnings or any(isinstance(line, SpiderError) for line in lines)
    return " ".join(map(state.translate, lines)), "warning" if serious else "news"


def _offers(state: State, legal: list[Move], actions: dict[str, str]) -> tuple[views.Offer, ...]:
    game = state.sitting.game
    enabled = {
        "deal": DEAL in legal[-1:],
        "redo": game.can_redo,
        "follow": bool(state.coach.moves),
        "preview": bool(state.coach.moves),
        "actions": bool(actions),
    }
    with suppress(SpiderError):
        enabled["undo"] = game.can_undo
    labels = {"actions": next(iter(actions.values()))} if len(actions) == 1 else {}
    if (following := state.coach.following) and following.played == 0 and not following.is_lesson:
        labels["hint"] = Message("Next plan")
    return tuple(
        views.Offer(
            name,
            state.translate(labels.get(name, verb.label)),
            verb.keys,
            verb.arguments,
            enabled.get(name, True),
        )
        for name, verb in state.verbs.items()
        if name != "actions" or game.rules.plugins_for("spider_actions")
    )


def _targets(state: State) -> tuple[views.Target, ...]:
    try:
        costs = state.hand.costs()
    except SpiderError:
        return ()
    return tuple(
        views.Target(
            reports.place(place),
            cost,
            state.translate(Message("One move") if cost == 1 else Message("{count} moves", count=cost)),
        )
        for place, cost in costs.items()
    )


def _hint(state: State) -> views.Hint | None:
    following, moves, say = state.coach.following, state.coach.moves, state.translate
    if not (following and moves):
        return None
    game, move = state.sitting.game, moves[0]
    transfers = game.rules.actions(game.position)[move.action].transfers if move.action else ()
    source, target, count = transfers[0] if transfers else (move.source, move.target, move.count)
    cards = views.Cards(reports.place(source), count) if count and not isinstance(source, str) else None
    goal = reports.place(target) if cards and not isinstance(target, str) else None
    steps, step = (
        tuple(say(each.reason) for each in following.steps),
        following.step_of(following.played or 0),
    )
    return views.Hint(
        tuple(map(str, moves)), say(following.words()), cards, goal, steps, step, following.plan.chance
    )


def _replay_due(state: State) -> float | None:
    return state.dialog.due if isinstance(state.dialog, Replay) else None


def _due(state: State, status: str, woken: bool) -> float | None:
    """The seconds until the view changes by itself."""
    waits = [_replay_due(state)]
    if state.sitting.clock_runs and status != "won":
        waits.append(1 - state.sitting.game.tally.seconds % 1)
    if not woken:
        waits.append(_SECONDS_BETWEEN_LOOKS if state.busy_lanes() else 1)
    return min((wait for wait in waits if wait is not None), default=None)
