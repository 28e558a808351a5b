"""Entering a position on the table: first which game it is and how far it has gone, and then its cards."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from spidercore import Card, Message, Place, Position, Rules, SpiderError
from spidercore_table.commands.dispatcher import Menu
from spidercore_table.commands.parts import Parts, command
from spidercore_table.dialogs.forms import Form, Pointing, Row, Section, close_button, paragraphs
from spidercore_table.dialogs.keypad import Keypad, tool
from spidercore_table.elsewhere import unknown_cards
from spidercore_table.elsewhere.draft import Draft
from spidercore_table.features.new_games.chooser import Chooser
from spidercore_table.features.new_games.deals import ELSEWHERE
from spidercore_table.games.stock import deals_left
from spidercore_table.variants.choices import starters
from spidercore_table.words import texts

_ABOUT = Message(
    "Enter the cards that you can see, in another program or on a real table. Then play here too, with hints, "
    "and say which cards turn up."
)
_BEGUN = Message("Ask for a hint, and make each move both here and in your own game.")


@command("enter", ELSEWHERE, place=(Menu.HELP, 40))
def enter(parts: Parts, variant: str | None = None) -> None:
    Editor(parts, variant=variant).open()


class Editor:
    """Every change is stored, so that closing it or choosing another game loses nothing."""

    def __init__(self, parts: Parts, variant: str | None) -> None:
        self._current, self._dealer, self._registry, self._settings = (
            parts.current,
            parts.dealer,
            parts.registry,
            parts.settings,
        )
        self._translate, self._notices, self._dialogs, self._parts = (
            parts.translate,
            parts.notices,
            parts.dialogs,
            parts,
        )
        self._keypad, (rules, just_dealt) = (
            Keypad(parts.translate, parts.dialogs, parts.clock),
            self._last_begun(),
        )
        self._draft = self._stored(parts.registry.rules(variant) if variant else rules, just_dealt)
        featured = [parts.registry.rules(each.name) for each in starters(parts.registry)]
        self._games = list({each.name: each for each in (*featured, self._draft.rules)}.values())

    def open(self) -> None:
        self._dialogs.open(partial(self._about_the_game))

    # Which game, and how far it has gone

    def _about_the_game(self) -> Form:
        draft, title = self._draft, texts.title_of(self._draft.rules.name, self._registry, self._translate)
        stage = Message("Just dealt") if draft.just_dealt else Message("Under way")
        rows = [
            Row(Message("Game"), title, turn=self._turn_the_game),
            Row(
                Message("How far you have got"),
                stage,
                turn=lambda _: self._change_to(draft.rules, not draft.just_dealt),
            ),
        ]
        if not draft.just_dealt and len(draft.stock_sizes) > 1:
            deals = Message("Deals left"), deals_left(draft.stock, draft.in_a_deal)
            label, value = deals if draft.counts_deals else (Message("Cards in the stock"), draft.stock)
            rows.append(Row(label, value, turn=self._turn_the_stock))
        if not draft.just_dealt and draft.all_runs:
            rows.append(Row(Message("Runs finished"), draft.runs, turn=self._turn_the_runs))
        buttons = [
            close_button(Message("Cancel")),
            Row(Message("All variants"), choose=self._choose_among_all),
            Row(Message("Start from this table"), choose=self._copy_the_table),
            Row(Message("Enter the cards"), choose=self._open_the_cards, selected=True),
        ]
        return Form("enter", ELSEWHERE, [paragraphs(_ABOUT, kind="note"), Section("menu", rows)], buttons)

    def _turn_the_game(self, step: int) -> None:
        names = [each.name for each in self._games]
        at = names.index(self._draft.rules.name) if self._draft.rules.name in names else -1
        self._change_to(self._games[(at + step) % len(names)], self._draft.just_dealt)

    def _turn_the_stock(self, step: int) -> None:
        sizes = self._draft.stock_sizes
        at = sizes.index(self._draft.stock) if self._draft.stock in sizes else -1
        self._draft.stock = sizes[(at + step) % len(sizes)]
        self._store()

    def _turn_the_runs(self, step: int) -> None:
        self._draft.runs = (self._draft.runs + step) % len(self._draft.all_runs)
        self._store()

    def _choose_among_all(self) -> None:
        def go_back_with(rules: Rules) -> None:
            self._change_to(rules, self._draft.just_dealt)
            self.open()

        self._dialogs.open(Chooser(self._parts, then=go_back_with), back_to=self._dialogs.current)

    def _copy_the_table(self) -> None:
        game = self._current.game
        copied, entered = Draft(game.rules, just_dealt=False), self._stored(game.rules, just_dealt=False)
        copied.copy_from(game.position.masked(), len(game.runs))

        def replace() -> None:
            self._draft = copied
            self._store()
            self._open_the_cards()

        if entered.position() == copied.position() or not any(
            card.known for card in entered.position().cards()
        ):
            replace()
            return
        question = paragraphs(Message("Replace the cards that you have entered with those on the table?"))
        buttons = [close_button(Message("Cancel"), default=True), Row(Message("Replace"), choose=replace)]
        self._dialogs.show(Form("replace", ELSEWHERE, [question], buttons), back_to=self._dialogs.current)

    def _change_to(self, rules: Rules, just_dealt: bool) -> None:
        self._draft = self._stored(rules, just_dealt)

    # The cards

    def _open_the_cards(self) -> None:
        self._dialogs.open(partial(self._about_the_cards))

    def _about_the_cards(self) -> Form:
        draft = self._draft
        tools = [
            tool(Message("Previous column"), self._callback(draft.step_across, -1), "left", icon="back"),
            tool(Message("Next column"), self._callback(draft.step_across, 1), "right", "space", icon="next"),
        ]
        if not draft.just_dealt:
            fewer, more = (self._callback(draft.change_face_down, by) for by in (-1, 1))
            tools[1:1] = [
                tool(Message("Hidden −"), fewer, "z"),
                tool(Message("Hidden +"), more, "x"),
            ]
        keys = self._keypad.sections(
            draft.rules.layout.pack, draft.possible(), self._name, self._callback(draft.erase), tools
        )
        buttons = [
            Row(Message("Game and stock"), choose=self.open),
            Row(Message("Clear"), choose=self._ask_before_clearing),
            Row(Message("Play"), choose=self._play, selected=True, keys=("enter",)),
        ]
        steps = [tool("", self._callback(draft.step, by), key) for key, by in (("up", -1), ("down", 1))]
        return Form(
            "enter-cards",
            ELSEWHERE,
            [paragraphs(self._question(), self._what_is_wrong()), *keys],
            buttons,
            game=draft.opening,
            seen=draft.position(with_the_cursor=True),
            pointing=Pointing((draft.place, draft.index), self._point, steps),
        )

    def _question(self) -> str:
        draft, place = self._draft, unknown_cards.place_in_words(self._draft.place)
        if not draft.just_dealt:
            place = Message("{place} ({count} hidden)", place=place, count=draft.face_down)
        if draft.card:
            return Message("{place}: {card}. Name another to replace it.", place=place, card=draft.card.name)
        if draft.just_dealt:
            return Message("{place}: which card is it?", place=place)
        return Message("{place}: enter its face-up cards, ending with the top one.", place=place)

    def _what_is_wrong(self) -> object:
        try:
            self._draft.game()
        except SpiderError as error:
            return error
        return Message("All the cards are accounted for. Choose Play.")

    def _callback(self, change: Callable[..., object], *arguments: object) -> Callable[[], None]:
        def callback() -> None:
            self._keypad.rank = None
            change(*arguments)
            self._store()

        return callback

    def _name(self, card: Card) -> None:
        self._callback(self._draft.name, card)()

    def _point(self, place: Place, index: int | None) -> None:
        self._callback(self._draft.move_to, place, index)()

    def _ask_before_clearing(self) -> None:
        def clear() -> None:
            self._draft = Draft(self._draft.rules, self._draft.just_dealt)
            self._store()
            self._open_the_cards()

        question = paragraphs(Message("Clear all the cards that you have entered?"))
        buttons = [close_button(Message("Cancel"), default=True), Row(Message("Clear"), choose=clear)]
        self._dialogs.show(
            Form("clear", Message("Clear"), [question], buttons), back_to=self._dialogs.current
        )

    def _play(self) -> None:
        game = self._draft.game()
        self._notices.clear()
        self._dealer.start(game, is_played_elsewhere=True)
        self._notices.say_first(_BEGUN if game.unplayable else None)
        self._settings.remember(_key_of(self._draft), None)

    # Keeping the draft

    def _store(self) -> None:
        draft = self._draft
        position = Position(draft.position().columns, draft.position().stock, piles=draft.position().piles)
        self._settings.remember(_key_of(draft), [str(position), draft.runs])
        self._settings.remember(
            "draft", [draft.rules.variant.name, draft.rules.house_rules, draft.just_dealt]
        )

    def _last_begun(self) -> tuple[Rules, bool]:
        """The game that was last being entered, or else the one on the table."""
        with suppress(SpiderError, TypeError, ValueError):
            variant, house_rules, just_dealt = self._settings.recall("draft")
            return self._registry.rules(variant, house_rules), bool(just_dealt)
        rules = self._current.game.rules
        return (self._registry.rules() if rules.variant.levels else rules), True

    def _stored(self, rules: Rules, just_dealt: bool) -> Draft:
        draft = Draft(rules, just_dealt)
        with suppress(SpiderError, TypeError, ValueError):
            text, runs = self._settings.recall(_key_of(draft))
            draft.copy_from(Position.parse(text), int(runs))
        return draft


def _key_of(draft: Draft) -> str:
    return f"draft {'dealt' if draft.just_dealt else 'under way'} {draft.rules.name}"
