"""In a game that is being played somewhere else: asking which card has turned up, and correcting one."""

from collections import Counter
from contextlib import suppress
from functools import partial

from spidercore import Card, Game, IllegalMove, Message, Place, Position, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Pointing, Row, Section, close_button, paragraphs
from spidercore_table.dialogs.keypad import Keypad, tool
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.elsewhere.unknown_cards import Slot, Spot
from spidercore_table.features.cards.moves import can_undo, place_in
from spidercore_table.games.levels import level_of
from spidercore_table.storage.open_game import lesson_of
from spidercore_table.words.texts import place_name

_REVEAL, _CORRECT = Message("Say which card it is"), Message("Correct a card")
_ALL_KNOWN = Message("Every card is now known. The coach can show you a solution, if there is one.")


def ask_if_need_be(parts: Parts) -> None:
    """A player who has closed the question is asked again at the next move, or at an attempt to make one."""
    if whole := unknown_cards.fill_in_the_last(parts.current.game):
        parts.current.amend(whole)
        parts.notices.say(_ALL_KNOWN)
    game = parts.current.game
    if not game.asked or game.outcome:
        if parts.card_question.dialog and parts.dialogs.current is parts.card_question.dialog:
            parts.dialogs.close()
    elif not parts.dialogs.current and (
        game.position is not parts.card_question.position or parts.notices.refusal
    ):
        _ask(parts)
    if parts.dialogs.current is parts.card_question.dialog:
        parts.card_question.position = game.position


def _ask(parts: Parts) -> None:
    keypad, last = Keypad(parts.translate, parts.dialogs, parts.clock), parts.current.game.asked[0]

    def tell(card: Card) -> None:
        parts.commands.do("reveal", cards=str(card))

    def form() -> Form:
        game = parts.current.game
        pack, asked = game.rules.layout.pack, game.asked or [last]
        question = Message(
            "{place}: which card has turned up?", place=unknown_cards.place_in_words(asked[0][0])
        )
        if asked[1:]:
            question = Message("{question} ({count} to go)", question=question, count=len(asked))
        possible = unknown_cards.unseen(pack, game.start)
        sections = [
            paragraphs(question),
            *keypad.sections(pack, possible, tell, partial(parts.commands.do, "correct")),
        ]
        buttons = [
            close_button(Message("Not now")),
            Row(_CORRECT, choose=partial(parts.commands.do, "correct")),
        ]
        if can_undo(parts):
            buttons.append(
                parts.commands.button(Message("Undo"), "undo")._replace(keys=parts.commands.keys_of("undo"))
            )
        return Form("reveal", _REVEAL, sections, buttons, pointing=Pointing(asked[0]))

    parts.card_question.dialog = form
    parts.dialogs.open(form)


def _label_of_reveal(parts: Parts) -> str | None:
    return _REVEAL if parts.current.game.unplayable else None


def _is_asked(parts: Parts) -> bool:
    return bool(parts.current.game.asked)


@command("reveal", _REVEAL, quiet=True, enabled=_is_asked, shown_as=_label_of_reveal)
def reveal(parts: Parts, cards: list[str] | None = None) -> None:
    """`cards` are those that are asked, from left to right, as typed. Without them, it opens the question."""
    game, asked = parts.current.game, parts.current.game.asked
    if cards is None and asked:
        _ask(parts)
        return
    words = unknown_cards.words_in(cards or ())
    parts.current.amend(unknown_cards.opening_once_told(game, words))
    parts.card_question.last_told = asked[len(words) - 1]
    parts.notices.clear()
    parts.notices.say(None if game.unplayable else _ALL_KNOWN)


# Correcting


def _label_of_correct(parts: Parts) -> str | None:
    game = parts.current.game
    return (
        _CORRECT
        if game.deal is None and level_of(game) is None and parts.current.opened.stored.is_kept_unplayed
        else None
    )


@command("correct", _CORRECT, "backspace", place=(Menu.HELP, 50), shown_as=_label_of_correct)
def correct(parts: Parts, place: str | int | None = None, card: str | None = None, count: int = 1) -> None:
    """The wrong card is the `count`th from the free end of its place. Without a `card`, it opens a dialog."""
    game = parts.current.game
    if game.deal is not None or lesson_of(game) or not _label_of_correct(parts):
        raise SpiderError(Message("Only the cards of a position that you have given can be corrected."))
    if place is None or card is None:
        _choose_a_wrong_card(parts)
        return
    where = place_in(game, place)
    if (spot := (where, len(game.position.at(where)) - count)) not in _in_sight(game.position):
        raise SpiderError(Message("No card has been named there."))
    right = unknown_cards.card_typed(card, Counter(game.rules.layout.pack))
    copies = unknown_cards.copies_to_change(game, spot, right)
    if len(copies) > 1:
        _ask_which_copy_is_wrong(parts, spot, right, copies)
    else:
        _correct(parts, spot, right, copies[0] if copies else None)


def _ask_which_copy_is_wrong(parts: Parts, spot: Spot, right: Card, copies: list[Slot]) -> None:
    position = parts.current.game.position
    question = Message(
        "You have already entered {card} as often as the pack has it. Which of those is wrong? It will become {other}.",
        card=right.name,
        other=position.at(spot[0])[spot[1]].name,
    )
    rows = [
        Row(
            Message("{place}, card {number}", place=unknown_cards.place_in_words(heap), number=index + 1),
            choose=partial(_correct, parts, spot, right, (heap, index)),
        )
        for heap, index in copies
    ]
    sections = [paragraphs(question), Section("menu", rows)]
    parts.dialogs.show(Form("which-copy", _CORRECT, sections, [close_button(Message("Cancel"))]))


def _correct(parts: Parts, spot: Spot, right: Card, other: Slot | None) -> None:
    game, was = parts.current.game, parts.current.game.position.at(spot[0])[spot[1]]
    start = unknown_cards.opening_once_corrected(game, spot, right, other)
    if other:
        swapped = Message(
            "{place}: {card} is now {other}. If that is wrong, correct it too.",
            place=unknown_cards.place_in_words(other[0]),
            card=right.name,
            other=was.name,
        )
        parts.notices.say(swapped)
    try:
        parts.current.amend(start)
    except IllegalMove:
        shorter = _as_far_as_it_goes(game, start)
        parts.dealer.start(shorter, parts.current.opened.stored.facts.elsewhere)
        if lost := len(game.history) - len(shorter.history):
            parts.notices.say_first(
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


def _choose_a_wrong_card(parts: Parts) -> None:
    position, pack, keypad = (
        parts.current.game.position,
        parts.current.game.rules.layout.pack,
        Keypad(parts.translate, parts.dialogs, parts.clock),
    )
    if not (spots := _in_sight(position)):
        raise SpiderError(Message("No card has been named there."))
    at = parts.card_question.last_told if parts.card_question.last_told in spots else spots[0]

    def move_to(place: Place, index: int | None) -> None:
        nonlocal at
        there = [spot for spot in spots if spot[0] == place]
        at = next((spot for spot in there if spot[1] == index), there[-1] if there else at)

    def step(by: int) -> None:
        nonlocal at
        at = spots[(spots.index(at) + by) % len(spots)]

    def name(card: Card) -> None:
        parts.commands.do(
            "correct", place=place_name(at[0]), card=str(card), count=len(position.at(at[0])) - at[1]
        )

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
        sections = [paragraphs(question), *keypad.sections(pack, set(pack), name, lambda: None, tools)]
        return Form(
            "correct", _CORRECT, sections, [close_button(Message("Cancel"))], pointing=Pointing(at, move_to)
        )

    parts.dialogs.open(form, back_to=parts.card_question.dialog if parts.current.game.asked else None)
