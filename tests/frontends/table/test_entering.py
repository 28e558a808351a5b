"""Entering a position on the table."""

import random
from contextlib import suppress

import pytest

import spidercore
from helpers import VARIANTS, along_a_win, press, words_of
from spidercore import SpiderError


def keys(table, names):
    for key in names.split():
        table.do("key", key=key)


def name(table, card):
    """As a person would: the suit only if the rank then waits for one."""
    keys(table, str(card)[0].lower())
    if any(item.selected for item in table.view().dialog.sections[1].items):
        keys(table, card.suit.lower())


def turn_to(table, label, value):
    for _ in range(70):
        item = next(item for item in table.view().dialog.sections[1].items if item.label == label)
        if item.value == str(value):
            return
        table.do("choose", item=item.number)
    pytest.fail(f"{label} is never {value}")


def test_a_newcomer_enters_an_opening_in_two_presses_a_card(sit):
    table, real = sit(), spidercore.new_game("spider-2suit", 7)
    press(table, "Help with a game played elsewhere")
    turn_to(table, "Game", "Spider, two suits"), press(table, "Enter the cards")
    for column in real.position.columns:
        assert "Cards still to name" in words_of(table.view().dialog)
        name(table, column[-1])
    keys(table, "enter")
    assert (table.game.position, table.game.rules.name) == (real.position.masked(), "spider-2suit")
    assert not table.view().dialog


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_opening_of_every_game_can_be_entered(sit, variant):
    table, real = sit(spidercore.new_game("spider", 1)), spidercore.new_game(variant, 1)
    table.do("enter", variant=variant), press(table, "Enter the cards")
    for place in real.position.places():
        for card in real.position.at(place):
            if card.face_up:
                name(table, card)
    press(table, "Play")
    assert table.game.position.masked() == real.position.masked()


@pytest.mark.parametrize("variant", ["spider", "freecell"])
def test_a_game_under_way_is_entered_by_its_counts_and_its_face_up_cards(sit, variant):
    table, real = sit(spidercore.new_game("spider", 1)), along_a_win(variant, 0.7)
    table.do("enter", variant=variant), turn_to(table, "How far you have got", "Under way")
    if variant == "spider":
        assert real.runs
        (
            turn_to(table, "Deals left", len(real.position.stock) // 10),
            turn_to(table, "Runs finished", len(real.runs)),
        )
    press(table, "Enter the cards")
    for place, shown in zip(real.position.places(), table.view().columns + table.view().piles, strict=True):
        cards = real.position.at(place)
        keys(table, "z " * (shown.cards.count("<??>") - sum(not card.face_up for card in cards)))
        # The last card of a foundation tells the rest.
        for card in cards[-1:] if shown.kind == "foundation" else cards:
            if card.face_up:
                name(table, card)
        keys(table, "right")
    keys(table, "x")
    assert "Cards too many: 1." in words_of(table.view().dialog) or "no face-up" in words_of(
        table.view().dialog
    )
    with pytest.raises(SpiderError):
        press(table, "Play")
    keys(table, "z"), press(table, "Play")
    assert table.game.position.masked() == real.position.masked() and len(table.game.runs) == len(real.runs)


def test_a_draft_outlasts_escape_another_game_and_the_program_and_clearing_asks_first(sit):
    table = sit(spidercore.new_game("spider", 1))
    table.do("enter"), press(table, "Enter the cards"), keys(table, "k s 1 0 h 4 escape")
    assert table.game.deal == 1 and not table.view().dialog
    table.close()
    (table := sit()).do("enter")
    press(table, "Game"), turn_to(table, "Game", "Spider, four suits"), press(table, "Enter the cards")
    assert [column.cards[-1] for column in table.view().columns[:3]] == ["KS", "TH", "??"]
    press(table, "Clear"), table.do("choose")
    assert table.view().columns[0].cards[-1] == "KS"
    press(table, "Clear"), press(table, "Clear")
    assert table.view().columns[0].cards[-1] == "??"


def test_a_card_is_put_right_by_pointing_at_it_or_by_backspace_and_a_third_copy_is_not_offered(sit):
    table = sit(spidercore.new_game("spider", 1))
    table.do("enter"), press(table, "Enter the cards"), keys(table, "k s k s 5 h backspace k")
    assert not next(item for item in table.view().dialog.sections[2].items if item.label == "spades").number
    keys(table, "s d"), table.do("hold", source=1, count=1), keys(table, "2 c")
    assert [column.cards[-1] for column in table.view().columns[:4]] == ["2C", "KS", "KD", "??"]
    assert table.view().cursor.place == "4"


def test_an_author_makes_a_puzzle_from_the_table_and_copies_its_text(sit):
    table = sit(along_a_win("spider-1suit", 0.97))
    before = table.game.position
    table.do("enter"), press(table, "Start from this table"), press(table, "Play"), table.do("copy")
    assert spidercore.new_game("spider-1suit", position=table.view().events[-1].text).position == before


def test_any_game_can_be_chosen(sit):
    table = sit(spidercore.new_game("spider", 1))
    table.do("enter"), press(table, "All variants"), table.do("search", text="yukon"), press(table, "Choose")
    assert "Yukon" in words_of(table.view().dialog) and table.game.deal == 1


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["spider-2suit", "klondike", "long-tail", "pyramid"])
def test_no_order_of_presses_breaks_it(sit, variant):
    table, chance = sit(spidercore.new_game("spider", 1)), random.Random(variant)
    for _ in range(300):
        view = table.view()
        with suppress(SpiderError):
            if not view.dialog or view.dialog.name == "variants":
                table.do("enter", variant=variant)
            elif chance.random() < 0.2:
                pile = chance.choice(view.columns + view.piles)
                table.do("hold", source=pile.place, count=chance.randint(0, len(pile.cards)))
            elif view.dialog.docked and chance.random() < 0.9:
                table.do("key", key=chance.choice(view.dialog.keys[2:]))
            else:
                items = [
                    *(item for each in view.dialog.sections for item in each.items),
                    *view.dialog.buttons,
                ]
                table.do("choose", item=chance.choice([item.number for item in items if item.number]))
        shown = [
            card
            for pile in table.view().columns + table.view().piles
            for card in pile.cards
            if "?" not in card
        ]
        assert max(map(shown.count, shown), default=0) <= 8
