"""In a game that is being played somewhere else: asking which card has turned up, and correcting one."""

from collections import Counter
from contextlib import suppress
from functools import partial

import attrs

from spidercore import Card, Game, IllegalMove, Message, Place, Position, SpiderError
from spidercore_table import unknown_cards
from spidercore_table.levels import level_of
from spidercore_table.notices import Notices
from spidercore_table.play.current import CurrentGame
from spidercore_table.play.dealer import Dealer
from spidercore_table.play.open_game import lesson_of
from spidercore_table.texts import place_name
from spidercore_table.ui.commands import Commands, Menu, command
from spidercore_table.ui.dialogs import Dialog, Dialogs
from spidercore_table.ui.forms import Form, Pointing, Row, paragraphs, way_out
from spidercore_table.ui.keypad import Keypad, tool
from spidercore_table.ui.moving import can_undo, place_in
from spidercore_table.ui.parts import Parts

_REVEAL, _CORRECT = Message("Say which card it is"), Message("Correct a card")
_ALL_KNOWN = Message("Every card is now known, so the coach can play a win out, if there is one.")


@attrs.define
class Asking:
    """The dialog that asks, the position that it was last opened for, and the card that was last told."""

    dialog: Dialog | None = None
    position: Position | None = None
    last_told: tuple[Place, int] | None = None


def ask_if_need_be(
    current: CurrentGame, asking: Asking, dialogs: Dialogs, notices: Notices, parts: Parts, /
) -> None:
    """A player who has closed the question is asked again at the next move, or at an attempt to make one."""
    if whole := unknown_cards.fill_in_the_last(current.game):
        current.amend(whole)
        notices.say(_ALL_KNOWN)
    game = current.game
    if not game.asked or game.outcome:
        if asking.dialog and dialogs.current is asking.dialog:
            dialogs.close()
    elif not dialogs.current and (game.position is not asking.position or notices.refusal):
        parts.call(_ask)
    if dialogs.current is asking.dialog:
        asking.position = game.position


def _ask(current: CurrentGame, asking: Asking, commands: Commands, dialogs: Dialogs, parts: Parts, /) -> None:
    keypad, last = parts.call(Keypad), current.game.asked[0]

    def tell(card: Card) -> None:
        commands.do("reveal", cards=str(card))

    def form() -> Form:
        game = current.game
        pack, asked = game.rules.layout.pack, game.asked or [last]
        question = Message(
            "{place}: which card has turned up?", place=unknown_cards.place_in_words(asked[0][0])
        )
        if asked[1:]:
            question = Message("{question} ({count} to go)", question=question, count=len(asked))
        possible = unknown_cards.unseen(pack, game.start)
        sections = [
            paragraphs(question),
            *keypad.parts(pack, possible, tell, partial(commands.do, "correct")),
        ]
        buttons = [way_out(Message("Not now")), Row(_CORRECT, choose=partial(commands.do, "correct"))]
        if can_undo(current):
            buttons.append(commands.button(Message("Undo"), "undo")._replace(keys=commands.keys_of("undo")))
        return Form("reveal", _REVEAL, sections, buttons, pointing=Pointing(asked[0]))

    asking.dialog = form
    dialogs.open(form)


def _label_of_reveal(current: CurrentGame, /) -> str | None:
    return _REVEAL if current.game.unplayable else None


def _is_asked(current: CurrentGame, /) -> bool:
    return bool(current.game.asked)


@command("reveal", _REVEAL, quiet=True, enabled=_is_asked, shown_as=_label_of_reveal)
def reveal(
    current: CurrentGame, asking: Asking, notices: Notices, parts: Parts, /, cards: list[str] | None = None
) -> None:
    """`cards` are those that are asked, from left to right, as typed. Without them, it opens the question."""
    game, asked = current.game, current.game.asked
    if cards is None and asked:
        parts.call(_ask)
        return
    words = unknown_cards.words_in(cards or ())
    current.amend(unknown_cards.opening_once_told(game, words))
    asking.last_told = asked[len(words) - 1]
    notices.clear()
    notices.say(None if game.unplayable else _ALL_KNOWN)


# Correcting


def _label_of_correct(current: CurrentGame, /) -> str | None:
    game = current.game
    return (
        _CORRECT
        if game.deal is None and level_of(game) is None and current.opened.stored.is_kept_unplayed
        else None
    )


@command("correct", _CORRECT, "backspace", place=(Menu.HELP, 50), shown_as=_label_of_correct)
def correct(
    current: CurrentGame,
    dealer: Dealer,
    notices: Notices,
    parts: Parts,
    /,
    place: str | int | None = None,
    card: str | None = None,
    count: int = 1,
) -> None:
    """The wrong card is the `count`th from the free end of its place. Without a `card`, it opens a dialog."""
    game = current.game
    if game.deal is not None or lesson_of(game) or not _label_of_correct(current):
        raise SpiderError(Message("Only the cards of a position that you have given can be corrected."))
    if place is None or card is None:
        parts.call(_choose_a_wrong_card)
        return
    where = place_in(game, place)
    if (spot := (where, len(game.position.at(where)) - count)) not in _in_sight(game.position):
        raise SpiderError(Message("No card has been named there."))
    right = unknown_cards.card_typed(card, Counter(game.rules.layout.pack))
    start = unknown_cards.opening_once_corrected(game, *spot, right)
    try:
        current.amend(start)
    except IllegalMove:
        shorter = _as_far_as_it_goes(game, start)
        dealer.start(shorter)
        if lost := len(game.history) - len(shorter.history):
            notices.say_first(
                Message("Moves taken back, since the right card does not allow them: {count}.", count=lost)
            )


def _as_far_as_it_goes(game: Game, start: Position) -> Game:
    shorter = Game(game.rules, position=start)
    with suppress(IllegalMove):
        for move in game.history:
            shorter.play(move)
    return shorter


def _in_sight(position: Position) -> list[tuple[Place, int]]:
    return [
        (place, index)
        for place in position.places()
        for index, card in enumerate(position.at(place))
        if card.face_up and card.known
    ]


def _choose_a_wrong_card(
    current: CurrentGame, asking: Asking, commands: Commands, dialogs: Dialogs, parts: Parts, /
) -> None:
    position, pack, keypad = current.game.position, current.game.rules.layout.pack, parts.call(Keypad)
    if not (spots := _in_sight(position)):
        raise SpiderError(Message("No card has been named there."))
    at = asking.last_told if asking.last_told in spots else spots[0]

    def move_to(place: Place, index: int | None) -> None:
        nonlocal at
        there = [spot for spot in spots if spot[0] == place]
        at = next((spot for spot in there if spot[1] == index), there[-1] if there else at)

    def step(by: int) -> None:
        nonlocal at
        at = spots[(spots.index(at) + by) % len(spots)]

    def name(card: Card) -> None:
        commands.do("correct", place=place_name(at[0]), card=str(card), count=len(position.at(at[0])) - at[1])

    def form() -> Form:
        question = Message(
            "{place}: what should {card} be? Press another card to correct that one.",
            place=unknown_cards.place_in_words(at[0]),
            card=position.at(at[0])[at[1]].name,
        )
        tools = [
            tool(Message("Previous card"), partial(step, -1), "left", "up", icon="back"),
            tool(Message("Next card"), partial(step, 1), "right", "down", icon="next"),
        ]
        sections = [paragraphs(question), *keypad.parts(pack, set(pack), name, lambda: None, tools)]
        return Form(
            "correct", _CORRECT, sections, [way_out(Message("Cancel"))], pointing=Pointing(at, move_to)
        )

    dialogs.open(form, back_to=asking.dialog if current.game.asked else None)
